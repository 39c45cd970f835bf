"""Sensing the nearest of something through walls, as far as the margin reaches."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..core.places import space, voids
from ..core.play import Figure
from ..core.records import Token
from ..core.rolling.checks import Modifier
from .aims import SelfWithTargets
from .checks import can_defend
from .conditions import GONE, require_able
from .feat import Feat
from .modifiers import Fixed
from .ranges import linear_measure
from .skill import Block, Mode, Win


class Aware(Block):
    """A passive sense takes no action, but is lost on someone who notices nothing."""

    def require(self, feat: Feat) -> None:
        if not can_defend(feat.play, feat.actor.character):
            require_able(feat.play, feat.actor)


def _direction(here: Token, there: Token) -> str:
    start, goal, rise = (here.x, here.y), (there.x, there.y), there.elevation - here.elevation
    if abs(rise) > math.dist(start, goal):
        return "above them" if rise > 0 else "below them"
    return "right beside them" if start == goal else f"to the {space.bearing(start, goal)}"


@dataclass(frozen=True)
class Sweep(Block):
    noun: str
    strength: Callable[[Feat, Figure, Win], str]  # empty for what is not sensed at all

    def describe(self, feat: Feat) -> str:
        told = " You are told only if you sense something." * feat.mode.passive
        return f"The GM rolls in secret. Targets are left out, as known already.{told}"

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        play, who, (win,) = feat.play, feat.actor.id, wins
        reach = linear_measure(win.margin)
        play.note("{0} senses as far as {reach:,} m.", who, reach=reach, secret=True)
        for metres, figure in self._around(feat, reach):
            assert figure.token is not None
            if strength := self.strength(feat, figure, win):
                # The GM may have hidden a token because it is not there yet.
                with play.covertly(figure.token.hidden):
                    self._tell(feat, figure, strength, metres)
                if not figure.token.hidden:
                    return
        self.failed(feat)

    def failed(self, feat: Feat) -> None:
        text, passive = "{0} senses no {noun}.", feat.mode.passive
        feat.play.note(text, feat.actor.id, noun=self.noun, secret=passive)

    def _around(self, feat: Feat, reach: int) -> list[tuple[float, Figure]]:
        known = {target.id for target in feat.attempt.targets}
        found = [
            (space.distance(feat.actor.token, figure.token), figure)
            for figure in voids.reachable(feat.play, feat.play.figures_around(feat.actor))
            if feat.actor.token and figure.token
            if figure.id not in known and not feat.play.has(figure.id, *GONE)
        ]
        return sorted((pair for pair in found if pair[0] <= reach), key=lambda pair: pair[0])

    def _tell(self, feat: Feat, figure: Figure, strength: str, metres: float) -> None:
        here, there = feat.actor.token, figure.token
        assert here is not None
        assert there is not None
        feat.play.note(
            "{0} senses a {strength} {noun} {direction}, about {metres:,} m away.",
            feat.actor.id,
            strength=strength,
            noun=self.noun,
            direction=_direction(here, there),
            metres=max(1, round(metres)),
        )
        hidden = ", whose token is hidden: tell the player if it is really there" * there.hidden
        feat.play.note(f"That is {{0}}{hidden}.", figure.id, secret=True)


def sweeps(*blocks: Block) -> tuple[Mode, Mode]:
    searching = Fixed(Modifier("Actively searching", 3))
    aim, blocks = SelfWithTargets(), (Aware(), *blocks)
    return (
        Mode("notice", "Notice, passively", aim, blocks, passive=True, tells_failure=True),
        Mode("search", "Search (+3)", aim, (searching, *blocks), secret=True, tells_failure=True),
    )


def graded(score: int, moderate: int, strong: int) -> str:
    return "strong" if score >= strong else "moderate" if score >= moderate else "faint"
