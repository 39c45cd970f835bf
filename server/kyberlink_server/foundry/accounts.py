"""Sheet values. They go out as numbered changes, so that they never race with a hand edit."""

from collections.abc import Callable, Iterator

from msgspec import structs

from kyberlink_rules.core.commands import Adjust, Command
from kyberlink_rules.core.records import Resources

from ..ledger import Account, Change
from ..replies import Json
from ..systems.system import Reading
from ..tables import Work
from .stage import Stage

Meaning = Callable[[str, str, int], Command]  # of a change to someone's pool, by so much


def hand_edits(
    stage: Stage, work: Work, who: str, reading: Reading, meaning: Meaning
) -> Iterator[Command]:
    """What the applied changes do not explain, somebody typed. One that is refused is put back."""
    applied = stage.mirror.actors[who].applied
    pools = {pool: reading.resources[pool] for pool in reading.pools}
    account = stage.table.ledger.get(Account, who) or Account(who, pools, applied)
    waiting = tuple(change for change in account.changes if change.number > applied)
    settled = {
        pool: value + sum(change.by.get(pool, 0) for change in waiting)
        for pool, value in pools.items()
    }
    number = max(account.number, applied)
    most = dict(reading.spent)
    work.note(structs.replace(account, settled=settled, number=number, changes=waiting, most=most))
    resources = stage.state.get(Resources, who)
    for pool, value in settled.items():
        # A field that is new to the sheet takes Kyberlink's count, unless it has been filled in.
        kept = resources.values[pool] if resources and value else value
        # Where a sheet counts losses, what is left follows the maximum, and that is no injury.
        if grown := most[pool] - account.most[pool] if pool in most.keys() & account.most else 0:
            yield Adjust(who, pool, grown)
        if by := value - account.settled.get(pool, kept) - grown:
            yield meaning(who, pool, by)


def unordered_change(stage: Stage, account: Account) -> dict[str, int]:
    resources = stage.state.get(Resources, account.id)
    values = resources.values if resources else account.settled
    differences = {pool: values[pool] - value for pool, value in account.settled.items()}
    return {pool: by for pool, by in differences.items() if by}


def number_changes(stage: Stage, work: Work) -> None:
    for account in stage.stirred_records(Account):
        if account.id in stage.mirror.actors and (by := unordered_change(stage, account)):
            change = Change(account.number + 1, by)
            work.note(
                structs.replace(
                    account,
                    settled={pool: n + by.get(pool, 0) for pool, n in account.settled.items()},
                    number=change.number,
                    changes=(*account.changes, change),
                )
            )


def orders(stage: Stage) -> Iterator[Json]:
    for account in stage.stirred_records(Account):
        if reading := stage.mirror.readings.get(account.id):
            yield from (_order(account.id, reading, change) for change in account.changes)


def _order(who: str, reading: Reading, change: Change) -> Json:
    """The sheet may have lost a field since the change was numbered."""
    by = {
        path: -change.by[pool] if pool in reading.spent else change.by[pool]
        for pool, path in reading.pools.items()
        if pool in change.by
    }
    order = {"uuid": who, "number": change.number, "by": by}
    if change.rungs and reading.track and reading.track.path:
        before, after = change.rungs
        order["level"] = {"path": reading.track.path, "from": before, "to": after}
    return order
