"""Where to walk: up to someone, part of the way there, or away from foes."""

import heapq
import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice, pairwise
from typing import NamedTuple

from ..core.places import space
from ..core.places.space import Point
from ..core.play import Play
from ..core.records import Token
from .ground import Ground, fan, ground_of
from .paths import Scout, distance_to_line, pulled_taut

MOST_PLACES = 3000  # looked at in search of a way. A longer one counts as none
MOST_REFUGES = 300
ARMS_LENGTH = 2 * space.TOUCH  # a reach of up to this is a blow, which a window stops
LOOK_AHEAD = 10  # metres past the end of a retreat, to tell a way out from a corner
HEEDED = 6  # the nearest foes, whom a retreat is from
ROUNDING = 0.003


class Route(NamedTuple):
    points: tuple[Point, ...] = ()  # the end of each straight leg
    metres: float = 0


NOWHERE = Route()


def approach(play: Play, mover: Token, goal: Token, reach: float) -> Route | None:
    """To a free spot within reach of the goal, with no wall between. None if there is no way."""
    if (mover.scene, mover.level) != (goal.scene, goal.level):
        return None
    ground = ground_of(play, mover)
    question = goal.x, goal.y, goal.size, mover.elevation - goal.elevation, reach
    return ground.recall(question, lambda: _approach(ground, goal, reach))


def _approach(ground: Ground, goal: Token, reach: float) -> Route | None:
    mover, there = ground.mover, (goal.x, goal.y)
    terrain, start, is_blow = ground.terrain, ground.start, reach <= ARMS_LENGTH

    def commands(spot: Point) -> bool:
        parted = is_blow and terrain.is_parted(spot, there)
        return not parted and terrain.in_sight(spot, there)

    gap = space.gap(mover, goal)
    if gap <= reach and commands(start):
        return NOWHERE
    span, rise = reach + space.distance(mover, goal) - gap, mover.elevation - goal.elevation
    if span - ROUNDING <= abs(rise):
        return None
    radius = math.sqrt((span - ROUNDING) ** 2 - rise**2)

    def serves(spot: Point) -> bool:
        return (
            math.dist(spot, there) <= radius + ROUNDING / 2
            and ground.is_free(spot)
            and commands(spot)
        )

    ring = filter(serves, ground.arc(there, radius, start) if gap > reach or is_blow else ())
    spots = list(islice(ring, 1))
    if spots and terrain.is_clear(start, spots[0]):
        return Route((spots[0],), math.dist(start, spots[0]))
    spots += ring
    if is_blow:
        spots += filter(serves, ground.arc(there, (mover.size + goal.size) / 2, start))
        if not spots:
            return None
    scout, near = Scout(terrain, start), radius + 1.5 * terrain.pitch + ground.cell
    places = scout.places(lambda place, walked: walked + math.dist(place, there))
    for place in islice(places, MOST_PLACES):
        if math.dist(place, there) > near:
            continue
        beside = [spot for spot in spots if math.dist(place, spot) <= 1.5 * terrain.pitch]
        for spot in sorted([*beside, ground.snapped(place)], key=partial(math.dist, place)):
            if serves(spot) and terrain.is_clear(place, spot):
                return _route(ground, [*scout.way_to(place), spot], terrain.is_clear)
    return None


def _route(ground: Ground, way: Sequence[Point], is_open: Callable[[Point, Point], bool]) -> Route:
    bends = pulled_taut(way, is_open)
    for n in range(1, len(bends) - 1):
        square = ground.snapped(bends[n])
        if is_open(bends[n - 1], square) and is_open(square, bends[n + 1]):
            bends[n] = square
    legs = [(start, end) for start, end in pairwise(bends) if start != end]
    return Route(tuple(end for _, end in legs), sum(math.dist(*leg) for leg in legs))


def part_of(play: Play, mover: Token, route: Route, metres: float) -> Route:
    """As much of it as ends on a free spot within so many metres."""
    if route.metres <= metres:
        return route
    ground = ground_of(play, mover)
    return ground.recall((route, metres), lambda: _part_of(ground, route, metres))


def _part_of(ground: Ground, route: Route, metres: float) -> Route:
    is_clear, legs, walked = ground.terrain.is_clear, [], 0.0
    for n, (start, end) in enumerate(pairwise((ground.start, *route.points))):
        legs.append((route.points[:n], walked, start, end))
        walked += math.dist(start, end)
    for before, walked, start, end in reversed(legs):
        length = math.dist(start, end)
        left = min(metres - walked, length + ground.cell)
        while left > ROUNDING:
            for spot in ground.arc(start, left + ROUNDING * bool(ground.cell), end):
                gains = math.dist(spot, end) < length - ROUNDING and ground.is_free(spot)
                if gains and is_clear(start, spot) and is_clear(spot, end):
                    return Route((*before, spot), walked + math.dist(start, spot))
            left -= max(ground.cell, ground.mover.size / 2, left / 10)
    return NOWHERE


def retreat(play: Play, mover: Token, foes: Sequence[Token], metres: float) -> Route | None:
    """Away from them all. None if no spot is safer than this one."""
    key = "retreat", mover, tuple(foe.id for foe in foes), metres
    return play.keep(key, lambda: _Retreat(ground_of(play, mover), foes).route(metres))


class _Retreat:
    def __init__(self, ground: Ground, foes: Sequence[Token]) -> None:
        self._ground, start = ground, ground.start
        places = ((foe.x, foe.y) for foe in foes)
        self._foes = heapq.nsmallest(HEEDED, places, key=lambda foe: math.dist(start, foe))
        aways = [math.dist(start, foe) for foe in self._foes]
        # A way out may lead a little toward a foe, but not within arm's length or well past them.
        berth = max(ARMS_LENGTH, 0.75 * min(aways, default=0))
        self._berths = [min(berth, away) - 0.1 for away in aways]

    def route(self, metres: float) -> Route | None:
        whole = self._foes and (self._bolt(metres) or self._way_out(metres + LOOK_AHEAD))
        part = _part_of(self._ground, whole, metres) if whole else NOWHERE
        return part if part.points else None

    def _safety(self, place: Point) -> float:
        return min([math.dist(place, foe) for foe in self._foes])

    def _is_open(self, start: Point, end: Point) -> bool:
        berths = zip(self._foes, self._berths, strict=True)
        wide = all(distance_to_line(foe, start, end) >= berth for foe, berth in berths)
        return wide and self._ground.terrain.is_clear(start, end)

    def _bolt(self, metres: float) -> Route | None:
        """Straight off, where there is room to go on."""
        start, (x, y), far = self._ground.start, self._foes[0], metres + LOOK_AHEAD
        ends = fan(start, far, math.atan2(start[1] - y, start[0] - x), math.pi / 6)
        for end in heapq.nlargest(4, ends, key=self._safety):
            safer = self._safety(space.toward(start, end, metres)) > self._safety(start)
            if safer and self._is_open(start, end):
                return Route((end,), far)
        return None

    def _way_out(self, far: float) -> Route | None:
        ground, berths = self._ground, list(zip(self._foes, self._berths, strict=True))

        def rank(place: Point, walked: float) -> float:
            if walked > far or any(math.dist(place, foe) < berth for foe, berth in berths):
                return math.inf
            return walked / 2 - self._safety(place)

        scout = Scout(ground.terrain, ground.start)
        refuge = max(islice(scout.places(rank), MOST_REFUGES), key=self._safety)
        if self._safety(refuge) < self._safety(ground.start) + ground.terrain.pitch / 2:
            return None
        return _route(ground, scout.way_to(refuge), self._is_open)
