"""Undo. Each command leaves a deed: the records that it changed, before and after."""

from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import cast

from msgspec import structs

from ..commands import Undo
from ..errors import NotAllowed
from ..events import Offered, Undone
from ..play import Play
from ..records import (
    Character,
    Clock,
    Commons,
    Deed,
    Effect,
    Memo,
    Question,
    Record,
    Resources,
    Reversal,
    Revisable,
    Revision,
    Scene,
    Token,
)
from ..state import Key
from . import awards

DEEDS_KEPT = 100


class Depends(NotAllowed):
    """Something later builds on the deed. `cascade` takes that back too."""

    def __init__(self, deed: Deed, later: Deed) -> None:
        super().__init__(
            f"Cannot undo {deed.label}: {later.label} (seq {later.seq}) depends on it."
        )
        self.deed = deed


def accept_as_fact(play: Play) -> None:
    """What has changed so far was reported from outside, and is not ours to take back."""
    play.sealed = dict(play.draft.written)


def offer_correction(play: Play, mending: str) -> None:
    """Let the GM take back what a hand edit set off. `mending` is what they will do next."""
    text = f"If this edit was a slip, take back what followed before you {mending}."
    undo = {"do": "undo", "seq": play.draft.seq}
    play.tell(Offered(text, "It was a correction", undo, audience="gm"))


def record(play: Play, label: str, *, action: bool = True) -> None:
    draft = play.draft
    if not play.undoable:
        return
    if play.followed_through and not action:
        label, action = play.followed_through, True
    play.followed_through = ""
    awards.enter(play, label)
    before = {key: draft.state.get(*key) for key in [*play.sealed, *draft.written]} | play.sealed
    revisions = revisions_since(play, before)
    # An action that changed nothing, such as a failed roll, is still the one that undo takes.
    if revisions or action:
        keep(play, Deed(draft.new_id(), draft.seq, label, action, revisions))
    accept_as_fact(play)


def revisions_since(play: Play, before: Mapping[Key, Record | None]) -> tuple[Revision, ...]:
    return tuple(
        Revision(*cast(tuple[Revisable, Revisable], (old, new)))
        for key, old in before.items()
        if key[0] not in (Deed, Reversal, Scene) and old != (new := play.draft.get(*key))
    )


def keep(play: Play, deed: Deed) -> None:
    play.draft.put(deed)
    for old in newest_first(play)[DEEDS_KEPT:]:
        play.draft.drop(old)


def forget_undone(play: Play) -> None:
    """What was taken back in one scene, or under other rules, is not to be put back in the next."""
    for reversal in play.draft.all(Reversal):
        play.draft.drop(reversal)


def record_consequences(play: Play, label: str, facts: Iterable[Record] = ()) -> None:
    play.sealed.update({(type(fact), fact.id): fact for fact in facts})
    record(play, label, action=False)


def forget_asking(play: Play, question: Question) -> None:
    """The answered action stands in the history in place of its question."""
    play.draft.drop(question)
    for deed in play.draft.all(Deed):
        rest = tuple(revision for revision in deed.revisions if revision.after != question)
        if not rest and deed.revisions:
            play.draft.drop(deed)
        elif len(rest) < len(deed.revisions):
            play.draft.put(structs.replace(deed, revisions=rest))
    accept_as_fact(play)


def undo(play: Play, command: Undo) -> None:
    deeds = newest_first(play)
    if command.seq is None:
        chosen = [deed for deed in deeds if deed.action][:1]
    else:
        chosen = [deed for deed in deeds if deed.seq == command.seq]
    if not chosen:
        raise NotAllowed(
            "There is nothing to undo."
            if command.seq is None
            else "That has been undone already, changed nothing, or is too long ago."
        )
    for deed in chosen:
        _take_back(play, deed, command.cascade)
    # An undo is forgotten whole, since half of a cascade could not be put back.
    undos = sorted((reversal.undone for reversal in play.draft.all(Reversal)), reverse=True)
    for reversal in play.draft.all(Reversal):
        if reversal.undone in undos[DEEDS_KEPT:]:
            play.draft.drop(reversal)


def newest_first(play: Play) -> list[Deed]:
    return sorted(play.draft.all(Deed), key=attrgetter("id"), reverse=True)


def _take_back(play: Play, deed: Deed, cascade: bool) -> None:
    while later := _dependant(play, deed):
        if not cascade:
            raise Depends(deed, later)
        _take_back(play, later, cascade)
    found = {key: play.draft.get(*key) for key in map(key_of, deed.revisions)}
    for revision in deed.revisions:
        _revert(play, deed, revision)
    for revision in deed.revisions:
        if isinstance(effect := revision.before, Effect):
            if not has_footing(play, effect):
                raise NotAllowed(f"Cannot undo {deed.label}: a token in it has been deleted.")
            if revision.after is None:
                _require_no_rival(play, deed, effect)
    play.draft.drop(deed)
    play.draft.put(_reversal(play, deed, revisions_since(play, found)))
    play.tell(Undone(deed.seq, deed.label, audience="gm"))


