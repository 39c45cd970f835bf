"""Everything that can be asked of a table. The protocol's page is written from these types."""

from typing import Annotated, Any, Literal, cast

from msgspec import UNSET, Meta, UnsetType

from .errors import Invalid, unknown
from .gm.word import Word
from .reading import Amount, Coordinate, Id, Metres, Name, Strict, read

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
    """`id` is required over the socket, and unique for the table.

    `dice` has each roller's results, to use in order in place of rolling. Each is the sum of the
    faces before any adds or pips, a wild die's rerolls included, or else the symbols, such as
    `{"success": 2, "light": 1}`. `answers` are given in advance, by the question's kind. With
    `ask`, a question that has no answer stops the command, where its default would be taken.
    """

    id: Id | None = None
    dice: dict[Id, Entries] = {}
    answers: dict[Id, Choice] = {}
    ask: bool = False


class Member(Strict, frozen=True):
    """A character. `at` is `[x, y]` or `[x, y, height]`."""

    at: Position = (0, 0)
    side: Name | None = None
    npc: bool = False
    hidden: bool = False
    temperament: Id | None = None
    sheet: dict[str, Any] = {}
    resources: dict[Id, Amount] = {}


Segment = tuple[Coordinate, Coordinate, Coordinate, Coordinate]


class Setup(Command, frozen=True, tag="setup"):
    """Starts an empty table. A wall is `[x1, y1, x2, y2]`."""

    ruleset: Id
    table: dict[str, Any] = {}
    characters: Annotated[dict[Id, Member], Meta(max_length=MAX_CHARACTERS)] = {}
    walls: Annotated[tuple[Segment, ...], Meta(max_length=20_000)] = ()


class Configure(Command, frozen=True, tag="configure"):
    """Changes the settings that it names. A plain `undo` skips a change to a shared count."""

    table: dict[str, Any]


class OffMap(Strict, frozen=True):
    """A target with no token: a typed object, or someone elsewhere."""

    sheet: dict[str, Any]
    distance: Metres = 2


class Use(Command, frozen=True, tag="use"):
    """Uses a power. `distance` and `sight` override the map.

    In combat, one that takes several turns is rolled by the `turn` that completes it, with that
    command's `dice`.
    """

    actor: Id
    power: Id
    targets: Annotated[tuple[Id | OffMap, ...], Meta(max_length=MAX_TARGETS)] = ()
    options: dict[Id, bool | int | float | Name] = {}
    distance: Metres | None = None
    sight: bool | None = None
    word: Word | None = None


class Odds(Use, frozen=True, tag="odds"):
    """Gives the exact chance of a `use`, and changes nothing."""


class Answer(Command, frozen=True, tag="answer"):
    """Answers an open question, and carries on from there."""

    question: Id
    choice: Choice


class Release(Command, frozen=True, tag="release"):
    """Lets a sustained power go."""

    actor: Id
    power: Id
    target: Id | None = None


class Harm(Command, frozen=True, tag="harm"):
    """Injures, by an `amount` after armour or, where injuries have names, by a `level`.

    With `by_hand`, the game system has dealt with the injury, and only the Force reacts.
    """

    target: Id
    amount: Annotated[int, Meta(ge=0, le=100_000)] | None = None
    by_hand: bool = False
    level: Id | None = None


class Adjust(Command, frozen=True, tag="adjust"):
    """Changes a resource, with no injury. A `reason` makes it an award, which `undo` takes back."""

    actor: Id
    resource: Id
    by: Amount
    reason: Name = ""


class Impose(Command, frozen=True, tag="impose"):
    """Starts a status. With `by_hand`, a plain `undo` skips it."""

    target: Id
    status: Id
    seconds: Annotated[int, Meta(ge=1, le=MAX_WAIT)] | None = None
    by_hand: bool = False


class Dismiss(Command, frozen=True, tag="dismiss"):
    """Ends a status, and the power that holds it."""

    target: Id
    status: Id
    by_hand: bool = False


