"""`kyberlink simulate`: a scenario's sides, fought out from where its steps leave them."""

import json
import signal
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path
from threading import Event

import msgspec

from kyberlink_rules.core.errors import Invalid, Refusal, printable, unknown
from kyberlink_rules.core.records import Character, Token
from kyberlink_rules.tactics.fight import POLICIES, Encounter, encounter_of
from kyberlink_rules.tactics.forecast import FATES, Forecast, wilson

from .. import Unusable
from ..replies import Json
from ..scenario import Scenario
from ..sheets.compiling import Compiled
from ..sheets.layouts import layout_of
from ..sheets.strangers import strangers
from . import Fault, require_a_fight, run
from .absentees import sideless, without_the_shut_away

INTERRUPTED = 130  # a shell's own status for Ctrl+C


def simulate(
    file: Path, runs: int, policies: Sequence[str], seed: str | None, *, as_json: bool
) -> int:
    """Returns the exit status."""
    if seed is not None and not (seed and seed.isprintable()):
        raise Unusable("--seed: give a number or a word.")
    scenario = Scenario(file)
    if seed is not None:
        scenario.seed = seed
    refusals = [
        f"step {number} was refused: {step.reply['error']['message']}"
        for number, step in enumerate(scenario.play(), 1)
        if not step.reply["ok"]
    ]
    try:
        encounter = encounter_of(scenario.state, scenario.game)
        require_a_fight(encounter)
        encounter = encounter._replace(policies=_chosen(policies, set(encounter.sides.values())))
    except Refusal as refusal:
        raise Unusable(str(refusal)) from None
    everyone = (token.id for token in scenario.state.all(Token))
    absent = [f"{name} (no side)" for name in sideless(scenario.state, encounter, everyone)]
    encounter, shut_away = without_the_shut_away(encounter)
    absent += shut_away
    for warning in (*_slips(scenario), *refusals):
        print(f"kyberlink: {warning}", file=sys.stderr)
    forecast = _until_interrupted(encounter, runs, scenario.seed)
    if as_json:
        print(json.dumps(_as_json(encounter, forecast, scenario.seed, runs) | {"left_out": absent}))
    else:
        from . import terminal  # a program that wants JSON need not wait for Rich to load

        terminal.show(encounter, forecast, scenario.seed, runs, absent)
    return INTERRUPTED if forecast.runs < runs else 0


def _slips(scenario: Scenario) -> Iterator[str]:
    """A mistyped power is never used, and the odds would be those of another fight."""
    layout = layout_of(scenario.game)
    for who in scenario.state.all(Character):
        sheet = msgspec.to_builtins(who.sheet)
        for one in strangers(layout, Compiled(sheet, sheet, {}, (), (), {}), {}):
            if one.doubtful:
                guess = f' Did you mean "{one.nearest}"?' * bool(one.nearest)
                yield f'{printable(who.id)}: the rules make no use of "{printable(one.id)}".{guess}'


def _chosen(pairs: Sequence[str], sides: Collection[str]) -> dict[str, str]:
    chosen: dict[str, str] = {}
    for pair in pairs:
        side, equals, policy = pair.rpartition("=")
        if not equals:
            raise Invalid(f'--policy: write SIDE=NAME, not "{printable(pair)}".')
        if side not in sides:
            raise unknown("--policy, side", side, sides)
        if policy not in POLICIES:
            raise unknown("--policy", policy, POLICIES)
        if chosen.setdefault(side, policy) != policy:
            raise Invalid(f'--policy: "{printable(side)}" is given two policies.')
    return {side: chosen.get(side, "tactician") for side in sorted(sides)}


def _until_interrupted(encounter: Encounter, runs: int, seed: int | str) -> Forecast:
    """Ctrl+C sets a flag, since an exception could land with a fight half counted."""
    stop, counter = Event(), _counter(runs)
    usual = signal.signal(signal.SIGINT, lambda number, frame: stop.set())
    try:
        counter(0)
        return run(encounter, runs, seed, stop=stop, progress=lambda so_far: counter(so_far.runs))
    except Fault as fault:
        raise Unusable(f"{fault} ({fault.details.splitlines()[-1]})") from None
    finally:
        counter(None)
        signal.signal(signal.SIGINT, usual)


def _counter(runs: int) -> Callable[[int | None], None]:
    """One line that rewrites itself. None rubs it out."""

    def count(done: int | None) -> None:
        line = "" if done is None else f"Fought {done:,} of {runs:,}. Ctrl+C stops here."
        if sys.stderr.isatty():
            print(f"\r{line:<50}\r", end="", file=sys.stderr, flush=True)

    return count


def _as_json(encounter: Encounter, forecast: Forecast, seed: int | str, asked: int) -> Json:
    return {
        "runs": forecast.runs,
        "wins": forecast.wins,
        "draws": forecast.draws,
        "seed": str(seed),
        "cancelled": forecast.runs < asked,
        "policies": encounter.policies,
        "chances": {side: wilson(n, forecast.runs)._asdict() for side, n in forecast.wins.items()},
        "rounds": dict(sorted(forecast.lengths.items())),
        "fighters": {
            token: {
                "side": side,
                "fates": {fate: forecast.fates[token][fate] for fate in FATES},
                "changes": forecast.averaged(forecast.changes[token]),
            }
            for token, side in encounter.sides.items()
        },
        "table": forecast.averaged(forecast.commons),
    }
