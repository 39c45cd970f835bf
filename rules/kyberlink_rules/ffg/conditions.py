"""Conditions, whose hooks reach later checks and attacks, and the ones that any rule may cause."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from ..core.game import Condition, Status
from ..core.play import Figure, Play
from ..core.records import Character, Effect
from .sheet import sheet_of
from .skills import Characteristic
from .terms import Term

ROUND = 60
HIGHEST_CHARACTERISTIC = 6

# What a use takes. A reflex is open even to the incapacitated.
Effort = Literal["action", "maneuver", "incidental", "reflex"]


class Task(NamedTuple):
    """A skill check, before the conditions and talents have had their say."""

    skill: str
    terms: tuple[Term, ...] = ()
    target: Figure | None = None
    attack: Literal["melee", "ranged"] | None = None
    optional: bool = False  # the power works without it, and does more with it
    unopposed: bool = False  # for a player's eyes: it leaves out an NPC's numbers


@dataclass(frozen=True)
class FfgCondition(Condition):
    """Several effects of one condition never add up: the newest counts."""

    stops: tuple[Effort, ...] = ()
    disarms: bool = False
    illusion: bool = False
    ward: bool = False  # it takes its `amount` off a hit
    raises: Mapping[Characteristic, int] = field(default_factory=dict)
    ranks: Callable[[Effect, str], int] | None = None  # the least that its subject has in a skill
    pierce: Callable[[Play, Character], int] | None = None
    own: Callable[[Effect, Task], Term | None] | None = None  # on its subject's checks
    incoming: Callable[[Effect, Figure], Term | None] | None = None  # on that attacker's checks
    rationed: bool = False  # those two work only `uses` times a round
    used_up: bool = False  # by the first check that it reaches
    on_action: Callable[[Play, Effect], None] | None = None
    hides: Callable[[Effect], str] | None = None  # whom its subject cannot perceive
    reminds: Callable[[Effect], str] | None = None  # of what no other hook tells, in words
    # The rest tell an NPC what the hooks cannot.
    beguiles: bool = False  # its subject has no mind to fight
    obeys: bool = False  # its subject fights for its source
    burden: Callable[[Effect], int] | None = None  # the strain that each action costs
    looms: Callable[[Effect], tuple[int, int]] | None = None  # damage to come, and how often

    @cached_property
    def changes_rolls(self) -> bool:
        return any((self.own, self.incoming, self.raises, self.ranks, self.pierce))

    @property
    def bears(self) -> bool:
        """On a fight."""
        hinders = self.stops or self.disarms or self.hides or self.beguiles or self.burden
        return bool(self.changes_rolls or self.ward or hinders or self.obeys or self.looms)


def _named(status: Status, **hooks: object) -> FfgCondition:
    return FfgCondition(status.id, status, **hooks)  # type: ignore[arg-type]


_EVERYTHING: tuple[Effort, ...] = ("action", "maneuver", "incidental")

STAGGERED = _named(
    Status(
        *("staggered", "Staggered", "Takes no actions.", "is staggered", "is no longer staggered"),
        mark="stars",
    ),
    stops=("action",),
)
IMMOBILIZED = _named(
    Status("immobilized", "Immobilized", "Takes no maneuvers.", "is immobilized", "can move again"),
    stops=("maneuver",),
)
DISORIENTED = _named(
    Status(
        *("disoriented", "Disoriented", "One Setback die on every check."),
        *("is disoriented", "is no longer disoriented"),
        mark="swirl",
    ),
    own=lambda effect, task: Term("Disoriented", setback=1),
)
DISARMED = _named(
    Status(
        *("disarmed", "Disarmed", "Has no weapon in hand, until they draw one or pick it up."),
        *("is disarmed", "is armed again"),
        voluntary=True,
    ),
    disarms=True,
)


def _on_the_next_check(status: Status, term: Term) -> FfgCondition:
    return _named(status, own=lambda effect, task: term, used_up=True)


BOOSTED = _on_the_next_check(
    Status("boosted", "Boosted", "One Boost die on the next skill check.", "gains a Boost die", ""),
    Term("Boosted", boost=1),
)
SET_BACK = _on_the_next_check(
    Status(
        *("set_back", "Set back", "One Setback die on the next skill check."),
        *("suffers a Setback die", ""),
    ),
    Term("Set back", setback=1),
)
ASSURED = _on_the_next_check(
    Status(
        *("assured", "Assured", "One automatic success on the next skill check."),
        *("gains an automatic success", ""),
    ),
    Term("Assured", success=1),
)
FOCUSED = _named(
    Status("focused", "Focused", "The next skill check is upgraded.", "focuses", ""),
    lasts_until="end_scene",
    own=lambda effect, task: Term("Intense Focus" if effect.source else "Focused", upgrades=1),
    used_up=True,
)
NEXT_CHECK = (BOOSTED, SET_BACK, ASSURED, FOCUSED)
INCAPACITATED = _named(
    Status(
        *("incapacitated", "Incapacitated", "Is past a threshold, and can do nothing."),
        *("is incapacitated", "is no longer incapacitated"),
    ),
    stops=_EVERYTHING,
)
OVERCOME = FfgCondition(
    "overcome",
    INCAPACITATED.status,
    stops=_EVERYTHING,
    ending=lambda _: "It ends when wounds and strain are within their thresholds again.",
)
DEAD = _named(
    Status("dead", "Dead", "Is dead.", "dies", "lives again"), stops=(*_EVERYTHING, "reflex")
)
DESTROYED = _named(
    Status("destroyed", "Destroyed", "Is broken beyond use.", "is destroyed", "is whole again"),
    stops=(*_EVERYTHING, "reflex"),
)
GONE = ("dead", "destroyed")
HELPLESS = ("incapacitated", *GONE)


def kind_of(play: Play, effect: Effect) -> FfgCondition:
    return play.game.conditions[effect.condition]  # type: ignore[return-value]


def source_of(play: Play, effect: Effect) -> Character | None:
    """A timed effect outlives its user's token."""
    return play.draft.get(Character, effect.source or "")


