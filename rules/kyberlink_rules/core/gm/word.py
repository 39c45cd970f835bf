"""The GM's word on one use of a power, as a command carries it and a game takes it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Meta

from ..reading import Amount, Id, Name, Strict

if TYPE_CHECKING:
    from ..play import Play
    from ..rolling.dice import Pool

MOST_MARGIN = 30
MOST_ROLLS = 40
MOST_REASONS = 40

Role = Literal["user", "resistance"]
Outcome = Literal["success", "failure", "critical_success", "critical_failure"]
Reasons = Annotated[
    tuple[Annotated[str, Meta(max_length=2000)], ...], Meta(max_length=MOST_REASONS)
]


class Adjustment(Strict, frozen=True, omit_defaults=True):
    """A modifier, with its `amount` in the game's own terms."""

    amount: Amount | Name
    reason: Name = ""
    on: Role = "user"
    secret: bool = False

    @property
    def label(self) -> str:
        return f"GM: {self.reason.strip()}" if self.reason.strip() else "The GM's word"


class RealDice(Strict, frozen=True, omit_defaults=True):
    """What was thrown, as it was typed. An empty `shown` leaves the roll to the server.

    `roll` is its label. Without one, it is whatever they roll next.
    """

    who: Id
    shown: Name
    roll: str = ""


class Word(Strict, frozen=True, omit_defaults=True):
    """The GM's word. `overrule` is true for every refusal that can be, or lists their messages."""

    modifiers: Annotated[tuple[Adjustment, ...], Meta(max_length=10)] = ()
    dice: Annotated[tuple[RealDice, ...], Meta(max_length=MOST_ROLLS)] = ()
    outcome: Outcome | None = None
    margin: Annotated[int, Meta(ge=1, le=MOST_MARGIN)] = 1
    overrule: bool | Reasons = False


@dataclass(frozen=True)
class Parlance:
    """How a game takes the GM's word."""

    spell: Callable[[str], str]  # a typed modifier in the game's notation, or `Invalid`
    examples: str  # of modifiers
    outcomes: Mapping[Outcome, str]
    pool_of: Callable[["Play", Any], "Pool | None"]  # the dice of one of a preview's checks
    resisted: bool = True  # those who resist have a roll of their own
