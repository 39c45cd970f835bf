"""How long a status has left, and how it ends."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from kyberlink_rules.core.records import Due, Effect

from ... import faults
from ...narration import TIME_UNITS
from ..standing import is_length_public
from .viewers import Viewer

MOST_ROUNDS = 10  # counted as such
_NO_END = "It has no set end. The GM can remove it."
_MILESTONES = {
    "end_scene": "It ends with the scene.",
    "end_day": "It ends with the day.",
    "new_session": "It ends with the session.",
    "end_adventure": "It ends with the adventure.",
}


class Ending(NamedTuple):
    words: str
    left: str = ""  # short enough for the token


def ending_of(viewer: Viewer, effects: Sequence[Effect]) -> Ending:
    """A status stays until the last of its effects has ended."""
    effect = max(effects, key=lambda effect: effect.ends.at if effect.ends else math.inf)
    play = viewer.play
    kind = play.game.conditions[effect.condition]
    timed = _timed(viewer, effect, effect.ends) if effect.ends else Ending("")
    anchor = play.draft.get(Effect, effect.tied_to or "")
    ways = [
        timed.words,
        (kind.ending and faults.or_none(partial(kind.ending, effect))) or "",
        "It lasts only while it is kept up." if effect.parent and viewer.knows_hold(effect) else "",
        "It ends with the effect that it came with." if anchor and viewer.knows(anchor) else "",
        "It ends when the work is done." if effect.progress else "",
        _MILESTONES[kind.lasts_until] if kind.lasts_until else "",
        "They can end it at will." if kind.status and kind.status.voluntary else "",
    ]
    return Ending(" ".join(filter(None, ways)) or _NO_END, timed.left)


def _timed(viewer: Viewer, effect: Effect, ends: Due) -> Ending:
    play, clock = viewer.play, viewer.play.clock
    if ends.after is not None and not ends.spare and clock.combat:
        if ends.turn is None or not viewer.tokens(ends.turn):
            return Ending("It ends within a round.", "1 rd")
        if ends.turn == clock.actor and ends.after < clock.turns:
            return Ending("It ends with this turn.", "now")
        if ends.turn == effect.subject:
            return Ending("It ends after their next turn.", "1 turn")
        return Ending("It ends after its user's next turn.", "1 turn")
    if not (viewer.gm or is_length_public(play, effect)):
        return Ending("It wears off in time. The GM knows when.")
    seconds, round = max(1, ends.at - clock.now), play.game.round_seconds
    if clock.combat and round > 1 and (rounds := math.ceil(seconds / round)) <= MOST_ROUNDS:
        words = f"It ends in {rounds} rounds." if rounds > 1 else "It ends within a round."
        return Ending(words, f"{rounds} rd")
    # In one unit and rounded up, so that a long effect is not sent again every second.
    unit, length = next((u, n) for u, n in TIME_UNITS if seconds > 1.5 * n or seconds == n)
    left = f"{math.ceil(seconds / length):,} {unit}"
    return Ending(f"It ends in {left}." if length == 1 else f"It ends within {left}.", left)
