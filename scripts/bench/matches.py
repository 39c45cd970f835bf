"""The tactician against a simpler policy, in fights that are fair to both."""

import math
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from typing import NamedTuple

from msgspec import json

from kyberlink_rules import GAMES
from kyberlink_rules.core.records import Character
from kyberlink_rules.tactics.fight import Encounter, encounter_of, fight

from .encounters import EAST, WEST, mirror
from .reporting import counted, verdict
from .watching import Watched

TARGETS = {"random": 0.85, "greedy": 0.60}
Z = 1.96


class Score(NamedTuple):
    """The tactician's, in one encounter's two fights."""

    won: int
    lost: int


def bouts(ruleset: str, against: str, seed: int) -> dict[str, Encounter]:
    """By the tactician's side."""
    state, game = mirror(ruleset, seed), GAMES[ruleset]
    return {
        side: encounter_of(state, game, {other: against})
        for side, other in ((WEST, EAST), (EAST, WEST))
    }


def score(ruleset: str, against: str, seed: int) -> Score:
    """Both fights begin with the same dice, so each policy gets the other's initiative."""
    winners = {
        side: fight(one, seed, 0).winner for side, one in bouts(ruleset, against, seed).items()
    }
    decided = [winner == side for side, winner in winners.items() if winner]
    return Score(decided.count(True), decided.count(False))


def share(scores: Sequence[Score]) -> tuple[float, float]:
    """Of the decided fights, with its 95% margin.

    An encounter's two fights are not independent, so the margin is the wider of Wilson's and
    that of a sample of pairs.
    """
    decided = sum(map(sum, scores))
    if not decided:
        return 0, 1
    won = sum(one.won for one in scores) / decided
    wilson = math.sqrt(decided * won * (1 - won) + Z**2 / 4) / (decided + Z**2)
    paired = math.hypot(*(one.won - won * sum(one) for one in scores)) / decided
    return won, Z * max(wilson, paired)


def report(ruleset: str, against: str, seeds: range, workers: int) -> Iterator[str]:
    work = partial(score, ruleset, against)
    if workers == 1:
        scores = list(counted(map(work, seeds), len(seeds)))
    else:
        with ProcessPoolExecutor(workers) as pool:
            scores = list(counted(pool.map(work, seeds, chunksize=5), len(seeds)))
    won, margin = share(scores)
    fights, decided, target = 2 * len(seeds), sum(map(sum, scores)), TARGETS[against]
    yield (
        f"{ruleset:6} against {against:7}{won:6.1%} ± {margin:.1%} of {decided} decided fights,"
        f" {fights - decided} drawn. {verdict(won >= target, f'at least {target:.0%}')}"
    )
    lost = [seed for seed, one in zip(seeds, scores, strict=True) if one.lost == 2]
    if lost and not seeds.start:
        yield f"       lost from both sides: seeds {', '.join(map(str, lost[:12]))}"


def account(ruleset: str, against: str, seed: int, side: str) -> Iterator[str]:
    """The very fight that `score` counts."""
    encounter = bouts(ruleset, against, seed)[side]
    for one in encounter.state.all(Character):
        if one.side == side:
            yield f"{one.id}{'' if one.npc else ' (PC)'}: {json.encode(one.sheet).decode()}"
    watched = Watched(encounter, Random(f"{seed} 0"))
    ending = watched.play_out()
    yield f"The tactician is {side}, and {against} has the other side."
    yield from watched.lines
    yield f"Winner after {ending.rounds} rounds: {ending.winner or 'nobody'}. {ending.fates}"
