"""What describes a game system to the page.

A formula can name the actor's `type`, `system`, `flags`, `items` and `statuses`, and call
`setting(key)`.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

import msgspec
from msgspec import Struct

from ..schema import Json, dig
from .formula import Formula

ART = "practice/art"
ALWAYS = Formula("True")
ADD = 2  # an effect's mode


class Rule(Struct, frozen=True):
    """Sets `path` in each `row` for which `when` holds."""

    path: str
    value: Formula
    when: Formula = ALWAYS
    each: Formula = Formula("[system]")


class Reaction(Struct, frozen=True):
    """What the system writes after a `change`, as a round begins, or once statuses are `lifted`."""

    on: Literal["update", "round", "lift"]
    when: Formula
    lift: Sequence[str] = ()  # statuses
    give: Formula | None = None  # a status
    write: Mapping[str, Formula] = {}


class Pool(Struct, frozen=True, rename="camel"):
    """A value that the sheet lets its owner change."""

    label: str
    path: str
    when: Formula = ALWAYS
    most: Formula | None = None
    choices: Formula | None = None  # names for its values, from 0
    colours: tuple[str, str] | None = None  # of its bar: up to the value, and beyond it
    on_token: bool = False


class Listing(Struct, frozen=True):
    title: str
    style: Literal["scores", "skills", "notes", "traits"]
    rows: Formula  # each has a `label`, and perhaps a `value`


class Attack(Struct, frozen=True):
    """A button on the sheet for each `row`, which rolls and posts the system's own chat message.

    These formulas may call `dice(count, faces)` for a list of faces, and `exploding(faces)` for one
    die's, thrown again while it shows its highest. They can name the `speaker` and the `actor_id`.
    """

    rows: Formula  # each has a `label`, and perhaps a `value`
    steps: Mapping[str, Formula]  # names for later formulas, worked out once and in order
    message: Formula  # its `content`, `flavor`, `flags` and `rolls`; perhaps its own `speaker`


class Method(Struct, frozen=True):
    """A method of the system's actors, which keeps one effect with `status` on them.

    Its formulas can name its `argument`, and whether the actor is `fighting` in a running combat.
    """

    status: str
    effect: Formula
    when: Formula = ALWAYS


class Sheet(Struct, frozen=True):
    facts: Formula  # for the line under the name
    pools: Sequence[Pool]
    scores: Listing
    listings: Sequence[Listing]
    attack: Attack | None = None


class Tracker(Struct, frozen=True):
    """Points that the whole table shares, and that flip from one of two settings to the other."""

    title: str
    sides: Sequence[tuple[str, str, str]]  # a label, a setting and a colour


class Slots(Struct, frozen=True):
    """While `setting` is on, a turn belongs to whoever claims it, in the combat's `flag`."""

    setting: str
    flag: str


class Imitation(Struct, frozen=True, kw_only=True, rename="camel"):
    id: str
    title: str
    version: str
    generation: int = 14  # the newest Foundry that runs it
    round_time: int = 0
    statuses: Sequence[Json]
    late_statuses: bool = False  # whether it lists them only after `setup`
    settings: Json = {}  # its world settings, with their defaults
    derived: Sequence[Rule]  # how live values follow from stored ones, after effects
    amendments: Sequence[Rule] = ()  # what it adds to the `change` in an actor's update
    reactions: Sequence[Reaction] = ()
    methods: Mapping[str, Method] = {}
    custom_changes: Mapping[str, str] = {}  # by its key, the method that a custom change calls
    dice: Mapping[str, str] = {}  # its own classes of dice, by denomination
    is_object: Formula
    sheet: Sheet
    tracker: Tracker | None = None
    slots: Slots | None = None

    def described(self) -> Any:
        return msgspec.to_builtins(self, enc_hook=lambda formula: formula.tree)


class Exports(Struct, frozen=True):
    """Which files from "Export Data" a system takes."""

    ids: Sequence[str]
    types: Sequence[str]  # the first stands in for a missing one
    check: Callable[[Json], None]  # raises ValueError for an actor's `system`, with the reason


def status(id: str, name: str, art: str, changes: Mapping[str, int] | None = None) -> Json:
    return {"id": id, "name": name, "img": f"{ART}/status/{art}.svg", "changes": adding(changes)}


def adding(amounts: Mapping[str, int] | None) -> list[Json]:
    """An effect's changes, from paths in `system` and what is added to each."""
    return [
        {"key": f"system.{path}", "mode": ADD, "value": str(amount)}
        for path, amount in (amounts or {}).items()
    ]


def listing(
    title: str,
    style: Literal["skills", "notes", "traits"],
    rows: str,
    value: str = "None",
    *,
    label: str = "row.name",
    when: str = "True",
) -> Listing:
    each = f"[{{'label': {label}, 'value': {value}}} for row in {rows} if {when}]"
    return Listing(title, style, Formula(each))


def scores(values: Mapping[str, str], when: str = "True") -> Listing:
    rows = ", ".join(f"{{'label': {label!r}, 'value': {value}}}" for label, value in values.items())
    return Listing("", "scores", Formula(f"[{rows}] if {when} else []"))


def items_of(*types: str) -> str:
    return f"[item for item in items if item.type in {list(types)}]"


def need_numbers(system: Json, *paths: str) -> None:
    for path in paths:
        if not re.fullmatch(r"-?\d{1,6}", str(dig(system, *path.split("."))).strip()):
            raise ValueError(f"its {path} is not a whole number.")
