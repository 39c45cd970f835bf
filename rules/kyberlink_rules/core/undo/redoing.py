"""Redo. It puts back what an undo took away, and runs no rule, so no die is thrown again."""

from collections.abc import Sequence
from typing import NoReturn

from msgspec import structs

from .. import effects, trials
from ..commands import Redo, Undo
from ..errors import NotAllowed
from ..events import Redone
from ..places import voids
from ..play import Play
from ..records import (
    Character,
    Clock,
    Commons,
    Deed,
    Due,
    Effect,
    Memo,
    Question,
    Record,
    Resources,
    Reversal,
    Revision,
    Token,
)
from . import history

_DELETED = "a token in it has been deleted"
_TOO_LATE = "the turns or the clock have moved on since"


def undo(play: Play, command: Undo) -> None:
    """Notes what was at odds with the map already, which must not keep a redo from holding."""
    unsettled = tuple(sorted(_unsettled(play)))
    history.undo(play, command)
    for reversal in play.draft.all(Reversal) if unsettled else ():
        if reversal.undone == play.draft.seq:
            play.draft.put(structs.replace(reversal, unsettled=unsettled))


def redo(play: Play, command: Redo) -> None:
    """All that one undo took back, or none of it."""
    reversals = chosen(list(play.draft.all(Reversal)), command.seq)
    excused = _unsettled(play).union(*(reversal.unsettled for reversal in reversals))
    for reversal in reversals:
        _Restoring(play, reversal).carry_out()
    if _unsettled(play) - excused:
        label = reversals[0].deed.label
        raise NotAllowed(f"Cannot redo {label}: a power would not hold where the tokens now stand.")


def chosen(reversals: Sequence[Reversal], seq: int | None) -> list[Reversal]:
    """In the order in which they come back, which is the reverse of their going."""
    undos = {one.undone for one in reversals if seq in (None, one.deed.seq)}
    if not undos:
        raise NotAllowed(
            "There is nothing to redo."
            if seq is None
            else "That stands already, or was taken back in an earlier scene or too long ago."
        )
    undos = {max(undos)} if seq is None else undos
    found = (one for one in reversals if one.undone in undos)
    return sorted(found, key=lambda one: one.id, reverse=True)


def _unsettled(play: Play) -> set[str]:
    """The effects that the map would end or put to a roll. This is tried on a copy."""
    draft = play.draft
    trial = trials.trial(draft.state, play.game)
    for key, record in draft.written.items():
        if found := record or draft.state.get(*key):
            (trial.draft.put if record else trial.draft.drop)(found)
    voids.enforce(trial)
    trial.game.surroundings_changed(trial)
    running = draft.all(Effect) if trial.events else ()
    return {effect.id for effect in running if trial.draft.get(Effect, effect.id) != effect}


