"""Where one token may stand: on the grid, and clear of everyone else."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

from ..core.places.space import Point
from ..core.play import Play
from ..core.records import Token
from .paths import squares, terrain_of

T = TypeVar("T")

ANSWERS_REMEMBERED = 5000
PLOT = 8  # metres; tokens are filed by squares of this side, so that a crowd costs no more
OVERLAP = 0.02  # that rounding may cause between neighbours


class Ground:
    def __init__(self, play: Play, mover: Token) -> None:
        self.mover, self.start = mover, (mover.x, mover.y)
        self.terrain = terrain_of(play, mover)
        self.cell = self.terrain.cell
        # A token of two squares by two has its centre where four squares meet.
        self._shift = max(1, round(mover.size / self.cell)) % 2 / 2 if self.cell else 0
        others = [other for other in play.draft.all(Token) if self._could_bump(other)]
        self._plot = max([PLOT, *(mover.size + other.size for other in others)])
        self._tried: dict[Point, bool] = {}
        self._taken: dict[Point, list[tuple[float, float, float]]] = {}
        for other in others:
            room = (mover.size + other.size) / 2 - OVERLAP
            for plot in {
                ((other.x + dx) // self._plot, (other.y + dy) // self._plot)
                for dx in (-room, room)
                for dy in (-room, room)
            }:
                self._taken.setdefault(plot, []).append((other.x, other.y, room))

    def _could_bump(self, other: Token) -> bool:
        mover = self.mover
        abreast = abs(other.elevation - mover.elevation) < (mover.size + other.size) / 2
        together = other.scene == mover.scene and other.level == mover.level
        return together and abreast and other.id != mover.id

    def recall(self, question: Hashable, work: Callable[[], T]) -> T:
        """A way that was found before holds while each spot that was tried is as it was then."""
        answers, key = self.terrain.answers, (self.start, self.mover.size, question)
        if key in answers and all(self.is_free(spot) == was for spot, was in answers[key][0]):
            answer: T = answers[key][1]
            return answer
        if len(answers) >= ANSWERS_REMEMBERED:
            answers.clear()
        self._tried = {}
        answer = work()
        answers[key] = list(self._tried.items()), answer
        return answer

    def is_free(self, spot: Point) -> bool:
        x, y = spot
        apart = max if self.cell else math.hypot  # on a grid, tokens fill their squares
        near = self._taken.get((x // self._plot, y // self._plot), ())
        self._tried[spot] = all(apart(abs(x - ox), abs(y - oy)) >= room for ox, oy, room in near)
        return self._tried[spot]

    def snapped(self, point: Point) -> Point:
        return self.squares(point, 0)[0] if self.cell else point

    def squares(self, point: Point, rings: int) -> list[Point]:
        return squares(point, self.cell, rings, self._shift)

    def arc(self, centre: Point, radius: float, facing: Point) -> Iterable[Point]:
        """Spots up to so far from the centre, first those that lie toward `facing`."""
        bearing = math.atan2(facing[1] - centre[1], facing[0] - centre[0])
        if not self.cell:
            return fan(
                centre, radius, bearing, min(math.pi / 6, math.atan2(self.mover.size, 2 * radius))
            )
        ideal = next(fan(centre, radius, bearing, 0))
        near = self.squares(centre, 3) if radius <= 3 * self.cell else self.squares(ideal, 2)
        within = (spot for spot in near if math.dist(spot, centre) <= radius)
        return sorted(within, key=lambda spot: math.dist(spot, facing))


def fan(centre: Point, radius: float, bearing: float, angle: float) -> Iterator[Point]:
    """Twelve points of a circle, further and further to each side of a bearing."""
    for turn in (0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6):
        way = bearing + turn * angle
        yield (
            round(centre[0] + radius * math.cos(way), 3),
            round(centre[1] + radius * math.sin(way), 3),
        )


def ground_of(play: Play, mover: Token) -> Ground:
    return play.keep(("ground", mover), lambda: Ground(play, mover))
