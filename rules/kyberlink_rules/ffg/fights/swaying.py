"""What a condition does to someone's part in a fight, from what it declares."""

import math
from typing import NamedTuple

from msgspec import structs

from ...core import effects
from ...core.fighting import are_foes
from ...core.places import space
from ...core.play import Figure, Play
from ...core.records import Character, Due, Effect
from ..conditions import HELPLESS, ROUND, FfgCondition, conditions_on, hindrance
from . import prowess
from .prowess import Prowess
from .sparring import SOLDIER

STRIDE = 15  # metres in a maneuver: from well inside medium range to short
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


def stride_of(play: Play, who: str) -> float:
    pinned = any(kind.aloft or "maneuver" in kind.stops for _, kind in conditions_on(play, who))
    return 0 if pinned else STRIDE


def is_idle(play: Play, who: str) -> bool:
    """Whether they can make no attack anyway."""
    return any(kind.beguiles or "action" in kind.stops for _, kind in conditions_on(play, who))


def _liege(play: Play, character: Character) -> Character:
    """Their master, or themselves."""
    for effect, kind in conditions_on(play, character.id):
        if kind.obeys and (master := play.draft.get(Character, effect.source or "")):
            return master
    return character


def opponents(play: Play, figure: Figure) -> list[Figure]:
    """The foes who are up."""
    own = _liege(play, figure.character)

    def work() -> list[Figure]:
        return [
            one
            for one in play.figures_around(figure)
            if one.character.kind != "object" and are_foes(own, _liege(play, one.character))
            if not play.has(one.id, *HELPLESS)
        ]

    # All of a side have the same ones.
    return play.keep(("opponents", own.side or own.npc), work)


def between(before: Prowess, after: Prowess) -> Change:
    was, now = before.hardiness, after.hardiness
    return Change(after.menace() / before.menace() - 1, (now - was) / max(was, now))


def stranded(play: Play, figure: Figure, stride: float = 0) -> float:
    """The share of their menace that reaches nobody, if they go no farther than that."""

    def work() -> float:
        here, might, nearest = figure.token, prowess.of(play, figure.character), math.inf
        for other in opponents(play, figure):
            if here and other.token:
                nearest = min(nearest, space.gap(here, other.token) - stride)
                if nearest <= might.threats[0].reach:
                    return 0
        return 0 if nearest == math.inf else 1 - might.menace(nearest) / might.menace()

    return play.keep(("stranded", figure.id, stride), work)


def blinded(play: Play, figure: Figure, hidden: str) -> float:
    """The share of their menace that they lose. They turn on someone else, if there is anyone."""
    return 1 / (1 + sum(one.id != hidden for one in opponents(play, figure))) ** 3


def change(play: Play, subject: Figure, kind: FfgCondition, mark: Effect, dice: int = 0) -> Change:
    """`dice` are those that the subject commits to it."""
    menace = toughness = 0.0
    if kind.changes_rolls or dice:
        key = "on rolls", subject.id, kind.id, mark.source, dice, *mark.data.items()
        menace, toughness = play.keep(key, lambda: _on_rolls(play, subject, kind, mark, dice))
    if kind.ward:
        facts = mark.data
        stopped = min(1, int(facts["amount"]) / ORDINARY_HIT) * (0.7 if facts["every_hit"] else 0.4)
        toughness += stopped * (1 - OTHER_HITS * (not facts["all_attacks"]))
    if kind.beguiles or "action" in kind.stops:
        return Change(-1, toughness)
    if kind.aloft or "maneuver" in kind.stops:
        menace -= ONLY_DELAYS * stranded(play, subject)
    if kind.disarms:
        menace -= 0.8 if hindrance(play, subject.id, "maneuver") else FUMBLING
    if kind.hides and (hidden := kind.hides(mark)):
        menace -= blinded(play, subject, hidden)
    return Change(max(-1, menace), toughness)


def _on_rolls(play: Play, subject: Figure, kind: FfgCondition, mark: Effect, dice: int) -> Change:
    character, met = subject.character, RATIONED if kind.rationed else 1
    if kind.incoming and not kind.incoming(mark, Figure(SOLDIER, None)):
        # It tells only on its source's attacks, which are some of those that they face.
        mark = structs.replace(mark, source=SOLDIER.id)
        met /= max(1, len(opponents(play, subject)))
    had = effects.of_kind(play, subject.id, kind)
    before = prowess.supposing(play, character, kind) if had else prowess.of(play, character)
    after = prowess.supposing(play, character, kind, mark if kind.changes_rolls else None, dice)
    menace, toughness = between(before, after)
    return Change(menace, toughness * met)