def _reversal(play: Play, deed: Deed, taken: Iterable[Revision]) -> Reversal:
    """Redo gives back what the undo really took, which a later edit may have made less."""
    back = tuple(Revision(revision.after, revision.before) for revision in taken)
    subjects = {one.after.subject for one in back if isinstance(one.after, Effect)}
    timed = any(isinstance(one.after, Clock) for one in back)
    beside = tuple(e.id for e in play.draft.all(Effect) if timed or e.subject in subjects)
    again = structs.replace(deed, revisions=back)
    return Reversal(play.draft.new_id(), again, play.draft.seq, moment(play.clock), beside)


def moment(clock: Clock) -> tuple[int, int, str | None]:
    return clock.now, clock.turns, clock.combat


def has_footing(play: Play, effect: Effect) -> bool:
    """An effect cannot come back without its subject, nor a hold without its token and user."""
    draft = play.draft
    holding = effect.parent or effect.sustained
    return not (
        not draft.get(Character, effect.subject)
        or (holding and effect.token and not draft.get(Token, effect.token))
        or any(id and not draft.get(Effect, id) for id in (effect.parent, effect.tied_to))
    )


def _require_no_rival(play: Play, deed: Deed, ended: Effect) -> None:
    """Whatever has begun since and is still there was a fact, such as a wound typed on a sheet."""
    if any(effect.id > deed.id for effect in play.effects_on(ended.subject)):
        name = play.character(ended.subject).name
        raise NotAllowed(
            f"Cannot undo {deed.label}: {name} has changed since. Put it right by hand."
        )


def starts_full(play: Play, who: str, resource: str) -> bool:
    """Only a count that starts full, as hit points do, goes below nothing."""
    character = play.character(who)
    return resource in play.game.limits(character) and play.game.fresh(character)[resource] > 0


def key_of(revision: Revision) -> Key:
    changed = revision.before or revision.after
    assert changed is not None
    return type(changed), changed.id


def _dependant(play: Play, deed: Deed) -> Deed | None:
    # Counts are left out: they are undone by difference, whatever happened since.
    touched = {key for key in map(key_of, deed.revisions) if key[0] not in (Resources, Commons)}
    ended = [r.before for r in deed.revisions if isinstance(r.before, Effect) and not r.after]
    touched.update((Effect, id) for e in ended for id in (e.parent, e.tied_to) if id)
    # A later effect may need a typed target made here, or clash with one that would come back.
    subjects = {id for kind, id in touched if kind is Character} | {e.subject for e in ended}
    for later in newest_first(play):
        if later.id <= deed.id:
            break
        for revision in later.revisions:
            begun = revision.after if revision.before is None else None
            builds_on = isinstance(begun, Effect) and (
                begun.subject in subjects or (Effect, begun.tied_to) in touched
            )
            if builds_on or key_of(revision) in touched:
                return later
    return None


def _revert(play: Play, deed: Deed, revision: Revision) -> None:
    draft = play.draft
    current = draft.get(*key_of(revision))
    match revision.before, revision.after, current:
        case Resources() as before, Resources() as after, Resources() as values:
            for resource, now in values.values.items():
                by = before.values[resource] - after.values[resource]
                if by < 0 and not starts_full(play, values.id, resource):
                    by = max(by, -max(0, now))
                play.change(values.id, resource, by, secret=True)
        case Commons() as before, Commons() as after, Commons():
            for id in after.values:
                play.count_common(id, before.values[id] - after.values[id])
                if play.commons[id] < 0:
                    spent = play.game.commons[id]
                    raise NotAllowed(f"Cannot undo {deed.label}: no {spent} are left to give back.")
        case Token() as before, Token() as after, Token() as token:
            if (before.x, before.y) != (after.x, after.y):
                token = structs.replace(token, x=before.x, y=before.y)
            if before.elevation != after.elevation:
                token = structs.replace(token, elevation=before.elevation)
            draft.put(token)
        case (Resources() | Token(), Resources() | Token(), None) | (None, Effect(), None):
            pass  # it has left the table since
        case (Memo() as memo, _, None) | (_, Memo() as memo, None) if not all(
            draft.get(Character, who) for who in memo.about
        ):
            pass  # and so has someone whom it is about
        case None, Resources(), Resources() as values:
            draft.drop(values)
        case _ if current != revision.after:
            raise NotAllowed(f"Cannot undo {deed.label}: the turns or the map have moved on since.")
        case None, _, Record() as made:
            draft.drop(made)
        case Record() as earlier, _, _:
            draft.put(earlier)
