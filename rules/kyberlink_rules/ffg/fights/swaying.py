"""What a condition does to someone's part in a fight, from what it declares."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from ...core import space
from ...core.play import Figure, Play
from ...core.records import Due, Effect, Value
from ..conditions import HELPLESS, ROUND, FfgCondition, hindrance
from . import prowess
from .prowess import Shape

ORDINARY_HIT = 6  # what gets through soak
RATIONED = 0.75  # of the attacks in a round, those that a rationed defence meets
ONLY_DELAYS = 0.6  # keeping someone from a fight that others may bring to them
FUMBLING = 0.15  # taking up a weapon costs a maneuver, and not the action
OTHER_HITS = 0.4  # the share that a ward against energy alone lets by


class Change(NamedTuple):
    """Shares of what they have."""

    menace: float = 0
    toughness: float = 0


def rounds_until(play: Play, due: Due | None) -> float:
    return math.inf if due is None else max(1, math.ceil((due.at - play.clock.now) / ROUND))


def is_lapsing(play: Play, effect: Effect) -> bool:
    """Whether it ends with the present turn."""
    ends, clock = effect.ends, play.clock
    return bool(
        ends and ends.after is not None and ends.turn == clock.actor and ends.after < clock.turns
    )


def opponents(play: Play, figure: Figure) -> list[Figure]:
    """Those who are up, and not on their side."""
    return play.keep(
        ("opponents", figure.id),
        lambda: [
            other
            for other in play.figures_around(figure)
            if other.character.kind != "object" and not other.character.is_ally_of(figure.character)
            if not play.has(other.id, *HELPLESS)
        ],
    )


def between(before: Shape, after: Shape) -> Change:
    if before == after:
        return Change()
    was, now = prowess.hardiness(before), prowess.hardiness(after)
    return Change(prowess.menace(after) / prowess.menace(before) - 1, (now - was) / max(was, now))


def pinned(play: Play, figure: Figure) -> float:
    """The share of their menace that they lose by staying where they are."""

    def work() -> float:
        here, shape = figure.token, prowess.shape_of(play, figure.character)
        gaps = (space.gap(here, o.token) for o in opponents(play, figure) if here and o.token)
        left = prowess.menace(shape, min(gaps, default=0)) / prowess.menace(shape)
        return ONLY_DELAYS * (1 - left)

    return play.keep(("pinned", figure.id), work)


def change(
    play: Play, subject: Figure, kind: FfgCondition, facts: Mapping[str, Value], dice: int = 0
) -> Change:
    """`dice` are those that the subject commits to it."""
    menace = toughness = 0.0
    if kind.changes_rolls or dice:
        before = prowess.shape_of(play, subject.character).without(kind)
        after = before.given(kind, facts) if kind.changes_rolls else before
        menace, toughness = between(before, after._replace(committed=before.committed + dice))
        toughness *= RATIONED if kind.rationed else 1
    if kind.ward:
        stopped = min(1, int(facts["amount"]) / ORDINARY_HIT) * (0.7 if facts["every_hit"] else 0.4)
        toughness += stopped * (1 - OTHER_HITS * (not facts["all_attacks"]))
    if kind.beguiles or "action" in kind.stops:
        return Change(-1, toughness)
    if kind.aloft or "maneuver" in kind.stops:
        menace -= pinned(play, subject)
    if kind.disarms:
        menace -= 0.8 if hindrance(play, subject.id, "maneuver") else FUMBLING
    if kind.hides and (hidden := kind.hides(Effect("", kind.id, subject.id, data=dict(facts)))):
        others = [one for one in opponents(play, subject) if one.id != hidden]
        menace -= 1 / (1 + len(others)) ** 3  # they turn on someone else, if there is anyone
    return Change(max(-1, menace), toughness)
