"""Distance, sight and paths on a scene, in metres."""

import math
from collections.abc import Iterator, Sequence

from ..records import Token, Wall

Point = tuple[float, float]

TOUCH = 1.5
COMPASS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")


def distance(a: Token, b: Token) -> float:
    # Rounded so that pixels converted from feet land on the same side of a table's step as yards.
    return round(math.dist((a.x, a.y, a.elevation), (b.x, b.y, b.elevation)), 3)


def gap(a: Token, b: Token) -> float:
    """The distance for touching: a big token is touched at its edge."""
    if a.size <= 1 and b.size <= 1:
        return distance(a, b)
    return distance(a, b) - (max(0, a.size - 1) / 2 + max(0, b.size - 1) / 2)


def in_sight(walls: Sequence[Wall], eye: Point, seen: Point) -> bool:
    if not walls:
        return True
    limited: set[float] = set()
    for along, wall in _crossings(walls, eye, seen):
        if wall.sight == "clear" or _is_window_from(wall, eye):
            continue
        if wall.sight == "blocks":
            return False
        limited.add(round(along, 6))  # two walls that meet on the line count once
    return len(limited) < 2


def travel(
    walls: Sequence[Wall], start: Point, goal: Point, clearance: float
) -> tuple[Point, bool]:
    """Where a straight move ends, and whether a wall stopped it."""
    stops = [along for along, wall in _crossings(walls, start, goal) if wall.solid]
    if not stops:
        return goal, False
    return toward(start, goal, max(0, min(stops) * math.dist(start, goal) - clearance)), True


def toward(start: Point, goal: Point, metres: float) -> Point:
    share = metres / (math.dist(start, goal) or math.inf)
    return (
        round(start[0] + (goal[0] - start[0]) * share, 3),
        round(start[1] + (goal[1] - start[1]) * share, 3),
    )


def bearing(start: Point, goal: Point) -> str:
    degrees = math.degrees(math.atan2(goal[0] - start[0], start[1] - goal[1]))
    return COMPASS[round(degrees / 45) % 8]


def _crossings(walls: Sequence[Wall], start: Point, goal: Point) -> Iterator[tuple[float, Wall]]:
    dx, dy = goal[0] - start[0], goal[1] - start[1]
    for wall in walls:
        x1, y1, x2, y2 = wall.ends
        wx, wy = x2 - x1, y2 - y1
        slant = dx * wy - dy * wx
        if not slant:
            continue
        offset = (x1 - start[0]) * wy - (y1 - start[1]) * wx
        along = offset / slant
        across = ((x1 - start[0]) * dy - (y1 - start[1]) * dx) / slant
        facing = wall.side in ("both", "right" if offset > 0 else "left")
        if facing and 1e-9 < along <= 1 and -1e-9 <= across <= 1 + 1e-9:
            yield along, wall


def _is_window_from(wall: Wall, eye: Point) -> bool:
    if not wall.clear_within and wall.clear_beyond is None:
        return False
    x1, y1, x2, y2 = wall.ends
    wx, wy = x2 - x1, y2 - y1
    share = min(1, max(0, ((eye[0] - x1) * wx + (eye[1] - y1) * wy) / (wx * wx + wy * wy)))
    away = math.dist(eye, (x1 + wx * share, y1 + wy * share))
    return away < wall.clear_within or (wall.clear_beyond is not None and away > wall.clear_beyond)
