"""What outside programs receive. The protocol's page is written from these types."""

from typing import Any, Literal

from msgspec import UNSET, Struct, UnsetType

from kyberlink_rules.core.commands import Aspect

Pool = str | dict[str, int]


class Modifier(Struct):
    """One term of a target number."""

    label: str
    value: int


class Share(Struct):
    """One source of a pool's dice."""

    label: str
    dice: str


class Roll(Struct):
    """`pool` is `"3d"` in GURPS, `"4D+1"` in D6, and a count of each kind of die in `ffg`.

    Outside GURPS a roll has `shares`. In `ffg` it has the `symbols` that are left, and `total` is
    the net successes.
    """

    actor: str
    label: str
    pool: Pool
    faces: list[int]
    total: int
    target: int | None
    modifiers: list[Modifier]
    secret: bool
    shares: list[Share] | UnsetType = UNSET
    symbols: dict[str, int] | UnsetType = UNSET


class Option(Struct):
    """An answer, with its `cost` in words. The `best` is the cheapest that achieves the aim."""

    choice: int | str
    label: str
    chance: float | None
    cost: str
    best: bool


class Question(Struct):
    """A choice in the middle of an action, which `who` must make."""

    id: str
    kind: str
    who: str
    prompt: str
    notes: list[str]
    options: list[Option]
    default: int | str


class Check(Struct):
    """A roll that would be made. With a `pool`, `target` and `modifiers` are its difficulty."""

    actor: str
    label: str
    target: int | None
    modifiers: list[Modifier]
    pool: Pool | UnsetType = UNSET
    shares: list[Share] | UnsetType = UNSET


class Odds(Struct):
    """`success` is exact, from 0 to 1. `costs` are by resource."""

    success: float
    costs: dict[str, int]
    checks: list[Check]


class SheetCheck(Struct):
    """What a character's Force abilities cost, and what is wrong with them."""

    points: int
    unit: str
    costs: dict[str, int]
    problems: list[str]
    notes: list[str]


class Suggestion(Struct):
    """An action, and the `commands` that play it.

    `power` may also be `move`, `release`, `dismiss` or `wait`, which is always last. Which action
    ranks where may change between releases.
    """

    power: str
    targets: list[str]
    options: dict[str, Any]
    title: str
    chance: float | None
    cost: str
    reason: str
    commands: list[dict[str, Any]]


class HouseRules(Struct):
    """The file that is in force. `powers` has each homebrew power's name, by its id."""

    name: str
    rulings: dict[str, Any]
    powers: dict[str, str]
    problems: list[str]


class Effect(Struct):
    """A status on a character, or a power that they keep up. `source` is who caused it."""

    id: str
    status: str | None
    power: str | None
    source: str | None
    hidden: bool


class Standing(Struct):
    """A character. `statuses` has the seconds left, and `progress` the steps done and needed."""

    name: str
    resources: dict[str, int]
    statuses: dict[str, int | None]
    sustaining: list[str]
    progress: dict[str, list[int]]
    effects: list[Effect]
    at: list[float] | None
    elevation: float


class Zone(Struct):
    """A marked place: a circle, `outlines`, a Region, or else the whole scene."""

    id: str
    name: str
    scene: str
    x: float
    y: float
    radius: float
    level: int | Literal["none"]
    aspect: Aspect | None
    fades: bool
    secret: bool
    region: str | None
    outlines: list[list[tuple[float, float]]]
    bottom: float | None
    top: float | None


class Accepted(Struct):
    """`seq` is the number of the table's latest change.

    `question` is where the command stopped. `worked` says whether a `use` had its declared effect,
    and is left out while that waits for an answer or for concentration. `value` is what a skill
    roll, an attack or a use came to in D6 and Version PI. The others answer the command of their
    name, and there are at most ten `suggestions`, best first.
    """

    ok: bool
    seq: int
    rolls: list[Roll]
    question: Question | UnsetType = UNSET
    worked: bool | UnsetType = UNSET
    value: int | UnsetType = UNSET
    odds: Odds | UnsetType = UNSET
    sheet_check: SheetCheck | UnsetType = UNSET
    house_rules: HouseRules | UnsetType | None = UNSET
    suggestions: list[Suggestion] | UnsetType = UNSET


class Look(Struct):
    """What the reply to `look` has besides. `table` holds the settings."""

    seq: int
    characters: dict[str, Standing]
    table: dict[str, Any]
    house_rules: HouseRules | None
    questions: list[Question]
    zones: list[Zone]


class Problem(Struct):
    """The `message` is for people, and its wording may change."""

    code: str
    message: str


class Refused(Struct):
    """`ok` is false, and nothing has changed."""

    ok: bool
    error: Problem
