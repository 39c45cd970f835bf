"""Droids and devices: blackouts and surges."""

import math

from ..core import effects
from ..core.game import Status
from ..core.play import Figure, Play
from ..core.records import Effect, Token
from .checks import attribute_check
from .conditions import GONE, GurpsCondition
from .maintenance import fell
from .rolls import roll
from .sheet import is_electrical, max_hp

POWERED_DOWN = GurpsCondition(
    "powered_down",
    Status(
        "powered_down",
        "Powered down",
        "Has no power, and does nothing.",
        "powers down",
        "powers up again",
    ),
    stops_actions=True,
    stops_defenses=True,
)


def covers(blackout: Effect, token: Token) -> bool:
    data = blackout.data
    centre = [float(data[axis]) for axis in ("x", "y", "elevation")]
    away = math.dist((token.x, token.y, token.elevation), centre)
    return token.scene == data["scene"] and away <= float(data["blackout"]) + token.size / 2


def in_blackout(play: Play, token: Token | None) -> bool:
    """A blackout is any effect with that radius in its data."""
    running = play.keep(
        in_blackout, lambda: [one for one in play.draft.all(Effect) if "blackout" in one.data]
    )
    return bool(token and running and any(covers(effect, token) for effect in running))


def surge(play: Play, victim: Figure, damage: int, source: str) -> bool:
    """More than a third of its HP may knock a device out. Returns whether it did."""
    character = victim.character
    if (
        not is_electrical(character)
        or 3 * damage <= max_hp(character)
        or play.has(victim.id, *GONE)
    ):
        return False
    result = roll(play, attribute_check(play, character, "ht", "against the surge"))
    if not result.success:
        ends = None if result.critical else effects.after(play, max(1, -result.margin), source)
        effects.begin(play, POWERED_DOWN, victim, source=source, ends=ends)
        fell(play, victim.id)
    return not result.success
