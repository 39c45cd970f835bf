"""What a game supplies to the core."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal

from .campaign import Campaign
from .commands import Choice, Harm, Milestone, Use
from .errors import unknown
from .fields import Field
from .fighting import Fighting
from .gm.word import Parlance
from .prospects import Idea, Prospect
from .records import Character, Effect, Settings, Sheet, Value
from .rolling.checks import Check, PoolCheck

if TYPE_CHECKING:
    from .attempt import Attempt
    from .house.recipes import Recipe
    from .play import Figure, Play

Ending = Literal["expired", "released", "lost", "dismissed"]
Mark = Literal["stars", "swirl"]


@dataclass(frozen=True)
class Status:
    """What the table sees: one icon, however many effects lie behind it."""

    id: str
    name: str
    summary: str
    begins: str  # follows the character's name: "is stunned"
    ends: str  # empty for one whose end is no news
    voluntary: bool = False  # its subject may end it
    icon: str = field(default="", kw_only=True)  # another status, whose picture it borrows
    mark: Mark | None = field(default=None, kw_only=True)  # it moves above the token


@dataclass(frozen=True)
class Upkeep:
    """What it takes to sustain a power."""

    words: str
    penalty: int = 0
    actions: int = 0  # in each round
    dice: int = 0  # committed


@dataclass(frozen=True)
class Condition:
    """How one kind of effect behaves."""

    id: str
    status: Status | None = None
    on_pulse: Callable[["Play", Effect], None] | None = None
    on_turn: Callable[["Play", Effect], None] | None = None  # its subject's turn begins
    on_end: Callable[["Play", Effect, Ending], None] | None = None
    # Runs before the end is told, and may begin what carries the status on.
    lingers: Callable[["Play", Effect, Ending], None] | None = None
    lasts_until: Milestone | None = field(default=None, kw_only=True)
    aloft: bool = field(default=False, kw_only=True)  # its data has the `ground` that was left
    # A sentence on how it ends, where only the game knows.
    ending: Callable[[Effect], str] | None = field(default=None, kw_only=True)
    upkeep: Callable[["Play", Effect], Upkeep] | None = field(default=None, kw_only=True)


@dataclass(frozen=True)
class Preview:
    """An action before its dice, as far as the viewer may know it."""

    title: str
    checks: Sequence[Check | PoolCheck]
    chance: Fraction
    costs: Mapping[str, int] = field(default_factory=dict)
    notes: Sequence[str] = ()
    partial: bool = False  # the chance leaves out rolls whose numbers the viewer does not know
    assuming: str = ""  # what stands in for those numbers, if anything does
    price: str = ""  # in words, where it is no resource of a sheet
    other_chances: Mapping[str, Fraction] = field(default_factory=dict)  # by "with …"


@dataclass(frozen=True)
class Ring:
    """A distance from its user at which a power ends, weakens or costs more."""

    metres: float
    label: str = ""
    beyond: str = ""  # for the outermost, if the power goes on past it


@dataclass(frozen=True)
class Reach:
    rings: Sequence[Ring] = ()  # the nearest first
    caught: Sequence["Figure"] | None = None  # by an area, whoever is targeted


@dataclass(frozen=True)
class SheetCheck:
    """What a character's Force abilities cost, and what is wrong with them."""

    costs: Mapping[str, int]  # by what they pay for
    problems: Sequence[str]
    notes: Sequence[str]
    unit: str = "points"


@dataclass(frozen=True)
class Manual:
    """A power's entry in the reference."""

    automatic: str
    gm_decides: str = ""
    rulings: str = ""  # Kyberlink's own, where the source is silent


@dataclass(frozen=True)
class Bearing:
    """How the Force bears on rolls that a character makes or faces outside Kyberlink."""

    label: str  # its cause: "Upkeep"
    on: str  # the game's own id for what it changes
    amount: int
    reminder: str  # the whole of it in words: "−1 to DX, IQ and skill rolls"
    status: str | None = None  # the status that it comes with


@dataclass(frozen=True)
class Incoming:
    """An attack that was rolled outside Kyberlink. None stands for what is not known."""

    attacker: str | None = None  # a token
    weapon: str | None = None  # its id on the attacker's sheet
    ranged: bool | None = None
    total: int | None = None  # what the roll came to, in the game's own measure
    damage: int | None = None


@dataclass(frozen=True)
class Reaction:
    """A way to meet such an attack with the Force."""

    label: str
    use: Use


class Plan(ABC):
    """A legal action. The dialog, the odds and the roll all come from this one description."""

    @abstractmethod
    def preview(self) -> Preview: ...

    @abstractmethod
    def carry_out(self) -> bool | None:
        """Whether the declared effect happened, or None while that is still to come."""

    def prospect(self) -> Prospect | None:
        """What it would do to a fight, if anything."""
        return None


