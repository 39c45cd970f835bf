"""The chance of a mind trick with eleven narrative dice, by our rules and by icepool."""

import sys
import time
from collections.abc import AsyncIterator, Callable
from fractions import Fraction
from random import Random
from typing import Any

from kyberlink_rules import GAMES
from kyberlink_rules.core import commands, engine
from kyberlink_rules.core.state import State
from kyberlink_rules.ffg import pips
from kyberlink_rules.ffg.dice import Dice

from ..encounters import carry_out
from ..reporting import verdict
from .rounds import Effort, Json, Sample, Spoilt, Trial, side_by_side

LEAST = 10
POOL = {"proficiency": 2, "ability": 1, "boost": 1, "challenge": 1, "difficulty": 2, "setback": 1}
FORCE_DICE, POINTS = 3, 2  # a point for the trick, and one for its range
SUCCESSES = {
    "proficiency": [0] * 4 + [1] * 6 + [2] * 2,
    "ability": [0] * 4 + [1] * 3 + [2],
    "boost": [0] * 4 + [1] * 2,
    "challenge": [0] * 5 + [-1] * 5 + [-2] * 2,
    "difficulty": [0] * 5 + [-1] * 2 + [-2],
    "setback": [0] * 4 + [-1] * 2,
}
LIGHT_PIPS = [0] * 7 + [1] * 2 + [2] * 3

JEDI = {"willpower": 3, "skills": {"discipline": 2}, "force_rating": FORCE_DICE}
JEDI |= {"powers": {"influence": {"mind": 1, "range": 1}}}
AGENT = {"type": "rival", "willpower": 3, "skills": {"discipline": 1}}
CAST = {"jedi": {"at": [0, 0], "sheet": JEDI}, "agent": {"at": [5, 0], "npc": True, "sheet": AGENT}}
QUESTION: Json = {"do": "odds", "actor": "jedi", "power": "influence", "targets": ["agent"]}
QUESTION |= {"options": {"control": "mind", "boost": 1, "setback": 1}}

Sum = Callable[[], Fraction]


def _from_the_pool() -> Sum:
    stake, dice = pips.Stake(False, POINTS, must_succeed=True), Dice(**POOL, force=FORCE_DICE)
    return lambda: pips.chance(stake, dice, 0, 0)


def _from_the_sheets() -> Sum:
    state, rng = State(), Random(0)
    carry_out(state, commands.parse({"do": "setup", "ruleset": "ffg", "characters": CAST}), rng)

    def ask() -> Fraction:
        preview = engine.resolve(state, commands.parse(QUESTION), rng, GAMES).preview
        assert preview
        return preview.chance

    return ask


def _by_icepool() -> Sum:
    """Only net successes and light pips count, and they are independent."""
    from icepool import Die  # type: ignore[import-untyped]

    def ask() -> Fraction:
        first, *others = (count @ Die(SUCCESSES[kind]) for kind, count in POOL.items())
        net, light = sum(others, first), FORCE_DICE @ Die(LIGHT_PIPS)
        return Fraction(net.probability(">=", 1) * light.probability(">=", POINTS))

    return ask


def _caches() -> list[Any]:
    modules = [one for name, one in sys.modules.items() if name.startswith("kyberlink_rules")]
    return [
        one for module in modules for one in vars(module).values() if hasattr(one, "cache_clear")
    ]


def _cold(prepare: Callable[[], Sum], expected: Fraction) -> Trial:
    caches = _caches()

    async def trial() -> Sample:
        ask = prepare()
        for cache in caches:
            cache.cache_clear()
        began = time.perf_counter()
        chance = ask()
        seconds = time.perf_counter() - began
        if chance != expected:
            raise Spoilt(f"The chance came to {chance}, and icepool says {expected}.")
        return Sample(seconds)

    return trial


async def report(effort: Effort) -> AsyncIterator[str]:
    chance = _by_icepool()()
    yield f"icepool's time for the odds of 11 narrative dice, against ours. Both give {chance}:"
    theirs = _cold(_by_icepool, chance)
    found = await side_by_side(_cold(_from_the_pool, chance), theirs, effort)
    met = verdict(found.ratio >= LEAST, f"at least ×{LEAST}")
    yield f"  {'from the pool':16}{found}. {met}"
    found = await side_by_side(_cold(_from_the_sheets, chance), theirs, effort)
    yield f"  {'a whole `odds`':16}{found}. Only ours builds the pool from the sheets."
