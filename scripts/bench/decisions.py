"""How long one NPC takes to make up its mind."""

import itertools
import statistics
import sys
import time
from collections.abc import Iterator
from random import Random

from kyberlink_rules import GAMES
from kyberlink_rules.core.commands import Turn
from kyberlink_rules.core.records import Token
from kyberlink_rules.core.state import State
from kyberlink_rules.tactics.courses import Repertoire
from kyberlink_rules.tactics.fray import Fray
from kyberlink_rules.tactics.suggestions import suggest

from .encounters import STAR, carry_out, crowd
from .reporting import verdict

CROWDS = (20, 50, 100, 200)
TARGET_MS = 25
EARLIER_TURNS = 3
# Windows counts CPU time in steps of 16 ms.
CLOCK = time.perf_counter if sys.platform == "win32" else time.process_time


def under_way(ruleset: str, seed: int, tokens: int) -> State:
    """A combat in which some others have acted, and the star's turn has just begun."""
    state, rng = crowd(ruleset, seed, tokens), Random(seed)
    others = rng.sample([one.id for one in state.all(Token) if one.id != STAR], EARLIER_TURNS)
    for index, actor in enumerate(others):
        carry_out(state, Turn("combat", 1, index, actor), rng)
        for command in suggest(state, GAMES[ruleset], actor)[0].course.commands:
            carry_out(state, command, rng)
    carry_out(state, Turn("combat", 1, EARLIER_TURNS, STAR), rng)
    return state


def timings(ruleset: str, tokens: int) -> Iterator[float]:
    """Milliseconds of CPU, each on a table of its own."""
    game = GAMES[ruleset]
    for seed in itertools.count():
        state = under_way(ruleset, seed, tokens)
        began = CLOCK()
        suggest(state, game, STAR)
        spent = CLOCK() - began
        fray = Fray(state, game, STAR)
        if fray.foes and not Repertoire(fray).hindrance():  # or there was little to decide
            yield 1000 * spent


def report(ruleset: str, samples: int, most: int) -> Iterator[str]:
    least, base = CROWDS[0], 0.0
    for tokens in (count for count in CROWDS if count <= most):
        spent = list(itertools.islice(timings(ruleset, tokens), samples))
        median = statistics.median(spent)
        base = base or median
        line = f"{ruleset:6}{tokens:4} tokens: median {median:6.1f} ms, most {max(spent):6.1f}."
        if tokens == least:
            yield f"{line} {verdict(median <= TARGET_MS, f'at most {TARGET_MS} ms')}"
        else:
            time_ratio, ratio = median / base, tokens / least
            linear = verdict(time_ratio <= ratio, "no faster than linear")
            yield f"{line} ×{time_ratio:.1f} for ×{ratio:g} tokens. {linear}"
