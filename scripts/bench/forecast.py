"""How long a forecast of three against six takes."""

import statistics
import time

from kyberlink_rules import GAMES
from kyberlink_rules.tactics.fight import encounter_of, fight

from .encounters import ambush
from .reporting import verdict

FIGHTS, TARGET_SECONDS, CORES = 200, 15, 2


def cpu_report(ruleset: str, seed: int, fights: int) -> str:
    encounter = encounter_of(ambush(ruleset, seed), GAMES[ruleset])
    began = time.process_time()
    rounds = statistics.mean(fight(encounter, seed, number).rounds for number in range(fights))
    each, allowed = (
        1000 * (time.process_time() - began) / fights,
        1000 * TARGET_SECONDS * CORES / FIGHTS,
    )
    return (
        f"{ruleset:6} encounter {seed}: {each:4.0f} ms of CPU a fight, {rounds:.1f} rounds."
        f" {verdict(each <= allowed, f'at most {allowed:.0f} ms, before any start-up')}"
    )
