"""What the ideas of every power share: who the foes are, and the extras of a round."""

import math
from bisect import bisect_left
from collections.abc import Callable

from ..core.fighting import are_foes, by_sheet
from ..core.places import space
from ..core.play import Figure, Play
from ..core.prospects import Options
from ..core.records import Character
from . import points, rounds, sparring
from .codes import read_code
from .conditions import conditions_on, game_of, hindrance, master_of
from .dark_side import ledger
from .fighters import fighter_of
from .sheet import sheet_of

FEWEST_DICE = 3  # that are worth leaving for each of several actions
PLENTY = 7  # dice
MOST_USES = 4  # in one turn


def _liege(play: Play, character: Character) -> Character:
    master = master_of(play, character.id)
    return (master and play.draft.get(Character, master)) or character


def is_down(play: Play, who: str) -> bool:
    kind = hindrance(play, who)
    return kind is not None and kind.hinders in ("injury", "unconscious", "death")


def foes_of(play: Play, user: Figure) -> list[Figure]:
    """Those on their feet."""

    def look() -> list[Figure]:
        own = _liege(play, user.character)
        return [
            one
            for one in play.figures_around(user)
            if are_foes(own, _liege(play, one.character))
            if one.character.kind != "object" and not is_down(play, one.id)
        ]

    return play.keep(("foes", user.id), look)


def gap(user: Figure, other: Figure) -> float:
    return space.gap(user.token, other.token) if user.token and other.token else math.inf


def nearest_foe(play: Play, user: Figure) -> float:
    """In metres."""
    gaps = (gap(user, foe) for foe in foes_of(play, user))
    return play.keep(("nearest foe", user.id), lambda: min(gaps, default=math.inf))


def stride_of(character: Character) -> float:
    """Half of a Move takes no action."""
    return sheet_of(character).move / 2


def can_strike_now(play: Play, user: Figure) -> bool:
    if not foes_of(play, user):
        return False
    reach = sparring.form(fighter_of(play, user.character)).reach
    return nearest_foe(play, user) <= reach + stride_of(user.character)


def has_declared(play: Play, who: str) -> bool:
    """Then the round's total stands, since rolls have been made by it."""
    return bool(rounds.ACTIONS.declared(play, who))


def extras(
    play: Play,
    user: Figure,
    dice: int,
    *,
    actions: int = 0,
    forceful: bool = False,
    declare: Callable[[int], Options] = lambda uses: {},
) -> list[Options]:
    """For a roll of so many dice. With `actions`, it takes so many, and may be done again."""
    who, taken = user.id, rounds.ACTIONS.taken(play, user.id)
    free = game_of(play).free_actions(play, who)

    def several(dice: int) -> list[Options]:
        counts = range(2, MOST_USES + 1) if actions and not has_declared(play, who) else ()
        lost = {uses: taken + uses * actions - free for uses in counts}
        able = [uses for uses in counts if lost[uses] <= 0 or dice - lost[uses] >= FEWEST_DICE]
        if able and dice - lost[able[-1]] >= PLENTY:  # the counts between differ too little
            del able[1:-1]
        return [{"actions": taken + uses * actions, **declare(uses)} for uses in able]

    tempted = forceful and ledger.is_offered_dice(play, who)
    doubled = any(kind.doubles for _, kind in conditions_on(play, who))
    found: list[Options] = [*[{"dark_bonus": True}] * tempted, *several(dice * (1 + doubled))]
    if foes_of(play, user) and points.can_surge(play, who):
        found += ({**more, "force_point": True} for more in ({}, *several(2 * dice)))
    return found


@by_sheet
def _guard(character: Character) -> tuple[float, float]:
    """The pips with which they meet a weapon, and a power."""
    sheet = sheet_of(character)
    body = sheet.code("strength") + read_code(sheet.armor.energy) + sheet.code("dodge")
    mind = max(sheet.code(skill).in_pips for skill in ("control", "perception", "willpower"))
    return max(1, body.in_pips), max(1, mind)


def ease_of_hitting(
    play: Play, user: Figure, ends: tuple[float, float, float] | None, foe: Figure
) -> float:
    ease = 1 / _guard(foe.character)[0] ** 2
    for _, kind in conditions_on(play, foe.id):
        ease *= 1.5 if kind.hinders else 0.3 if kind.defends else 1 + 0.2 * kind.penalty
    return ease / (1 + bisect_left(ends, gap(user, foe))) if ends else ease


def ease_of_mind(foe: Figure) -> float:
    return 1 / (6 + _guard(foe.character)[1]) ** 2
