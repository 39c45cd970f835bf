"""One durable `use` at a time, against a bare echo."""

from collections.abc import AsyncIterator, Sequence
from random import Random

from ..reporting import verdict
from .rounds import Effort, side_by_side
from .servers import ECHO, echoing, hosting
from .tricks import Trickster

MOST = 3


async def report(rulesets: Sequence[str], effort: Effort) -> AsyncIterator[str]:
    yield "A durable use on one connection, against an echo of the same size:"
    async with hosting(ECHO) as echo, hosting() as ours:
        for ruleset in rulesets:
            trickster = Trickster(await ours.connect(ruleset), ruleset, Random(effort.seed))
            usual = await trickster.sit_down()
            floor = echoing(await echo.connect(ruleset), usual, trickster.reply)
            found = await side_by_side(floor, trickster.use, effort)
            sizes = f"{found.other.sent:.0f} characters out and {found.other.received:.0f} back"
            met = verdict(found.ratio <= MOST, f"at most ×{MOST}")
            yield f"  {ruleset:6}{found}, with {sizes}. {met}"