class _Restoring:
    def __init__(self, play: Play, reversal: Reversal) -> None:
        self.play, self.draft = play, play.draft
        self.reversal, self.deed = reversal, reversal.deed

    def carry_out(self) -> None:
        draft, revisions = self.draft, self.deed.revisions
        before = {key: draft.get(*key) for key in map(history.key_of, revisions)}
        moved_on = history.moment(self.play.clock) != self.reversal.moment
        for revision in revisions:
            self._apply(revision)
        for revision in revisions:
            self._require_footing(revision)
            if moved_on:
                self._require_time(revision.after)
        if any(isinstance(revision.after, Clock) for revision in revisions):
            self._require_nothing_skipped()
        draft.drop(self.reversal)
        made = history.revisions_since(self.play, before)
        history.keep(self.play, structs.replace(self.deed, id=draft.new_id(), revisions=made))
        self.play.tell(Redone(self.deed.seq, self.deed.label, audience="gm"))

    def _refuse(self, why: str) -> NoReturn:
        raise NotAllowed(f"Cannot redo {self.deed.label}: {why}.")

    def _apply(self, revision: Revision) -> None:
        current = self.draft.get(*history.key_of(revision))
        match revision.before, revision.after, current:
            case Resources() as before, Resources() as after, Resources() as values:
                for resource, goal in after.values.items():
                    if by := goal - before.values[resource]:
                        self._change(values.id, resource, by, goal)
            case Commons() as before, Commons() as after, Commons():
                for id, goal in after.values.items():
                    self.play.count_common(id, goal - before.values[id])
                    if self.play.commons[id] < 0:
                        self._refuse(f"no {self.play.game.commons[id]} are left to spend")
            case Token() as before, Token() as after, Token() as token:
                # Where the token has been put since is a later edit, and stands.
                if (token.x, token.y) == (before.x, before.y):
                    token = structs.replace(token, x=after.x, y=after.y)
                if token.elevation == before.elevation:
                    token = structs.replace(token, elevation=after.elevation)
                self.draft.put(token)
            case Resources() | Token() | Character(), _, None:
                self._refuse(_DELETED)
            case _ if current != revision.before:
                self._refuse(self._hindrance(revision))
            case _, None, Record() as ended:
                self.draft.drop(ended)
            case _, Record() as later, _:
                self.draft.put(later)

    def _change(self, who: str, resource: str, by: int, goal: int) -> None:
        """A cure stops at full health, but a point that has been spent since is not spent twice."""
        play, character = self.play, self.play.character(who)
        now, limit = play.resource(who, resource), play.game.limits(character).get(resource)
        if limit is not None and history.starts_full(play, who, resource):
            by = min(by, max(0, max(limit, goal) - now))
        elif by < 0 and now + by < min(0, goal):
            if limit is None:
                self._refuse(f"{character.name} has too few {play.game.resources[resource]} left")
            by = -max(0, now)
        play.change(who, resource, by, secret=True)

    def _hindrance(self, revision: Revision) -> str:
        def touches(deed: Deed) -> bool:
            return history.key_of(revision) in map(history.key_of, deed.revisions)

        for later in history.newest_first(self.play):
            if later.id > self.reversal.id and touches(later):
                return f"it clashes with {later.label}, which has happened since"
        for other in sorted(self.draft.all(Reversal), key=lambda one: one.id):
            if other.id > self.reversal.id and touches(other.deed):
                return f"it builds on {other.deed.label}, so redo that first"
        if isinstance(revision.after, Clock):
            return _TOO_LATE
        return "what it changed has changed again since"

    def _require_footing(self, revision: Revision) -> None:
        draft = self.draft
        match revision.before, revision.after:
            case Character() as gone, None:
                remembered = any(gone.id in memo.about for memo in draft.all(Memo))
                if remembered or self.play.effects_on(gone.id):
                    self._refuse(f"{gone.name} has been used since")
            case Effect() as gone, None:
                parent = draft.get(Effect, gone.parent) if gone.parent else None
                emptied = parent and not effects.children(self.play, parent)
                if emptied or draft.owned(Effect, gone.id):
                    self._refuse("a power that it ended has been used or let go since")
            case _, Effect() as effect:
                self._require_place(effect)
                if revision.before is None:
                    self._require_no_rival(effect)
            case _, Memo() as memo:
                self._require_seated(memo.about)
            case _, Question() as question:
                self._require_seated(question.participants)
                others = (one for one in draft.all(Question) if one.id != question.id)
                if any({*one.participants} & {*question.participants} for one in others):
                    self._refuse("someone in it is waiting for another question's answer")

    def _require_seated(self, characters: Sequence[str]) -> None:
        if not all(self.draft.get(Character, who) for who in characters):
            self._refuse(_DELETED)

    def _require_place(self, effect: Effect) -> None:
        if any(id and not self.draft.get(Effect, id) for id in (effect.parent, effect.tied_to)):
            self._refuse("the power that it builds on has ended, or has been taken back too")
        if not history.has_footing(self.play, effect):
            self._refuse(_DELETED)

    def _require_no_rival(self, effect: Effect) -> None:
        """What runs out by itself can run beside its like. What is held, or is a wound, cannot."""
        play, known = self.play, self._known()
        for other in play.effects_on(effect.subject):
            if other.id in known:
                continue
            statuses = {play.status_of(effect), play.status_of(other)}
            alike = effect.condition == other.condition or statuses == {play.status_of(other) or ""}
            if (
                (alike and not (effect.ends and other.ends))
                or statuses <= play.game.injuries.keys()
                or effect.sustained  # which anything that befalls its user might have broken
                or effect.leads_to
            ):
                name = play.character(effect.subject).name
                self._refuse(f"{name} has changed since. Put it right by hand")

    def _known(self) -> set[str]:
        """The effects that stood together with the deed's own before the undo."""
        versions = (revision.after for revision in self.deed.revisions)
        return {*self.reversal.beside, *(one.id for one in versions if isinstance(one, Effect))}

    def _require_time(self, record: Record | None) -> None:
        """The clock has moved since the undo. Nothing may come back that has missed its moment."""
        if isinstance(record, Question):
            self._refuse(_TOO_LATE)
        if not isinstance(record, Effect):
            return
        clock, (_, turns, combat) = self.play.clock, self.reversal.moment
        condition, turned = self.play.game.conditions[record.condition], clock.turns != turns

        def has_passed(due: Due | None) -> bool:
            return due is not None and (due.at <= clock.now or (turned and due.after is not None))

        if (
            has_passed(record.ends)
            or has_passed(record.pulse)
            or (turned and condition.on_turn)
            or (combat not in (None, clock.combat) and (condition.lasts_until or record.leads_to))
        ):
            self._refuse(_TOO_LATE)

    def _require_nothing_skipped(self) -> None:
        """Time that passes again must not skip something that has begun in between."""
        now, known = self.play.clock.now, self._known()
        for effect in self.draft.all(Effect):
            dues = () if effect.id in known else (effect.ends, effect.pulse)
            if any(due and due.at <= now for due in dues):
                self._refuse("something that is running now would have ended in that time")
