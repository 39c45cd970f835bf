"""Everything that can be asked of a table."""

from typing import Annotated, Any, Literal, cast

from msgspec import UNSET, Meta, UnsetType

from .errors import Invalid, unknown
from .reading import Amount, Coordinate, Id, Metres, Name, Strict, read
from .word import Word

MAX_CHARACTERS = 5000
MAX_TARGETS = 200
MAX_WAIT = 100 * 366 * 24 * 3600
MAX_REST = 60 * 24 * 3600

Position = Annotated[tuple[Coordinate, ...], Meta(min_length=2, max_length=3)]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Seconds = Annotated[int, Meta(ge=0, le=MAX_WAIT)]
Entries = Annotated[list[Amount | dict[Id, Count]], Meta(max_length=1000)]
Choice = Amount | Id
Milestone = Literal["end_scene", "end_day", "new_session", "end_adventure"]


class Command(Strict, frozen=True, kw_only=True, tag_field="do"):
    id: Id | None = None
    dice: dict[Id, Entries] = {}
    answers: dict[Id, Choice] = {}
    ask: bool = False


class Member(Strict, frozen=True):
    """A character as a scenario gives it."""

    at: Position = (0, 0)
    side: Name | None = None
    npc: bool = False
    hidden: bool = False
    temperament: Id | None = None
    sheet: dict[str, Any] = {}
    resources: dict[Id, Amount] = {}


Segment = tuple[Coordinate, Coordinate, Coordinate, Coordinate]


class Setup(Command, frozen=True, tag="setup"):
    ruleset: Id
    table: dict[str, Any] = {}
    characters: Annotated[dict[Id, Member], Meta(max_length=MAX_CHARACTERS)] = {}
    walls: Annotated[tuple[Segment, ...], Meta(max_length=20_000)] = ()


class Configure(Command, frozen=True, tag="configure"):
    table: dict[str, Any]


class OffMap(Strict, frozen=True):
    """A target with no token: a typed object, or someone elsewhere."""

    sheet: dict[str, Any]
    distance: Metres = 2


class Use(Command, frozen=True, tag="use"):
    actor: Id
    power: Id
    targets: Annotated[tuple[Id | OffMap, ...], Meta(max_length=MAX_TARGETS)] = ()
    options: dict[Id, bool | int | float | Name] = {}
    distance: Metres | None = None  # the GM's word against the map's
    sight: bool | None = None
    word: Word | None = None


class Odds(Use, frozen=True, tag="odds"):
    pass


class Answer(Command, frozen=True, tag="answer"):
    question: Id
    choice: Choice


class Release(Command, frozen=True, tag="release"):
    actor: Id
    power: Id
    target: Id | None = None


class Harm(Command, frozen=True, tag="harm"):
    target: Id
    amount: Annotated[int, Meta(ge=0, le=100_000)] | None = None
    by_hand: bool = False  # already handled by the game system, so only the Force reacts
    level: Id | None = None  # in place of an amount, in a game whose injuries have names


class Adjust(Command, frozen=True, tag="adjust"):
    actor: Id
    resource: Id
    by: Amount
    reason: Name = ""  # makes it an award of the GM's, which a plain undo takes back


class Impose(Command, frozen=True, tag="impose"):
    target: Id
    status: Id
    seconds: Annotated[int, Meta(ge=1, le=MAX_WAIT)] | None = None
    by_hand: bool = False  # an edit of the sheet, which a plain undo skips


class Dismiss(Command, frozen=True, tag="dismiss"):
    target: Id
    status: Id
    by_hand: bool = False


class EndEffect(Command, frozen=True, tag="end_effect"):
    effect: Id


class ExtendEffect(Command, frozen=True, tag="extend_effect"):
    effect: Id
    seconds: Annotated[int, Meta(ge=1, le=MAX_WAIT)]


class HideEffect(Command, frozen=True, tag="hide_effect"):
    effect: Id
    hidden: bool = True


class Move(Command, frozen=True, tag="move"):
    actor: Id
    to: Position
    walk: bool = False  # an action, which a wall stops and undo takes back


class Wait(Command, frozen=True, tag="wait"):
    seconds: Seconds


