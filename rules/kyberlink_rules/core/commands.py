"""Everything that can be asked of a table."""

from typing import Annotated, Any, Literal, cast

from msgspec import Meta

from .errors import Invalid, unknown
from .reading import Amount, Coordinate, Id, Metres, Name, Strict, read

MAX_CHARACTERS = 5000
MAX_TARGETS = 200
MAX_WAIT = 100 * 366 * 24 * 3600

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


class Impose(Command, frozen=True, tag="impose"):
    target: Id
    status: Id
    seconds: Annotated[int, Meta(ge=1, le=MAX_WAIT)] | None = None
    by_hand: bool = False  # an edit of the sheet, which a plain undo skips


class Dismiss(Command, frozen=True, tag="dismiss"):
    target: Id
    status: Id
    by_hand: bool = False


class Move(Command, frozen=True, tag="move"):
    actor: Id
    to: Position
    walk: bool = False  # an action, which a wall stops and undo takes back


class Wait(Command, frozen=True, tag="wait"):
    seconds: Seconds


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


class AddZone(Command, frozen=True, tag="add_zone"):
    at: Id  # the token at its centre
    level: Annotated[int, Meta(ge=-5, le=5)]
    radius: Annotated[float, Meta(gt=0, le=1e9)]
    aspect: Literal["light", "dark"] | None = None
    name: Name = ""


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


class Look(Command, frozen=True, tag="look"):
    pass


READING = (Look, Odds, CheckSheet, Suggest)  # they change nothing
MILESTONES = (EndScene, EndDay, NewSession, EndAdventure)
_ON_THE_WIRE = (
    *(Setup, Configure, Use, Odds, Answer, Release, Harm, Adjust, Impose, Dismiss),
    *(Move, Wait, Turn, EndCombat, *MILESTONES, AddZone, RemoveZone, CheckSheet, Undo, Look),
    Suggest,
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
