"""Many tables that each send a command as soon as the last is answered, against as many echoes."""

import asyncio
import itertools
import time
from collections.abc import AsyncIterator, Sequence
from random import Random

from kyberlink_server.journal import Journal

from ..reporting import verdict
from .rounds import Effort, Json, Sample, Trial, side_by_side
from .servers import ECHO, Host, echoing, hosting
from .tricks import VICTIMS, Trickster, lay_tables

LEAST = 0.3
MOST_MB = 200
USES = 2 * VICTIMS  # by each table, in a round


class Load:
    def __init__(self, host: Host, trials: Sequence[Trial]) -> None:
        self._host, self._trials = host, trials
        self.cpu_seconds = 0.0

    async def round(self) -> Sample:
        """The time for each trial."""

        async def keep_busy(trial: Trial) -> None:
            for _ in range(USES):
                await trial()

        began, cpu = time.perf_counter(), self._host.cpu_seconds()
        await asyncio.gather(*map(keep_busy, self._trials))
        self.cpu_seconds += self._host.cpu_seconds() - cpu
        return Sample((time.perf_counter() - began) / (USES * len(self._trials)))


async def report(rulesets: Sequence[str], effort: Effort, tables: int) -> AsyncIterator[str]:
    yield f"{tables} busy tables, against as many connections to an echo:"
    rng = Random(effort.seed)
    plays = {f"table{n}": one for n, one in zip(range(tables), itertools.cycle(rulesets))}
    usual: dict[str, tuple[Sample, Json]] = {}

    async def fill(journal: Journal) -> None:
        usual.update(await lay_tables(journal, plays, rng))

    async with hosting(ECHO) as echo, hosting(fill=fill) as ours:
        echoes = [echoing(await echo.connect(name), *usual[one]) for name, one in plays.items()]
        tricksters = [Trickster(await ours.connect(name), one, rng) for name, one in plays.items()]
        floor, load = Load(echo, echoes), Load(ours, [one.use for one in tricksters])
        found = await side_by_side(floor.round, load.round, effort)
        peak, echo_peak = ours.megabytes("VmHWM"), echo.megabytes("VmHWM")

    uses = USES * tables * effort.rounds
    commands = sum(one.commands for one in tricksters)
    share = commands / uses / found.ratio
    rates = commands / uses / found.other.seconds, 1 / found.base.seconds
    yield (
        f"  {rates[0]:,.0f} durable commands a second against {rates[1]:,.0f}, ×{share:.2f}."
        f" {verdict(share >= LEAST, f'at least ×{LEAST}')}"
    )
    if peak and echo_peak:
        ours_ms, echo_ms = 1000 * load.cpu_seconds / commands, 1000 * floor.cpu_seconds / uses
        yield f"  The server's CPU time for each is {ours_ms:.2f} ms, against {echo_ms:.2f}."
        met = verdict(peak <= MOST_MB, f"within {MOST_MB} MB")
        yield f"  Peak memory is {peak:.0f} MB, against {echo_peak:.0f}. {met}"
