"""Between a scene's pixels and units, and the rules' metres."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from kyberlink_rules.core.records import Region, Wall

from .facts import RegionFact, SceneFact, TokenFact, WallFact, storable

# The games treat a yard and a metre as the same length.
_SPELLINGS = {
    1: "m meter meters metre metres metro metros mètre mètres yd yds yard yards",
    1 / 3: "ft foot feet ' ’",
    1000: "km kilometer kilometers kilometre kilometres",
    1760: "mi mile miles",
}
METRES_IN = {name: metres for metres, names in _SPELLINGS.items() for name in names.split()}

# Foundry's numbers for a wall's effect on sight, and for the side from which it has it.
_NONE, _LIMITED, _PROXIMITY, _DISTANCE = 0, 10, 30, 40
_SIGHT: Mapping[int, Literal["clear", "limited"]] = {_NONE: "clear", _LIMITED: "limited"}
_SIDES: Mapping[int, Literal["left", "right"]] = {1: "left", 2: "right"}


def unit_of(scene: SceneFact) -> str:
    return storable(scene.units).strip().rstrip(".").casefold()


@dataclass(frozen=True)
class Scale:
    scene: SceneFact
    unit: float  # in metres
    known: bool  # if not, the unit counts as a metre until the GM explains it

    @classmethod
    def of(cls, scene: SceneFact, explained: Mapping[str, float]) -> "Scale":
        metres = explained.get(unit_of(scene)) or METRES_IN.get(unit_of(scene))
        return cls(scene, metres or 1, metres is not None)

    @property
    def pixel(self) -> float:
        return self.unit * self.scene.distance / self.scene.size

    @property
    def cell(self) -> float:
        return round(self.unit * self.scene.distance, 6) if self.scene.square else 0

    @property
    def bounds(self) -> tuple[float, float, float, float] | None:
        return self.scene.bounds and self._in_metres(self.scene.bounds)

    def _in_metres(self, corners: Sequence[float]) -> tuple[float, float, float, float]:
        x1, y1, x2, y2 = (round(pixels * self.pixel, 6) for pixels in corners)
        return x1, y1, x2, y2

    def length(self, metres: float) -> str:
        return f"{round(metres / self.unit, 1):,g} {self.scene.units}".strip()

    def position(self, token: TokenFact) -> dict[str, float]:
        """Foundry places a token by its corner, and the rules by its centre."""
        return {
            "x": round((token.x + token.width * self.scene.size / 2) * self.pixel, 6),
            "y": round((token.y + token.height * self.scene.size / 2) * self.pixel, 6),
            "elevation": round(token.elevation * self.unit, 6),
        }

    def update(self, token: TokenFact, position: Mapping[str, float]) -> dict[str, float]:
        cells = {"x": token.width, "y": token.height}
        return {
            axis: round(metres / self.pixel - cells[axis] * self.scene.size / 2)
            if axis in cells
            else round(metres / self.unit, 3)
            for axis, metres in position.items()
        }

    def size(self, token: TokenFact) -> float:
        return round(max(token.width, token.height) * self.scene.size * self.pixel, 6)

    def regions(self) -> tuple[Region, ...]:
        return tuple(map(self._region, self.scene.regions))

    def _region(self, region: RegionFact) -> Region:
        pixel = self.pixel
        flat = ([round(n * pixel, 6) for n in points] for points in region.polygons)
        bottom, top = (n and round(n * self.unit, 6) for n in (region.bottom, region.top))
        return Region(
            region.uuid,
            storable(region.name),
            tuple(tuple(zip(one[::2], one[1::2], strict=False)) for one in flat if len(one) >= 6),
            bottom,
            top,
            open_top=not region.top_inclusive,
            levels=region.levels or (),
        )

    def walls(self) -> tuple[Wall, ...]:
        return tuple(self._wall(wall) for wall in self.scene.walls if not wall.open)

    def _wall(self, wall: WallFact) -> Wall:
        threshold = (wall.threshold or 0) * self.unit
        return Wall(
            self._in_metres(wall.c),
            sight=_SIGHT.get(wall.sight, "blocks"),
            solid=wall.move != _NONE,
            side=_SIDES.get(wall.dir, "both"),
            clear_within=threshold if wall.sight == _PROXIMITY else 0,
            clear_beyond=threshold if wall.sight == _DISTANCE and threshold else None,
            levels=wall.levels,
        )
