"""Chances as floats, remembered by the dice alone. Each is its exact fraction, rounded once."""

from functools import lru_cache
from itertools import accumulate
from typing import Literal

from msgspec import Struct

from . import spread
from .codes import Code
from .dice import Dice
from .sheet import WildOne
from .spread import Spread

REMEMBERED = 1 << 16


class Pool(Struct, frozen=True, cache_hash=True):
    """With no dice, it is a fixed figure."""

    dice: int
    pips: int
    wild: WildOne | Literal["none"] = "none"
    halved: bool = False


Shape = tuple[Pool, ...]  # added together


def spread_of(shape: Shape, exact_to: int = 0) -> Spread:
    """Its chance of reaching any figure up to `exact_to` is exact."""
    return _spread(shape, tuple(spread.depth_for(_within(pool, exact_to)) for pool in shape))


def _within(pool: Pool, exact_to: int) -> int:
    return exact_to * (1 + pool.halved) - pool.pips


@lru_cache(maxsize=4096)
def _spread(shape: Shape, depths: tuple[int, ...]) -> Spread:
    if not shape:
        return Spread(0)
    pool, exact_to = shape[-1], 6 * depths[-1] - 1
    last = Dice(Code(pool.dice), pool.wild).spread(exact_to) if pool.dice else Spread(0)
    last = last.shifted(pool.pips).halved() if pool.halved else last.shifted(pool.pips)
    return _spread(shape[:-1], depths[:-1]) + last if len(shape) > 1 else last


@lru_cache(maxsize=REMEMBERED)
def chance(own: Shape, fixed: int, rivals: tuple[Shape, ...] = ()) -> float:
    """Of matching the figure plus the best rival's roll."""
    best = spread.highest([spread_of(rival) for rival in rivals]) if rivals else Spread(0)
    ways, out_of = spread_of(own, fixed).ways_to_reach(best, fixed)
    return ways / out_of


@lru_cache(maxsize=4096)
def _running(shape: Shape) -> tuple[int, list[float]]:
    whole = spread_of(shape)
    ways = whole.ways
    return whole.low, [so_far / ways for so_far in accumulate(whole.weights)]


def at_most(shape: Shape, first: int, count: int) -> list[float]:
    """The chance of rolling no more than a figure, for each of a run of figures."""
    low, running = _running(shape)
    start = first - low
    within = [0.0] * min(count, -start) + running[max(0, start) : max(0, start + count)]
    return within + [1.0] * (count - len(within))


def mean(shape: Shape) -> float:
    """Roughly: a wild die adds about 0.7."""
    return sum((3.5 * p.dice + p.pips + 0.7 * (p.wild != "none")) / (1 + p.halved) for p in shape)