def conditions_on(play: Play, who: str) -> Sequence[tuple[Effect, FfgCondition]]:
    """Newest first. A plan for the players' eyes leaves out what is hidden from them."""
    if not (found := play.effects_on(who)):
        return ()
    return [(e, kind_of(play, e)) for e in reversed(found) if not (e.hidden and play.for_players)]


def score(play: Play, character: Character, characteristic: Characteristic) -> int:
    own = sheet_of(character).score(characteristic)
    kinds = {kind.id: kind for _, kind in conditions_on(play, character.id) if kind.raises}
    if not kinds:
        return own
    return changed_by(own, sum(kind.raises.get(characteristic, 0) for kind in kinds.values()))


def changed_by(own: int, change: int) -> int:
    """No effect takes a characteristic below 1, or above 6."""
    return max(min(own, 1), min(own + change, max(own, HIGHEST_CHARACTERISTIC)))


def lent_pierce(play: Play, character: Character) -> int:
    """It replaces a weapon's own, if it is higher."""
    kinds = conditions_on(play, character.id)
    return max([0, *(kind.pierce(play, character) for _, kind in kinds if kind.pierce)])


def hindrance(play: Play, who: str, effort: Effort) -> str:
    """The name of what stops them, if anything does."""
    for _, kind in conditions_on(play, who):
        if effort in kind.stops and kind.status:
            return kind.status.name.lower()
    return ""


def require_able(play: Play, figure: Figure, effort: Effort) -> None:
    if stopped := hindrance(play, figure.id, effort):
        play.forbid(f"{figure.name} is {stopped}.")


def is_disarmed(play: Play, who: str) -> bool:
    return any(kind.disarms for _, kind in conditions_on(play, who))


def require_perceived(play: Play, actor: Figure, target: Figure) -> None:
    for effect, kind in conditions_on(play, actor.id):
        if kind.hides and kind.hides(effect) == target.id:
            play.forbid(f"{actor.name} cannot perceive {target.name}.")
