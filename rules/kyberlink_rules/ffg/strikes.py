"""What every attack shares: one combat check, its hits, and what its advantage buys."""

from collections.abc import Iterable, Sequence

from ..core.events import Offered
from ..core.play import Figure, Play
from . import checks, defenses, harm
from .conditions import GONE, Task, lent_pierce
from .defenses import Blow
from .feat import Feat
from .fights import blows
from .fights.outlook import Outlook
from .sheet import sheet_of, tracks_strain
from .talents import talent
from .terms import Term
from .use import Block, Form, Result

AUTO_FIRE = Term("Auto-fire", difficulty=1)
ADVANTAGE_TO_ACTIVATE = 2  # a further hit, or a quality


def activates(result: Result) -> bool:
    """Pay for a quality, or a further hit, with advantage or else a Triumph."""
    if result.advantage >= ADVANTAGE_TO_ACTIVATE:
        result.advantage -= ADVANTAGE_TO_ACTIVATE
    elif result.triumph:
        result.triumph -= 1
    else:
        return False
    return True


def activations(outlook: Outlook) -> dict[int, float]:
    """How often a hit would pay for one, with the chance of each number."""
    chances: dict[int, float] = {}
    for advantage, triumph, chance in outlook.windfalls:
        number = advantage // ADVANTAGE_TO_ACTIVATE + triumph
        chances[number] = chances.get(number, 0) + chance
    return chances


class Strike(Block):
    rolls_a_skill = True

    def skill(self, feat: Feat) -> str:
        raise NotImplementedError

    def blow(self, feat: Feat) -> Blow:
        """Before the successes are added."""
        raise NotImplementedError

    def difficulty(self, feat: Feat) -> Iterable[Term]:
        raise NotImplementedError

    def victims(self, feat: Feat, result: Result) -> Sequence[Figure]:
        """One for each hit."""
        most = self.most_hits(feat)
        return _auto_fire(feat.subjects, result, most) if most > 1 else feat.subjects

    def landed(self, feat: Feat, result: Result, victims: Sequence[Figure]) -> None:
        """The hits have been taken."""

    def task(self, feat: Feat) -> Task:
        task = Task(self.skill(feat), tuple(self.difficulty(feat)))
        aimed = task._replace(attack="melee" if self.blow(feat).melee else "ranged")
        return checks.attack_on(feat.attempt, aimed, feat.named)

    def describe(self, feat: Feat) -> str:
        return f"hit {feat.names} for {self.blow(feat).damage} damage plus successes"

    def most_hits(self, feat: Feat) -> int:
        """Above 1, it is Auto-fire."""
        return 1

    def _piercing(self, feat: Feat) -> Blow:
        blow, pierce = self.blow(feat), lent_pierce(feat.play, feat.actor.character)
        return blow._replace(pierce=pierce) if pierce > blow.pierce else blow

    def ease(self, play: Play, form: Form, target: Figure) -> float:
        def work() -> float:
            sheet = sheet_of(target.character)
            hostile = sheet.ranged_defense + sheet.talents.get("adversary", 0)
            return 0.85**hostile * 0.9 ** harm.soak(play, target.character)

        return play.keep(("exposed", target.id), work)

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        blow, hits = self._piercing(feat), {len(feat.subjects): 1.0}
        if (most := self.most_hits(feat)) > 1:
            hits = {}
            for number, chance in activations(outlook).items():
                hits[min(most, 1 + number)] = hits.get(min(most, 1 + number), 0) + chance
        for place, victim in enumerate(feat.subjects):
            own = [(len(range(place, n, len(feat.subjects))), p) for n, p in hits.items()]
            outlook.hurt(victim, *blows.losses(feat.play, victim, blow, outlook.successes, own))

    def apply(self, feat: Feat, result: Result) -> None:
        play, blow = feat.play, self._piercing(feat)
        blow = blow._replace(damage=blow.damage + result.successes)
        victims, hurt = self.victims(feat, result), list[Figure]()
        for number, victim in enumerate(victims):
            if defenses.hit(play, feat.actor, victim, blow, f"hit {number}"):
                hurt.append(victim)
        self.landed(feat, result, victims)
        standing = (v for v in hurt if v.character.kind != "object" and not play.has(v.id, *GONE))
        if victim_of_note := next(standing, None):
            _offer_critical(feat, result, blow, victim_of_note)


def _auto_fire(targets: Sequence[Figure], result: Result, most: int) -> list[Figure]:
    """Each further hit goes to the next target, and round again."""
    hits = 1
    while hits < most and activates(result):
        hits += 1
    return [targets[number % len(targets)] for number in range(hits)]


def _offer_critical(feat: Feat, result: Result, blow: Blow, victim: Figure) -> None:
    """Advantage has other uses, so this one is only offered."""
    if feat.play.has(victim.id, "incapacitated") and not tracks_strain(victim.character):
        return
    times = max(0, result.advantage) // blow.critical if blow.critical else 0
    if not (times := times + result.triumph):
        return
    bonus = 10 * (times - 1 + blow.vicious + talent(feat.actor.character, "lethal_blows"))
    who = victim.token.id if victim.token else victim.id
    command = {"do": "use", "actor": who, "power": "critical_injury", "options": {"bonus": bonus}}
    secret = feat.play.has_secret_numbers(feat.actor.id)
    feat.play.note("The roll is good for a Critical Injury.", feat.actor.id, secret=secret)
    text = f"{feat.actor.name} may spend it on {victim.name}{f', at +{bonus}' * bool(bonus)}."
    feat.play.tell(Offered(text, "Inflict the Critical Injury", command, audience="gm"))
