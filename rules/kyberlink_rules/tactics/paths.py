"""Ways round a scene's walls. What follows from the walls alone is worked out once."""

import heapq
import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from typing import Any

from ..core.places import space
from ..core.places.space import Point
from ..core.play import Play
from ..core.records import Scene, Token, Wall

CLEARANCE = 0.15  # kept from walls, so that nobody slips through a crack between two of them
VERGE = 0.35  # kept from the edge of the map
MOST_PLOTS = 20_000  # that the walls are filed under, however long they are
LINES_REMEMBERED = 10_000

Plot = tuple[int, int]


class Terrain:
    """A way is sought among the points of a lattice, and those just past the ends of walls."""

    def __init__(self, scene: Scene, level: str | None) -> None:
        self.cell, self._bounds = scene.cell, scene.bounds
        self.pitch = scene.cell if 0.75 <= scene.cell <= 2 else 1
        here = (wall for wall in scene.walls if not wall.levels or level in wall.levels)
        self._walls = [wall for wall in here if wall.ends[:2] != wall.ends[2:]]
        length = sum(math.dist(wall.ends[:2], wall.ends[2:]) for wall in self._walls)
        self._plot = max(3 * self.pitch, length / MOST_PLOTS)
        self._filed: dict[Plot, list[int]] = {}
        for number, wall in enumerate(self._walls):
            # So widely that a point's own plot has every wall that a step from it could meet.
            for plot in self._plots(wall.ends[:2], wall.ends[2:], 1.5 * self.pitch + 2 * CLEARANCE):
                self._filed.setdefault(plot, []).append(number)
        self._steps: dict[Point, list[tuple[Point, float]]] = {}
        # The fights of a forecast cross the same ground again and again.
        self.answers: dict[Hashable, tuple[list[tuple[Point, bool]], Any]] = {}
        remembered = lru_cache(LINES_REMEMBERED)
        self.is_clear, self.in_sight = remembered(self._is_clear), remembered(self._in_sight)

    def _is_clear(self, start: Point, end: Point) -> bool:
        return self._stays_on(start, end) and _is_clear(self.along(start, end), start, end)

    def is_parted(self, one: Point, other: Point) -> bool:
        return space.travel(self.along(one, other), one, other, 0)[1]

    def _in_sight(self, eye: Point, seen: Point) -> bool:
        return space.in_sight(self.along(eye, seen), eye, seen)

    def steps(self, point: Point) -> list[tuple[Point, float]]:
        """Where one can step from here, and how far that is."""
        if point not in self._steps:
            walls = [wall for wall in self.along(point, point) if wall.solid]
            tips = (tip for wall in walls for tip in _tips(wall))
            ends = squares(point, self.pitch, 1)
            ends += [tip for tip in tips if math.dist(point, tip) <= 1.5 * self.pitch]
            self._steps[point] = [
                (end, math.dist(point, end))
                for end in ends
                if end != point and self._stays_on(point, end) and _is_clear(walls, point, end)
            ]
        return self._steps[point]

    def _stays_on(self, start: Point, end: Point) -> bool:
        """Someone who was put down off the map goes no further from it."""
        if not self._bounds:
            return True
        left, top, right, bottom = self._bounds
        before, after = (max(left - x, x - right, top - y, y - bottom) for x, y in (start, end))
        return after <= max(before, -VERGE)

    def along(self, start: Point, end: Point) -> Sequence[Wall]:
        if len(self._walls) <= 8 + math.dist(start, end) / self._plot:
            return self._walls
        filed = self._filed
        numbers = {number for plot in self._plots(start, end, 0) for number in filed.get(plot, ())}
        return [self._walls[number] for number in sorted(numbers)]

    def _plots(self, start: Point, end: Point, margin: float) -> Iterator[Plot]:
        (x1, y1), (x2, y2) = sorted((start, end))
        side = self._plot
        for column in range(int((x1 - margin) // side), int((x2 + margin) // side) + 1):
            low, high = y1, y2
            if x1 != x2:
                slope = (y2 - y1) / (x2 - x1)
                low = y1 + slope * (max(x1, column * side - margin) - x1)
                high = y1 + slope * (min(x2, (column + 1) * side + margin) - x1)
            first, last = (min(low, high) - margin) // side, (max(low, high) + margin) // side
            for row in range(int(first), int(last) + 1):
                yield column, row


_terrain = lru_cache(maxsize=8)(Terrain)
_OPEN = Scene("")


def terrain_of(play: Play, token: Token) -> Terrain:
    return _terrain(play.draft.get(Scene, token.scene) or _OPEN, token.level)


class Scout:
    """Spreads out from a point, the most promising places first, and remembers how it came."""

    def __init__(self, terrain: Terrain, start: Point) -> None:
        self._terrain, self._start = terrain, start
        self._came_from: dict[Point, Point] = {}

    def places(self, rank: Callable[[Point, float], float]) -> Iterator[Point]:
        """`rank` is given a place and the walk to it. Least is first, and infinity is never."""
        walks, seen = {self._start: 0.0}, set()
        queue = [(0.0, self._start)]
        while queue:
            _, here = heapq.heappop(queue)
            if here in seen:
                continue
            seen.add(here)
            yield here
            walked = walks[here]
            for there, metres in self._terrain.steps(here):
                if there in seen or walked + metres >= walks.get(there, math.inf):
                    continue
                if (ranked := rank(there, walked + metres)) < math.inf:
                    walks[there], self._came_from[there] = walked + metres, here
                    heapq.heappush(queue, (ranked, there))

    def way_to(self, place: Point) -> list[Point]:
        """From the start, step by step."""
        way = [place]
        while way[-1] != self._start:
            way.append(self._came_from[way[-1]])
        return way[::-1]


def pulled_taut(way: Sequence[Point], is_open: Callable[[Point, Point], bool]) -> list[Point]:
    """Without the bends that nothing forces."""
    bends = [way[0]]
    for before, point in pairwise(way[1:]):
        if not is_open(bends[-1], point):
            bends.append(before)
    return [*bends, way[-1]]


def squares(point: Point, side: float, rings: int, shift: float = 0.5) -> list[Point]:
    """The centres of a point's square and of those around it; with no shift, their corners."""
    across, down = (
        [round((round(at / side - shift) + n + shift) * side, 6) for n in range(-rings, rings + 1)]
        for at in point
    )
    return list(product(across, down))


def distance_to_line(point: Point, start: Point, end: Point) -> float:
    dx, dy = end[0] - start[0], end[1] - start[1]
    px, py = point[0] - start[0], point[1] - start[1]
    share = (px * dx + py * dy) / (dx * dx + dy * dy or 1)
    share = 0 if share < 0 else 1 if share > 1 else share
    return math.hypot(px - dx * share, py - dy * share)


def _tips(wall: Wall) -> tuple[Point, Point]:
    one, other = wall.ends[:2], wall.ends[2:]
    return space.toward(one, other, -2 * CLEARANCE), space.toward(other, one, -2 * CLEARANCE)


def _is_clear(walls: Sequence[Wall], start: Point, end: Point) -> bool:
    if not walls:
        return True
    left, right = min(start[0], end[0]) - CLEARANCE, max(start[0], end[0]) + CLEARANCE
    top, bottom = min(start[1], end[1]) - CLEARANCE, max(start[1], end[1]) + CLEARANCE
    for wall in walls:
        x1, y1, x2, y2 = wall.ends
        if (x1 < left > x2) or (x1 > right < x2) or (y1 < top > y2) or (y1 > bottom < y2):
            continue
        if wall.solid and _hinders(wall, start, end):
            return False
    return True


def _hinders(wall: Wall, start: Point, end: Point) -> bool:
    one, other = wall.ends[:2], wall.ends[2:]
    if space.travel((wall,), start, end, 0)[1] or distance_to_line(end, one, other) < CLEARANCE:
        return True
    # Someone who was put down against the end of a wall may still walk away from it.
    return any(
        distance_to_line(tip, start, end) < CLEARANCE <= math.dist(tip, start)
        for tip in (one, other)
    )
