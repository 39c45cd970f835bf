"""An action's prospect: what it brings about, with what the round's rules add and charge."""

import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec import structs

from ..core.play import Figure, Play
from ..core.prospects import Hurt, Options, Prospect, Result, Sway, Toll
from . import ideas, points, rounds, sparring
from .dark_side import ledger
from .fighters import UPKEEP, Mark, fighter_of
from .sheet import sheet_of
from .sparring import Change

if TYPE_CHECKING:
    from .actions import Action

REST_OF_THE_ROUND = 0.5  # on average, after anyone's turn
KEPT_FOR = 4  # rounds that a power is supposed to stay up on a foe, before a stun ends it
DECLARED_ONLY = 0.5  # the worth of an attack that must wait a round
SAFE_TO_HURRY = 0.7  # the least chance at which a power is raised along with an attack
KEEPING = Toll("an action in every round")  # its weight is in a `Sway` on the user
_ONCE = ("actions", "enhancements", "force_point")
_NAMED = {"force_point": "a Force Point", "dark_bonus": "the dark side's dice"}


def change_by(play: Play, subject: Figure, *marks: Mark, spent: int = 0) -> Change:
    """What these would do to them. Nothing is supposed within a supposition."""
    if isinstance(play, sparring.Sparring):
        return Change()
    before = fighter_of(play, subject.character)
    return sparring.difference(before, before.given(*marks, spent=spent))


def upkeep(play: Play, user: Figure, chance: float) -> Sway:
    return Sway(user.id, chance, KEPT_FOR, *change_by(play, user, UPKEEP))


def force_point_toll(play: Play, user: Figure, chance: float = 1) -> Toll:
    """One who cannot feel the Force seldom gets another."""
    dear = 0.12 if sheet_of(user.character).is_sensitive else 0.25
    left = max(1, play.resource(user.id, "force_points"))
    return Toll("a Force Point", chance * dear / math.sqrt(left))


def character_point_toll(play: Play, who: str, count: float, words: str) -> Toll:
    left = max(1, play.resource(who, "character_points"))
    return Toll(words, count * (0.015 + 0.03 / left))


def dark_side_toll(play: Play, who: str) -> Toll:
    """It weighs more as the fall comes nearer, and next to nothing after it."""
    falls = min(1, play.resource(who, "dark_side_points") / 6)
    weight = 0.01 if ledger.is_consumed(play, who) else 0.06 + 0.15 * falls
    return Toll("a Dark Side Point", weight, dark=1)


def _delayed(result: Result, now: float, turns: int) -> Result:
    worth = now + (1 - now) * DECLARED_ONLY
    if isinstance(result, Hurt):
        who, dealt, share, fells, kills = structs.astuple(result)
        return Hurt(who, dealt * now * (turns < 2), share * worth, fells * worth, kills * worth)
    if isinstance(result, Sway):
        return structs.replace(result, chance=result.chance * worth)
    return result


def _opposition(play: Play, user: Figure) -> tuple[float, float]:
    """The menace and the toughness of all their foes together."""

    def add_up() -> tuple[float, float]:
        foes = [fighter_of(play, foe.character) for foe in ideas.foes_of(play, user)]
        return sum(sparring.form(foe).menace for foe in foes), sum(map(sparring.toughness, foes))

    return play.keep(("opposition", user.id), add_up)


def of_use_now(play: Play, user: Figure, gain: Change) -> Change:
    """As much of one round's gain as their foes give them any need of."""
    own, (menace, toughness) = fighter_of(play, user.character), _opposition(play, user)
    spare = max(0, toughness / sparring.form(own).menace - 1)
    # Those who fall in this turn do not shoot back.
    peril = min(1, menace / sparring.toughness(own)) * spare / (1 + spare)
    return Change(min(1, gain.menace, spare), min(1, gain.toughness) * peril)


def _exposure(action: "Action", more: int, uses: int) -> Iterator[Sway]:
    """What the turn does to the user's own defences, shared out among its uses."""
    play, user = action.play, action.actor
    surge = [Mark(points.FORCE_POINT.id)] * action.force_point
    if more > 0 or surge:
        before = fighter_of(play, user.character)
        after = before.given(*surge, spent=max(0, more))
        change = sparring.toughness(after) / sparring.toughness(before) - 1
        if change > 0:  # which is no reason to spend a Force Point on a trifle
            change = action.repeats * of_use_now(play, user, Change(0, change)).toughness
        yield Sway(user.id, 1, REST_OF_THE_ROUND, toughness=change / uses)


def _tolls(action: "Action", more: int) -> Iterator[Toll]:
    if action.force_point:
        yield force_point_toll(action.play, action.actor)
    if action.dark_bonus:
        yield Toll("the dark side's dice", 0.01, dark=1)
    if more > 0 and action.declared:
        yield Toll(f"{action.declared} actions this round")
    yield from action.tolls()


def prospect_of(action: "Action") -> Prospect | None:
    results: Sequence[Result] = action.results()
    if not results:
        return None
    play, options = action.play, action.attempt.command.options
    chance = 0 if action.is_forestalled() else math.prod(c.likelihood for c in action.contests())
    now, turns = action.goes_now(), action.turns()
    if now < 1 or turns > 1:
        results = [_delayed(result, now, turns) for result in results]
    # Only the use that declares the round's total has further ones.
    spare = action.declared - rounds.ACTIONS.taken(play, action.actor.id) if action.declared else 0
    more, again = max(spare, action.takes) - 1, list[Options]()
    if spare > action.takes > 0 and action.repeats:
        if now < 1 or turns > 1:
            return None
        further = {id: value for id, value in options.items() if id not in _ONCE}
        again = [further] * (spare // action.takes - 1)
    elif spare > action.takes > 0:
        if chance < SAFE_TO_HURRY or turns > 1:
            return None
        turns = 0
    results = [*results, *_exposure(action, more, 1 + len(again))]
    aids = " and ".join(words for id, words in _NAMED.items() if options.get(id))
    title = action.wording() + f" with {aids}" * bool(aids)
    title += " (declared for next round)" * (not now)
    title += ", and then an attack" * (spare > action.takes > 0 and not turns)
    return Prospect(title, chance, results, list(_tolls(action, more)), turns, again=again)
