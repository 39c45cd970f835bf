"""Whether a world and its table still belong together.

A table is named after its world, and the world holds a mark: the journal's id, and the seq of the
last outcome that it was sent. A world that has parted from its table is given a copy of it.
"""

import hashlib
import re
from typing import Literal

import msgspec
from msgspec import structs

from kyberlink_rules.core.state import ONLY

from ...journal import Batch
from ...ledger import Account, World
from ...tables import LiveTable, Work
from ..facts import Hello
from ..stage import Stage

# A tab that joins in mid-play may not have heard of the latest outcomes yet.
LAG = 50

Parting = Literal["copied", "restored"]
Doubt = Parting | Literal["ahead", "elsewhere"]


def seq_in(table: LiveTable, mark: str) -> int:
    """Another journal's mark says nothing of this one."""
    ours = re.fullmatch(rf"{re.escape(table.journal.id)} ([0-9]{{1,15}})", mark)
    return int(ours[1]) if ours else 0


def parting(table: LiveTable, hello: Hello, *, led: bool) -> Parting | None:
    world = table.ledger.get(World, ONLY)
    if hello.world is None:
        return None
    if table.name.rpartition("-")[0] != hello.world:
        return "copied"
    if world and not world.parted and seq_in(table, hello.mark) < world.mark_seen - LAG * led:
        return "restored"
    return None


async def branch_off(table: LiveTable, hello: Hello, parted: Parting) -> str:
    """Returns the new table's name, which is the same for each tab that asks."""
    async with table.turn_to_write():
        origin = repr((table.name, table.state.seq, hello.mark)).encode()
        name = f"{hello.world}-{hashlib.sha256(origin).hexdigest()[:16]}"
        world = table.ledger.get(World, ONLY)
        if world and table.journal.load(name).ruleset is None:
            flagged = msgspec.json.encode(structs.replace(world, parted=parted))
            batch = Batch(name, records={(World.__name__, ONLY): flagged}, copy_of=table.name)
            await table.journal.commit(batch)
    return name


def doubt(stage: Stage) -> Doubt | None:
    world, mark = stage.world, stage.facts.mark
    seq = seq_in(stage.table, mark)
    if world.parted == "copied":
        return "copied"
    if seq < world.mark_seen:
        return "elsewhere" if mark and not seq else "restored"
    return "ahead" if seq > world.mark_sent else None


def watch_list(stage: Stage) -> set[str]:
    """In doubt, any sheet may differ, and not only those on the map."""
    return {account.id for account in stage.table.ledger.all(Account)} if doubt(stage) else set()


def accept(stage: Stage, work: Work) -> None:
    """From now on, this is the table's world."""
    state, seq = stage.state, seq_in(stage.table, stage.facts.mark)
    # A card's id is made of its seq, and the chat has cards that the journal has forgotten.
    state.seq = max(state.seq, seq)
    work.batch.head = (stage.table.game.id, state.seq)
    work.note(structs.replace(stage.world, mark_sent=state.seq, mark_seen=seq, parted=""))


def order(stage: Stage, work: Work, *, shows: bool) -> str | None:
    """It moves on only with something that the world shows, so it gives away no secret."""
    world, seen = stage.world, seq_in(stage.table, stage.facts.mark)
    sent = stage.state.seq if shows else world.mark_sent
    work.note(structs.replace(world, mark_sent=sent, mark_seen=seen, parted=""))
    return f"{stage.table.journal.id} {sent}" if sent != seen else None
