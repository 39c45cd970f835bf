"""Whom a power can be aimed at."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..core.errors import NotAllowed
from ..core.play import Figure
from ..core.targets import distance_to
from .ability import Aim
from .actions import Action
from .conditions import is_gone


class Oneself(Aim):
    takes_targets = False

    def subjects(self, feat: Action) -> Sequence[Figure]:
        if any(target.id != feat.actor.id for target in feat.attempt.targets):
            raise NotAllowed(f"{feat.title} takes no target.")
        return ()


@dataclass(frozen=True)
class Others(Aim):
    most: int = 1
    optional: bool = False
    living: bool = True  # no droid and no object
    dead_too: bool = False
    user_too: bool = False
    touch: bool = False
    sight: bool = False
    metres: float | None = None

    def subjects(self, feat: Action) -> Sequence[Figure]:
        targets = feat.attempt.targets
        if not targets and not self.optional:
            raise NotAllowed(f"{feat.title} needs a target.")
        if len(targets) > self.most:
            most = "one target" if self.most == 1 else f"at most {self.most} targets"
            raise NotAllowed(f"{feat.title} takes {most}.")
        for target in targets:
            self._require(feat, target)
        return targets

    def _require(self, feat: Action, target: Figure) -> None:
        attempt, user = feat.attempt, feat.actor
        if target.id == user.id:
            if not self.user_too:
                raise NotAllowed(f"{user.name} cannot be their own target for {feat.title}.")
        elif self.living and not target.character.is_living:
            feat.play.forbid(f"{feat.title} works only on the living, and {target.name} is not.")
        elif not self.dead_too and is_gone(feat.play, target.id):
            raise NotAllowed(f"{target.name} is beyond the reach of {feat.title}.")
        elif self.touch and not attempt.touches(target):
            feat.play.forbid(f"{user.name} must be touching {target.name}.")
        elif self.metres and round(distance_to(attempt, target), 3) > self.metres:
            feat.play.forbid(f"{target.name} is beyond the {self.metres:,g} m of {feat.title}.")
        elif self.sight:
            attempt.require_sight(target)
