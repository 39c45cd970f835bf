"""The table's counts, where world settings hold them. They travel as sheet values do."""

from collections.abc import Iterator

from msgspec import structs

from kyberlink_rules.core.commands import Configure
from kyberlink_rules.core.errors import Invalid

from ..ledger import Change, Count
from ..replies import Json
from ..systems.values import needed, whole
from ..tables import Work
from .stage import Stage


def on_show(stage: Stage) -> Iterator[tuple[Count, int]]:
    """Each count with the world's figure, if that can be read. Where not, the GM is warned."""
    for count in stage.table.ledger.all(Count):
        setting, settings = stage.system.commons[count.id], stage.facts.settings
        if setting in settings and (shown := whole(settings[setting] or 0)) is not None:
            yield count, shown


def unapplied(stage: Stage, count: Count) -> tuple[Change, ...]:
    applied = stage.facts.counted.get(stage.system.commons[count.id], 0)
    return tuple(change for change in count.changes if change.number > applied)


def take_hand_edit(stage: Stage, work: Work, id: str) -> None:
    """What the applied changes do not explain, somebody clicked. At first, that is all of it."""
    setting = stage.system.commons[id]
    if setting not in stage.facts.settings:
        return
    ours = stage.table.browse().commons[id]
    count = stage.table.ledger.get(Count, id) or Count(id, ours)
    applied, waiting = stage.facts.counted.get(setting, 0), unapplied(stage, count)
    # An emptied box is stored as nothing.
    shown = needed(stage.facts.settings[setting] or 0, f"The setting {setting}")
    settled = shown + sum(change.by[id] for change in waiting)
    # Should the rules refuse the figure, the difference that remains puts theirs back.
    work.note(Count(id, settled, max(count.number, applied), waiting))
    if by := settled - count.settled:
        pool, _, part = id.partition(".")
        try:
            work.run(Configure({pool: {part: max(0, ours + by)}}), reported=True)
        except Invalid:
            raise Invalid(f"{settled:,} is too many {stage.table.game.commons[id]}.") from None


def number_changes(stage: Stage, work: Work) -> None:
    ours = stage.table.browse().commons
    for count in stage.table.ledger.all(Count):
        if by := ours[count.id] - count.settled:
            change = Change(count.number + 1, {count.id: by})
            changes = (*count.changes, change)
            work.note(
                structs.replace(
                    count, settled=ours[count.id], number=change.number, changes=changes
                )
            )


def orders(stage: Stage) -> Iterator[Json]:
    for count in stage.table.ledger.all(Count):
        setting = stage.system.commons[count.id]
        for change in count.changes if setting in stage.facts.settings else ():
            yield {"setting": setting, "number": change.number, "by": change.by[count.id]}
