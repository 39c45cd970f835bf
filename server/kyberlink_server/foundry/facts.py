"""The Foundry world as the leading tab reports it, in Foundry's own terms and units."""

import json
from collections import Counter
from typing import Annotated, Any, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, Struct, structs

from kyberlink_rules.core.commands import MAX_CHARACTERS
from kyberlink_rules.core.errors import Invalid
from kyberlink_rules.core.game import Incoming
from kyberlink_rules.core.reading import Coordinate, Id
from kyberlink_rules.core.records import Character, Clock

from ..sheets.compiling import Compiled
from ..systems.system import Actor, Reading

T = TypeVar("T")

MOST_WALLS = 20_000  # of one scene
MOST_TURNS = 5000  # passed through between two reports

Positive = Annotated[float, Meta(ge=1e-6, le=1e9)]
Number = Annotated[int, Meta(ge=0, le=2**53)]


class WallFact(Struct, frozen=True):
    c: tuple[Coordinate, Coordinate, Coordinate, Coordinate]
    sight: int = 20
    move: int = 20
    dir: int = 0
    open: bool = False
    threshold: float | None = None
    levels: tuple[Id, ...] = ()


class RegionFact(Struct, frozen=True, rename="camel"):
    uuid: Id
    name: str
    polygons: tuple[tuple[Coordinate, ...], ...]  # each as x, y, x, y; one within another is a hole
    bottom: Coordinate | None = None
    top: Coordinate | None = None
    top_inclusive: bool = True  # version 14 lets the GM choose
    levels: tuple[Id, ...] | None = None


class SceneFact(Struct, frozen=True):
    name: str
    size: Positive  # pixels in a cell
    distance: Positive  # units in a cell
    units: str
    walls: Annotated[tuple[WallFact, ...], Meta(max_length=MOST_WALLS)] = ()
    square: bool = False  # its grid has squares
    bounds: tuple[Coordinate, Coordinate, Coordinate, Coordinate] | None = None  # without padding
    regions: tuple[RegionFact, ...] = ()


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
    bearing: str | None = None  # the cause, where it is one of our Force modifiers
    digest: str = ""  # of what that was last told to hold
    adds: dict[str, int] = {}  # what it really adds, by key


class ActorFact(Actor, frozen=True, kw_only=True):
    bare: bool = False  # it stands in for the actor of a token that has none
    base: Id | None = None  # the actor that an unlinked token was made from
    owners: tuple[str, ...] = ()  # players
    effects: tuple[EffectFact, ...] = ()
    editing: bool = False  # its effects are switched off for a while, by the game system
    applied: Number = 0  # the last numbered order that it took


class TurnFact(Struct, frozen=True):
    combat: Id
    round: Annotated[int, Meta(ge=0, le=1_000_000)]
    combatant: Id | None = None  # whose turn it is, or a slot that nobody has claimed
    token: Id | None = None


class PlaceFact(Struct, frozen=True):
    """A combatant."""

    id: Id
    token: Id | None = None
    defeated: bool = False


class TrackerFact(Struct, frozen=True):
    combat: Id
    places: tuple[PlaceFact, ...] = ()  # in order, from the one that it stands on
    turn: Number | None = None  # how far down the round that one is


class WorldFact(Struct, frozen=True):
    system: str
    time: Annotated[float, Meta(ge=-1e15, le=1e15)]
    existing: frozenset[str]  # every actor, scene and combat, reported or not
    combats: tuple[TurnFact, ...] = ()  # those that have begun
    tracker: TrackerFact | None = None  # the GM's present combat, begun or not
    fighting: bool = False  # one of them is on a scene that someone is viewing
    paused: bool = False
    ruleset: str = ""  # the GM's choice, where the system has several
    settings: dict[str, Any] = {}  # those that were asked for, and that the world has
    counted: dict[str, Number] = {}  # by setting, the last numbered order that it took
    statuses: frozenset[str] = frozenset()  # the ids that can be switched on
    mark: str = ""  # as the server last ordered it


class Hello(Struct, frozen=True):
    """What a tab says of its world as it joins."""

    system: str | None = None
    world: Id | None = None
    journal: str = ""  # the one that the world belongs to, if any
    mark: str = ""


