"""A world that is not as its table left it: a copy, or one side restored from a backup."""

from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from msgspec import structs

from kyberlink_rules.core import effects
from kyberlink_rules.core.commands import Impose
from kyberlink_rules.core.records import Character, Resources

from ...ledger import Account, Count, Placement, Wound
from ...narration import capitalised, minus
from ...tables import Work
from .. import commons, icons, reconcile
from ..reconcile import Refusals
from ..stage import Stage
from . import marks, passage, undelivered
from .absence import Absence

Side = Literal["world", "kyberlink"]


class Difference(NamedTuple):
    name: str
    what: str
    world: str
    kyberlink: str


def differences(stage: Stage) -> list[Difference]:
    found = [one for account in _accounts(stage) for one in _on_the_sheet(stage, account)]
    for count, shown in commons.on_show(stage):
        label, ours = stage.table.game.commons[count.id], stage.table.browse().commons[count.id]
        found.append(Difference("The table", capitalised(label), minus(shown), minus(ours)))
    return [one for one in found if one.world != one.kyberlink]


def _accounts(stage: Stage) -> list[Account]:
    accounts = reconcile.reported_accounts(stage)
    return [account for account in accounts if stage.state.get(Character, account.id)]


def _on_the_sheet(stage: Stage, account: Account) -> Iterator[Difference]:
    play, who = stage.table.browse(), account.id
    name, reading = play.character(who).name, stage.mirror.readings.get(who)
    ours, native = icons.on_show(stage, who)
    shown, meant = {*ours, *native}, {*icons.wanted(play, account), *account.native}
    if reading:
        values = play.draft.need(Resources, who).values
        for pool in reading.pools:
            label = capitalised(play.game.resources[pool])
            yield Difference(name, label, minus(reading.resources[pool]), minus(values[pool]))
        if reading.track and account.wound:
            shown |= {reading.track.rungs[reading.track.at] or ""}
            meant |= {account.wound.status or ""}
    yield Difference(name, "Statuses", _listed(stage, shown), _listed(stage, meant))


def _listed(stage: Stage, statuses: Collection[str]) -> str:
    known = stage.table.game.statuses
    return ", ".join(sorted(known[id].name for id in statuses if id in known)) or "None"


def settle(stage: Stage, work: Work, keep: Side) -> Refusals:
    """Positions, the tracker and the time are the world's either way, and nothing is rolled."""
    marks.accept(stage, work)
    absence = Absence(stage, work)
    absence.take_cast()
    remarks = [
        f"{one.name}, {one.what}: the world had {one.world}, and Kyberlink had {one.kyberlink}."
        for one in differences(stage)
    ]
    for order in undelivered.find(stage):
        order.drop(work)
    refused = Refusals()
    for account in _accounts(stage):
        if keep == "kyberlink":
            work.note(_as_shown(stage, account))
        else:
            _take_icons(stage, work, account, refused)
    for count, shown in commons.on_show(stage):
        work.note(Count(count.id, shown if keep == "kyberlink" else count.settled, count.number))
    for placement in stage.table.ledger.all(Placement):
        work.note(structs.replace(placement, pending={}))
    refused += absence.take_the_rest((), passage.rewind(stage, work), remarks)
    return refused


def _as_shown(stage: Stage, account: Account) -> Account:
    """With nothing left to pass for a hand edit, every difference becomes an order."""
    ours, native = icons.on_show(stage, account.id)
    account = structs.replace(account, changes=(), shown=ours, native=native)
    if not (reading := stage.mirror.readings.get(account.id)):
        return account
    track = reading.track
    return structs.replace(
        account,
        number=max(account.number, stage.mirror.actors[account.id].applied),
        settled={pool: reading.resources[pool] for pool in reading.pools},
        most=dict(reading.spent),
        wound=Wound(track.at, track.stuns) if track else None,
    )


def _take_icons(stage: Stage, work: Work, account: Account, refused: Refusals) -> None:
    """An icon that is missing counts as deleted, and one that is unknown as set by the GM."""
    who, play = account.id, stage.table.browse()
    work.note(structs.replace(account, changes=(), shown=icons.wanted(play, account)))
    ours, _ = icons.on_show(stage, who)
    unknown = ours - effects.statuses(play, who).keys()
    for status in sorted(unknown - {*(stage.system.wounds if account.wound else ())}):
        if status in play.game.imposable:
            with refused.by_itself():
                work.run(Impose(who, status, by_hand=True), reported=True)
        elif known := play.game.statuses.get(status):
            name = play.character(who).name
            refused.append(f"{name} is no longer {known.name}. Use its power again to restore it.")
