"""The Foundry world as the leading tab reports it, in Foundry's own terms and units."""

from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from kyberlink_rules.core.errors import Invalid
from kyberlink_rules.core.reading import Coordinate, Id

from ..systems.system import Actor, Reading

T = TypeVar("T")

Positive = Annotated[float, Meta(gt=0, le=1e9)]
Number = Annotated[int, Meta(ge=0, le=2**53)]


class WallFact(Struct, frozen=True):
    c: tuple[Coordinate, Coordinate, Coordinate, Coordinate]
    sight: int = 20
    move: int = 20
    dir: int = 0
    open: bool = False
    threshold: float | None = None
    levels: tuple[Id, ...] = ()


class SceneFact(Struct, frozen=True):
    name: str
    size: Positive  # pixels in a cell
    distance: Positive  # units in a cell
    units: str
    walls: tuple[WallFact, ...] = ()


class TokenFact(Struct, frozen=True):
    name: str
    scene: Id
    actor: Id  # a linked actor's uuid, or an unlinked token's own
    x: Coordinate
    y: Coordinate
    elevation: Coordinate = 0
    width: Positive = 1
    height: Positive = 1
    hidden: bool = False
    disposition: int = 0
    level: Id | None = None
    applied: Number = 0  # the last numbered order that it took


class EffectFact(Struct, frozen=True):
    id: Id
    statuses: tuple[str, ...] = ()
    ours: str | None = None  # the status, where Kyberlink made the effect
    disabled: bool = False
    name: str = ""
    img: str | None = None


class ActorFact(Actor, frozen=True, kw_only=True):
    bare: bool = False  # it stands in for the actor of a token that has none
    base: Id | None = None  # the actor that an unlinked token was made from
    owners: tuple[str, ...] = ()  # players
    effects: tuple[EffectFact, ...] = ()
    applied: Number = 0  # the last numbered order that it took


class TurnFact(Struct, frozen=True):
    combat: Id
    round: Annotated[int, Meta(ge=0, le=1_000_000)]
    combatant: Id | None = None  # whose turn it is, or a slot that nobody has claimed
    token: Id | None = None


class WorldFact(Struct, frozen=True):
    system: str
    time: Annotated[float, Meta(ge=-1e15, le=1e15)]
    existing: frozenset[str]  # every actor, scene and combat, reported or not
    combats: tuple[TurnFact, ...] = ()  # those that have begun
    fighting: bool = False  # one of them is on a scene that someone is viewing
    paused: bool = False
    ruleset: str = ""  # the GM's choice, where the system has several
    settings: dict[str, Any] = {}  # those that were asked for, and that the world has
    counted: dict[str, Number] = {}  # by setting, the last numbered order that it took


class Report(Struct, frozen=True):
    """What differs from the last report. None stands for what is no longer reported."""

    fresh: bool = False  # forget the earlier reports
    more: bool = False  # another part follows
    world: WorldFact | None = None
    scenes: dict[Id, SceneFact | None] = {}
    tokens: dict[Id, TokenFact | None] = {}
    actors: dict[Id, ActorFact | None] = {}
    turns: tuple[TurnFact, ...] = ()  # passed through since the last report
    watched: frozenset[str] = frozenset()  # looked for, whether found or not
    carded: Number = 0


class Mirror:
    """The reports of one leader, put together."""

    def __init__(self) -> None:
        self.world: WorldFact | None = None
        self.scenes: dict[str, SceneFact] = {}
        self.tokens: dict[str, TokenFact] = {}
        self.actors: dict[str, ActorFact] = {}
        self.turns: list[TurnFact] = []
        self.readings: dict[str, Reading] = {}  # by actor
        self.unreadable: dict[str, str] = {}  # why, by actor

    @property
    def remarks(self) -> dict[str, list[str]]:
        """What was assumed about each actor."""
        return {uuid: reading.remarks for uuid, reading in self.readings.items()}

    def take(self, report: Report) -> None:
        self.world = report.world or self.world
        self.turns += report.turns
        _merge(self.scenes, report.scenes)
        _merge(self.tokens, report.tokens)
        _merge(self.actors, report.actors)


def _merge(known: dict[str, T], news: dict[str, T | None]) -> None:
    for uuid, fact in news.items():
        if fact is None:
            known.pop(uuid, None)
        else:
            known[uuid] = fact


def received(raw: object, shape: type[T]) -> T:
    try:
        return msgspec.convert(raw, shape)
    except msgspec.ValidationError as error:
        raise Invalid(f"The module sent something that the server cannot read: {error}.") from None


def storable(name: str) -> str:
    """Foundry allows names of any length, and half an emoji."""
    return name[:200].encode(errors="replace").decode()
