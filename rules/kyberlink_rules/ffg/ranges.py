"""Range bands, read from the map. A band is its place in `BANDS`."""

import math
from bisect import bisect_left
from functools import lru_cache
from typing import get_args

from ..core.attempt import Attempt
from ..core.places import space
from ..core.play import Figure
from ..core.records import Token
from ..core.targets import distance_to
from .sheet import Band

BANDS: tuple[Band, ...] = get_args(Band)
ENGAGED, SHORT, MEDIUM, LONG, EXTREME = range(len(BANDS))
ENDS = (2, 10, 40, 100)  # in metres; extreme range has no end
HOVER = 1  # a lift of no more metres costs no range, so that a thing at a band's end can rise


def band_at(metres: float) -> int:
    return bisect_left(ENDS, round(metres, 3))


def end_of(band: int) -> float:
    return ENDS[band] if band < EXTREME else math.inf


@lru_cache(maxsize=4096)
def band_between(here: Token, there: Token) -> int:
    """A big token is engaged at its edge."""
    touching = band_at(space.gap(here, there)) == ENGAGED
    return ENGAGED if touching else band_at(space.distance(here, there))


def band_to(attempt: Attempt, target: Figure) -> int:
    if target.id == attempt.actor.id:
        return ENGAGED
    metres, here, there = distance_to(attempt, target), attempt.actor.token, target.token
    overruled = attempt.command.distance is not None and target in attempt.targets
    return band_between(here, there) if here and there and not overruled else band_at(metres)


def at_range(band: int) -> str:
    return "engaged" if band == ENGAGED else f"at {BANDS[band]} range"


def whereabouts(here: Token, there: Token) -> str:
    start, goal = (here.x, here.y), (there.x, there.y)
    way = "" if start == goal else f"to the {space.bearing(start, goal)}, "
    return way + at_range(band_between(here, there))
