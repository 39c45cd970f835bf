"""Commands and replies as outside programs see them."""

from typing import Any

import msgspec
from msgspec import UNSET

from kyberlink_rules.core import commands, effects, roster
from kyberlink_rules.core.engine import Outcome
from kyberlink_rules.core.errors import Refusal
from kyberlink_rules.core.events import Asked, Rolled
from kyberlink_rules.core.game import Game, Preview
from kyberlink_rules.core.house.house_rules import Adopt
from kyberlink_rules.core.play import Play
from kyberlink_rules.core.records import Character, Query, Question, Resources, Rulebook, Zone
from kyberlink_rules.core.rolling.checks import Check, PoolCheck
from kyberlink_rules.core.state import State
from kyberlink_rules.core.trials import trial
from kyberlink_rules.tactics.suggestions import Suggestion, suggest

from . import house_rules
from . import reply_types as told

Json = dict[str, Any]


def read_command(raw: object) -> commands.Command:
    # An answer may hand back the whole question that a reply carried.
    if isinstance(raw, dict) and isinstance(question := raw.get("question"), dict):
        raw = raw | {"question": question.get("id")}
    if isinstance(raw, dict) and raw.get("do") == "house_rules":
        return house_rules.command_from(raw)
    return commands.parse(raw)


def failed(code: str, message: str) -> Json:
    return _plain(told.Refused(False, told.Problem(code, message)))


def refused(refusal: Refusal) -> Json:
    return failed(refusal.code, str(refusal))


def accepted(state: State, command: commands.Command, outcome: Outcome) -> Json:
    """The reply to a command whose outcome has been applied to the state."""
    rolls = [_roll(e) for e in outcome.events if isinstance(e, Rolled) and not e.replayed]
    reply = told.Accepted(True, state.seq, rolls)
    for event in outcome.events:
        if isinstance(event, Asked):
            reply.question = _question(event.question, event.query)
    if outcome.preview:
        reply.odds = _odds(outcome.preview)
    if outcome.worked is not None:
        reply.worked = outcome.worked
    if outcome.value is not None:
        reply.value = outcome.value
    if checked := outcome.sheet_check:
        costs, problems, notes = dict(checked.costs), list(checked.problems), list(checked.notes)
        points = sum(costs.values())
        reply.sheet_check = told.SheetCheck(points, checked.unit, costs, problems, notes)
    if isinstance(command, Adopt):
        reply.house_rules = _house_rules(state, outcome.game)
    if isinstance(command, commands.Suggest):
        best = suggest(state, outcome.game, command.actor, command.temperament)
        reply.suggestions = [_suggestion(one) for one in best]
    if isinstance(command, commands.Look):
        return _plain(reply) | look(state, outcome.game)
    return _plain(reply)


def look(state: State, game: Game) -> Json:
    play = trial(state, game)
    seen = told.Look(
        state.seq,
        {known.id: _standing(play, known) for known in state.all(Character)},
        roster.table_fields(play),
        _house_rules(state, game),
        [_question(open.id, open.query) for open in state.all(Question)],
        msgspec.convert(state.all(Zone), list[told.Zone], from_attributes=True),
    )
    return _plain(seen)


def _plain(reply: msgspec.Struct) -> Json:
    fields: Json = msgspec.to_builtins(reply)
    return fields


def _house_rules(state: State, game: Game) -> told.HouseRules | None:
    book = state.get(Rulebook, game.id)
    return told.HouseRules(**house_rules.summary(book)) if book and book.in_force else None


def _standing(play: Play, character: Character) -> told.Standing:
    who = character.id
    token = play.figure(who, "characters").token
    derived = dict.fromkeys(play.game.derived_statuses(play, who))
    marks = [(effect, play.status_of(effect)) for effect in play.effects_on(who)]
    return told.Standing(
        name=character.name,
        resources=play.draft.need(Resources, who).values,
        statuses=effects.statuses(play, who) | derived,
        sustaining=list(dict.fromkeys(e.power for e in effects.sustained_by(play, who) if e.power)),
        progress={status: list(e.progress) for e, status in marks if status and e.progress},
        effects=[
            told.Effect(e.id, status, e.power, e.source, e.hidden)
            for e, status in marks
            if status or e.sustained
        ],
        at=[token.x, token.y] if token else None,
        elevation=token.elevation if token else 0,
    )


def _roll(event: Rolled) -> told.Roll:
    return told.Roll(
        actor=event.actor,
        label=event.label,
        pool=_pool(event.pooled) if event.pooled else event.pool,
        faces=list(event.faces),
        total=event.total,
        target=event.check.target if event.check else None,
        modifiers=_modifiers(event.check) if event.check else [],
        secret=event.audience != "all",
        shares=_shares(event.pooled) if event.pooled else UNSET,
        symbols=UNSET if event.symbols is None else event.symbols,
    )


def _pool(check: PoolCheck) -> told.Pool:
    return check.counts or check.pool


def _shares(check: PoolCheck) -> list[told.Share]:
    return [told.Share(share.label, share.dice) for share in check.shares]


def _check(check: Check | PoolCheck) -> told.Check:
    if isinstance(check, Check):
        return told.Check(check.actor, check.label, check.target, _modifiers(check))
    against = check.difficulty
    target, modifiers = (against.target, _modifiers(against)) if against else (None, [])
    return told.Check(check.actor, check.label, target, modifiers, _pool(check), _shares(check))


def _modifiers(check: Check) -> list[told.Modifier]:
    return [told.Modifier(modifier.label, modifier.value) for modifier in check.modifiers]


def _odds(preview: Preview) -> told.Odds:
    checks = [_check(check) for check in preview.checks]
    return told.Odds(float(preview.chance), dict(preview.costs), checks)


def _suggestion(one: Suggestion) -> told.Suggestion:
    sent = [_as_sent(command) for command in one.course.commands]
    targets, options = list(one.targets), dict(one.options)
    return told.Suggestion(
        one.power, targets, options, one.title, one.chance, one.cost, one.reason, sent
    )


def _as_sent(command: commands.Command) -> Json:
    fields: Json = msgspec.json.decode(msgspec.json.encode(command))
    return {name: value for name, value in fields.items() if value not in (None, False, {}, [])}


def _question(id: str, query: Query) -> told.Question:
    options = msgspec.convert(query.options, list[told.Option], from_attributes=True)
    notes = list(query.notes)
    return told.Question(id, query.kind, query.who, query.prompt, notes, options, query.default)
