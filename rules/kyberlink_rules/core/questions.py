"""Carrying out an action that may stop for a question.

The action is abandoned and stored with its dice. The answer runs it again from the start with
the same dice, so its legality is checked afresh and waiting never buys a second roll. A roll that
has been made keeps its modifiers, and the distances that it was made at.
"""

from collections.abc import Mapping, Sequence

from msgspec import structs

from . import effects, faults
from .attempt import Attempt, attempt_of
from .commands import Answer, Choice, Use
from .errors import NotAllowed, Refusal, unknown
from .events import Answered, Asked, Audience, Began, Rolled, Ruled, heard_by_players
from .gm.overseeing import plan_of
from .places import voids
from .play import Play, Unanswered
from .records import Character, Effect, Question
from .rolling.dice import Entry, Impossible, Roller
from .undo import history


def require_unblocked(play: Play, who: str) -> None:
    for question in play.draft.all(Question):
        if who in question.participants:
            name = play.character(who).name
            raise NotAllowed(f"{name} is waiting for a question's answer. The GM's panel has it.")


def use(play: Play, command: Use) -> None:
    require_unblocked(play, play.figure(command.actor, "actor").id)
    history.record(play, _carry_out(play, command, asking=command.ask))


def follow_through(play: Play, prepared: Effect) -> None:
    """Carry out the action that an effect has prepared, as part of whatever finished it."""
    assert prepared.leads_to is not None
    written, told = dict(play.draft.written), len(play.events)
    outer = play.scene, play.answers
    play.answers = {**prepared.leads_to.answers, **play.answers}
    command = prepared.leads_to
    if command.word:  # its real dice were for the turn in which it began
        command = structs.replace(command, word=structs.replace(command.word, dice=()))
    try:
        play.followed_through = _carry_out(play, command, asking=command.ask, resumed=True)
    except Impossible:
        raise
    except Refusal as refusal:
        play.draft.revert(written)
        del play.events[told:]
        with play.covertly(prepared.hidden):
            _lapse(play, prepared.subject, refusal)
    play.scene, play.answers = outer


def _lapse(play: Play, who: str, refusal: Refusal) -> None:
    play.note("{0}'s action lapses, and costs nothing.", who)
    play.note("{why}", why=str(refusal), secret=True)
    ripe = [e for e in play.effects_on(who) if e.is_complete]
    effects.end(play, ripe, "lost")


def _carry_out(play: Play, command: Use, *, asking: bool, resumed: bool = False) -> str:
    """Returns what to call the action."""
    written, told = dict(play.draft.written), len(play.events)
    attempt = attempt_of(play, command)
    # Other dice may have been thrown earlier in the same turn, and those are not this action's.
    play.asking, play.live, play.roller.thrown = asking, command.ask, {}
    play.action, outer = command, play.cause
    try:
        play.worked = plan_of(attempt, resumed=resumed).carry_out()
        voids.enforce(play)
    except Unanswered as stop:
        play.events[told:] = [
            e for e in play.events[told:] if isinstance(e, Began | Rolled | Ruled)
        ]
        question = _open(attempt, stop, hidden=not heard_by_players(play.events[told:]))
        play.draft.revert(written)
        play.draft.put(question)
    finally:
        play.asking = play.live = False
        play.hearing, play.cause = None, outer
    return f"{attempt.actor.name}'s {attempt.power.name}"


def _open(attempt: Attempt, stop: Unanswered, *, hidden: bool) -> Question:
    play, query, figures = attempt.play, stop.query, (attempt.actor, *attempt.targets)
    seated = [figure.id for figure in figures if play.draft.state.get(Character, figure.id)]
    thrown = {who: list(throws) for who, throws in play.roller.thrown.items()}
    unused = {who: list(entries) for who, entries in play.roller.unused.items()}
    question = Question(
        play.draft.new_id(),
        query,
        structs.replace(attempt.command, id=None, dice=unused),
        tuple(dict.fromkeys([*seated, query.who])),
        thrown,
        play.given,
        tuple(figure.token for figure in figures if figure.token and thrown),
        hidden,
        bystander=query.who not in seated,
    )
    audience: Audience = "gm" if stop.covert or play.has_secret_numbers(query.who) else "all"
    play.tell(Asked(question.id, query, about=(query.who,), audience=audience))
    return question


def answer(play: Play, command: Answer) -> None:
    question = play.draft.get(Question, command.question)
    if question is None:
        raise NotAllowed("question: it has been answered already, or was never asked.")
    choices = [option.choice for option in question.query.options]
    if command.choice not in choices:
        raise unknown("choice", command.choice, map(str, choices))
    _resume(play, question, command.choice, command.dice, asking=command.ask)


def excuse_bystanders(play: Play, leaving: Sequence[str]) -> None:
    """Someone who was only asked to step in does not take the whole action away with them."""
    for question in sorted(play.draft.all(Question), key=lambda question: question.id):
        if question.bystander and question.query.who in leaving:
            _settle(play, question, {})


def take_defaults(play: Play) -> None:
    for question in sorted(play.draft.all(Question), key=lambda question: question.id):
        play.roller.unused = _settle(play, question, play.roller.unused)


def _settle(play: Play, question: Question, dice: dict[str, list[Entry]]) -> dict[str, list[Entry]]:
    """With its default, since play is moving on. Returns the rest of `dice`."""

    def by_default(play: Play) -> None:
        nonlocal dice
        dice = _resume(play, question, question.query.default, dice, asking=False)

    if not faults.survives(play, by_default):
        history.forget_asking(play, question)
        play.tell(Answered(question.id, audience="gm"))
        with play.covertly(question.hidden):
            _lapse(play, question.participants[0], NotAllowed("Kyberlink hit a fault of its own."))
        history.record_consequences(play, "an action that lapsed")
    return dice


def _resume(
    play: Play,
    question: Question,
    choice: Choice,
    dice: Mapping[str, Sequence[Entry]],
    *,
    asking: bool,
) -> dict[str, list[Entry]]:
    """Run the action again, with `dice` ahead of its own spare ones. Returns the rest of `dice`."""
    history.forget_asking(play, question)
    play.tell(Answered(question.id, audience="gm"))
    command, query = question.command, question.query
    supplied = {
        who: [*dice.get(who, ()), *command.dice.get(who, ())] for who in {*dice, *command.dice}
    }
    outer = play.roller, play.answers
    play.roller = Roller(play.roller.rng, supplied, question.thrown)
    play.answers = {**command.answers, **play.answers}
    play.given = question.given | {query.key: choice}
    play.stood = {token.id: token for token in question.stood}
    written, told = dict(play.draft.written), len(play.events)

    def taken(who: str) -> int:
        return len(supplied[who]) - len(play.roller.unused[who])

    try:
        history.record(play, _carry_out(play, command, asking=asking, resumed=True))
    except Refusal as refusal:
        # Only a fault in the present command refuses it: an old one must not block the table.
        if isinstance(refusal, Impossible) and taken(refusal.who) <= len(dice.get(refusal.who, ())):
            raise
        play.draft.revert(written)
        del play.events[told:]
        with play.covertly(question.hidden):
            _lapse(play, question.participants[0], refusal)
        history.record_consequences(play, "an action that lapsed")
    rest = {who: list(entries[taken(who) :]) for who, entries in dice.items()}
    play.roller, play.answers = outer
    play.given, play.stood = {}, {}
    return rest
