"""A use on one target, among many tokens and among few."""

from collections.abc import AsyncIterator, Sequence
from random import Random

from ..reporting import verdict
from .rounds import Effort, Trial, side_by_side
from .servers import Host, hosting
from .tab import Tab
from .tricks import USUAL_TOKENS, Trickster

MOST = 2
LEEWAY = 0.1  # in the size of a reply, which the dice change a little
PATHS = ("command", "Foundry", "in combat")


async def _seated(host: Host, ruleset: str, path: str, tokens: int, seed: int) -> Trial:
    emit = await host.connect(f"{ruleset}-{PATHS.index(path)}-{tokens}")
    player: Trickster | Tab
    if path == "command":
        player = Trickster(emit, ruleset, Random(seed))
    else:
        player = Tab(emit, ruleset, Random(seed), fighting=path == "in combat")
    await player.sit_down(tokens)
    return player.use


async def report(rulesets: Sequence[str], effort: Effort, tokens: int) -> AsyncIterator[str]:
    yield f"A use on one target among {tokens} tokens, against {USUAL_TOKENS}:"
    async with hosting() as host:
        for ruleset in rulesets:
            for path in PATHS:
                few = await _seated(host, ruleset, path, USUAL_TOKENS, effort.seed)
                many = await _seated(host, ruleset, path, tokens, effort.seed)
                found = await side_by_side(few, many, effort)
                size, base = found.other.received, found.base.received
                met = found.ratio <= MOST and size <= base * (1 + LEEWAY)
                yield (
                    f"  {ruleset:6}{path:10}{found}, with {size:.0f} characters back against"
                    f" {base:.0f}. {verdict(met, f'at most ×{MOST}, and the same size')}"
                )
