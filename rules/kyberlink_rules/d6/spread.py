"""The chance of every total, as whole-number weights."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import accumulate
from math import prod
from operator import mul

CUT_OFF = 12  # where two open-ended rolls meet, this many sixes in a row are the last
EXACT_UP_TO = 300  # the highest fixed difficulty that needs no cut-off


@dataclass(frozen=True)
class Spread:
    low: int
    weights: tuple[int, ...] = (1,)

    @property
    def high(self) -> int:
        return self.low + len(self.weights) - 1

    @cached_property
    def _tails(self) -> list[int]:
        return [*accumulate(reversed(self.weights))][::-1]

    @property
    def ways(self) -> int:
        return self._tails[0]

    def at_least(self, total: int) -> Fraction:
        return self.reaches(Spread(total))

    def reaches(self, rival: "Spread", by: int = 0) -> Fraction:
        """The chance of at least the rival's total plus `by`."""
        return Fraction(*self.ways_to_reach(rival, by))

    def ways_to_reach(self, rival: "Spread", by: int) -> tuple[int, int]:
        """And the ways that there are in all."""
        start = rival.low + by - self.low
        sure = max(0, -start)  # so many of the rival's lowest totals are always reached
        ways = self.ways * sum(rival.weights[:sure])
        ways += sum(map(mul, rival.weights[sure:], self._tails[start + sure :]))
        return ways, self.ways * rival.ways

    def shifted(self, by: int) -> "Spread":
        return Spread(self.low + by, self.weights)

    def halved(self) -> "Spread":
        """Rounding down."""
        weights = (0,) * (self.low % 2) + self.weights
        pairs = (sum(weights[index : index + 2]) for index in range(0, len(weights), 2))
        return Spread(self.low // 2, tuple(pairs))

    def __add__(self, other: "Spread") -> "Spread":
        return _sum(self, other)


@lru_cache(maxsize=512)
def _sum(first: Spread, second: Spread) -> Spread:
    """Laid side by side as the digits of two long numbers, the weights take one multiplication."""
    size = (first.ways * second.ways).bit_length() // 8 + 1
    product = prod(
        int.from_bytes(b"".join([weight.to_bytes(size) for weight in one.weights]))
        for one in (first, second)
    )
    digits = product.to_bytes(size * (len(first.weights) + len(second.weights) - 1))
    weights = [int.from_bytes(digits[at : at + size]) for at in range(0, len(digits), size)]
    return Spread(first.low + second.low, tuple(weights))


def highest(spreads: Sequence[Spread]) -> Spread:
    if len(spreads) == 1:
        return spreads[0]
    low, high = max(one.low for one in spreads), max(one.high for one in spreads)
    running = [(one, list(accumulate(one.weights))) for one in spreads]
    at_most = [
        prod(sums[min(total, one.high) - one.low] for one, sums in running)
        for total in range(low, high + 1)
    ]
    return Spread(low, tuple(b - a for a, b in zip([0, *at_most], at_most, strict=False)))


def _mixed(parts: Iterable[tuple[Spread, int]]) -> Spread:
    """Each part's weights, times its factor, laid over one another."""
    ways: dict[int, int] = {}
    for part, factor in parts:
        for total, weight in enumerate(part.weights, part.low):
            ways[total] = ways.get(total, 0) + weight * factor
    return Spread(min(ways), tuple(ways.get(n, 0) for n in range(min(ways), max(ways) + 1)))


@lru_cache(maxsize=1024)
def plain(dice: int, sides: int = 6) -> Spread:
    return plain(dice - 1, sides) + Spread(1, (1,) * sides) if dice else Spread(0)


def depth_for(exact_to: int) -> int:
    """So many sixes reach the total by themselves, and what follows them cannot matter."""
    return max(CUT_OFF, min(exact_to, EXACT_UP_TO) // 6 + 1)


def exploding(exact_to: int) -> Spread:
    """One die whose 6 is added and rolled again."""
    depth = depth_for(exact_to)
    runs = ((6 ** (depth - 1 - sixes),) * 5 + (int(sixes == depth - 1),) for sixes in range(depth))
    return Spread(1, tuple(weight for run in runs for weight in run))


def wild(dice: int, exact_to: int, *, one_removes: bool) -> Spread:
    """A pool with a wild die. Its chance of reaching any total up to `exact_to` is exact."""
    return _wild(dice, 6 * depth_for(exact_to) - 1, one_removes)


@lru_cache(maxsize=512)
def _wild(dice: int, exact_to: int, one_removes: bool) -> Spread:
    die, others = exploding(exact_to), plain(dice - 1)
    if not one_removes:
        return others + die
    return _mixed(
        [(others + Spread(2, die.weights[1:]), 1), (_without_highest(dice - 1), die.weights[0])]
    )


def _without_highest(dice: int) -> Spread:
    if not dice:
        return Spread(0)
    # The throws whose highest die is `top`: those within it, less those within one lower.
    within = [(plain(dice, top).shifted(-top), 1) for top in range(1, 7)]
    lower = [(plain(dice, top - 1).shifted(-top), -1) for top in range(2, 7)]
    return _mixed([*within, *lower])
