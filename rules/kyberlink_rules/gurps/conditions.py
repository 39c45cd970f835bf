"""What GURPS adds to a condition, and the conditions that any skill or injury may cause.

Whatever its condition, an effect takes part in a shared rule by having that rule's key in its data:
`air`, `appearance`, `blackout`, `dr`, `lends`, `limb`, `masks_by`, `reaction`, `unmending` and
`unseen`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import Struct

from ..core import effects
from ..core.game import Condition, Ending, Status
from ..core.play import Figure, Play
from ..core.records import Character, Effect
from ..core.rolling.checks import Check
from .sheet import Attribute, is_skill, max_fp, max_hp
from .weapons import Damage


class Task(Struct, frozen=True):
    """What a success roll is for, so that a condition can tell whether it counts."""

    based_on: Attribute | None  # None for an active defence
    skill: str = ""  # empty for a plain attribute
    purpose: str = ""  # "melee", "parry", "feint", "resolve", or a sense

    @property
    def impaired_by(self) -> Attribute | None:
        """A lowered IQ also lowers Per and the skills of Will, but never a roll to resist."""
        through_iq = self.based_on == "per" or (self.based_on == "will" and bool(self.skill))
        return "iq" if through_iq else self.based_on


class Clash(Struct, frozen=True):
    """Someone is about to act on someone else."""

    actor: Figure
    target: Figure
    hostile: bool


class Foil(NamedTuple):
    """What stands in the way of an ordinary roll that is aimed at someone."""

    check: Check | None  # to be beaten in a Quick Contest; with none, the roll is hopeless
    beaten: str
    holds: str
    on_beaten: Callable[[], None] | None = None
    modifiers: Mapping[str, int] = {}


@dataclass(frozen=True)
class GurpsCondition(Condition):
    label: str = ""  # for its modifiers, if not its status's name
    skill_bonuses: Mapping[str, int] = field(default_factory=dict)
    dx_skills: int = 0
    defenses: int = 0
    used_up: bool = False  # by the first roll that it helps
    barred_skills: frozenset[str] = frozenset()
    stops_actions: bool = False
    stops_defenses: bool = False
    stops_concentration: bool = False
    fragile: bool = False  # an injury, an attack or a grab ends it
    ends_when_hurt: bool = False
    ends_at_death: bool = True
    numbs: bool = False  # low HP and FP halve nothing
    mood: bool = False  # a beast's, which soothing ends
    abstains: bool = False  # using the Force ends it
    enthralls: bool = False  # its subject is on its source's side
    shares_senses: bool = False  # between its subject and its source
    pacifies: bool = False  # its subject attacks nobody, unless its data says there is no `peace`
    blinds: bool = False
    veils: bool = False  # those whom it forbids to attack its subject take no notice of them
    foresees: bool = False  # its subject knows what will hit, and may parry anything
    affliction: int | None = None  # its worth as an enhancement, in percent, for a cure

    sway: Callable[[Character, Effect, Task], int] | None = None  # on its subject's rolls
    saps: Callable[[Effect], float] | None = None  # the HP that it is worth each second
    hones: Callable[[Effect, Damage], Damage] | None = None  # its subject's weapons
    forbids: Callable[[Play, Effect, Clash], str] | None = None  # why, on either party
    foils: Callable[[Play, Effect, Figure, Task], Foil | None] | None = None
    on_move: Callable[[Play, Effect], None] | None = None  # anything on the map has changed
    on_attack: Callable[[Play, Effect, Sequence[Figure]], None] | None = None  # by its subject
    on_day: Callable[[Play, Effect], None] | None = None  # the day ends
    on_source_felled: Callable[[Play, Effect], None] | None = None

    @property
    def name(self) -> str:
        return self.label or (self.status.name if self.status else self.id)

    def bonus(self, who: Character, effect: Effect, task: Task) -> int:
        total = self.sway(who, effect, task) if self.sway else 0
        if self.skill_bonuses:
            total += sum(n for name, n in self.skill_bonuses.items() if is_skill(task.skill, name))
        if task.based_on is None:
            return total + self.defenses
        return total + self.dx_skills if task.skill and task.based_on == "dx" else total


def expire(play: Play, effect: Effect, *_: object) -> None:
    effects.end(play, [effect], "expired")


def ran_its_course(play: Play, effect: Effect, how: Ending) -> bool:
    return how == "expired" and not play.has(effect.subject, *GONE)


STUNNED_STATUS = Status(
    *("stunned", "Stunned", "Can do nothing but defend, at −4."),
    *("is stunned", "is no longer stunned"),
    mark="stars",
)
STUNNED = GurpsCondition(
    "stunned", STUNNED_STATUS, label="Stunned", defenses=-4, stops_actions=True
)
DEAFENED = GurpsCondition(
    "deafened", Status("deafened", "Deafened", "Hears nothing.", "is deafened", "can hear again")
)
SHOCK = GurpsCondition(
    "shock",
    Status(
        "shock",
        "Shock",
        "−1 to DX, IQ and their skills for each HP just lost, at most −4, through the next turn.",
        "is in shock",
        "",
    ),
)
PRONE = GurpsCondition(
    "prone",
    Status(
        "prone",
        "Prone",
        "−3 to defend, −4 in melee.",
        "is knocked down",
        "stands up",
        voluntary=True,
    ),
    label="Prone",
    defenses=-3,
    sway=lambda who, effect, task: -4 if task.purpose == "melee" else 0,
    ends_at_death=False,
)
DISARMED = GurpsCondition(
    "disarmed",
    Status(
        "disarmed",
        "Disarmed",
        "Has lost what they held, until they pick it up.",
        "is disarmed",
        "is armed again",
        voluntary=True,
    ),
)
UNCONSCIOUS = GurpsCondition(
    "unconscious",
    Status(
        "unconscious", "Unconscious", "Out cold until the GM says so.", "falls unconscious", "wakes"
    ),
    stops_actions=True,
    stops_defenses=True,
)
MORTALLY_WOUNDED = GurpsCondition(
    "mortally_wounded",
    Status(
        "mortally_wounded",
        "Mortally wounded",
        "Helpless and dying. The next failed death roll kills.",
        "is mortally wounded",
        "is no longer dying",
    ),
    stops_actions=True,
    stops_defenses=True,
)
DEAD = GurpsCondition(
    "dead",
    Status("dead", "Dead", "Dead.", "dies", "is not dead after all"),
    stops_actions=True,
    stops_defenses=True,
    ends_at_death=False,
)
DESTROYED = GurpsCondition(
    "destroyed",
    Status("destroyed", "Destroyed", "Beyond repair.", "is destroyed", "is whole again"),
    stops_actions=True,
    stops_defenses=True,
    ends_at_death=False,
)
HELPLESS = (
    *("unconscious", "asleep", "coma", "heart_attack", "powered_down"),
    *("mortally_wounded", "dead", "destroyed"),
)
UNAWARE = ("trance", "confused", *HELPLESS)
GONE = ("dead", "destroyed")


def conditions_on(play: Play, who: str) -> Sequence[tuple[Effect, GurpsCondition]]:
    return play.conditions_on(who)


def kind_of(play: Play, effect: Effect) -> GurpsCondition:
    kind = play.game.conditions[effect.condition]
    assert isinstance(kind, GurpsCondition)
    return kind


def kinds_on(play: Play, who: str) -> list[GurpsCondition]:
    return [kind for _, kind in play.conditions_on(who)]


def total_of(play: Play, who: str, key: str) -> int:
    """Something that several conditions may add to, such as DR."""
    return sum(int(effect.data.get(key, 0)) for effect, _ in conditions_on(play, who))


def mark(play: Play, condition: GurpsCondition, subject: Figure) -> None:
    """Begin an open-ended condition, unless it is there already."""
    if not effects.of_kind(play, subject.id, condition):
        effects.begin(play, condition, subject)


def is_alive(play: Play, character: Character) -> bool:
    return character.is_living and not play.has(character.id, *GONE)


def can_act(play: Play, who: str) -> bool:
    return not any(kind.stops_actions for kind in kinds_on(play, who))


def require_able(play: Play, actor: Figure) -> None:
    for kind in kinds_on(play, actor.id):
        if kind.stops_actions and kind.status:
            play.forbid(f"{actor.name} cannot act: {kind.status.name.lower()}.")


def require_free(play: Play, clash: Clash) -> None:
    for who in dict.fromkeys((clash.actor.id, clash.target.id)):
        for effect, kind in conditions_on(play, who):
            if kind.forbids and (why := kind.forbids(play, effect, clash)):
                play.forbid(why)


def liege_of(play: Play, character: Character) -> Character:
    """Their master, or themselves."""
    for effect, kind in conditions_on(play, character.id):
        if kind.enthralls and (master := play.draft.get(Character, str(effect.source))):
            return master
    return character


def side_of(play: Play, character: Character) -> str | None:
    return liege_of(play, character).side


def are_friends(play: Play, one: Character, other: Character) -> bool:
    side = side_of(play, one)
    return side is not None and side == side_of(play, other)


def disturb(play: Play, who: str, *, hurt: bool = False) -> None:
    """An injury, an attack or a grab."""
    found = conditions_on(play, who)
    effects.end(play, [e for e, k in found if k.fragile or (hurt and k.ends_when_hurt)], "lost")


def assail(play: Play, attacker: Figure, victims: Sequence[Figure]) -> None:
    """What follows from an attack, whether or not it lands."""
    for victim in victims:
        disturb(play, victim.id)
    for effect, kind in conditions_on(play, attacker.id):
        if kind.on_attack and play.draft.get(Effect, effect.id):
            kind.on_attack(play, effect, victims)


def is_reeling(play: Play, character: Character) -> bool:
    low = character.kind != "object" and 3 * play.resource(character.id, "hp") < max_hp(character)
    return _feels(play, character.id, low or play.has(character.id, "reeling"))


def is_tired(play: Play, character: Character) -> bool:
    low = character.is_living and 3 * play.resource(character.id, "fp") < max_fp(character)
    return _feels(play, character.id, low or play.has(character.id, "tired"))


def _feels(play: Play, who: str, weakened: bool) -> bool:
    return weakened and not any(kind.numbs for kind in kinds_on(play, who))
