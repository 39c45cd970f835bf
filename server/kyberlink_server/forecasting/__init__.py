"""Fights an encounter out many times, on every core. Workers import this, so it stays light."""

import time
from collections.abc import Callable
from contextlib import closing
from threading import Event

from kyberlink_rules.core.errors import NotAllowed, printable
from kyberlink_rules.tactics.fight import Encounter
from kyberlink_rules.tactics.forecast import Forecast

from .crew import Crew, Fault, usable_cores

__all__ = ["MAX_FIGHTERS", "MAX_RUNS", "USUAL_RUNS", "Fault", "require_a_fight", "run"]

USUAL_RUNS = 200
MAX_RUNS = 100_000
MAX_FIGHTERS = 100
NEWS_SECONDS = 0.5


def require_a_fight(encounter: Encounter) -> None:
    sides, fighters = set(encounter.sides.values()), len(encounter.sides)
    if len(sides) < 2:
        found = f'everyone is on "{printable(*sides)}"' if sides else "nobody is here"
        raise NotAllowed(f"A forecast needs two sides, and {found}.")
    if fighters > MAX_FIGHTERS:
        raise NotAllowed(f"A forecast takes at most {MAX_FIGHTERS} fighters, not {fighters:,}.")


def run(
    encounter: Encounter,
    runs: int,
    seed: int | str,
    *,
    workers: int | None = None,
    gently: bool = False,
    stop: Event | None = None,
    progress: Callable[[Forecast], None] = lambda forecast: None,
) -> Forecast:
    """Fights are counted in order: one that is stopped early equals a forecast of fewer runs,
    and does not lean toward the short fights. `gently` gives way to every other program."""
    forecast, stop = Forecast(encounter.sides), stop or Event()
    told, told_at = 0, time.monotonic()
    with closing(Crew(encounter, runs, seed)) as crew:
        crew.hire(min(runs, workers or usable_cores()), gently=gently)
        while forecast.runs < runs and not stop.is_set():
            if ending := crew.ending(forecast.runs):
                forecast.add(ending)
            if told < forecast.runs < runs and time.monotonic() - told_at >= NEWS_SECONDS:
                progress(forecast)
                told, told_at = forecast.runs, time.monotonic()
    return forecast
