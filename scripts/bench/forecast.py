"""How long a forecast of three against six takes."""

import statistics
import time

from kyberlink_rules import GAMES
from kyberlink_rules.tactics.fight import encounter_of, fight
from kyberlink_server import forecasting

from .encounters import ambush
from .reporting import verdict

FIGHTS, TARGET_SECONDS, CORES = 200, 15, 2
SAMPLE = 8  # fights, for an estimate


def report(ruleset: str, seed: int) -> str:
    """By the clock, with the start of its processes."""
    encounter = encounter_of(ambush(ruleset, seed), GAMES[ruleset])
    began = time.perf_counter()
    forecast = forecasting.run(encounter, FIGHTS, seed, workers=CORES)
    seconds, rounds = time.perf_counter() - began, statistics.mean(forecast.lengths.elements())
    return (
        f"{ruleset:6} encounter {seed}: {FIGHTS} fights in {seconds:4.1f} s, {rounds:.1f} rounds."
        f" {verdict(seconds <= TARGET_SECONDS, f'at most {TARGET_SECONDS} s on {CORES} cores')}"
    )


def cpu_report(ruleset: str, seed: int) -> str:
    """An estimate that other programs do not disturb."""
    encounter = encounter_of(ambush(ruleset, seed), GAMES[ruleset])
    began = time.process_time()
    rounds = statistics.mean(fight(encounter, seed, number).rounds for number in range(SAMPLE))
    each = 1000 * (time.process_time() - began) / SAMPLE
    allowed = 1000 * TARGET_SECONDS * CORES / FIGHTS
    return (
        f"{ruleset:6} encounter {seed}: {each:4.0f} ms of CPU a fight, {rounds:.1f} rounds."
        f" {verdict(each <= allowed, f'at most {allowed:.0f} ms, before any start-up')}"
    )
