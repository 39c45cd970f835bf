"""Blocks that change a skill's roll, or the time that it takes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from math import inf

from msgspec import structs

from ..core.fields import Flag, Number, Pick
from ..core.places import space
from ..core.prospects import Idea
from ..core.rolling.checks import Modifier
from ..core.targets import distance_to
from ..core.time.timeline import HOUR
from .feat import Feat
from .fighting.feats import Occasion, eased
from .fighting.mettle import metres_to
from .maintenance import MINUTE
from .ranges import linear_measure
from .skill import Block

A_LONG_SHOT = 5  # the least skill that is worth a try, before Extra Effort
TOO_SLOW = 6  # turns of concentration, with foes about


class Gestures(Block):
    fields = (Flag("gestures", "Hand gestures (−2 without)", default=True),)

    def modifiers(self, feat: Feat) -> Iterable[Modifier]:
        return [] if feat.options["gestures"] else [Modifier("No gestures", -2)]


class Touch(Block):
    fields = (Flag("touch", "Touching (+2)"),)

    def require(self, feat: Feat) -> None:
        for target in feat.attempt.targets if feat.options["touch"] else ():
            if not feat.attempt.touches(target):
                feat.play.forbid(f"{target.name} is too far away to touch.")

    def modifiers(self, feat: Feat) -> Iterable[Modifier]:
        return [Modifier("Touching", 2)] if feat.options["touch"] else []

    def shape(self, occasion: Occasion, idea: Idea) -> Iterable[Idea]:
        near = occasion.company.nearest <= space.TOUCH
        return [structs.replace(idea, extras=[*idea.extras, {"touch": True}]) if near else idea]


@dataclass(frozen=True)
class Fixed(Block):
    modifier: Modifier

    def modifiers(self, feat: Feat) -> Iterable[Modifier]:
        return [self.modifier]

    def handicap(self) -> int:
        return self.modifier.value


@dataclass(frozen=True)
class Ranged(Block):
    penalty: Callable[[float], Modifier]

    def modifiers(self, feat: Feat) -> Iterable[Modifier]:
        return [self.penalty(max(distance_to(feat.attempt, s) for s in feat.subjects))]

    def handicap(self) -> int:
        return self.penalty(5).value

    @cached_property
    def _close(self) -> float:
        steps = (linear_measure(size) for size in range(12, -1, -1))
        return next((metres for metres in steps if self.penalty(metres).value >= -2), space.TOUCH)

    def shape(self, occasion: Occasion, idea: Idea) -> Iterable[Idea]:
        """From where the user stands, and from close enough to lose little."""
        user, nearest = occasion.user, occasion.company.nearest
        idea = eased(idea, lambda one: 0.8 ** -self.penalty(metres_to(user, one)).value)
        close = self._close
        if close >= min(nearest, idea.reach):
            return [idea]
        hopeful = nearest < inf and occasion.level + self.penalty(nearest).value >= A_LONG_SHOT
        return [idea] * hopeful + [structs.replace(idea, reach=close)]


class Patience(Block):
    """Longer concentration, for a bonus."""

    fields = (
        Pick(
            "concentrate",
            "Concentrate",
            {"briefly": "No longer than needed", "minute": "A minute (+2)", "hour": "An hour (+4)"},
        ),
    )

    def seconds(self, feat: Feat) -> int:
        return {"minute": MINUTE, "hour": HOUR}.get(feat.attempt.text("concentrate"), 1)

    def modifiers(self, feat: Feat) -> Iterable[Modifier]:
        time = feat.attempt.text("concentrate")
        bonus = {"minute": 2, "hour": 4}.get(time, 0)
        return [Modifier(f"A full {time} of concentration", bonus)]


class Slow(Block):
    """Takes 20 seconds less the skill."""

    def seconds(self, feat: Feat) -> int:
        return max(1, 20 - feat.working_level)

    def shape(self, occasion: Occasion, idea: Idea) -> Iterable[Idea]:
        level = occasion.skill.level(occasion.user.character) or 0
        return () if 20 - level > TOO_SLOW and occasion.company.foes else [idea]


class SlowAndStill(Slow):
    still = True


class Physiology(Block):
    fields = (Number("physiology", "Penalty for alien physiology", 0, high=10, whole=True),)

    def modifiers(self, feat: Feat) -> Iterable[Modifier]:
        return [Modifier("Physiology", -feat.attempt.whole("physiology"))]
