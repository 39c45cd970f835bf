"""Outcomes that were saved, and never reached the sheets, the counts or the map."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from msgspec import structs

from ...ledger import Account, Count, Placement
from ...tables import Work
from .. import commons
from ..stage import Stage

NUDGE = 0.2  # metres. Foundry rounds a position to whole pixels


@dataclass(frozen=True)
class Undelivered:
    without: Account | Count | Placement  # the record as it would be with the order dropped
    by: Mapping[str, int] = field(default_factory=dict)
    wound: str | None = None  # the status that it leads to, or "" for none
    edited: bool = False  # by hand, since

    @property
    def key(self) -> str:
        return f"{type(self.without).__name__} {self.without.id}"

    def drop(self, work: Work) -> None:
        """What the world shows then passes for a hand edit, which takes the outcome back."""
        work.note(self.without)


def find(stage: Stage) -> list[Undelivered]:
    owed = (one for one in (*_sheets(stage), *_counts(stage)) if one.by or one.wound is not None)
    return [*owed, *_moves(stage)]


def shows_play(stage: Stage) -> bool:
    """Whether someone has changed a sheet or a count by hand."""
    return any(one.edited for one in (*_sheets(stage), *_counts(stage)))


def _sheets(stage: Stage) -> Iterator[Undelivered]:
    for who, reading in stage.mirror.readings.items():
        if not (account := stage.table.ledger.get(Account, who)):
            continue
        waiting = [c for c in account.changes if c.number > stage.mirror.actors[who].applied]
        pools = [pool for pool in reading.pools if pool in account.settled]
        by = {pool: sum(change.by.get(pool, 0) for change in waiting) for pool in pools}
        edited = any(reading.resources[pool] + by[pool] != account.settled[pool] for pool in pools)
        rungs, wound = [change.rungs for change in waiting if change.rungs], None
        if (track := reading.track) and account.wound:
            edited |= track.at != (rungs[0][0] if rungs else account.wound.rung)
            wound = (account.wound.status or "") if rungs else None
        owed = {pool: amount for pool, amount in by.items() if amount}
        yield Undelivered(structs.replace(account, changes=()), owed, wound, edited)


def _counts(stage: Stage) -> Iterator[Undelivered]:
    for count, shown in commons.on_show(stage):
        by = sum(change.by[count.id] for change in commons.unapplied(stage, count))
        without, edited = structs.replace(count, changes=()), shown + by != count.settled
        yield Undelivered(without, {count.id: by} if by else {}, edited=edited)


def _moves(stage: Stage) -> Iterator[Undelivered]:
    for placement in stage.table.ledger.all(Placement):
        if _is_awaited(stage, placement):
            yield Undelivered(structs.replace(placement, pending={}))


def _is_awaited(stage: Stage, placement: Placement) -> bool:
    fact = stage.mirror.tokens.get(placement.id)
    return bool(placement.pending and fact and fact.applied < placement.number)


def moved_by_hand(stage: Stage) -> set[str]:
    """Ask before any new move is numbered."""
    moved = set()
    for placement in stage.table.ledger.all(Placement):
        if (fact := stage.mirror.tokens.get(placement.id)) and fact.scene in stage.scales:
            was = placement.start if _is_awaited(stage, placement) else placement.settled
            now = stage.scales[fact.scene].position(fact)
            if any(abs(now[axis] - metres) > NUDGE for axis, metres in was.items()):
                moved.add(placement.id)
    return moved
