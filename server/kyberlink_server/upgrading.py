"""Records that an earlier Kyberlink stored, as today's rules expect them."""

from msgspec import structs

from kyberlink_rules import GAMES
from kyberlink_rules.core.game import Game
from kyberlink_rules.core.house import retiring
from kyberlink_rules.core.house.rulebook import recipes_in
from kyberlink_rules.core.records import (
    Deed,
    Record,
    Resources,
    Reversal,
    Revisable,
    Revision,
    Rulebook,
)
from kyberlink_rules.core.state import Changes, State
from kyberlink_rules.core.trials import trial


def upgraded(record: Record, game: Game) -> Record:
    """A resource that the game has gained since starts at 0, in what undo remembers too."""

    def filled(values: Resources) -> Resources:
        return Resources(values.id, dict.fromkeys(game.resources, 0) | values.values)

    def side(version: Revisable | None) -> Revisable | None:
        return filled(version) if isinstance(version, Resources) else version

    if isinstance(record, Reversal):
        return structs.replace(record, deed=upgraded(record.deed, game))
    if isinstance(record, Deed):
        revisions = (Revision(side(one.before), side(one.after)) for one in record.revisions)
        return structs.replace(record, revisions=tuple(revisions))
    return filled(record) if isinstance(record, Resources) else record


def orphans(state: State) -> Changes:
    """Clears away the table's own powers that this release can no longer build."""
    book = state.get(Rulebook, str(state.ruleset))
    lost = set(recipes_in(GAMES[book.id], book)[1]) if book else None
    if not (book and lost):
        return {}
    play = trial(state, GAMES[book.id])
    retiring.abandon(play, GAMES[book.id], lost)
    return play.draft.changes()
