"""What a table's own power costs its user, if it works."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ...core.prospects import Result
from .. import points, wounds
from ..actions import Action
from ..consequences import Injure
from ..wounds import Injury


class Price(NamedTuple):
    force_point: bool
    backlash: Injury | None

    @property
    def resources(self) -> Mapping[str, int]:
        return {"force_points": 1} if self.force_point else {}

    def require(self, action: Action) -> None:
        if self.force_point:
            points.require_force_points(action.play, action.actor, 1 + action.force_point)

    def describe(self) -> str:
        return f"If it works, the user is {self.backlash}." if self.backlash else ""

    def expect(self, action: Action, chance: float) -> Iterable[Result]:
        if not self.backlash:
            return ()
        return Injure(self.backlash).expect(action, action.actor, lambda margin: chance)

    def pay(self, action: Action) -> None:
        if self.force_point:
            points.spend_force_point(action.play, action.actor.id, action.title)
        if self.backlash:
            wounds.injure(action.play, action.actor, self.backlash)
