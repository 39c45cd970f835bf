"""Records that an earlier Kyberlink stored, as today's rules expect them."""

from msgspec import structs

from kyberlink_rules.core.game import Game
from kyberlink_rules.core.records import Deed, Record, Resources, Revisable, Revision


def upgraded(record: Record, game: Game) -> Record:
    """A resource that the game has gained since starts at 0, in what undo remembers too."""

    def filled(values: Resources) -> Resources:
        return Resources(values.id, dict.fromkeys(game.resources, 0) | values.values)

    def side(version: Revisable | None) -> Revisable | None:
        return filled(version) if isinstance(version, Resources) else version

    if isinstance(record, Deed):
        revisions = (Revision(side(one.before), side(one.after)) for one in record.revisions)
        return structs.replace(record, revisions=tuple(revisions))
    return filled(record) if isinstance(record, Resources) else record
