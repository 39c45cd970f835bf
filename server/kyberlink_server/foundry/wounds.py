"""Wounds that are statuses in the rules, and one number on the sheet."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from kyberlink_rules.core import effects
from kyberlink_rules.core.commands import Command, Dismiss, Harm, Impose
from kyberlink_rules.core.errors import NotAllowed
from kyberlink_rules.core.play import Play

from ..ledger import Account, Change, Wound
from ..narration import narrate
from ..systems.system import Track
from ..tables import Work
from .stage import Stage


def _suffered(stage: Stage, play: Play, who: str) -> list[str]:
    """The worst comes last."""
    statuses = effects.statuses(play, who) if stage.system.wounds else {}
    return [status for status in stage.system.wounds if status in statuses]


def _worst(stage: Stage, play: Play, who: str) -> str | None:
    return next(reversed(_suffered(stage, play, who)), None)


def is_outranked(stage: Stage, who: str, status: str) -> bool:
    """Whether it is a wound, and they have a worse one. A stun goes beside any."""
    levels = stage.system.wounds[1:]
    worse = levels[levels.index(status) + 1 :] if status in levels else ()
    return _worst(stage, stage.table.browse(), who) in worse


def is_unsettled(stage: Stage, play: Play, account: Account) -> bool:
    return account.wound is not None and account.wound.status != _worst(stage, play, account.id)


def take_hand_edits(stage: Stage, work: Work, who: str, track: Track | None) -> None:
    account = stage.table.ledger.get(Account, who)
    if account is None:
        return
    if track is None:
        work.note(structs.replace(account, wound=None))
        return
    # The module keeps the worse of two levels that cross, so an edit will still show afterwards.
    # A wound that has yet to be ordered crosses the edit too.
    account = _with_change(stage, stage.table.browse(), account, track)
    if any(change.rungs for change in account.changes):
        work.note(account)
        return
    known = account.wound
    now = structs.replace(known or Wound(), rung=track.at, stuns=track.stuns)
    work.note(structs.replace(account, wound=now))
    for command in _meaning(stage, who, track, known):
        outcome = work.run(command, reported=True)
        # What changes nothing has no card, and the sheet is about to be put back.
        if not outcome.changes and (why := narrate(outcome.events, outcome.names, outcome.game)):
            raise NotAllowed(" ".join(line.text for line in why))


def _meaning(stage: Stage, who: str, track: Track, known: Wound | None) -> Iterator[Command]:
    """Each command runs before the next is worked out."""
    order, status = stage.system.wounds, track.rungs[track.at]
    stun = order[0]
    if known is None:
        # The sheet goes on saying "stunned" long after a stun has worn off.
        if status and status != stun:
            yield Harm(who, level=status, by_hand=True)
    elif track.at != known.rung and status and status != stun:
        # A level that cannot be written may be far from ours. Still a rise never heals, nor does a
        # fall wound.
        rank, ours = order.index(status), order.index(known.status or stun)
        if track.at > known.rung:
            yield Harm(who, level=order[max(rank, ours)], by_hand=True)
        elif rank < ours:
            yield Impose(who, status, by_hand=True)
    elif track.at < known.rung:
        for suffered in reversed(order):
            if suffered != status and suffered in _suffered(stage, stage.table.browse(), who):
                yield Dismiss(who, suffered, by_hand=True)
    elif track.at > known.rung or (known.stuns is not None and track.stuns > known.stuns):
        yield Harm(who, level=stun, by_hand=True)


def number_changes(stage: Stage, work: Work) -> None:
    play = stage.table.browse()
    for account in stage.stirred_records(Account):
        reading = stage.mirror.readings.get(account.id)
        if reading and reading.track:
            work.note(_with_change(stage, play, account, reading.track))


def _with_change(stage: Stage, play: Play, account: Account, track: Track) -> Account:
    """The account, with the order that the rules' worst wound calls for, if any."""
    if (wound := account.wound) is None:
        return account
    worst = _worst(stage, play, account.id)
    rung = _rung_for(worst, track, wound.rung, stage.system.wounds)
    if track.path and rung != wound.rung:
        change = Change(account.number + 1, {}, (wound.rung, rung))
        changes = (*account.changes, change)
        account = structs.replace(account, number=change.number, changes=changes)
        # The game system may add to its tally of stuns as it takes the change.
        wound = Wound(rung)
    drawn = worst if track.drawn and track.rungs[wound.rung] == worst else None
    return structs.replace(account, wound=structs.replace(wound, status=worst, drawn=drawn))


def _rung_for(status: str | None, track: Track, now: int, order: Sequence[str]) -> int:
    """A level that the world's table lacks is shown as the next milder one."""
    no_worse = order[: order.index(status) + 1] if status else ()
    shown = next((level for level in reversed(no_worse) if level in track.rungs), None)
    same = now < len(track.rungs) and track.rungs[now] == shown
    return now if same else track.rungs.index(shown)
