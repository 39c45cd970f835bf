"""A table with years of play behind it, against a new one. Each has a journal to itself."""

import itertools
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from functools import partial
from random import Random

import msgspec

from kyberlink_rules.core.undo.history import DEEDS_KEPT
from kyberlink_server.journal import Batch, Journal
from kyberlink_server.tables import LiveTable

from ..reporting import verdict
from .rounds import Effort, Json, Sample, Spoilt, side_by_side
from .servers import hosting
from .tricks import USUAL_TOKENS, Trickster, directly, ids, setup

FEW = DEEDS_KEPT
MOST_FOR_A_COMMAND, MOST_FOR_OPENING = 1.2, 2
TABLE = "campaign"


async def play_out(journal: Journal, ruleset: str, entries: int, rng: Random) -> None:
    """The first and the last are played. Those between are copies, under new ids and seqs."""
    played: list[tuple[bytes, Json]] = []
    table = LiveTable(TABLE, journal, rng)

    async def noting(event: str, command: Json) -> Json:
        reply = await table.command(command)
        played.append((msgspec.json.encode(command), reply))
        return reply

    trickster = Trickster(noting, ruleset, rng)
    await trickster.send(setup(ruleset, USUAL_TOKENS))
    while len(played) < FEW:
        await trickster.use()
    if entries <= 2 * len(played):
        return
    seq, last = table.state.seq, table.state.seq + entries - 2 * len(played)
    told = [msgspec.json.decode(body) for _, body, _ in journal.stories(TABLE, 2, seq, seq)]
    batch = Batch(TABLE, (ruleset, last))
    copies = itertools.cycle(played[1:]), itertools.cycle(told), ids(rng)
    for number, (sent, reply), story, id in zip(range(seq + 1, last + 1), *copies, strict=False):
        batch.replies.append((id, sent, msgspec.json.encode(reply | {"seq": number})))
        batch.stories.append((number, msgspec.json.encode(story | {"seq": number})))
    await journal.commit(batch)
    trickster = Trickster(directly(LiveTable(TABLE, journal, rng)), ruleset, rng)
    while trickster.commands < len(played):
        await trickster.use()


def _opening(journal: Journal) -> Callable[[], Awaitable[Sample]]:
    async def trial() -> Sample:
        began = time.perf_counter()
        table = LiveTable(TABLE, journal, Random())
        seconds = time.perf_counter() - began
        if not table.state.seq:
            raise Spoilt("The table opened empty.")
        return Sample(seconds)

    return trial


async def report(rulesets: Sequence[str], effort: Effort, entries: int) -> AsyncIterator[str]:
    """The journal is the same for every game, so one of them does for all."""
    yield f"A journal of {entries:,} entries, against {FEW}:"
    ruleset, rng = rulesets[0], Random(effort.seed)
    fill = partial(play_out, ruleset=ruleset, rng=rng)
    async with (
        hosting(fill=partial(fill, entries=FEW)) as new,
        hosting(fill=partial(fill, entries=entries)) as old,
    ):
        # A running server opens a table only once, so that is timed here, on the same files.
        short, long = Journal(new.journal), Journal(old.journal)
        opening = await side_by_side(_opening(short), _opening(long), effort)
        await short.close()
        await long.close()
        first, second = [Trickster(await one.connect(TABLE), ruleset, rng) for one in (new, old)]
        command = await side_by_side(first.use, second.use, effort)
        sizes = f"{old.journal.stat().st_size / 1e6:.0f} MB"
    for name, found, most in (
        ("a use", command, MOST_FOR_A_COMMAND),
        ("opening", opening, MOST_FOR_OPENING),
    ):
        yield f"  {ruleset:6}{name:10}{found}. {verdict(found.ratio <= most, f'at most ×{most}')}"
    yield f"  The long journal takes {sizes}, and its server starts in {old.started_in:.1f} s."
