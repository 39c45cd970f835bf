"""Moving a subject by range bands."""

import math

from ..core.places import motion
from ..core.play import Figure
from .dice import counted
from .feat import Feat
from .ranges import ENDS, ENGAGED, EXTREME, band_to
from .use import Block, Result


class Shift(Block):
    """They end just inside the last band."""

    def __init__(self, direction: str = "toward", bands: int = 1) -> None:
        self._course = direction, bands

    def course(self, feat: Feat) -> tuple[str, int]:
        """The direction, and the number of bands."""
        return self._course

    def describe(self, feat: Feat) -> str:
        direction, bands = self.course(feat)
        way = "farther" if direction == "away" else "closer"
        return f"move them {counted(bands, 'band')} {way}"

    def apply(self, feat: Feat, result: Result) -> None:
        way, _ = self.course(feat)
        for subject in feat.subjects:
            if subject.id != feat.actor.id and (metres := self._metres(feat, subject)):
                moved, _ = motion.carry(feat.play, subject, metres, way, feat.actor.token)
                feat.play.note("{0} is moved {metres:g} m.", subject.id, metres=round(moved, 1))

    def _metres(self, feat: Feat, subject: Figure) -> float:
        """Along the ground, although a band is measured through the air."""
        attempt, here, there = feat.attempt, feat.actor.token, subject.token
        band, (direction, bands) = band_to(attempt, subject), self.course(feat)
        away = direction == "away"
        goal = min(EXTREME, band + bands) if away else max(ENGAGED, band - bands)
        if goal == band:
            return 0
        rise = there.elevation - here.elevation if here and there else 0
        lines = (attempt.distance(subject) or 0, ENDS[goal - 1] + 1 if away else ENDS[goal] - 1)
        now, then = (math.sqrt(max(0, line**2 - rise**2)) for line in lines)
        return abs(then - now)
