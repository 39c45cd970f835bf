"""What a table remembers about its Foundry world. These fields are part of the stored format."""

from typing import Any, Literal

from msgspec import Struct

from kyberlink_rules.core.records import Record

from .systems.system import Source


class Round(Struct, frozen=True):
    number: int
    combatants: tuple[str | None, ...] = ()  # who has had a turn in it


class World(Record, frozen=True):
    card_prefix: str  # keeps this journal's card ids apart from any earlier journal's
    time: float  # the world time up to which the clock has followed Foundry
    carded: int = 0  # the seq up to which Foundry has every card
    rounds: dict[str, Round] = {}  # the furthest in each running combat
    units: dict[str, float] = {}  # metres in each unit that the GM has explained
    rules_chosen: bool = False  # by the GM, where the game system implies none
    rested: int = 0  # the seconds of rest that the world's time has been moved by
    # The world holds a mark: the seq of the last outcome that it was sent.
    mark_sent: int = 0
    mark_seen: int = 0
    parted: Literal["", "copied", "restored"] = ""  # from another table, until the GM has chosen


class Change(Struct, frozen=True):
    number: int
    by: dict[str, int]
    rungs: tuple[int, int] | None = None  # the wound level, before and after


class Wound(Struct, frozen=True):
    """A sheet's wound level."""

    rung: int = 0  # what the sheet will show once the changes are applied
    stuns: int | None = None  # its tally, as last seen
    status: str | None = None  # the worst in the rules, when the rung was chosen
    drawn: str | None = None  # the status whose icon is left to the game system


class Account(Record, frozen=True):
    """A character's sheet and icons."""

    settled: dict[str, int]  # what the sheet will show once the changes are applied
    number: int = 0
    changes: tuple[Change, ...] = ()  # ordered, and not yet seen on the sheet
    shown: frozenset[str] = frozenset()  # our icons, as last seen
    native: frozenset[str] = frozenset()  # statuses that the game system itself showed
    wound: Wound | None = None
    posed: bool = False  # the game system has shown the stance that a status calls for
    lending: bool = False  # it carries Force modifiers, as last seen
    most: dict[str, int] = {}  # the maximum of each pool that counts its losses, as last seen


class Count(Record, frozen=True):
    """One of the table's counts, which a world setting holds."""

    settled: int
    number: int = 0
    changes: tuple[Change, ...] = ()


class Placement(Record, frozen=True):
    """A token's position, in metres."""

    settled: dict[str, float]
    number: int = 0
    pending: dict[str, float] = {}  # ordered under that number, and not yet seen on the map
    start: dict[str, float] = {}  # where the map shows it meanwhile


class Kept(Struct, frozen=True):
    """A sheet that stands in for an actor's."""

    origin: str  # "the template Hermit"
    sheet: dict[str, Any]
    resources: dict[str, int] = {}  # to start with
    remarks: tuple[str, ...] = ()
    sources: dict[str, Source] = {}  # by path in the sheet. Each is stored as a list


class Amendment(Record, frozen=True):
    """The GM's changes to a character. Its id is the kind of sheet, a space and the uuid."""

    kept: Kept | None = None
    values: dict[str, Any] = {}  # by path in the sheet. None takes the entry away
    heeded: tuple[str, ...] = ()  # the remarks that the GM has dealt with


class Opening(Record, frozen=True):
    """The kept sheet that a character last took up. It tells which counts play has touched."""

    origin: str = ""
    resources: dict[str, int] = {}


class Glossary(Record, frozen=True):
    """The names that the GM has mapped, for one kind of sheet."""

    # From an id to a path such as "skills.confuse", or to "" for one that means nothing to us.
    meanings: dict[str, str] = {}


Mode = Literal["manual", "suggest", "automatic"]


class Conduct(Record, frozen=True):
    """How the GM wants an NPC played. None leaves it at the default."""

    mode: Mode | None = None
    temperament: str | None = None


class Act(Struct, frozen=True):
    """Something that an NPC does in its turn, as the GM is told it."""

    title: str
    chance: str = ""
    cost: str = ""
    reason: str = ""


class Played(Record, frozen=True):
    """A turn that an NPC has had. One that the GM played by hand has no acts."""

    number: int
    name: str
    round: int
    turns: int  # the clock's count of them, as it began
    acts: tuple[Act, ...] = ()
    seqs: tuple[int, ...] = ()  # of its commands, without the answers to their questions
    undone: bool = False
    undos: tuple[int, ...] = ()  # the seqs of the commands that took it back


LedgerRecord = (
    World | Account | Count | Placement | Amendment | Opening | Glossary | Conduct | Played
)
