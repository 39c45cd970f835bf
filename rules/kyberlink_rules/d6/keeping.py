"""Keeping a power up. Unless the table rules otherwise, it is one action in each later round."""

from ..core import effects
from ..core.game import Upkeep
from ..core.play import Figure, Play
from ..core.records import Effect
from . import rounds
from .conditions import D6Condition, game_of

ACTIONS = {1: "one action", 2: "two actions", 3: "three actions"}


def _upkeep(play: Play, effect: Effect) -> Upkeep:
    count = game_of(play).upkeep(play, effect.power)
    return Upkeep(f"It is {ACTIONS[count]} in every round.", actions=count)


KEPT_UP = D6Condition("kept_up", upkeep=_upkeep)


def keep_up(play: Play, user: Figure, power: str) -> Effect:
    """The parent of the power's effects. It needs at least one."""
    counted = rounds.ACTIONS.is_running(play, user.id)
    data = {"round": rounds.name(play)} if counted else {}
    return effects.begin(play, KEPT_UP, user, power=power, sustained=True, data=data)


def hold_on(play: Play, user: Figure, power: str, subject: Figure) -> Effect | None:
    """What the user is keeping up on this subject with this power."""
    holds = (e for e in play.effects_on(subject.id) if e.parent and e.source == user.id)
    return next((hold for hold in holds if hold.power == power), None)
