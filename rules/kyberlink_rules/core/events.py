"""What happened, as data. Every event has an audience, and `heard_by_players` applies it."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct

from .records import Query, Value
from .rolling.checks import Check, PoolCheck, Tone

Audience = Literal["all", "gm"]
Flourish = Literal["bolt", "wave"]


class Event(Struct, frozen=True, kw_only=True, tag=True, tag_field="event", omit_defaults=True):
    about: tuple[str, ...] = ()  # the characters whom it gives away
    audience: Audience = "all"
    cover: "Event | None" = None  # what the players hear in its place


class Flash(Struct, frozen=True, omit_defaults=True):
    """What the map shows of an action: it runs from a token to the targets, or spreads round it."""

    flourish: Flourish
    token: str
    metres: float = 0  # how far it spreads


class Began(Event, frozen=True):
    """Someone starts an action."""

    actor: str
    title: str
    targets: tuple[str, ...] = ()
    flash: Flash | None = None


class Face(Struct, frozen=True, omit_defaults=True):
    """A die as a card draws it, where a plain number would not do."""

    marks: str
    name: str  # the die and what it shows, in words
    colour: Literal["plain", "green", "yellow", "blue", "purple", "red", "black", "white"] = "plain"
    dropped: bool = False
    secret: bool = False
    kind: str = ""  # of die, where it is no plain six-sided one
    number: int = 0  # of the side that is up, from 1


class Rolled(Event, frozen=True):
    actor: str
    label: str
    pool: str
    faces: tuple[int, ...]
    total: int
    check: Check | None = None
    verdict: str = ""
    tone: Tone = "plain"
    replayed: bool = False  # already shown, before a question interrupted the action
    pooled: PoolCheck | None = None
    drawn: tuple[Face, ...] = ()  # in place of `faces`
    symbols: dict[str, int] | None = None  # what is left after cancelling, on dice with no numbers
    reading: str = ""  # those symbols in words, in place of `total`
    typed: bool = False  # real dice, which the GM typed in


class Note(Event, frozen=True):
    """A sentence. `{0}`, `{1}` stand for the characters in `about`, and `{name}` for a value."""

    text: str
    values: dict[str, Value] = {}
    tone: Tone = "plain"


class Ruled(Note, frozen=True, kw_only=True):
    """The GM steps in."""

    word: Literal["modifier", "dice", "outcome", "overrule"]


class Changed(Event, frozen=True):
    who: str
    resource: str
    by: int
    cause: str = ""


class Started(Event, frozen=True):
    who: str
    status: str
    seconds: int | None = None


class Ended(Event, frozen=True):
    who: str
    status: str


class Passed(Event, frozen=True):
    seconds: int


class Asked(Event, frozen=True):
    question: str
    query: Query


class Answered(Event, frozen=True):
    question: str


class Offered(Event, frozen=True):
    """Something that the rules leave to the GM, ready to be done in one click."""

    text: str
    label: str
    command: dict[str, Any]


class Undone(Event, frozen=True):
    seq: int
    label: str


class Redone(Event, frozen=True):
    seq: int
    label: str


def heard_by_players(events: Iterable[Event]) -> list[Event]:
    heard = (event.cover or (event if event.audience == "all" else None) for event in events)
    return [event for event in heard if event is not None]