class EndEffect(Command, frozen=True, tag="end_effect"):
    """Ends one effect, by its id from `look`. A sustained one ends as if it were released."""

    effect: Id


class ExtendEffect(Command, frozen=True, tag="extend_effect"):
    """Puts off the end of a timed effect."""

    effect: Id
    seconds: Annotated[int, Meta(ge=1, le=MAX_WAIT)]


class HideEffect(Command, frozen=True, tag="hide_effect"):
    """Hides an effect from the players, or shows it."""

    effect: Id
    hidden: bool = True


class Move(Command, frozen=True, tag="move"):
    """Moves a token. A `walk` is an action: a wall refuses it, and `undo` takes it back."""

    actor: Id
    to: Position
    walk: bool = False


class Wait(Command, frozen=True, tag="wait"):
    """Lets time pass."""

    seconds: Seconds


class Rest(Command, frozen=True, tag="rest"):
    """Lets time pass out of combat, while `who`, or else everyone, is at ease.

    With `passed`, the clock has been moved already, and there is only the mending.
    """

    seconds: Annotated[int, Meta(ge=1, le=MAX_REST)]
    who: Annotated[tuple[Id, ...], Meta(max_length=MAX_CHARACTERS)] | None = None
    passed: bool = False


class Turn(Command, frozen=True, tag="turn"):
    """Begins a combatant's turn."""

    combat: Id
    round: Count
    index: Count
    actor: Id | None = None


class EndCombat(Command, frozen=True, tag="end_combat"):
    """Ends a combat."""

    combat: Id


class Reach(Command, frozen=True):
    """Runs what the rules tie to that moment, and to the end of a scene. The clock stays."""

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
    """Makes the Force stronger, weaker or absent in a place.

    The place is a circle (`at` a character or a point, with a `radius`), an `outline` with its
    `holes`, a Foundry `region`, or else the whole scene. `bottom` and `top` are heights.
    """

    level: ForceLevel
    at: Id | Centre | None = None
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
    """Changes what it names of a zone, which is given by its id or by a name that is unique."""

    zone: Id
    level: ForceLevel | UnsetType = UNSET
    aspect: Aspect | UnsetType | None = UNSET
    fades: bool | UnsetType = UNSET
    secret: bool | UnsetType = UNSET


class RemoveZone(Command, frozen=True, tag="remove_zone"):
    """Removes a zone, which is given as for `change_zone`."""

    zone: Id


class CheckSheet(Command, frozen=True, tag="check_sheet"):
    """Checks a sheet, and changes nothing."""

    actor: Id


class Suggest(Command, frozen=True, tag="suggest"):
    """Ranks what a character could do, and changes nothing."""

    actor: Id
    temperament: Id | None = None


class Undo(Command, frozen=True, tag="undo"):
    """Takes back the latest action, or that `seq`. `cascade` also takes what depends on it."""

    seq: Annotated[int, Meta(ge=1, le=2**53)] | None = None
    cascade: bool = False


class Redo(Command, frozen=True, tag="redo"):
    """Restores all that the latest undo took back, or the undo of that `seq`. It rolls nothing."""

    seq: Annotated[int, Meta(ge=1, le=2**53)] | None = None


class Look(Command, frozen=True, tag="look"):
    """Describes the table."""


READING = (Look, Odds, CheckSheet, Suggest)  # they change nothing
MILESTONES = (EndScene, EndDay, NewSession, EndAdventure)
_ON_THE_WIRE = (
    *(Setup, Configure, Use, Odds, Answer, Release, Harm, Adjust, Impose, Dismiss),
    *(EndEffect, ExtendEffect, HideEffect, Move, Wait, Rest, Turn, EndCombat, *MILESTONES),
    *(AddZone, ChangeZone, RemoveZone, CheckSheet, Suggest, Undo, Redo, Look),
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
