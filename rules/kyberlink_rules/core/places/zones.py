"""How strong the Force is where a token stands."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ..play import Play
from ..records import Region, Scene, Token, Zone
from ..rolling.checks import Modifier
from . import outlines

MOST_LEVEL = 5

_OPPOSITE = {"light": "dark", "dark": "light"}


class Level(NamedTuple):
    """What a place adds to a use of the Force, and how much of that the players know of."""

    value: int = 0
    known: int = 0

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        if not (self.value or self.known):
            return ()
        secret = self.value - self.known
        both = (
            Modifier("Strong in the Force" if self.known > 0 else "Weak in the Force", self.known),
            Modifier("Secretly strong" if secret > 0 else "Secretly weak", secret, secret=True),
        )
        return tuple(modifier for modifier in both if modifier.value)


_NORMAL = Level()


def any_marked(play: Play) -> bool:
    return play.draft.has_any(Zone)


def region_of(play: Play, zone: Zone) -> Region | None:
    """None too once the tabletop has deleted it."""
    scene = play.draft.get(Scene, zone.scene)
    return scene.region(zone.region) if scene and zone.region else None


def name_of(play: Play, zone: Zone) -> str:
    """A Region may have been renamed since it was marked."""
    return (region_of(play, zone) or zone).name


def reaching(play: Play, at: Token | None) -> Sequence[tuple[Zone, int]]:
    """The zones that hold the token, each with its level there. Players plan with no secret one."""
    if not (at and any_marked(play)):
        return ()
    found = []
    for zone in play.draft.all(Zone):
        if zone.scene == at.scene and not (zone.secret and play.for_players):
            depth = _depth(play, zone, at)
            if depth is not None:
                found.append((zone, _faded(zone, depth)))
    return found


def level(
    play: Play, at: Token | None, side: str, everywhere: tuple[int, str | None] = (0, None)
) -> Level:
    """Levels add up. A place that is strong in one side does not help the other."""
    found = reaching(play, at)
    if not (found or everywhere[0]):
        return _NORMAL
    parts = [(*everywhere, False), *((n, zone.aspect, zone.secret) for zone, n in found)]
    felt = [
        (n, secret) for n, aspect, secret in parts if n < 0 or _OPPOSITE.get(aspect or "") != side
    ]
    sums = sum(n for n, _ in felt), sum(n for n, secret in felt if not secret)
    return Level(*(max(-MOST_LEVEL, min(total, MOST_LEVEL)) for total in sums))


def _depth(play: Play, zone: Zone, at: Token) -> float | None:
    """From 1 at the zone's centre to 0 at its edge, or None outside it."""
    if not _between(zone.bottom, at.elevation, zone.top):
        return None
    if zone.region:
        region = region_of(play, zone)
        if region is None or (region.levels and at.level not in region.levels):
            return None
        on_the_lid = region.open_top and region.bottom != at.elevation == region.top
        if on_the_lid or not _between(region.bottom, at.elevation, region.top):
            return None
        return outlines.depth(region.outlines, at.x, at.y)
    if zone.radius:
        depth = 1 - math.dist((zone.x, zone.y), (at.x, at.y)) / zone.radius
        return depth if depth > 0 else None
    return outlines.depth(zone.outlines, at.x, at.y) if zone.outlines else 1


def _between(bottom: float | None, height: float, top: float | None) -> bool:
    return (bottom is None or bottom <= height) and (top is None or height <= top)


def _faded(zone: Zone, depth: float) -> int:
    """It falls in even steps, and is still 1 at the edge."""
    if zone.level == "none" or not zone.level:
        return 0
    steps = math.ceil(round(abs(zone.level) * (depth if zone.fades else 1), 6))
    return int(math.copysign(max(1, steps), zone.level))
