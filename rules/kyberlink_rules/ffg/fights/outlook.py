"""What a feat may be expected to do in one case of its roll. Each block says its part."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from ...core import effects, prospects
from ...core.play import Figure
from ...core.prospects import FOR_GOOD, Enthrall, Mend, Sway, Toll
from ...core.records import Due, Effect, Value
from .. import harm
from ..conditions import GONE, OVERCOME, FfgCondition, conditions_on, kind_of
from ..dice import Dice, Symbols
from ..use import Result
from . import prowess, swaying
from .averages import Case, windfalls
from .health import STRAIN_TELLS, Loss, room_of

if TYPE_CHECKING:
    from ..feat import Feat

LONGEST_GRIP = 2  # rounds of a lasting harm that are worth counting on
USUAL_FIGHT = 3  # rounds
NOTICEABLE = 0.005


class Outlook:
    """What follows from one case, if it comes about."""

    def __init__(self, feat: "Feat", case: Case) -> None:
        self.feat, self.play, self.successes = feat, feat.play, case.successes
        mean = sum(number * chance for number, chance in case.successes)
        self.result = Result(round(mean), spent=case.spent)  # an ordinary one
        self.tolls: list[Toll] = []
        self.warded = 0  # what it would take off a hit
        self.results: list[prospects.Result] = []
        self._losses: dict[str, Sequence[Loss]] = {}
        self._commits = feat.dues.dice
        for block in feat.blocks:
            for part in block.given(feat, self.result):
                part.expect(feat, self)
        for who, losses in self._losses.items():
            self.results.append(room_of(self.play, self.play.character(who)).hurt(who, losses))
        if self._commits and self.results:
            before = prowess.of(self.play, feat.actor.character)
            after = prowess.supposing(self.play, feat.actor.character, dice=self._commits)
            self.sway(feat.actor, swaying.between(before, after), FOR_GOOD)

    @property
    def windfalls(self) -> Sequence[tuple[int, int, float]]:
        """Advantage and Triumphs, with their chance."""
        pool = self.feat.pool
        return windfalls(pool.dice, pool.automatic) if pool else windfalls(Dice(), Symbols())

    def hurt(self, subject: Figure, *losses: Loss) -> None:
        """Their chances add up to 1. They fall independently of any earlier ones."""
        if earlier := self._losses.get(subject.id):
            losses = tuple(
                Loss(a[0] * b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3], a[4] + b[4])
                for a in earlier
                for b in losses
            )
        self._losses[subject.id] = losses

    def heal(self, subject: Figure, wounds: int = 0, strain: int = 0) -> int:
        """Returns the wounds that it heals."""
        play, who = self.play, subject.id
        wounds = min(wounds, play.resource(who, "wounds"))
        strain = min(strain, play.resource(who, "strain"))
        room = room_of(play, subject.character)
        up = room.wounds + wounds > 0 and (room.strain is None or room.strain + strain > 0)
        down = [kind for _, kind in conditions_on(play, who) if "incidental" in kind.stops]
        if (wounds or strain) and all(kind is OVERCOME for kind in down):
            each = prowess.of(play, subject.character).hardiness
            gain = wounds + STRAIN_TELLS**2 * strain
            if down:  # what brings nobody round only brings that nearer
                gain = room.wounds + wounds if up else gain * 0.1
            self.results.append(Mend(who, each * gain, float(up and bool(down))))
        return wounds

    def sway(
        self,
        subject: Figure,
        change: swaying.Change,
        rounds: float,
        chance: float = 1,
        status: str = "",
    ) -> None:
        if chance and max(map(abs, change)) > NOTICEABLE:
            self.results.append(Sway(subject.id, chance, rounds, *change, status))

    def begin(
        self,
        kind: FfgCondition,
        subject: Figure,
        ends: Due | None = None,
        facts: Mapping[str, Value] | None = None,
        *,
        brief: bool = False,
        chance: float = 1,
    ) -> None:
        """As `Feat.begin` would."""
        play, facts = self.play, facts or {}
        if play.has(subject.id, *GONE):
            return
        self.warded = int(facts["amount"]) if kind.ward else self.warded
        held = bool(self.feat.dues.dice) and not (brief or kind.lasts_until)
        rounds = FOR_GOOD if held else swaying.rounds_until(play, ends)
        rounds = 1 if kind.used_up or kind.disarms else rounds
        earlier = effects.of_kind(play, subject.id, kind)
        lasting = not all(swaying.is_lapsing(play, effect) for effect in earlier)
        if lasting and not (kind.status and not kind.hides):
            return
        dice = self._commits if held and subject.id == self.feat.actor.id else 0
        self._commits -= dice
        mark = Effect("", kind.id, subject.id, source=self.feat.actor.id, data=dict(facts))
        change = swaying.change(play, subject, kind, mark, dice)
        if dice and len(self.feat.subjects) == 1 and not is_gain(change):
            return
        if change.menace > 0 and rounds <= 1:
            change = change._replace(menace=change.menace * self._timely(subject))
        status = kind.status.id if kind.status and (lasting or not earlier) else ""
        self.sway(subject, change, rounds, chance, "" if kind.hides else status)
        if lasting:
            return
        if kind.obeys and not subject.character.is_ally_of(self.feat.actor.character):
            self.results.append(Enthrall(subject.id, chance, rounds))
        if kind.burden:
            self._burden(subject, kind.burden(mark), rounds, chance)
        if kind.looms:
            flames = self._looming(subject, *kind.looms(mark))
            self.hurt(subject, Loss(chance, later_wounds=flames), Loss(1 - chance))

    def _timely(self, subject: Figure) -> float:
        """How much of a round's help to their attacks they could use."""
        feat = self.feat
        if feat.effort == "action" and feat.subjects == (feat.actor,):
            return 0  # the same action could be an attack
        return 1 - swaying.stranded(self.play, subject, swaying.stride_of(self.play, subject.id))

    def _burden(self, subject: Figure, strain: int, rounds: float, chance: float) -> None:
        """They pay for each action that is worth taking, but never so much that they drop."""
        affordable = room_of(self.play, subject.character).spare_strain // max(1, strain)
        chance *= 1 - swaying.stranded(self.play, subject)
        if paid := int(min(rounds, LONGEST_GRIP, affordable)):
            self.hurt(subject, Loss(chance, later_strain=paid * strain), Loss(1 - chance))
        else:
            self.sway(subject, swaying.Change(-1), rounds, chance)

    def _looming(self, subject: Figure, damage: int, times: int) -> int:
        return times * max(0, damage - harm.soak(self.play, subject.character))

    def end(self, effect: Effect, subject: Figure) -> None:
        """They are rid of something that hampers them."""
        kind, rounds = kind_of(self.play, effect), swaying.rounds_until(self.play, effect.ends)
        menace, toughness = swaying.change(self.play, subject, kind, effect)
        if menace <= -1:
            self.results.append(Mend(subject.id, 0, revives=min(1, rounds / USUAL_FIGHT)))
        else:
            self.sway(subject, swaying.Change(-menace, -toughness), rounds)
        if kind.looms:
            spared = self._looming(subject, *kind.looms(effect))
            each = prowess.of(self.play, subject.character).hardiness
            self.results += [Mend(subject.id, each * spared)] * bool(spared)


def is_gain(change: swaying.Change, by: float = 0) -> bool:
    return (1 + change.menace) * (1 + change.toughness) > 1 + by
