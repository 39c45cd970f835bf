"""Turns and time that passed while the group played by hand.

Whatever falls due in them is tried first. If it needs no dice and touches nobody, as when an effect
runs out, it simply happens. The rest has been missed, and happens only where the GM says so.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from random import Random

from msgspec import structs

from .. import effects, questions
from ..commands import MAX_WAIT, Command, EndCombat, Turn, Wait
from ..events import (
    Answered,
    Began,
    Changed,
    Ended,
    Event,
    Note,
    Passed,
    Rolled,
    Started,
    heard_by_players,
)
from ..game import Game
from ..gm import steering
from ..play import Figure, Play
from ..records import Due, Effect, Question
from ..rolling.dice import Roller
from ..state import Draft, State
from ..undo import history
from . import timeline
from .timeline import USUAL

Step = Turn | EndCombat | Wait

TRIED_ONE_BY_ONE = 10  # pulses of an effect. Any more are only counted


class CatchUp(Command, frozen=True, tag="catch_up"):
    steps: tuple[Step, ...]
    by_hand: frozenset[str] = frozenset()  # effects that were set meanwhile: they begin only now
    skipped: frozenset[str] | None = None  # the keys of what is not to happen. None: all of it
    rewound: tuple[str, ...] = ()  # combats that go on from an earlier turn
    remarks: tuple[str, ...] = ()  # for the GM's history


class Restate(Command, frozen=True, tag="restate"):
    """A figure on a sheet has changed, and the table has dealt with all that follows from it."""

    actor: str
    resource: str
    by: int


@dataclass
class Missed:
    key: str
    who: str
    cause: str  # the name of an effect or a power
    events: Sequence[Event]  # what is sure to happen each time: up to the first die
    times: int = 0
    seconds: int = 0  # that they cover, for what comes again and again
    unanswered: bool = False


class LoadedDice(Random):
    """They show their lowest or their highest face, but not for ever, since a wild die explodes."""

    def __init__(self, *, high: bool = False) -> None:
        super().__init__(0)
        self._high, self._left = high, 60

    def randint(self, a: int, b: int) -> int:
        self._left -= 1
        return super().randint(a, b) if self._left < 0 else b if self._high else a


def missed(state: State, game: Game, command: CatchUp) -> list[Missed]:
    """All that could be applied. Changes nothing."""
    play = Play(Draft(state), game, Roller(LoadedDice(), {}))
    play.on_fault = lambda fault: None  # it is reported when the command is really run
    return _live_through(play, structs.replace(command, skipped=None))


def catch_up(play: Play, command: CatchUp) -> None:
    """Undoing it gives what skipping everything would have. The time itself has passed."""
    with _on_trial(play, LoadedDice()):
        _live_through(play, structs.replace(command, skipped=None))
        all_skipped = play.draft.written
    skipped = _live_through(play, command)
    if any(not isinstance(event, Passed) for event in heard_by_players(play.events)):
        play.events.insert(0, Note("Kyberlink is back, and catches up."))
    for one in skipped:
        play.note("Skipped for {0}: {cause}.", one.who, cause=one.cause, secret=True)
    for remark in command.remarks:
        play.note("{remark}", remark=remark, secret=True)
    if command.skipped is not None:
        play.sealed = all_skipped
        history.record_consequences(play, "what was missed", facts=[play.clock])


def restate(play: Play, command: Restate) -> None:
    play.change(command.actor, command.resource, command.by, secret=True)
    history.record(play, f"an edit of {play.character(command.actor).name}'s sheet", action=False)


def _live_through(play: Play, command: CatchUp) -> list[Missed]:
    course, before = _Missing(command), play.clock
    reached = {id: turn for id, turn in before.reached.items() if id not in command.rewound}
    play.draft.put(structs.replace(before, reached=reached))
    play.undoable = False  # it is one deed, however many turns it took
    if command.steps:
        course.close_questions(play)
    for step in command.steps:
        course.is_past = step is not command.steps[-1]
        if isinstance(step, Turn):
            timeline.turn(play, step, course)
        elif isinstance(step, Wait):
            timeline.wait(play, step, course)
        else:
            if play.clock.combat == step.combat:
                course.forestall_actions(play)
            timeline.end_combat(play, step, course)
    seconds, turns = play.clock.now - before.now, play.clock.turns - before.turns
    for effect in filter(None, (play.draft.get(Effect, id) for id in sorted(command.by_hand))):
        ends, pulse = (due and _later(due, seconds, turns) for due in (effect.ends, effect.pulse))
        play.draft.put(structs.replace(effect, ends=ends, pulse=pulse))
    play.undoable = True
    return list(course.missed.values())


def _later(due: Due, seconds: int, turns: int = 0) -> Due:
    after = None if due.after is None else due.after + turns
    return structs.replace(due, at=due.at + seconds, after=after)


class _Missing(timeline.Course):
    def __init__(self, command: CatchUp) -> None:
        self._command = command
        self.missed: dict[str, Missed] = {}  # and skipped
        self.is_past = True  # the tracker has left this turn

    def heeds(self, effect: Effect) -> bool:
        return effect.id not in self._command.by_hand

    def expire(self, play: Play, effect: Effect) -> None:
        if not self._happens_unless_missed(play, effect, partial(USUAL.expire, play, effect)):
            _drop(play, effect)

    def meet_turn(self, play: Play, effect: Effect, hook: Callable[[Play, Effect], None]) -> None:
        told, happen = len(play.events), partial(USUAL.meet_turn, play, effect, hook)
        self._happens_unless_missed(play, effect, happen)
        if self.is_past and not _is_eventful(play.events[told:]):  # a reminder comes too late
            play.events[told:] = [e for e in play.events[told:] if not isinstance(e, Note)]

    def begin_turn(self, play: Play, figure: Figure) -> None:
        """What a game rolls at every turn, such as a warning of danger, serves that turn alone."""
        if not self.is_past:
            USUAL.begin_turn(play, figure)

    def pulse(self, play: Play, effect: Effect, is_due: Callable[[Due], bool]) -> None:
        happen = partial(USUAL.pulse, play, effect, is_due)
        if self._happens_unless_missed(play, effect, happen):
            return
        if effect.leads_to:
            effects.end(play, [effect], "lost")
        elif left := _outlasting(play, effect, happen):
            play.draft.put(self._passed_over(play, left, is_due))
        else:
            _drop(play, effect)

    def _passed_over(self, play: Play, effect: Effect, is_due: Callable[[Due], bool]) -> Effect:
        one, due = self.missed[_key(effect)], effect.pulse
        if due is None:
            return effect
        period, more = max(1, due.at - play.clock.now), 0

        def is_beyond(count: int) -> bool:
            later = _later(due, count * period)
            return not is_due(later) or bool(effect.ends and later.at >= effect.ends.at)

        if one.times >= TRIED_ONE_BY_ONE:
            more = bisect_left(range(MAX_WAIT), True, key=is_beyond)
        one.times, one.seconds = one.times + more, one.seconds + (1 + more) * period
        return structs.replace(effect, pulse=_later(due, more * period))

    def forestall_actions(self, play: Play) -> None:
        """The end of a combat would finish whatever anyone is concentrating on."""
        for effect in play.draft.all(Effect):
            if effect.leads_to and self._skips(play, effect):
                self._miss(play, effect, ())
                effects.end(play, [effect], "lost")

    def close_questions(self, play: Play) -> None:
        for question in play.draft.all(Question):
            key, actor = f"question {question.id}", question.participants[0]
            if self._command.skipped is None or key in self._command.skipped:
                power = play.game.power(question.command.power).name
                self.missed[key] = Missed(key, actor, power, (), 1, unanswered=True)
                history.forget_asking(play, question)
                play.tell(Answered(question.id, audience="gm"))
        questions.take_defaults(play)

    def _skips(self, play: Play, effect: Effect) -> bool:
        skipped = self._command.skipped
        return skipped is None or _key(effect) in skipped or _is_an_npcs_action(play, effect)

    def _happens_unless_missed(
        self, play: Play, effect: Effect, happen: Callable[[], None]
    ) -> bool:
        if self._skips(play, effect):
            with _on_trial(play, LoadedDice()):
                told = len(play.events)
                happen()
                events = play.events[told:]
            if _is_eventful(events):
                self._miss(play, effect, events)
                return False
        happen()
        return True

    def _miss(self, play: Play, effect: Effect, events: Sequence[Event]) -> None:
        if _is_an_npcs_action(play, effect):  # it is never played, so there is nothing to ask
            return
        rolls = (n for n, event in enumerate(events, 1) if isinstance(event, Rolled))
        sure, key = events[: next(rolls, None)], _key(effect)
        first = Missed(key, effect.subject, _cause(play, effect), sure)
        self.missed.setdefault(key, first).times += 1


def _key(effect: Effect) -> str:
    """Not its id, since an effect that carries on another gets its id only as that one ends."""
    return f"{effect.condition} {effect.subject}"


def _cause(play: Play, effect: Effect) -> str:
    if effect.power and effect.power in play.game.powers:
        return play.game.powers[effect.power].name
    return steering.name_of(play, effect) if play.status_of(effect) else "An effect"


def _is_an_npcs_action(play: Play, effect: Effect) -> bool:
    return effect.leads_to is not None and play.character(effect.subject).npc


def _is_eventful(events: Sequence[Event]) -> bool:
    return any(isinstance(event, Rolled | Changed | Started | Began) for event in events)


@contextmanager
def _on_trial(play: Play, dice: Random) -> Iterator[None]:
    written, told = dict(play.draft.written), len(play.events)
    outer = play.roller, play.sealed, play.followed_through
    play.roller = Roller(dice, {})
    yield
    play.draft.revert(written)
    del play.events[told:]
    play.roller, play.sealed, play.followed_through = outer


def _outlasting(play: Play, effect: Effect, happen: Callable[[], None]) -> Effect | None:
    """The effect as it would go on, if any dice let it. A roll that is skipped ends nothing."""
    for dice in LoadedDice(), LoadedDice(high=True), Random(0):
        with _on_trial(play, dice):
            happen()
            left = play.draft.get(Effect, effect.id)
        if left:
            return left
    return None


def _drop(play: Play, effect: Effect) -> None:
    """End it without what its end would bring."""
    family = [*effects.children(play, effect), *effects.tied(play, effect)]
    play.draft.drop(effect)
    parent = play.draft.get(Effect, effect.parent) if effect.parent else None
    if parent and not effects.children(play, parent):
        family.append(parent)
    effects.end(play, family, "expired")
    who, status = effect.subject, play.status_of(effect)
    if status and play.game.statuses[status].ends and not play.has(who, status):
        play.tell(Ended(who, status, about=(who,), audience="gm" if effect.hidden else "all"))
