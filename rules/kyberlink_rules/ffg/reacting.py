"""Meeting a hit that was rolled elsewhere. What is left of its damage is the GM's to apply."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from ..core.attempt import Attempt
from ..core.commands import Use
from ..core.errors import NotAllowed
from ..core.events import Offered
from ..core.fields import Field, Flag, Number, Pick, Someone
from ..core.game import Incoming, Manual, Plan, Power, Preview, Reaction
from ..core.play import Figure, Play
from ..core.records import Character, Value
from . import defenses, harm
from .conditions import GONE, conditions_on, require_able, source_of
from .defenses import Blow
from .dice import counted
from .feat import Feat
from .sheet import Weapon, sheet_of, tracks_strain
from .talents import STRAIN_TO_DEFLECT, talent
from .weapons import pierce_of, weapons_of

WARD, PROTECT = "ward", "protect"
KNACKS = ("parry", "reflect")
NAMES = {
    "parry": "Parry",
    "reflect": "Reflect",
    PROTECT: "Protect out of turn",
    WARD: "Only the Protect that is up",
}
MOST_DAMAGE = 10_000


def _protection(play: Play, victim: Figure, energy: bool) -> Feat:
    for power, mode in defenses.reacting_modes(play, victim):
        return defenses.reaction(play, victim, victim, power, mode, energy=energy)
    raise NotAllowed(f"{victim.name} cannot Protect out of turn.")


def _ways(play: Play, victim: Figure, *, energy: bool, knacks: Sequence[str] = KNACKS) -> list[str]:
    ways = [WARD] if defenses.wards_against(play, victim, energy) else []
    ways += [knack for knack in knacks if defenses.deflected(play, victim, knack)]
    try:
        _protection(play, victim, energy)
    except NotAllowed:
        return ways
    return [*ways, PROTECT]


class _Meeting(Plan):
    def __init__(self, attempt: Attempt) -> None:
        self.attempt, self.play, self.victim = attempt, attempt.play, attempt.actor
        self.way, self.energy = attempt.text("reaction"), bool(attempt.options["energy"])
        self.damage = attempt.whole("damage") if "damage" in attempt.options else None
        named = attempt.text("attacker")
        self.attacker = attempt.figure(named, "options.attacker") if named else None
        self.feat = self._require()
        self.title = "Protect" if self.way == WARD else NAMES[self.way]
        self.saved = 0
        self.met: set[str] = set()

    def _require(self) -> Feat | None:
        play, victim = self.play, self.victim
        if self.attempt.targets:
            raise NotAllowed("A reaction takes no target.")
        if self.way == WARD and not defenses.wards_against(play, victim, self.energy):
            raise NotAllowed(f"{victim.name} has no Protect up that meets such a hit.")
        if self.way != WARD:
            require_able(play, victim, "incidental")
        if self.way in KNACKS and not defenses.deflected(play, victim, self.way):
            raise NotAllowed(f"{victim.name} cannot {NAMES[self.way]} just now.")
        return _protection(play, victim, self.energy) if self.way == PROTECT else None

    def _stopped(self, more: int = 0) -> bool:
        return self.damage is not None and self.saved + more >= self.damage

    def preview(self) -> Preview:
        play, victim = self.play, self.victim
        wards = defenses.wards_against(play, victim, self.energy)
        # An NPC's Protect shows its strength only when it is hit.
        known = [
            w for w in wards if (by := source_of(play, w)) is None or self.attempt.knows(by.id)
        ]
        warded = sum(int(ward.data["amount"]) for ward in known)
        notes = [f"The Protect that is up takes {warded} off first."] if warded else []
        if self.way == WARD or self._stopped(warded):
            notes = ["The Protect that is up stops it all."] if self._stopped(warded) else notes
            return Preview(self.title, [], Fraction(1), notes=notes)
        if self.feat:
            preview = self.feat.preview()
            return replace(preview, notes=[*notes, *preview.notes])
        notes.append(f"It takes {defenses.deflected(play, victim, self.way)} off the damage.")
        if harm.is_over(play, victim.character, strain=STRAIN_TO_DEFLECT):
            notes.append("The strain would incapacitate them.")
        cost = {"strain" if tracks_strain(victim.character) else "wounds": STRAIN_TO_DEFLECT}
        return Preview(self.title, [], Fraction(1), cost, notes)

    def carry_out(self) -> bool:
        play, victim, worked = self.play, self.victim, True
        wards = defenses.wards_against(play, victim, self.energy)
        rolls = self.feat and not self._stopped(sum(int(ward.data["amount"]) for ward in wards))
        if not rolls:
            play.announce(victim.id, self.title)
            text = "{0} is hit." if self.damage is None else "{0} is hit for {damage} damage."
            play.note(text, victim.id, damage=self.damage or 0, tone="bad")
        # A new Protect would take the place of the old one, so the old one goes first.
        self._meet_wards()
        if self.feat and rolls:
            worked = self.feat.carry_out()
            self._meet_wards()
        elif self.way in KNACKS and not self._stopped():
            taken = self._take(defenses.deflected(play, victim, self.way))
            defenses.deflect(play, victim, self.way, taken)
        self._tell_what_is_left()
        return worked

    def _take(self, amount: int) -> int:
        taken = amount if self.damage is None else min(amount, self.damage - self.saved)
        self.saved += taken
        return taken

    def _meet_wards(self) -> None:
        play, who = self.play, self.victim.id
        for ward in defenses.wards_against(play, self.victim, self.energy):
            if self._stopped() or ward.id in self.met:
                continue
            self.met.add(ward.id)
            defenses.spend_ward(play, ward, self._take(int(ward.data["amount"])))
            if ward.data["reflects"] and self.damage is None:
                play.note("If that leaves nothing, {0} throws the attack back.", who)
            elif ward.data["reflects"] and self._stopped():
                play.note("{0} throws the attack back, for {n} damage.", who, n=self.saved)
                if self.attacker:
                    self._offer(self.attacker, self.saved)

    def _tell_what_is_left(self) -> None:
        play, who = self.play, self.victim.id
        if self.damage is None:
            text = "Take {n} off the damage to {0}, before soak."
            play.note(text if self.saved else "{0} takes the whole hit.", who, n=self.saved)
        elif left := self.damage - self.saved:
            text = "That leaves {left} of the {damage} damage to {0}, before soak."
            play.note(text, who, left=left, damage=self.damage)
            self._offer(self.victim, left)
        else:
            play.note("No damage is left to {0}.", who, tone="good")

    def _offer(self, figure: Figure, damage: int) -> None:
        """A table may have typed the wounds in already, so they are never applied unasked."""
        play, stun = self.play, bool(self.attempt.options["stun"])
        blow = Blow("", damage, pierce=self.attempt.whole("pierce"))
        amount = defenses.getting_through(play, figure, blow)
        if not amount or (stun and figure.character.kind == "object"):
            secret = play.has_secret_numbers(figure.id)
            play.note("After soak, {0} takes no harm.", figure.id, secret=secret)
            return
        who = figure.token.id if figure.token else figure.id
        if stun and tracks_strain(figure.character):
            suffered = counted(amount, "strain")
            command = {"do": "adjust", "actor": who, "resource": "strain", "by": amount}
        else:
            suffered = counted(amount, "wound")
            command = {"do": "harm", "target": who, "amount": amount}
        text = f"After soak, {figure.name} is to suffer {suffered}."
        play.tell(Offered(text, f"Apply {suffered}", command, audience="gm"))


class React(Power):
    id, name, group = "react", "React to a hit", "Other actions"
    summary = "Meet a hit that was rolled outside Kyberlink."
    manual = Manual(
        "Any Protect that is up meets the hit first. Then Parry or Reflect takes 2 plus its ranks"
        " off for 3 strain, or Protect is rolled out of turn for a Destiny Point. The card says"
        " what damage is left, and you have a button that applies it, less soak. With no damage"
        " given, it says how much to take off.",
        "Whether the hit was a melee one, for Parry, or a ranged one, for Reflect.",
        "Nothing is paid for a reaction if the Protect that is up stops the whole hit.",
    )

    def rating(self, character: Character) -> str | None:
        return None if character.kind == "object" else ""

    def matters(self, play: Play, who: str) -> bool:
        return bool(_ways(play, play.figure(who, "actor"), energy=True))

    def fields(self, character: Character, options: Mapping[str, Value]) -> Sequence[Field]:
        owned = {knack: talent(character, knack) for knack in KNACKS}
        owned[PROTECT] = sheet_of(character).owned("protect_unleash", "destiny")
        # One that they lack is still a real choice, which the rules refuse with the reason.
        ways = {
            way: name
            for way, name in NAMES.items()
            if owned.get(way, 1) or way == options.get("reaction") or not character.id
        }
        return [
            Pick("reaction", "Reaction", ways),
            Number("damage", "Damage", low=1, high=MOST_DAMAGE, whole=True, blank="?"),
            Number("pierce", "Soak that it ignores", 0, high=MOST_DAMAGE, whole=True),
            Flag("energy", "It is an energy attack", True),
            Flag("stun", "It deals strain"),
            Someone("attacker", "Who attacked", "Not known"),
        ]

    def plan(self, attempt: Attempt) -> Plan:
        return _Meeting(attempt)


def open_to(play: Play, defender: Figure, attack: Incoming) -> Iterator[Reaction]:
    """Each is the whole answer to the hit, with any Protect that is up."""
    missed = attack.total is not None and attack.total < 1
    if missed or attack.damage == 0 or play.has(defender.id, *GONE):
        return
    attacker = play.figure(attack.attacker, "attacker") if attack.attacker else None
    weapon = weapons_of(attacker.character).get(attack.weapon or "") if attacker else None
    ranged = not weapon.is_melee if weapon else attack.ranged
    energy = weapon.is_energy if weapon else True
    facts = {"energy": energy, **_figures(play, attack, attacker, weapon)}
    ways = _ways(
        play, defender, energy=energy, knacks=KNACKS if ranged is None else [KNACKS[ranged]]
    )
    who = defender.token.id if defender.token else defender.id
    choosy = WARD in ways and not defenses.wards_against(play, defender, energy=False)
    for way in ways:
        label = "Use Protect" if way == WARD else NAMES[way]
        if way in KNACKS and WARD in ways:
            label = f"Protect and {label}"
        if not (weapon or ranged) and (way == PROTECT or choosy):
            label += ", against energy"
        yield Reaction(label, Use(who, React.id, options={"reaction": way, **facts}))


def _figures(
    play: Play, attack: Incoming, attacker: Figure | None, weapon: Weapon | None
) -> dict[str, Value]:
    found: dict[str, Value] = {}
    if attack.damage is not None:
        found["damage"] = min(max(1, attack.damage), MOST_DAMAGE)
    if attacker is None:
        return found
    kinds = (kind for effect, kind in conditions_on(play, attacker.id) if not effect.hidden)
    lent = [kind.pierce(play, attacker.character) for kind in kinds if kind.pierce]
    if pierce := max([pierce_of(weapon) if weapon else 0, *lent]):
        found["pierce"] = pierce
    if weapon and weapon.qualities.get("stun_damage"):
        found["stun"] = True
    if attack.attacker and not play.concealed(attacker.id):
        found["attacker"] = attack.attacker
    return found
