"""The immutable records that make up a table. Their fields are the journal's stored format."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from .commands import Choice, Milestone, Use
from .places.outlines import Outline
from .reading import Name, Strict
from .rolling.dice import Throw

Kind = Literal["person", "beast", "droid", "object"]
Value = bool | int | float | str


class Sheet:
    """Marks a game's own type of character sheet."""

    __slots__ = ()


class Settings:
    """Marks a game's own type of table settings."""

    __slots__ = ()


class Record(Struct, frozen=True, tag=True, tag_field="record", omit_defaults=True):
    id: str


Leaning = Annotated[float, Meta(ge=0, le=10)]


class Temperament(Strict, frozen=True, omit_defaults=True):
    """How much an NPC cares for each thing. 1 is the usual, and 0 is not at all."""

    name: Name = ""
    harm: Leaning = 1  # to foes
    control: Leaning = 1  # of foes
    care: Leaning = 1  # for friends: to heal, help and spare them
    caution: Leaning = 1  # its own safety
    thrift: Leaning = 1
    scruples: Leaning = 1  # about the dark side
    mercy: Leaning = 0  # a reluctance to kill
    flees_below: Annotated[float, Meta(ge=0, le=1)] = 0  # a share of its health


class Table(Record, frozen=True):
    settings: Settings
    open_numbers: bool = False  # players may see NPCs' rolls
    answer_seconds: int | None = None  # real time, after which a question takes its default
    secret_sheets: bool = False  # NPCs must guess the player characters' numbers
    temperaments: dict[str, Temperament] = {}  # the GM's own, and changes to the usual ones


class Clock(Record, frozen=True):
    now: int = 0
    combat: str | None = None
    actor: str | None = None  # whose turn it is
    turns: int = 0  # begun so far, in any combat
    reached: dict[str, tuple[int, int]] = {}  # each combat's furthest round and index
    engaged: bool = False  # this turn goes to an action that was begun in an earlier one
    rested: int = 0  # the part of `now` that rests have added, which the tabletop must follow


class Character(Record, frozen=True):
    name: str
    sheet: Sheet
    kind: Kind = "person"
    side: str | None = None
    npc: bool = False
    off_map: float | None = None  # metres away, for a typed target
    hidden: bool = False  # a typed target of whom only the GM has heard
    temperament: str | None = None

    @property
    def is_living(self) -> bool:
        return self.kind in ("person", "beast")

    def is_ally_of(self, other: "Character") -> bool:
        """Where nobody has a side, the player characters are one and the NPCs another."""
        return self.side == other.side if self.side or other.side else self.npc == other.npc


class Resources(Record, frozen=True):
    values: dict[str, int]


class Commons(Record, frozen=True):
    """What the whole table counts together, such as a pool of story points."""

    values: dict[str, int]


class Token(Record, frozen=True):
    """Where a character stands. Lengths are metres, and y grows down the map."""

    character: str
    scene: str
    x: float
    y: float
    elevation: float = 0
    size: float = 1
    hidden: bool = False
    level: str | None = None  # its floor, on a scene that has several


class Wall(Struct, frozen=True, omit_defaults=True):
    ends: tuple[float, float, float, float]
    sight: Literal["blocks", "limited", "clear"] = "blocks"  # it takes two limited walls to block
    solid: bool = True
    side: Literal["both", "left", "right"] = "both"  # the side from which it has its effect
    clear_within: float = 0  # a window: see through it from this close
    clear_beyond: float | None = None
    levels: tuple[str, ...] = ()  # none stands for all


class Region(Struct, frozen=True, omit_defaults=True):
    """An area that the tabletop has drawn. An outline within another is a hole."""

    id: str
    name: str
    outlines: tuple[Outline, ...]
    bottom: float | None = None
    top: float | None = None
    open_top: bool = False  # the top itself is outside it
    levels: tuple[str, ...] = ()  # none stands for all


class Scene(Record, frozen=True, cache_hash=True):
    walls: tuple[Wall, ...] = ()
    cell: float = 0  # the side of a square of its grid, if it has squares
    bounds: tuple[float, float, float, float] | None = None  # its left, top, right and bottom
    regions: tuple[Region, ...] = ()

    def region(self, id: str) -> Region | None:
        return next((region for region in self.regions if region.id == id), None)


class Zone(Record, frozen=True):
    """Where the Force is strong, weak or absent: a circle, outlines, a Region, or else a scene."""

    name: str
    scene: str
    x: float = 0
    y: float = 0
    radius: float = 0
    level: int | Literal["none"] = 0
    aspect: Literal["light", "dark"] | None = None
    fades: bool = True  # from its centre
    secret: bool = False
    region: str | None = None  # its shape is the scene's, so it follows the map
    outlines: tuple[Outline, ...] = ()
    bottom: float | None = None
    top: float | None = None


