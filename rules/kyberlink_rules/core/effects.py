"""Beginning and ending effects."""

from collections.abc import Callable, Iterable, Mapping

from msgspec import structs

from . import faults
from .commands import Use
from .events import Began, Changed, Ended, Note, Rolled, Started
from .game import Condition, Ending
from .play import Figure, Play
from .records import Character, Due, Effect, Value


def after(play: Play, seconds: int, turn: str | None) -> Due:
    """So many seconds from now; in combat, counted on that character's turns."""
    return Due(play.clock.now + seconds, turn)


def end_of_next_turn(play: Play, who: str) -> Due:
    clock = play.clock
    return Due(clock.now + play.game.round_seconds, who, after=clock.turns)


def begin(
    play: Play,
    condition: Condition,
    subject: Figure,
    *,
    source: str | None = None,
    power: str | None = None,
    sustained: bool = False,
    parent: Effect | None = None,
    ends: Due | None = None,
    pulse: Due | None = None,
    data: Mapping[str, Value] | None = None,
    detail: str = "",
    tied_to: Effect | None = None,
    leads_to: Use | None = None,
    progress: tuple[int, int] | None = None,
    quietly: bool = False,
) -> Effect:
    """An effect that is begun covertly stays hidden from the players."""
    timed = ends is not None and ends.after is None
    status = None if quietly else condition.status
    if status and (timed or status.id not in statuses(play, subject.id, public=not play.covert)):
        seconds = ends.at - play.clock.now if ends and timed else None
        started = Started(subject.id, status.id, about=(subject.id,))
        # A duration often is a contest's margin, and so would give an NPC's roll away.
        seated = (who for who in (subject.id, source) if who and play.draft.get(Character, who))
        secret = any(map(play.has_secret_numbers, seated))
        play.tell(structs.replace(started, seconds=seconds, cover=started if secret else None))
    token = subject.token or next(
        (token for token in play.tokens_here(subject.id) if token.scene == play.scene), None
    )
    effect = Effect(
        play.draft.new_id(),
        condition.id,
        subject.id,
        token=token.id if token else None,
        source=source,
        power=power,
        sustained=sustained,
        parent=parent.id if parent else None,
        ends=ends,
        pulse=pulse,
        data=dict(data or {}),
        hidden=play.covert,
        detail=detail,
        tied_to=tied_to.id if tied_to else None,
        leads_to=leads_to,
        progress=progress,
        despite_void=play.hearing is not None and play.hearing.despite_void,
        cause=play.cause if play.cause and source in (None, play.cause.who) else None,
    )
    play.draft.put(effect)
    return effect


def amend(play: Play, effect: Effect, **data: Value) -> None:
    current = play.draft.need(Effect, effect.id)
    play.draft.put(structs.replace(current, data=current.data | data))


def schedule(play: Play, effect: Effect, pulse: Due) -> None:
    """Set an effect's next pulse, unless it has just ended."""
    if current := play.draft.get(Effect, effect.id):
        play.draft.put(structs.replace(current, pulse=pulse))


def of_kind(play: Play, who: str, *conditions: Condition) -> list[Effect]:
    ids = {condition.id for condition in conditions}
    return [effect for effect in play.effects_on(who) if effect.condition in ids]


def children(play: Play, parent: Effect) -> list[Effect]:
    return [effect for effect in play.draft.owned(Effect, parent.id) if effect.parent]


def tied(play: Play, anchor: Effect) -> list[Effect]:
    return [effect for effect in play.draft.owned(Effect, anchor.id) if effect.tied_to]


def sustained_by(play: Play, who: str) -> list[Effect]:
    return [effect for effect in play.effects_on(who) if effect.sustained]


def with_status(play: Play, who: str, *statuses: str) -> list[Effect]:
    return [effect for effect in play.effects_on(who) if play.status_of(effect) in statuses]


def end(play: Play, effects: Iterable[Effect], how: Ending, *, quietly: bool = False) -> None:
    """End effects with their children and ties, and any parent that is left with no children."""
    draft = play.draft
    gone: list[Effect] = []
    for named in list(effects):
        if effect := draft.get(Effect, named.id):
            for member in (*children(play, effect), effect):
                draft.drop(member)
                gone.append(member)
            parent = draft.get(Effect, effect.parent) if effect.parent else None
            if parent and not children(play, parent):
                draft.drop(parent)
                gone.append(parent)
    for effect in gone:  # which grows, so that a tie to a tie ends too
        for hanger in tied(play, effect):
            draft.drop(hanger)
            gone.append(hanger)
    for effect in gone:
        if lingers := play.game.conditions[effect.condition].lingers:
            with play.covertly(effect.hidden):
                _carry_on(play, effect, lingers, how)
    for who, status, hidden in dict.fromkeys(
        (e.subject, play.status_of(e), e.hidden) for e in gone
    ):
        told = status and not quietly and play.game.statuses[status].ends
        if status and told and status not in statuses(play, who, public=not hidden):
            play.tell(Ended(who, status, about=(who,), audience="gm" if hidden else "all"))
    # Last, since a fall may injure, and that must find these effects already gone.
    for effect in gone:
        if on_end := play.game.conditions[effect.condition].on_end:
            act(play, effect, on_end, how)


def act(play: Play, effect: Effect, hook: Callable[..., None], *more: Ending) -> None:
    """Run an effect's hook. Of one that the GM has hidden, players hear only what it leaves."""
    told = len(play.events)
    _carry_on(play, effect, hook, *more)
    if effect.hushed and not any(isinstance(e, Began) for e in play.events[told:]):
        play.events[told:] = [
            structs.replace(event, audience="gm", cover=None)
            if isinstance(event, Rolled | Changed | Note)
            else event
            for event in play.events[told:]
        ]


def _carry_on(play: Play, effect: Effect, hook: Callable[..., None], *more: Ending) -> None:
    """What an effect brings about has the same cause, which is a secret if the effect is."""
    outer, cause = play.cause, effect.cause
    play.cause = structs.replace(cause, announced=False) if cause and effect.hidden else cause
    try:
        if not faults.survives(play, hook, effect, *more):
            _own_up(play, effect)
    finally:
        play.cause = outer


def _own_up(play: Play, effect: Effect) -> None:
    source = play.game.powers.get(effect.power or "")
    named = source or play.game.conditions[effect.condition].status
    play.note(
        "Kyberlink hit a fault of its own in {name} on {0}, and skipped that step."
        " Rule on it yourself from here on. The GM's panel ends whatever is left of it.",
        effect.subject,
        name=named.name if named else "an effect",
        tone="bad",
        secret=True,
    )


def statuses(play: Play, who: str, *, public: bool = False) -> dict[str, int | None]:
    """Each status with its seconds left, or None while it is open-ended."""
    now = play.clock.now
    found: dict[str, int | None] = {}
    for effect in play.effects_on(who):
        if (status := play.status_of(effect)) and not (public and effect.hidden):
            left = max(1, effect.ends.at - now) if effect.ends else None
            longest = found.get(status, 0)
            found[status] = None if left is None or longest is None else max(left, longest)
    return found
