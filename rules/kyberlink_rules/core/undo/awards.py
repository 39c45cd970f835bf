"""The dark side's ledger: every change to its counts, with the reason."""

from ..events import Changed
from ..play import Play
from ..records import Award


def enter(play: Play, reason: str, *, by_gm: bool = False) -> None:
    """Enter what this command has told of so far. A change that names its cause keeps that."""
    draft, counts = play.draft, play.game.campaign.dark_counts
    told = [e for e in play.events if isinstance(e, Changed) and e.resource in counts]
    entered = sum(kind is Award for kind, _ in draft.written) if told else 0
    for change in told[entered:]:
        entry = change.who, change.resource, change.by, change.cause or reason
        draft.put(Award(draft.new_id(), *entry, play.clock.now, by_gm))
