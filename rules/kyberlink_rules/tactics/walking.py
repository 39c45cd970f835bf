"""Where to walk."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ..core import space
from ..core.play import Play
from ..core.records import Token
from ..core.space import Point


class Route(NamedTuple):
    points: tuple[Point, ...] = ()  # the end of each straight leg
    metres: float = 0


NOWHERE = Route()


def approach(play: Play, mover: Token, goal: Token, reach: float) -> Route | None:
    """To a free spot within reach of the goal, with no wall between. None if there is no way."""
    far = space.gap(mover, goal) - reach
    if far <= 0:
        return NOWHERE
    start = mover.x, mover.y
    end = space.toward(start, (goal.x, goal.y), far + 0.1)
    return None if space.travel(play.walls(mover), start, end, 0)[1] else Route((end,), far + 0.1)


def part_of(play: Play, mover: Token, route: Route, metres: float) -> Route:
    """As much of it as ends on a free spot within so many metres."""
    if route.metres <= metres:
        return route
    return Route((space.toward((mover.x, mover.y), route.points[0], metres),), metres)


def retreat(play: Play, mover: Token, foes: Sequence[Token], metres: float) -> Route | None:
    """Away from them all. None if no spot is safer than this one."""
    foe, start = min(foes, key=lambda foe: space.gap(mover, foe)), (mover.x, mover.y)
    goal = space.toward(start, (2 * mover.x - foe.x, 2 * mover.y - foe.y), metres)
    end, _ = space.travel(play.walls(mover), start, goal, mover.size / 2)
    return Route((end,), math.dist(start, end)) if end != start else None
