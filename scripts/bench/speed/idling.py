"""Tables come and go in waves. A server that lets them leave, against one that has no time to."""

import asyncio
import itertools
import sys
from collections.abc import AsyncIterator, Sequence
from functools import partial
from random import Random

from ..reporting import verdict
from .rounds import Effort
from .servers import Host, hosting
from .tricks import Trickster, lay_tables

WAVES = 5
MOST = 0.5
IDLE_SECONDS = 0.2


def _with_patience(seconds: float) -> tuple[str, ...]:
    patched = f"from kyberlink_server import cli, lodging; lodging.IDLE_SECONDS = {seconds}"
    return sys.executable, "-c", f"{patched}; cli.main()"


async def _visit(host: Host, plays: Sequence[tuple[str, str]], rng: Random) -> float:
    """Returns its memory, once they have gone."""
    for name, ruleset in plays:
        await Trickster(await host.connect(name), ruleset, rng).use()
    await host.connections.aclose()
    await asyncio.sleep(2 * IDLE_SECONDS)
    return host.megabytes("VmRSS") or 0


async def report(rulesets: Sequence[str], effort: Effort, tables: int) -> AsyncIterator[str]:
    yield f"{tables} tables that come and go, in {WAVES} waves:"
    rng = Random(effort.seed)
    plays = [(f"table{n}", one) for n, one in zip(range(tables), itertools.cycle(rulesets))]
    fill = partial(lay_tables, plays=dict(plays), rng=rng)
    async with (
        hosting(_with_patience(IDLE_SECONDS), fill) as leaving,
        hosting(_with_patience(3600), fill) as staying,
    ):
        first, *_, last = [
            [await _visit(host, plays[wave::WAVES], rng) for host in (leaving, staying)]
            for wave in range(WAVES)
        ]
    if not all(first):
        yield "  Memory is measured only on Linux."
        return
    grown, kept = (after - before for before, after in zip(first, last, strict=True))
    yield (
        f"  After the first wave, memory grows by {grown:.0f} MB, against {kept:.0f} if they stay."
        f" {verdict(grown <= MOST * kept, 'at most half')}"
    )
