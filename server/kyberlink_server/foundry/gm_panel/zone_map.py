"""A scene from above, for the GM's tab of zones. Lengths are the rules' metres."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from kyberlink_rules.core.places import outlines
from kyberlink_rules.core.places.outlines import Outline
from kyberlink_rules.core.play import Play
from kyberlink_rules.core.records import Region, Scene, Token, Zone

WIDTH, HEIGHT = 400, 170  # the most pixels that it takes
MARGIN = 10  # pixels
CIRCLE_CORNERS = 48

Box = tuple[float, float, float, float]


@dataclass(frozen=True)
class Area:
    path: str
    bands: list[str]  # a path around each higher level of a zone that fades
    badge: tuple[float, float]  # where its number goes


@dataclass(frozen=True)
class Dot:
    name: str
    x: float
    y: float
    npc: bool


class ZoneMap:
    """What it gives is in its own pixels."""

    def __init__(self, play: Play, scene: Scene, shapes: Iterable[Sequence[Outline]]) -> None:
        tokens = [token for token in play.draft.all(Token) if token.scene == scene.id]
        corners = [corner for shape in shapes for outline in shape for corner in outline]
        left, top, right, bottom = scene.bounds or _box([*corners, *((t.x, t.y) for t in tokens)])
        self._origin = left, top
        self._zoom = min(WIDTH / max(1, right - left), HEIGHT / max(1, bottom - top))
        self.width, self.height = (n + MARGIN for n in self._pixels(right, bottom))
        self.walls = "".join(self._line([wall.ends[:2], wall.ends[2:]]) for wall in scene.walls)
        self.dots = [self._dot(play, token) for token in tokens]

    def area(self, shape: tuple[Outline, ...], zone: Zone | None) -> Area:
        steps = abs(zone.level) if zone and zone.fades and zone.level != "none" else 1
        bands = [self._path(outlines.shrunk(shape, n / steps)) for n in range(1, steps)]
        on_edge = [self._pixels(*corner) for corner in shape[0]]
        x, y = min(on_edge, key=sum)
        badge = max(MARGIN, min(x, self.width - MARGIN)), max(MARGIN, min(y, self.height - MARGIN))
        return Area(self._path(shape), bands, badge)

    def _dot(self, play: Play, token: Token) -> Dot:
        character = play.character(token.character)
        return Dot(character.name, *self._pixels(token.x, token.y), character.npc)

    def _path(self, shape: Iterable[Outline]) -> str:
        return "".join(f"{self._line(outline)}Z" for outline in shape)

    def _line(self, corners: Iterable[tuple[float, float]]) -> str:
        return "M" + " ".join("{:g},{:g}".format(*self._pixels(*corner)) for corner in corners)

    def _pixels(self, x: float, y: float) -> tuple[float, float]:
        (left, top), zoom = self._origin, self._zoom
        return round((x - left) * zoom + MARGIN, 1), round((y - top) * zoom + MARGIN, 1)


def shape_of(place: Region | Zone) -> tuple[Outline, ...]:
    """A whole scene has none, and nor has a Region that is yet to be drawn."""
    if isinstance(place, Region) or not place.radius:
        return place.outlines
    angles = (math.tau * n / CIRCLE_CORNERS for n in range(CIRCLE_CORNERS))
    x, y, radius = place.x, place.y, place.radius
    return (tuple((x + radius * math.cos(a), y + radius * math.sin(a)) for a in angles),)


def _box(corners: Sequence[tuple[float, float]]) -> Box:
    xs, ys = zip(*corners, strict=True)
    return min(xs), min(ys), max(xs), max(ys)
