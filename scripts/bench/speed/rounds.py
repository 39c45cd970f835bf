"""Timing two things side by side, so that whatever else the machine does weighs on both."""

import json
import statistics
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple

Json = dict[str, Any]
Emit = Callable[[str, Json], Awaitable[Json]]


class Spoilt(Exception):
    """The work was not done, so its time means nothing."""


class Effort(NamedTuple):
    seed: int
    rounds: int
    each: int  # samples in a round


class Sample(NamedTuple):
    seconds: float
    sent: float = 0  # characters of JSON
    received: float = 0


Trial = Callable[[], Awaitable[Sample]]


class Comparison(NamedTuple):
    """The medians of each side's samples, and of the rounds' ratios."""

    base: Sample
    other: Sample
    ratio: float

    def __str__(self) -> str:
        other, base = 1000 * self.other.seconds, 1000 * self.base.seconds
        return f"{other:6.2f} ms against {base:5.2f}, ×{self.ratio:.2f}"


async def timed(emit: Emit, event: str, message: Json) -> tuple[Json, Sample]:
    began = time.perf_counter()
    reply = await emit(event, message)
    seconds = time.perf_counter() - began
    if not reply["ok"]:
        raise Spoilt(f"{message.get('do', event)} was refused: {reply['error']['message']}")
    return reply, Sample(seconds, size_of(message), size_of(reply))


def size_of(message: Json) -> int:
    return len(json.dumps(message, separators=(",", ":")))


def median_of(samples: Sequence[Sample]) -> Sample:
    return Sample(*map(statistics.median, zip(*samples, strict=True)))


async def side_by_side(base: Trial, other: Trial, effort: Effort) -> Comparison:
    """They take it in turns to go first."""
    trials = base, other
    kept: tuple[list[Sample], list[Sample]] = [], []
    ratios = []
    for number in range(effort.rounds):
        for side in (number % 2, 1 - number % 2):
            kept[side].extend([await trials[side]() for _ in range(effort.each)])
        under, over = (median_of(samples[-effort.each :]).seconds for samples in kept)
        ratios.append(over / under)
    return Comparison(median_of(kept[0]), median_of(kept[1]), statistics.median(ratios))
