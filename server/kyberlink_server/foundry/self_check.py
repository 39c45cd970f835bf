"""The server's share of the module's self-check. It reads samples, and touches no table."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct

from kyberlink_rules.core.errors import Refusal

from ..replies import Json
from ..systems import system_of
from ..systems.system import System
from . import rolls
from .facts import ActorFact, MessageFact, SceneFact, TokenFact, received

MOST_ACTORS = 50


class Samples(Struct, frozen=True):
    """A scene, a token or a message is only there to be refused if it has the wrong shape."""

    system: str
    actors: Annotated[tuple[ActorFact, ...], Meta(max_length=MOST_ACTORS)] = ()
    settings: dict[str, Any] = {}
    statuses: frozenset[str] = frozenset()
    scene: SceneFact | None = None
    token: TokenFact | None = None
    message: MessageFact | None = None


async def judge(raw: object) -> Json:
    samples = received(raw, Samples)
    system = system_of(samples.system)
    settings = [*system.wanted()["settings"], *([system.claims.setting] if system.claims else [])]
    return {
        "ok": True,
        "sheets": [_sheet(system, actor, samples) for actor in samples.actors],
        "unseen": list(_unseen(system, samples.actors)),
        "settings": {id: id in samples.settings for id in settings},
        "statuses": {
            id: id in samples.statuses for id in (*system.statuses, *system.shows.values())
        },
        "method": system.stance.method if system.stance else None,
        "rolls": rolls.samples(system.dice),
    }


def _sheet(system: System, actor: ActorFact, samples: Samples) -> Json:
    """It is known by its type alone, since the result is for a public bug report."""
    try:
        reading = system.read(actor, samples.settings)
    except Refusal as refusal:
        return {"problem": f"{actor.type}: {refusal}", "pools": {}}
    # Each as its key holds it, so that adding one to the key must add one here.
    pools = {
        key: -reading.resources[id] if id in reading.spent else reading.resources[id]
        for id, key in reading.pools.items()
    }
    return {"problem": None, "pools": pools}


def _unseen(system: System, actors: Sequence[ActorFact]) -> Iterator[str]:
    """Fields that no sample has. Many belong to one type of actor, or to one release."""
    for path in system.paths:
        if not any(_has(actor.system, path.split(".")) for actor in actors):
            yield path
    for type, paths in system.item_paths.items():
        items = [item for actor in actors for item in actor.having(type)]
        for path in paths if items else ():
            if not any(_has(item.system, path.split(".")) for item in items):
                yield f"{type} {path}"


def _has(data: object, keys: Sequence[str]) -> bool:
    if not keys or not isinstance(data, dict):
        return not keys
    key, *rest = keys
    if key == "*":  # an empty list cannot lack a field
        return not data or any(_has(row, rest) for row in data.values())
    return key in data and _has(data[key], rest)
