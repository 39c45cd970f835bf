"""The odds of three dice, as floats that are worked out once."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from ..rolls import LOWEST_SKILL, THREE_DICE, Result, chance_at, margins_of

Spread = tuple[tuple[int, float], ...]  # each figure, with its chance

TOTALS: Spread = tuple((total, ways / 216) for total, ways in THREE_DICE.ways().items())


@lru_cache(maxsize=1024)
def succeeds(skill: int, defense: bool = False) -> float:
    return float(chance_at(skill, defense))


@lru_cache(maxsize=1024)
def _critical(skill: int) -> float:
    results = ((Result(skill, total), chance) for total, chance in TOTALS)
    return sum(chance for result, chance in results if result.success and result.critical)


def lands(skill: int, undefended: float) -> float:
    """A critical hit allows no defence."""
    if skill < LOWEST_SKILL:
        return 0
    return _critical(skill) + (succeeds(skill) - _critical(skill)) * undefended


class Wins(NamedTuple):
    """The ways in which a skill may work on one subject. Each spread adds up to `chance`."""

    skill: int  # effective
    chance: float
    margins: Spread  # of victory
    successes: Spread  # the margins of the user's own roll
    by_total: tuple[float, ...] = ()  # the chance, given each total of the user's dice
    mean: float = 0  # of the margins, if it works


def certain(skill: int, margin: int = 0) -> Wins:
    return Wins(skill, 1, ((margin, 1),), ((margin, 1),), (), margin)


@lru_cache(maxsize=4096)
def wins(skill: int, resistance: int | None, subject_must_win: bool = False) -> Wins:
    against: list[tuple[Result | None, float]] = [(None, 1)]
    if resistance is not None:
        against = [(Result(resistance, total), chance) for total, chance in TOTALS]
    margins, successes = defaultdict[int, float](float), defaultdict[int, float](float)
    by_total = []
    for total, mine in TOTALS:
        result, given = Result(skill, total), 0.0
        for resisted, theirs in against:
            if won := margins_of(result, resisted, subject_must_win=subject_must_win):
                margins[won[0]] += mine * theirs
                successes[won[1]] += mine * theirs
                given += theirs
        by_total.append(given)
    chance = sum(margins.values())
    mean = sum(margin * odds for margin, odds in margins.items()) / (chance or 1)
    spreads = tuple(margins.items()), tuple(successes.items())
    return Wins(skill, chance, *spreads, tuple(by_total), mean)