class Due(Struct, frozen=True, omit_defaults=True):
    """A moment. Outside combat it is `at`; in combat it falls on someone's turn."""

    at: int
    turn: str | None = None
    after: int | None = None  # set: the end of their first turn after this count of turns
    spare: int = 0  # with `after`: an extension, of which each such turn uses up a round


class Cause(Struct, frozen=True):
    """The action that something came of."""

    who: str
    title: str
    announced: bool  # to the players


class Effect(Record, frozen=True):
    """A condition on a subject. A sustained power is a parent with a child on each subject."""

    condition: str
    subject: str
    token: str | None = None
    source: str | None = None
    power: str | None = None
    sustained: bool = False
    parent: str | None = None
    ends: Due | None = None
    pulse: Due | None = None
    data: dict[str, Value] = {}
    hidden: bool = False  # from the players
    detail: str = ""  # follows its status's name: "+2"
    tied_to: str | None = None  # another effect, with which it ends
    leads_to: Use | None = None  # the action that it prepares
    progress: tuple[int, int] | None = None  # steps done, and steps needed
    despite_void: bool = False  # the GM allowed it where there is no Force
    hushed: bool = False  # hidden by the GM's hand, so what it does goes untold too
    cause: Cause | None = None  # for the telling alone: no rule reads it

    @property
    def is_complete(self) -> bool:
        return self.progress is not None and self.progress[0] >= self.progress[1]


class Tally(Record, frozen=True):
    """Something that the rules count for a while, such as attempts at one feat."""

    count: int
    until: int
    settled: bool = False


class Memo(Record, frozen=True):
    """Something that the rules remember about characters, for good or until a milestone."""

    value: Value
    about: tuple[str, ...]
    until: Milestone | None = None


class Award(Record, frozen=True):
    """An entry in the dark side's ledger."""

    who: str
    resource: str
    by: int
    reason: str
    at: int
    by_gm: bool = False


class Option(Struct, frozen=True):
    """One possible answer."""

    choice: Choice
    label: str
    chance: float | None = None
    cost: str = ""  # in words
    best: bool = False  # the cheapest answer that achieves what was declared


class Query(Struct, frozen=True):
    kind: str
    who: str
    prompt: str
    options: tuple[Option, ...]
    default: Choice
    notes: tuple[str, ...] = ()  # what to know before answering
    step: str = ""  # tells apart questions of one kind, to one character, in one action
    stakes: dict[str, Value] = {}  # for the game to weigh the answers by

    @property
    def key(self) -> str:
        return f"{self.kind} {self.who} {self.step}".removesuffix(" ")


class Question(Record, frozen=True):
    """An action stopped in the middle, with the dice that it had already thrown."""

    query: Query
    command: Use
    participants: tuple[str, ...]
    thrown: dict[str, list[Throw]]
    given: dict[str, Choice]
    stood: tuple[Token, ...] = ()  # where its participants were when the dice fell
    hidden: bool = False  # the players have heard nothing of the action
    bystander: bool = False  # the one who is asked is neither its actor nor a target


Revisable = (
    Table
    | Commons
    | Clock
    | Character
    | Resources
    | Token
    | Effect
    | Tally
    | Memo
    | Award
    | Question
    | Zone
)


class Revision(Struct, frozen=True):
    before: Revisable | None
    after: Revisable | None


class Deed(Record, frozen=True):
    """What one command changed, kept so that it can be taken back."""

    seq: int
    label: str
    action: bool  # false for the consequences of a turn, a move or a hand edit
    revisions: tuple[Revision, ...]


class Reversal(Record, frozen=True):
    """A deed that has been taken back, kept so that it can be put back."""

    deed: Deed  # its revisions lead from what the undo left to what the undo found
    undone: int  # the undo's seq
    moment: tuple[int, int, str | None]  # the clock's time, turns and combat just after it
    beside: tuple[str, ...] = ()  # the effects that it is known to fit with
    unsettled: tuple[str, ...] = ()  # those that were at odds with the map before the undo


class Rulebook(Record, frozen=True, cache_hash=True):
    """The house rules that a table has accepted for the ruleset of this id."""

    name: str = ""  # the file's
    text: str = ""  # the file as it came, which is never read again
    rulings: tuple[tuple[str, Value], ...] = ()
    recipes: tuple[tuple[str, str], ...] = ()  # each power's id, and all of its fields as JSON
    statuses: tuple[tuple[str, str, str, str], ...] = ()  # id, name, begins, ends: all it ever had
    problems: tuple[str, ...] = ()

    @property
    def in_force(self) -> bool:
        return bool(self.text or self.rulings or self.recipes or self.problems)


AnyRecord = Revisable | Scene | Deed | Reversal | Rulebook
