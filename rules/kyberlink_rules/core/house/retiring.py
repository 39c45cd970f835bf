"""What becomes of a table's own powers in play, when their rules change or go."""

from collections.abc import Callable, Collection
from typing import Any

from msgspec import structs

from .. import effects
from ..errors import NotAllowed
from ..game import Game
from ..play import Play
from ..records import Deed, Effect, Question, Record, Revision
from ..undo import history


def retire(play: Play, base: Game, powers: Collection[str]) -> None:
    """End what these powers have running, under the rules that began it."""
    draft = play.draft
    for question in draft.all(Question):
        if _depends_on(question, powers, base):
            name = play.game.powers[question.command.power].name
            raise NotAllowed(f"A question about {name} is still open. Answer it first.")
    # An ending may leave something else behind.
    while running := [one for one in draft.all(Effect) if _depends_on(one, powers, base)]:
        first = min(running, key=lambda effect: effect.id)
        play.attend(first.token)
        effects.end(play, [first], "released")
    _forget(play, base, powers)


def abandon(play: Play, base: Game, powers: Collection[str]) -> None:
    """As `retire`, where those rules are no longer there to run."""
    for record in (*play.draft.all(Effect), *play.draft.all(Question)):
        if _depends_on(record, powers, base):
            play.draft.drop(record)
    _forget(play, base, powers)
    disown(play, powers)


def disown(play: Play, gone: Collection[str]) -> None:
    """A built-in status that one of them left behind runs its course without it."""

    def disowned(record: Any) -> Any:
        left_behind = isinstance(record, Effect) and record.power in gone
        return structs.replace(record, power=None) if left_behind else record

    rewrite(play, disowned)


def rewrite(play: Play, change: Callable[[Any], Any]) -> None:
    """The table and its effects, in what undo remembers too, or it would bring the old back."""
    for record in (play.table, *play.draft.all(Effect)):
        play.draft.put(change(record))
    for deed in play.draft.all(Deed):
        revisions = (Revision(change(one.before), change(one.after)) for one in deed.revisions)
        play.draft.put(structs.replace(deed, revisions=tuple(revisions)))


def _depends_on(record: Record | None, powers: Collection[str], base: Game) -> bool:
    if isinstance(record, Question):
        return record.command.power in powers
    if not isinstance(record, Effect):
        return False
    runs = record.sustained or record.parent or record.leads_to
    own = record.condition not in base.conditions
    return record.condition in powers or (record.power in powers and bool(runs or own))


def _forget(play: Play, base: Game, powers: Collection[str]) -> None:
    """Undo stops short of the last deed that could bring one of their effects back."""

    def involves(deed: Deed) -> bool:
        versions = (one for both in deed.revisions for one in (both.before, both.after))
        return any(_depends_on(version, powers, base) for version in versions)

    deeds = list(play.draft.all(Deed))
    last = max((deed.id for deed in deeds if involves(deed)), default="")
    for deed in deeds:
        if deed.id <= last:
            play.draft.drop(deed)
    history.forget_undone(play)
