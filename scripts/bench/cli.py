"""The command line. Each benchmark is a command."""

import asyncio
import sys
from collections.abc import AsyncIterator, Iterable
from enum import StrEnum
from typing import Annotated

from typer import Argument, BadParameter, Option, Typer

from kyberlink_rules import GAMES

from . import decisions, forecast, matches
from .encounters import EAST, HELD_OUT, TUNING, WEST
from .reporting import hardware
from .speed import campaigns, cold_odds, crowds, idling, latency, throughput
from .speed.rounds import Effort, Spoilt

app = Typer(
    help="Measures the server and the tactician, and says which targets they meet.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)


class Opponent(StrEnum):
    greedy = "greedy"
    random = "random"


class Row(StrEnum):
    use = "use"
    tables = "tables"
    tokens = "tokens"
    journal = "journal"
    odds = "odds"
    idle = "idle"


Rulesets = Annotated[
    list[str] | None, Option("--ruleset", help=f"{', '.join(GAMES)}. All, if none is given.")
]


def _begin(rulesets: list[str] | None) -> list[str]:
    if set(rulesets or ()) - set(GAMES):
        raise BadParameter(f"a ruleset is one of {', '.join(GAMES)}.")
    print(hardware(), flush=True)
    return rulesets or list(GAMES)


def _say(lines: Iterable[str]) -> None:
    for line in lines:
        print(line, flush=True)


@app.command("speed")
def _speed(
    rows: Annotated[list[Row] | None, Argument(help="All, if none is given.")] = None,
    rulesets: Rulesets = None,
    rounds: Annotated[int, Option(min=1, help="`tables` and `tokens` play half as many.")] = 15,
    tables: Annotated[int, Option(min=5, max=1000)] = 200,
    tokens: Annotated[int, Option(min=20, max=999)] = 200,
    entries: Annotated[int, Option(min=300, help="In the long journal.")] = 100_000,
    seed: Annotated[int, Option(help="For all but the running server's dice.")] = 0,
) -> None:
    """The server's speed, as ratios between two things that are timed side by side."""
    games, effort = _begin(rulesets), Effort(seed, rounds, 30)
    fewer = (rounds + 1) // 2
    reports = {
        Row.use: lambda: latency.report(games, effort),
        Row.tables: lambda: throughput.report(games, Effort(seed, fewer, 1), tables),
        Row.tokens: lambda: crowds.report(games, Effort(seed, fewer, 5), tokens),
        Row.journal: lambda: campaigns.report(games, effort, entries),
        Row.odds: lambda: cold_odds.report(effort),
        Row.idle: lambda: idling.report(games, effort, tables),
    }
    try:
        for row in rows or Row:
            asyncio.run(_say_as_they_come(reports[row]()))
    except Spoilt as why:
        sys.exit(f"FAILED: {why}")


async def _say_as_they_come(lines: AsyncIterator[str]) -> None:
    async for line in lines:
        print(line, flush=True)


@app.command("matches")
def _matches(
    rulesets: Rulesets = None,
    against: Annotated[Opponent | None, Option(help="Both, if none is given.")] = None,
    fights: Annotated[int, Option(min=2, max=len(TUNING), help="Two to an encounter.")] = 1000,
    held_out: Annotated[bool, Option("--held-out", help="Never tune on these.")] = False,
    workers: Annotated[int, Option(min=1, max=60, help="Processes to share them among.")] = 1,
    show: Annotated[
        int | None, Option(min=0, max=TUNING[-1], help="Tell this seed's fight, turn by turn.")
    ] = None,
    swapped: Annotated[bool, Option("--swapped", help="Tell its second fight.")] = False,
) -> None:
    """The tactician's share of mirror matches."""
    seeds = (HELD_OUT if held_out else TUNING)[: fights // 2]
    for ruleset in _begin(rulesets):
        if show is not None:
            side = EAST if swapped else WEST
            _say(matches.account(ruleset, against or Opponent.greedy, show, side))
            continue
        for opponent in [against] if against else list(Opponent):
            _say(matches.report(ruleset, opponent.value, seeds, workers))


@app.command("decisions")
def _decisions(
    rulesets: Rulesets = None,
    samples: Annotated[int, Option(min=1, help="Tables of each size.")] = 21,
    most: Annotated[int, Option(min=20, help="Leave out crowds of more tokens.")] = 200,
) -> None:
    """The time of one decision, by an NPC who knows every power."""
    for ruleset in _begin(rulesets):
        _say(decisions.report(ruleset, samples, most))


@app.command("forecast")
def _forecast(
    rulesets: Rulesets = None,
    cpu: Annotated[bool, Option("--cpu", help="Estimate it from the CPU time of a few.")] = False,
    encounters: Annotated[int, Option(min=1, help="How many to try, in each ruleset.")] = 3,
) -> None:
    """The time of 200 fights of three against six."""
    report = forecast.cpu_report if cpu else forecast.report
    for ruleset in _begin(rulesets):
        _say(report(ruleset, seed) for seed in range(encounters))
