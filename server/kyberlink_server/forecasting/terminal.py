"""A forecast as tables in the terminal."""

from collections.abc import Sequence

from rich.bar import Bar
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from kyberlink_rules.core.names import listed
from kyberlink_rules.tactics.fight import Encounter
from kyberlink_rules.tactics.forecast import Forecast

from ..account import harmless
from ..narration import amount, percent
from .findings import LIMITS, Findings, findings

BAR = 16  # characters, for a certainty
ROOMY = 70  # a terminal as wide has room for the bars


def show(
    encounter: Encounter, forecast: Forecast, seed: int | str, asked: int, absent: Sequence[str]
) -> None:
    console = Console(highlight=False)
    fights = amount(asked, "fights")
    if forecast.runs < asked:
        fights = f"cancelled after {forecast.runs} of {fights}"
    console.print(_plain(f"{encounter.game.name}, seed {seed}: {fights}", "bold"))
    if not forecast.runs:
        return
    found = findings(encounter, forecast)
    parts = [_chances(encounter, found, console.width), Text(found.length), _troops(found)]
    if found.stalemate:
        parts.insert(1, Text(found.stalemate, "yellow"))
    if found.commons:
        parts.append(Text(f"The table, on average: {found.commons}."))
    missing = f"Left out: {listed(absent)}. " if absent else ""
    for part in (*parts, _plain(missing + LIMITS, "dim")):
        console.line()
        console.print(part)


def _plain(text: str, style: str = "") -> Text:
    return harmless(Text(text, style))


def _figures(*headings: str) -> list[Column]:
    return [Column(heading, justify="right", no_wrap=True) for heading in headings]


def _chances(encounter: Encounter, found: Findings, width: int) -> Table:
    figures = _figures("Wins", "Chance", "Margin", "95% range")
    table = Table(Column("Side", overflow="fold"), "Played by", *figures, box=None, pad_edge=False)
    for one in found.chances:
        table.add_row(
            _plain(one.name),
            encounter.policies.get(one.side or "", ""),
            str(one.fights),
            Text(percent(one.estimate.chance), "bold"),
            one.margin,
            one.interval,
            *[Bar(1, 0, one.estimate.chance, width=BAR)] * (width >= ROOMY),
        )
    return table


def _troops(found: Findings) -> Table:
    fates = found.fates
    figures = _figures("Falls", *map(str.title, fates))
    table = Table(
        Column("Who", overflow="fold"), *figures, "Average change", box=None, pad_edge=False
    )
    for side, troops in found.troops.items():
        table.add_row(_plain(side, "bold"))
        for troop in troops:
            shares = (percent(troop.fates[fate]) if troop.fates[fate] else "" for fate in fates)
            falls = Text(percent(troop.falls), "bold")
            table.add_row(_plain(f"  {troop.name}"), falls, *shares, ", ".join(troop.costs))
    return table
