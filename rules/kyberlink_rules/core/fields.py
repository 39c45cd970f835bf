"""A power's options, described as data: the same description checks a command and draws a form."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from .errors import Invalid, unknown
from .records import Value

if TYPE_CHECKING:
    from .play import Play

USE_PICKS = ("mode", "control")  # the ids of the option that chooses between a power's uses


class _Offer(Struct, frozen=True, kw_only=True):
    # Nobody is offered an option that exists only so that the rules can say why it is refused.
    offered_to: Literal["all", "gm", "nobody"] = "all"
    # Whether it is worth a place in this character's window just now. A command may always give it.
    matters: Callable[["Play", str], bool] | None = None
    # What the window starts on, where a command's default is unhandy.
    suggested: Value | None = None


class Field(_Offer, frozen=True):
    id: str
    label: str


class Flag(Field, frozen=True):
    default: bool = False


class Number(Field, frozen=True):
    default: float | None = None
    low: float = 0
    high: float = 10_000
    whole: bool = False
    blank: str = ""  # with no default: what leaving it empty means, in a word


class Text(Field, frozen=True):
    """The user's own words."""


class Pick(Field, frozen=True):
    """One of a few values. The first is the default."""

    choices: Mapping[str, str]
    spellings: Mapping[str, str] = {}  # other names for a choice


class Someone(Field, frozen=True):
    """A character or token besides the targets."""

    nobody: str  # what leaving it empty means


def read_options(fields: Sequence[Field], given: Mapping[str, Value]) -> dict[str, Value]:
    """Check the given options and fill in the defaults."""
    by_id = {field.id: field for field in fields}
    for id in given:
        if id not in by_id:
            raise unknown("options", id, by_id)
    values = {field.id: read_option(field, given.get(field.id)) for field in fields}
    return {id: value for id, value in values.items() if value is not None}


def read_option(field: Field, value: Value | None) -> Value | None:
    if value is None:
        if isinstance(field, Pick):
            return next(iter(field.choices))
        return field.default if isinstance(field, (Flag, Number)) else None
    where = f"options.{field.id}"
    match field, value:
        case (Flag(), bool()) | (Someone() | Text(), str()):
            return value
        case Flag(), _:
            raise Invalid(f"{where}: expected true or false.")
        case Text(), _:
            raise Invalid(f"{where}: expected text.")
        case Pick(choices=choices, spellings=spellings), _:
            value = spellings.get(str(value), value)
            if value not in choices:
                raise unknown(where, value, choices)
            return value
        case Number(low=low, high=high, whole=whole), _:
            kind = "a whole number" if whole else "a number"
            unfit = isinstance(value, bool | str) or not low <= value <= high
            if unfit or (whole and value != int(value)):
                raise Invalid(f"{where}: expected {kind} from {low:,.0f} to {high:,.0f}.")
            return value
    raise Invalid(f"{where}: expected a character's id.")
