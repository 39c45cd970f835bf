"""What many fights of one encounter add up to."""

import math
from collections import Counter
from collections.abc import Mapping
from itertools import accumulate
from typing import NamedTuple

from .fight import Ending

FATES = ("dead", "down", "subdued", "fled")
_Z = 1.959964  # the standard deviations that hold 95% of a normal distribution


class Estimate(NamedTuple):
    """A chance as it was observed, and its 95% interval."""

    chance: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        """The interval is lopsided near 0 and 1, and this is its longer arm."""
        return max(self.chance - self.low, self.high - self.chance)


def wilson(count: int, runs: int) -> Estimate:
    """Unlike the usual formula, it does not call a side sure to lose because it has not won yet."""
    if not runs:
        return Estimate(0, 0, 1)
    centre = (count + _Z**2 / 2) / (runs + _Z**2)
    arm = _Z * math.sqrt(count * (runs - count) / runs + _Z**2 / 4) / (runs + _Z**2)
    return Estimate(count / runs, centre - arm if count else 0, centre + arm if count < runs else 1)


class Forecast:
    """Only counts are kept, so it is exact and stays small."""

    def __init__(self, sides: Mapping[str, str]) -> None:
        """`sides` is by token."""
        self.runs = 0
        self.wins = dict.fromkeys(sides.values(), 0)
        self.lengths: Counter[int] = Counter()  # fights, by their rounds
        self.fates: dict[str, Counter[str]] = {token: Counter() for token in sides}
        self.changes: dict[str, Counter[str]] = {token: Counter() for token in sides}  # in all
        self.commons: Counter[str] = Counter()  # likewise

    def add(self, ending: Ending) -> None:
        self.runs += 1
        if ending.winner is not None:
            self.wins[ending.winner] += 1
        self.lengths[ending.rounds] += 1
        for token, fate in ending.fates.items():
            self.fates[token][fate] += 1
        for token, change in ending.changes.items():
            self.changes[token].update(change)
        self.commons.update(ending.commons)

    @property
    def draws(self) -> int:
        return self.runs - sum(self.wins.values())

    def rounds_within(self, percent: int) -> int:
        """The fewest rounds by which that share of the fights were over."""
        lengths = sorted(self.lengths)
        over = accumulate(self.lengths[rounds] for rounds in lengths)
        enough = (r for r, n in zip(lengths, over, strict=True) if n * 100 >= percent * self.runs)
        return next(enough, 0)

    def averaged(self, counts: Mapping[str, int]) -> dict[str, float]:
        """For one fight."""
        return {id: count / self.runs for id, count in sorted(counts.items()) if count}