class Rest(Command, frozen=True, tag="rest"):
    seconds: Annotated[int, Meta(ge=1, le=MAX_REST)]
    who: Annotated[tuple[Id, ...], Meta(max_length=MAX_CHARACTERS)] | None = None  # or everyone
    passed: bool = False  # the clock has been moved already, so there is only the recovery


class Turn(Command, frozen=True, tag="turn"):
    combat: Id
    round: Count
    index: Count
    actor: Id | None = None


class EndCombat(Command, frozen=True, tag="end_combat"):
    combat: Id


class Reach(Command, frozen=True):
    @property
    def milestone(self) -> Milestone:
        return cast(Milestone, self.__struct_config__.tag)


class EndScene(Reach, frozen=True, tag="end_scene"):
    pass


class EndDay(Reach, frozen=True, tag="end_day"):
    pass


class NewSession(Reach, frozen=True, tag="new_session"):
    pass


class EndAdventure(Reach, frozen=True, tag="end_adventure"):
    pass


ForceLevel = Annotated[int, Meta(ge=-5, le=5)] | Literal["none"]
Aspect = Literal["light", "dark"]
Corner = tuple[Coordinate, Coordinate]
# In a union with limited text, a tuple of fixed length crashes msgspec.
Centre = Annotated[tuple[Coordinate, ...], Meta(min_length=2, max_length=2)]
Hole = Annotated[tuple[Corner, ...], Meta(min_length=3, max_length=200)]


class AddZone(Command, frozen=True, tag="add_zone"):
    """With no circle, outline or Region, it marks the whole scene."""

    level: ForceLevel
    at: Id | Centre | None = None  # a circle's centre: a token, or a point
    radius: Annotated[float, Meta(gt=0, le=1e9)] | None = None
    outline: Annotated[tuple[Corner, ...], Meta(max_length=1000)] = ()
    holes: Annotated[tuple[Hole, ...], Meta(max_length=20)] = ()
    region: Id | None = None
    scene: Id | None = None
    bottom: Coordinate | None = None
    top: Coordinate | None = None
    aspect: Aspect | None = None
    fades: bool = True
    secret: bool = False
    name: Name = ""


class ChangeZone(Command, frozen=True, tag="change_zone"):
    zone: Id
    level: ForceLevel | UnsetType = UNSET
    aspect: Aspect | UnsetType | None = UNSET
    fades: bool | UnsetType = UNSET
    secret: bool | UnsetType = UNSET


class RemoveZone(Command, frozen=True, tag="remove_zone"):
    zone: Id


class CheckSheet(Command, frozen=True, tag="check_sheet"):
    actor: Id


class Suggest(Command, frozen=True, tag="suggest"):
    actor: Id
    temperament: Id | None = None


class Undo(Command, frozen=True, tag="undo"):
    seq: Annotated[int, Meta(ge=1, le=2**53)] | None = None
    cascade: bool = False


class Redo(Command, frozen=True, tag="redo"):
    seq: Annotated[int, Meta(ge=1, le=2**53)] | None = None


class Look(Command, frozen=True, tag="look"):
    pass


READING = (Look, Odds, CheckSheet, Suggest)  # they change nothing
MILESTONES = (EndScene, EndDay, NewSession, EndAdventure)
_ON_THE_WIRE = (
    *(Setup, Configure, Use, Odds, Answer, Release, Harm, Adjust, Impose, Dismiss),
    *(EndEffect, ExtendEffect, HideEffect, Rest),
    *(Move, Wait, Turn, EndCombat, *MILESTONES, AddZone, RemoveZone, CheckSheet, Undo, Look),
    ChangeZone,
    Suggest,
    Redo,
)
COMMANDS = {cast(str, shape.__struct_config__.tag): shape for shape in _ON_THE_WIRE}


def parse(raw: object) -> Command:
    if not isinstance(raw, dict):
        raise Invalid('A command is an object with a "do" field.')
    if "do" not in raw:
        raise Invalid('missing required field "do"')
    if not isinstance(raw["do"], str):
        raise Invalid("do: expected text")
    if raw["do"] not in COMMANDS:
        raise unknown("do", raw["do"], COMMANDS)
    return read(raw, COMMANDS[raw["do"]])
