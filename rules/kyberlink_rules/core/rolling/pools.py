"""Throwing a pool of dice, and telling the table as much of it as they may know."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import structs

from ..events import Face, Rolled
from ..play import Play
from .checks import PoolCheck, Tone
from .dice import Entry, Pool


class Cast(NamedTuple):
    check: PoolCheck  # as it stood when the dice fell, which may have been before a question
    entry: Entry
    faces: tuple[int, ...]  # none for dice that were typed in
    replayed: bool
    typed: bool = False


class Reading(NamedTuple):
    """What the game makes of a cast."""

    total: int
    verdict: str = ""
    tone: Tone = "plain"
    outcome: str = ""  # the verdict with no margin, for those who may not know the difficulty
    drawn: Sequence[Face] = ()
    symbols: Mapping[str, int] | None = None
    words: str = ""  # the symbols


def cast(play: Play, check: PoolCheck, pool: Pool) -> Cast:
    """One actor's rolls in an action are told apart by their labels, then by their order."""
    throw, replayed = play.roller.throw(check.actor, pool, check.label, pooled=check)
    return Cast(throw.pooled or check, throw.entry, throw.faces, replayed, throw.typed)


def show(play: Play, thrown: Cast, reading: Reading, *, secret: bool = False) -> None:
    check, known = thrown.check, thrown.check.without_secrets()
    event = Rolled(
        *(check.actor, check.label, check.pool, thrown.faces, reading.total, check.difficulty),
        verdict=reading.verdict,
        tone=reading.tone,
        replayed=thrown.replayed,
        pooled=check,
        drawn=tuple(reading.drawn),
        symbols=None if reading.symbols is None else dict(reading.symbols),
        reading=reading.words,
        typed=thrown.typed,
        about=(check.actor,),
    )
    if secret or play.has_secret_numbers(check.actor):
        event = structs.replace(event, audience="gm")
    elif known != check:
        cover = structs.replace(
            event,
            pool=known.pool,
            faces=thrown.faces if known.pool else (),
            check=known.difficulty,
            verdict=reading.outcome,
            pooled=known,
            drawn=tuple(face for face in reading.drawn if not face.secret),
        )
        event = structs.replace(event, audience="gm", cover=cover)
    play.tell(event)