class Speaker(Struct, frozen=True):
    """Ids, not uuids."""

    scene: str | None = None
    token: str | None = None
    actor: str | None = None


class MessageFact(Struct, frozen=True):
    """A chat message, as the leading tab found it in the log."""

    id: Id
    author: str | None
    speaker: Speaker
    private: bool  # whispered or blind
    parts: dict[str, Any]  # those that the game system's reader asked for
    online: tuple[str, ...] = ()  # the users who are connected


class Threat(NamedTuple):
    """An attack that a target may yet react to. It is never stored."""

    message: str
    target: str  # a token
    attack: Incoming
    asked: tuple[str, ...]  # players; with none, it is the GM's
    secret: bool
    clock: Clock  # as it was rolled
    heard: float  # in real seconds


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


class Enrolled(NamedTuple):
    """A sheet takes milliseconds to read, and most reports only move a token."""

    given: tuple[object, ...]  # all that the rest was made from
    reading: Reading
    sheet: Compiled
    character: Character


class Mirror:
    """The reports of one leader, put together."""

    def __init__(self, threats: list[Threat] | None = None) -> None:
        self.threats = [] if threats is None else threats  # which outlast a leader
        self.world: WorldFact | None = None
        self.scenes: dict[str, SceneFact] = {}
        self.tokens: dict[str, TokenFact] = {}
        self.actors: dict[str, ActorFact] = {}
        self.turns: list[TurnFact] = []
        self.readings: dict[str, Reading] = {}  # by actor
        self.unreadable: dict[str, str] = {}  # why, by actor
        self.enrolled: dict[str, Enrolled] = {}  # by actor

    def take(self, report: Report) -> None:
        self._require_room_for(report)
        if self.world and report.world and report.world.system != self.world.system:
            raise Invalid("world.system: only a fresh report may change it.")
        self.world = report.world or self.world
        self.turns += report.turns
        _merge(self.scenes, report.scenes)
        _merge(self.tokens, report.tokens)
        actors = {uuid: fact and _with_effects(fact) for uuid, fact in report.actors.items()}
        _merge(self.actors, actors)

    def _require_room_for(self, report: Report) -> None:
        if len(self.turns) + len(report.turns) > MOST_TURNS:
            raise Invalid(f"Kyberlink follows at most {MOST_TURNS:,} turns at once.")
        for kind in ("scenes", "tokens", "actors"):
            known, news = getattr(self, kind), getattr(report, kind)
            more = sum((fact is not None) - (uuid in known) for uuid, fact in news.items())
            if len(known) + more > MAX_CHARACTERS:
                raise Invalid(f"Kyberlink follows at most {MAX_CHARACTERS:,} {kind} at once.")


def _with_effects(actor: ActorFact) -> ActorFact:
    """What a reader must know of the effects that are really there."""
    enabled = [effect for effect in actor.effects if not effect.disabled]
    lent: Counter[str] = Counter()
    for effect in enabled:
        lent.update(effect.adds if effect.bearing else {})
    statuses = frozenset(status for effect in enabled for status in effect.statuses)
    return structs.replace(actor, lent=dict(lent), statuses=statuses)


def _merge(known: dict[str, T], news: dict[str, T | None]) -> None:
    for uuid, fact in news.items():
        if fact is None:
            known.pop(uuid, None)
        else:
            known[uuid] = fact


def received(raw: object, shape: type[T]) -> T:
    try:
        return msgspec.convert(_in_whole_characters(raw), shape)
    except (msgspec.ValidationError, RecursionError, TypeError) as error:
        problem = f"{error!s:.300}"
        raise Invalid(
            f"The module sent something that the server cannot read: {problem}."
        ) from None


def _in_whole_characters(raw: object) -> object:
    """Foundry allows half an emoji anywhere, and the journal nowhere."""
    try:
        msgspec.json.encode(raw)
    except UnicodeEncodeError:
        return json.loads(json.dumps(raw, ensure_ascii=False).encode(errors="replace"))
    return raw


def storable(name: str) -> str:
    """Foundry allows names of any length, and half an emoji."""
    return name[:200].encode(errors="replace").decode()