class Power(ABC):
    id: str
    name: str
    summary: str
    group: str  # its heading in a list of powers
    manual: Manual
    seldom_aimed = False  # its window starts by setting the user's targets aside

    def facts(self) -> Mapping[str, str]:
        """Its figures for the reference, by label."""
        return {}

    @abstractmethod
    def rating(self, character: Character) -> str | None:
        """How well the character knows it, for a list of their powers; None if not at all."""

    @abstractmethod
    def fields(self, character: Character, options: Mapping[str, Value]) -> Sequence[Field]:
        """The options on offer, which may depend on those already chosen."""

    @abstractmethod
    def plan(self, attempt: "Attempt") -> Plan:
        """Describe the action, or refuse it."""

    def matters(self, play: "Play", who: str) -> bool:
        """Whether it is worth a place in this character's list just now."""
        return True

    def takes_targets(self, options: Mapping[str, Value]) -> bool:
        return False

    def reach(self, attempt: "Attempt") -> Reach:
        """For the map, before any target is chosen. Only `plan` says what is legal."""
        return Reach()

    def ideas(self, play: "Play", user: "Figure") -> Iterable[Idea]:
        """Asked only of someone who has a `rating`."""
        return ()


class Game(ABC):
    id: str
    name: str
    round_seconds: int
    sheet_type: type[Sheet]
    settings_type: type[Settings]
    settings_fields: Sequence[Field]
    off_map_fields: Sequence[Field]  # what a typed target's sheet needs
    resources: Mapping[str, str]  # id to label
    questions: Mapping[str, Sequence[Choice]]  # kind to possible answers
    powers: Mapping[str, Power]
    conditions: Mapping[str, Condition]
    statuses: Mapping[str, Status]
    fighting: Fighting
    campaign: Campaign
    parlance: Parlance
    imposable: Sequence[str]  # the statuses that the GM may start
    spellings: Mapping[str, str]  # other names for a power
    milestones: Mapping[Milestone, str]  # those that matter here, each with what it does
    sustaining = "Sustaining"  # the game's word for it, before a power's name
    zone_rule = ""  # what a zone's level does, in a sentence
    injuries: Mapping[str, str] = {}  # the levels that `harm` takes, id to name
    commons: Mapping[str, str] = {}  # "pool.part" to a plural label
    verbs: Mapping[str, tuple[str, str]] = {}  # for a resource's rise and its fall
    rulings: Mapping[str, str] = {}  # the settings that house rules may switch, each in a sentence
    recipe_type: type["Recipe"] | None = None  # how a table writes a power of its own

    def with_powers(self, recipes: Sequence[Any]) -> "Game":
        """A new game, with these of `recipe_type` too. Raises `Invalid`, which names the field."""
        raise NotImplementedError

    def power(self, id: str) -> Power:
        found = self.powers.get(self.spellings.get(id, id))
        if found is None:
            raise unknown("power", id, self.powers)
        return found

    @abstractmethod
    def fresh(self, character: Character) -> dict[str, int]:
        """The resources of an unhurt, rested character."""

    def limits(self, character: Character) -> Mapping[str, int]:
        """For each resource that has one, the figure that it is shown against."""
        return {}

    @abstractmethod
    def harm(self, play: "Play", who: str, harm: Harm) -> None:
        """It has either an amount or one of `injuries`."""

    @abstractmethod
    def adjust(self, play: "Play", who: str, resource: str, by: int) -> None: ...

    @abstractmethod
    def impose(self, play: "Play", who: str, status: str, seconds: int | None) -> None: ...

    @abstractmethod
    def surroundings_changed(self, play: "Play") -> None:
        """A token, a wall or the table's settings changed."""

    def cutting_off(self, play: "Play", lost: Sequence[Effect]) -> None:
        """A void is about to end these effects."""
        return

    @abstractmethod
    def turn_began(self, play: "Play", figure: "Figure") -> None: ...

    @abstractmethod
    def combat_ended(self, play: "Play") -> None: ...

    @abstractmethod
    def reached(self, play: "Play", milestone: Milestone) -> None:
        """What lasted until then has ended. Memos are forgotten afterwards."""

    def year_began(self, play: "Play") -> None:
        return None

    @abstractmethod
    def check_sheet(self, play: "Play", who: str) -> SheetCheck: ...

    @abstractmethod
    def arrived(self, play: "Play", who: str) -> None:
        """Begin whatever follows from a newcomer's resources."""

    def is_spent(self, play: "Play", who: str) -> bool:
        """Whether a typed target is used up, so that typing it again means another like it."""
        return False

    def bearings(self, play: "Play", who: str) -> Iterable[Bearing]:
        """Everyone gets to see these, so hidden effects have none."""
        return ()

    def reactions(self, play: "Play", defender: "Figure", attack: Incoming) -> Iterable[Reaction]:
        """Those that the defender could use just now."""
        return ()

    @abstractmethod
    def derived_statuses(self, play: "Play", who: str) -> Iterable[str]:
        """Statuses that follow from resources alone."""
