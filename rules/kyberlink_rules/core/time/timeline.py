"""Game time: waiting, combat turns, and the effects that fall due."""

from collections.abc import Callable

from msgspec import structs

from .. import effects, faults, roster
from ..commands import EndCombat, Turn, Wait
from ..events import Passed
from ..play import Figure, Play
from ..questions import take_defaults
from ..records import Character, Due, Effect, Tally
from ..undo import history
from .agenda import falling_due

HOUR = 3600
DAY = 24 * HOUR
YEAR = 365 * DAY


class Course:
    """How what falls due comes about. Time that Kyberlink has missed takes another course."""

    def heeds(self, effect: Effect) -> bool:
        return True

    def expire(self, play: Play, effect: Effect) -> None:
        effects.end(play, [effect], "expired")

    def pulse(self, play: Play, effect: Effect, is_due: Callable[[Due], bool]) -> None:
        effect = structs.replace(effect, pulse=None)
        play.draft.put(effect)
        if on_pulse := play.game.conditions[effect.condition].on_pulse:
            effects.act(play, effect, on_pulse)

    def meet_turn(self, play: Play, effect: Effect, hook: Callable[[Play, Effect], None]) -> None:
        effects.act(play, effect, hook)

    def begin_turn(self, play: Play, figure: Figure) -> None:
        faults.or_skip(play, play.game.turn_began, figure)


USUAL = Course()


def wait(play: Play, command: Wait, course: Course = USUAL) -> None:
    if not command.seconds:
        return
    take_defaults(play)
    play.tell(Passed(command.seconds))
    elapse(play, command.seconds, course)
    history.record(play, f"a wait of {command.seconds:,} s")


def elapse(play: Play, seconds: int, course: Course = USUAL) -> None:
    until = play.clock.now + seconds
    for year in range(play.clock.now // YEAR + 1, until // YEAR + 1):
        _advance(play, year * YEAR, course)
        faults.or_skip(play, play.game.year_began)
    _advance(play, until, course)
    _forget(play)


def _advance(play: Play, until: int, course: Course) -> None:
    _run(play, course, lambda due: due.at <= until)
    _set_clock(play, now=until)


def turn(play: Play, command: Turn, course: Course = USUAL) -> None:
    actor = play.figure(command.actor, "actor").character if command.actor else None
    reached = play.clock.reached.get(command.combat)
    if reached and (command.round, command.index) <= reached:
        return
    take_defaults(play)
    _end_turn(play, course)
    if reached and command.round > reached[0]:
        until = play.clock.now + (command.round - reached[0]) * play.game.round_seconds
        # Whatever still waits for a turn in the old round belongs to someone who had none.
        _run(play, course, lambda due: due.at < until)
        _set_clock(play, now=until)
    clock = play.clock
    who = actor.id if actor else None
    _set_clock(
        play,
        combat=command.combat,
        actor=who,
        turns=clock.turns + 1,
        engaged=bool(who) and any(effect.leads_to for effect in play.effects_on(who or "")),
        reached=clock.reached | {command.combat: (command.round, command.index)},
    )
    _run(
        play,
        course,
        lambda due: due.after is None and due.turn in (who, None) and due.at <= clock.now,
    )
    play.attend(command.actor)
    for effect in play.effects_on(who) if who else ():
        on_turn = play.game.conditions[effect.condition].on_turn
        if on_turn and play.draft.get(Effect, effect.id) and course.heeds(effect):
            course.meet_turn(play, effect, on_turn)
    if command.actor:
        course.begin_turn(play, play.figure(command.actor, "actor"))
    whose = f"{actor.name}'s turn" if actor else "a turn"
    history.record_consequences(play, f"{whose} in round {command.round}", facts=[play.clock])


def end_combat(play: Play, command: EndCombat, course: Course = USUAL) -> None:
    if play.clock.combat == command.combat:
        take_defaults(play)
        _end_turn(play, course)
        _set_clock(play, combat=None, actor=None, engaged=False)
        faults.or_skip(play, play.game.combat_ended)
    reached = {id: turn for id, turn in play.clock.reached.items() if id != command.combat}
    _set_clock(play, reached=reached)
    history.record_consequences(play, "the end of the combat", facts=[play.clock])


def _end_turn(play: Play, course: Course) -> None:
    clock = play.clock
    if clock.actor:
        _run(
            play,
            course,
            lambda due: (
                due.turn == clock.actor and due.after is not None and due.after < clock.turns
            ),
            moves_clock=False,
        )


def _run(
    play: Play, course: Course, is_due: Callable[[Due], bool], *, moves_clock: bool = True
) -> None:
    """Fire what is due in order of time, and at one moment endings before pulses."""
    for at, is_pulse, id in falling_due(play.draft, is_due, course.heeds):
        if moves_clock and at > play.clock.now:
            _set_clock(play, now=at)
        effect = play.draft.need(Effect, id)
        play.attend(effect.token)
        if not is_pulse and not moves_clock and effect.ends and effect.ends.spare:
            play.draft.put(structs.replace(effect, ends=_a_turn_later(play, effect.ends)))
        elif is_pulse:
            course.pulse(play, effect, is_due)
        else:
            course.expire(play, effect)


def _a_turn_later(play: Play, due: Due) -> Due:
    spare = max(0, due.spare - play.game.round_seconds)
    return structs.replace(due, after=play.clock.turns, spare=spare)


def _set_clock(play: Play, **fields: object) -> None:
    play.draft.put(structs.replace(play.clock, **fields))


def _forget(play: Play) -> None:
    """Drop old tallies, and typed targets on which nothing is running any more."""
    draft = play.draft
    for tally in draft.all(Tally):
        if tally.until <= play.clock.now:
            draft.drop(tally)
    for character in draft.all(Character):
        if character.off_map is None:
            continue
        marks = play.effects_on(character.id)
        if not any(e.ends or e.pulse or e.parent or e.sustained for e in marks):
            roster.forget(play, character.id)
