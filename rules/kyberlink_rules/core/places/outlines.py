"""Where a point lies in an area that is bounded by straight edges."""

from collections.abc import Iterator
from functools import lru_cache

Outline = tuple[tuple[float, float], ...]


@lru_cache(maxsize=4096)
def depth(outlines: tuple[Outline, ...], x: float, y: float) -> float | None:
    """From 1 at the centre to 0 at the edge, or None outside.

    An outline within another is a hole. Each separate piece has a centre of its own.
    """
    around = [outline for outline in outlines if _encloses(outline, x, y)]
    if not len(around) % 2:
        return None
    area, (cx, cy), piece = min((*_measure(outline), outline) for outline in around)
    edge = max(_crossings(piece, cx, cy, x - cx, y - cy), default=0) if area else 0
    return max(0, 1 - 1 / edge) if edge else 1


def shrunk(outlines: tuple[Outline, ...], share: float) -> Iterator[Outline]:
    """Each piece, drawn in toward its centre until it is this share of its width."""
    for outline in outlines:
        others = (other for other in outlines if other is not outline)
        if not sum(_encloses(other, *outline[0]) for other in others) % 2:
            _, (cx, cy) = _measure(outline)
            yield tuple((cx + (x - cx) * share, cy + (y - cy) * share) for x, y in outline)


def _encloses(outline: Outline, x: float, y: float) -> bool:
    return len(list(_crossings(outline, x, y, 1, 0))) % 2 == 1


def _edges(outline: Outline) -> Iterator[tuple[tuple[float, float], tuple[float, float]]]:
    return zip(outline, (*outline[1:], *outline[:1]), strict=True)


def _crossings(outline: Outline, x: float, y: float, dx: float, dy: float) -> Iterator[float]:
    """How many steps along a ray each edge is met. A corner on the ray counts for one side."""
    for (x1, y1), (x2, y2) in _edges(outline):
        a, b = dx * (y1 - y) - dy * (x1 - x), dx * (y2 - y) - dy * (x2 - x)
        if (a > 0) != (b > 0):
            steps = ((x1 - x) * (y2 - y1) - (y1 - y) * (x2 - x1)) / (b - a)
            if steps > 0:
                yield steps


def _measure(outline: Outline) -> tuple[float, tuple[float, float]]:
    """Its area and its centroid."""
    twice = x = y = 0.0
    for (x1, y1), (x2, y2) in _edges(outline):
        cross = x1 * y2 - x2 * y1
        twice, x, y = twice + cross, x + (x1 + x2) * cross, y + (y1 + y2) * cross
    return abs(twice) / 2, ((x / (3 * twice), y / (3 * twice)) if twice else outline[0])
