"""What distance does to a roll."""

from functools import lru_cache

from ..core.rolling.checks import Modifier

MILE = 1760  # yards, and so metres
LONG_DISTANCES = (200, MILE / 2, *(MILE * miles for miles in (1, 3, 10, 30, 100, 300, 1000)))


def linear_measure(size: int) -> int:
    """The Size and Speed/Range Table, in metres: six steps to each factor of ten."""
    return int((2, 3, 5, 7, 10, 15)[size % 6] * 10 ** (size // 6))


@lru_cache(maxsize=4096)
def range_penalty(metres: float) -> Modifier:
    steps = 0
    while linear_measure(steps) < metres:
        steps += 1
    return Modifier(_label(metres), -steps)


def long_distance_penalty(metres: float) -> Modifier:
    steps, limit = sum(metres > step for step in LONG_DISTANCES[:-1]), LONG_DISTANCES[-1]
    while metres > limit:
        steps, limit = steps + 2, limit * 10
    return Modifier(_label(metres), -steps)


def penalty_per_metre(metres: float) -> Modifier:
    return Modifier(_label(metres), -int(metres))


def _label(metres: float) -> str:
    return f"Range {metres:.3g} m" if metres < 999 else f"Range {metres / 1000:,.1f} km"
