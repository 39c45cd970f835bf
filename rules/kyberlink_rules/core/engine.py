"""The rules as a function: a state, a command and dice go in; changes and events come out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from . import commands as do
from . import effects, questions, roster, switching, temperaments
from .attempt import attempt_of
from .errors import Invalid, NotAllowed, unknown
from .events import Event
from .game import Game, Preview, SheetCheck
from .gm import steering
from .gm.overseeing import plan_of
from .house import house_rules
from .house.rulebook import game_at
from .places import marking, voids
from .play import Figure, Play
from .records import Character
from .rolling.dice import Roller
from .state import Changes, Draft, State
from .time import catching_up, milestones, resting, timeline
from .trials import trial
from .undo import awards, history, redoing


@dataclass(frozen=True)
class Outcome:
    game: Game
    changes: Changes
    events: Sequence[Event]
    names: Mapping[str, str]
    preview: Preview | None = None
    worked: bool | None = None  # whether an action had its declared effect
    sheet_check: SheetCheck | None = None
    value: int | None = None  # the figure that an action's rolls came to

    def alters(self, state: State) -> bool:
        return bool(self.changes) or state.ruleset != self.game.id

    def apply_to(self, state: State) -> None:
        if self.alters(state):
            state.apply(self.changes)
            state.seq += 1
            state.ruleset = self.game.id


def resolve(
    state: State,
    command: do.Command,
    rng: Random,
    games: Mapping[str, Game],
    *,
    by_player: bool = False,
    on_fault: Callable[[Exception], None] | None = None,
) -> Outcome:
    """Work out a command without touching the state. Raises `Refusal`.

    With `by_player`, odds and the refusals of a use or a release keep the GM's secrets.
    With `on_fault`, a step that fails in a power's own code is passed to it, and skipped.
    """
    play = Play(Draft(state), _game_for(state, command, games), Roller(rng, command.dice))
    play.on_fault = on_fault
    if by_player and isinstance(command, do.Use | do.Release):
        _refuse_as_players_know(trial(state, play.game), command)
    if not isinstance(command, do.Setup):
        _check_dice_and_answers(play, command)
    play.answers = command.answers
    if isinstance(command, do.Odds):
        return Outcome(play.game, {}, (), {}, preview(play, command, by_player=by_player))
    if isinstance(command, do.CheckSheet):
        checked = play.game.check_sheet(play, play.figure(command.actor, "actor").id)
        return Outcome(play.game, {}, (), {}, sheet_check=checked)
    if isinstance(command, switching.Switch):
        change = switching.restart if command.afresh else switching.switch
        change(play, game_at(state, _named_game(command.ruleset, games)))
        return Outcome(play.game, play.draft.changes(), play.events, play.names)
    if isinstance(command, house_rules.Adopt):
        house_rules.adopt(play, command, games[play.game.id])
        return Outcome(play.game, play.draft.changes(), play.events, play.names)
    try:
        carry_out(play, command)
    except NotAllowed:
        if by_player and isinstance(command, do.Use):
            # It passed as the players know things, so the reason is one of the GM's secrets.
            raise NotAllowed("Something prevents that. Ask the GM, who can see what.") from None
        raise
    outcome = Outcome(play.game, play.draft.changes(), play.events, play.names)
    if isinstance(command, do.Use | do.Answer) and play.worked is not None:
        return replace(outcome, worked=play.worked, value=play.value)
    return outcome


def carry_out(play: Play, command: do.Command) -> None:
    _HANDLERS[type(command)](play, command)
    voids.sweep(play)


def preview(play: Play, command: do.Use, *, by_player: bool = False) -> Preview:
    play.answers = command.answers
    return plan_of(attempt_of(play, command, by_player=by_player)).preview()


def _named_game(id: str, games: Mapping[str, Game]) -> Game:
    if id not in games:
        raise unknown("ruleset", id, games)
    return games[id]


def _game_for(state: State, command: do.Command, games: Mapping[str, Game]) -> Game:
    if isinstance(command, do.Setup):
        game = _named_game(command.ruleset, games)
        if state.ruleset:
            raise NotAllowed("This table is already set up. Use another name for a new one.")
        return game
    if state.ruleset is None:
        raise NotAllowed('This table is empty. Send "setup" first.')
    return game_at(state, games[state.ruleset])


def _refuse_as_players_know(play: Play, command: do.Use | do.Release) -> None:
    actor = play.figure(command.actor, "actor")
    play.answers = command.answers
    for who in command.dice:
        if not who.startswith(roster.OFF_MAP):
            play.known_figure(who, "dice", actor)
    if isinstance(command, do.Use):
        if not isinstance(command, do.Odds):
            questions.require_unblocked(play, actor.id)
        attempt = attempt_of(play, command, by_player=True)
        attempt.power.plan(attempt)
    elif command.target:
        play.known_figure(command.target, "target", actor)


def _check_dice_and_answers(play: Play, command: do.Command) -> None:
    for who in command.dice:
        if not play.draft.get(Character, who) and not who.startswith(roster.OFF_MAP):
            raise unknown("dice", who, (known.id for known in play.draft.all(Character)))
    for kind, choice in command.answers.items():
        if kind not in play.game.questions:
            raise unknown("answers", kind, play.game.questions)
        choices = play.game.questions[kind]
        if choice in choices:
            continue
        if isinstance(choices, range):
            span = f"from {choices[0]} to {choices[-1]}"
            raise Invalid(f"answers.{kind}: expected a whole number {span}.")
        raise unknown(f"answers.{kind}", choice, map(str, choices))


def _release(play: Play, command: do.Release) -> None:
    actor = play.figure(command.actor, "actor")
    power = play.game.power(command.power)
    held = [effect for effect in effects.sustained_by(play, actor.id) if effect.power == power.id]
    if command.target:
        target = play.figure(command.target, "target")
        held = [c for parent in held for c in effects.children(play, parent)]
        held = [child for child in held if child.subject == target.id]
    if not held:
        raise NotAllowed(f"{actor.name} is not sustaining {power.name}.")
    questions.require_unblocked(play, actor.id)
    play.attend(held[0].token)
    secret = all(effect.hidden for effect in held)
    play.note("{0} releases {power}.", actor.id, power=power.name, secret=secret)
    effects.end(play, held, "released")
    history.record(play, f"{actor.name}'s release of {power.name}")


def _survey(play: Play, command: roster.Survey) -> None:
    questions.excuse_bystanders(play, command.departed)
    roster.survey(play, command)


def _named(play: Play, id: str, field: str) -> Figure:
    # A character's id says nothing of the scene, unless it is also one of their tokens' ids.
    play.attend(id)
    return play.figure(id, field)


def _harm(play: Play, command: do.Harm) -> None:
    target = _named(play, command.target, "target")
    injuries = play.game.injuries
    if command.level is not None and command.level not in injuries:
        flat = Invalid(f'level: an injury in {play.game.name} is an "amount".')
        raise unknown("level", command.level, injuries) if injuries else flat
    if (command.amount is None) == (command.level is None):
        either = 'Give either "amount" or "level".'
        raise Invalid(either if injuries else 'missing required field "amount"')
    play.game.harm(play, target.id, command)
    history.record(play, f"an injury to {target.name}", action=not command.by_hand)


def _adjust(play: Play, command: do.Adjust) -> None:
    actor = _named(play, command.actor, "actor")
    if command.resource not in play.game.resources:
        raise unknown("resource", command.resource, play.game.resources)
    play.game.adjust(play, actor.id, command.resource, command.by)
    if command.reason:
        play.note("The GM's reason: {reason}", reason=command.reason, secret=True)
        awards.enter(play, command.reason, by_gm=True)
        history.record(play, f"an award to {actor.name}")
    else:
        history.record(play, f"an edit of {actor.name}'s sheet", action=False)


def _check_suggest(play: Play, command: do.Suggest) -> None:
    """The suggestions themselves are read off the table, as a look is."""
    play.figure(command.actor, "actor")
    if command.temperament:
        temperaments.named(play.table, command.temperament, "temperament")


def _status_of(play: Play, command: do.Impose | do.Dismiss) -> str:
    if command.status not in play.game.statuses:
        raise unknown("status", command.status, play.game.statuses)
    return play.game.statuses[command.status].name


def _impose(play: Play, command: do.Impose) -> None:
    target, status = _named(play, command.target, "target"), _status_of(play, command)
    play.game.impose(play, target.id, command.status, command.seconds)
    history.record(play, f"{status} on {target.name}", action=not command.by_hand)


def _dismiss(play: Play, command: do.Dismiss) -> None:
    target, status = _named(play, command.target, "target"), _status_of(play, command)
    found = effects.with_status(play, target.id, command.status)
    if command.by_hand:  # an icon stands only for what is in the open
        found = [effect for effect in found if not effect.hidden] or found
    if not found:
        raise NotAllowed(f"{target.name} has no {status} effect to end.")
    effects.end(play, found, "dismissed")
    history.record(play, f"the end of {status} on {target.name}", action=not command.by_hand)


_HANDLERS: Mapping[type[do.Command], Callable[[Play, Any], None]] = {
    do.Setup: roster.setup,
    do.Configure: roster.configure,
    roster.Enrol: roster.enrol,
    roster.Survey: _survey,
    do.Move: roster.move,
    do.Use: questions.use,
    do.Answer: questions.answer,
    do.Release: _release,
    do.Harm: _harm,
    do.Adjust: _adjust,
    do.Impose: _impose,
    do.Dismiss: _dismiss,
    do.EndEffect: steering.end,
    do.ExtendEffect: steering.extend,
    do.HideEffect: steering.hide,
    do.Rest: resting.rest,
    do.Wait: timeline.wait,
    do.Turn: timeline.turn,
    do.EndCombat: timeline.end_combat,
    catching_up.CatchUp: catching_up.catch_up,
    catching_up.Restate: catching_up.restate,
    **dict.fromkeys(do.MILESTONES, milestones.reach),
    do.AddZone: marking.add,
    do.ChangeZone: marking.change,
    do.RemoveZone: marking.remove,
    do.Undo: redoing.undo,
    do.Redo: redoing.redo,
    do.Suggest: _check_suggest,
    do.Look: lambda play, command: None,
}
