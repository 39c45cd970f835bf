"""Commands and replies as outside programs see them."""

from dataclasses import asdict
from typing import Any

import msgspec
from msgspec import structs

from kyberlink_rules.core import commands, effects, engine, roster
from kyberlink_rules.core.checks import Check, PoolCheck
from kyberlink_rules.core.engine import Outcome
from kyberlink_rules.core.errors import Refusal
from kyberlink_rules.core.events import Asked, Rolled
from kyberlink_rules.core.game import Game, Preview
from kyberlink_rules.core.house_rules import Adopt
from kyberlink_rules.core.play import Play
from kyberlink_rules.core.records import Character, Query, Question, Resources, Rulebook, Zone
from kyberlink_rules.core.state import State
from kyberlink_rules.tactics.suggestions import Suggestion, suggest

from . import house_rules

Json = dict[str, Any]


def read_command(raw: object) -> commands.Command:
    # An answer may hand back the whole question that a reply carried.
    if isinstance(raw, dict) and isinstance(question := raw.get("question"), dict):
        raw = raw | {"question": question.get("id")}
    if isinstance(raw, dict) and raw.get("do") == "house_rules":
        return house_rules.command_from(raw)
    return commands.parse(raw)


def failed(code: str, message: str) -> Json:
    return {"ok": False, "error": {"code": code, "message": message}}


def refused(refusal: Refusal) -> Json:
    return failed(refusal.code, str(refusal))


def accepted(state: State, command: commands.Command, outcome: Outcome) -> Json:
    """The reply to a command whose outcome has been applied to the state."""
    rolls = [e for e in outcome.events if isinstance(e, Rolled) and not e.replayed]
    reply: Json = {"ok": True, "seq": state.seq, "rolls": [_roll(event) for event in rolls]}
    for event in outcome.events:
        if isinstance(event, Asked):
            reply["question"] = _question(event.question, event.query)
    if outcome.preview:
        reply["odds"] = _odds(outcome.preview)
    if outcome.worked is not None:
        reply["worked"] = outcome.worked
    if outcome.value is not None:
        reply["value"] = outcome.value
    if checked := outcome.sheet_check:
        reply["sheet_check"] = {"points": sum(checked.costs.values()), **asdict(checked)}
    if isinstance(command, Adopt):
        reply["house_rules"] = _house_rules(state, outcome.game)
    if isinstance(command, commands.Look):
        reply |= look(state, outcome.game)
    if isinstance(command, commands.Suggest):
        best = suggest(state, outcome.game, command.actor, command.temperament)
        reply["suggestions"] = [_suggestion(one) for one in best]
    return reply


def look(state: State, game: Game) -> Json:
    play = engine.browse(state, game)
    return {
        "seq": state.seq,
        "characters": {known.id: _standing(play, known) for known in state.all(Character)},
        "table": roster.table_fields(play),
        "house_rules": _house_rules(state, game),
        "questions": [_question(open.id, open.query) for open in state.all(Question)],
        "zones": [structs.asdict(zone) for zone in state.all(Zone)],
    }


def _house_rules(state: State, game: Game) -> Json | None:
    book = state.get(Rulebook, game.id)
    return house_rules.summary(book) if book and book.in_force else None


def _standing(play: Play, character: Character) -> Json:
    who = character.id
    token = play.figure(who, "characters").token
    derived = dict.fromkeys(play.game.derived_statuses(play, who))
    return {
        "name": character.name,
        "resources": play.draft.need(Resources, who).values,
        "statuses": effects.statuses(play, who) | derived,
        "sustaining": list(dict.fromkeys(held.power for held in effects.sustained_by(play, who))),
        "progress": {
            play.status_of(e): list(e.progress) for e in play.effects_on(who) if e.progress
        },
        "at": [token.x, token.y] if token else None,
        "elevation": token.elevation if token else 0,
    }


def _roll(event: Rolled) -> Json:
    return {
        "actor": event.actor,
        "label": event.label,
        "pool": _pool(event.pooled) if event.pooled else event.pool,
        "faces": list(event.faces),
        "total": event.total,
        "target": event.check.target if event.check else None,
        "modifiers": _modifiers(event.check) if event.check else [],
        "secret": event.audience != "all",
        **({"shares": _shares(event.pooled)} if event.pooled else {}),
        **({} if event.symbols is None else {"symbols": event.symbols}),
    }


def _pool(check: PoolCheck) -> str | dict[str, int]:
    return check.counts or check.pool


def _shares(check: PoolCheck) -> list[Json]:
    return [{"label": share.label, "dice": share.dice} for share in check.shares]


def _check(check: Check | PoolCheck) -> Json:
    own = {"actor": check.actor, "label": check.label}
    if isinstance(check, Check):
        return own | {"target": check.target, "modifiers": _modifiers(check)}
    against = _check(check.difficulty) if check.difficulty else {"target": None, "modifiers": []}
    return against | own | {"pool": _pool(check), "shares": _shares(check)}


def _modifiers(check: Check) -> list[Json]:
    return [{"label": modifier.label, "value": modifier.value} for modifier in check.modifiers]


def _odds(preview: Preview) -> Json:
    checks = [_check(check) for check in preview.checks]
    return {"success": float(preview.chance), "costs": dict(preview.costs), "checks": checks}


def _suggestion(suggestion: Suggestion) -> Json:
    told = ("power", "targets", "options", "title", "chance", "cost", "reason")
    sent = [_as_sent(command) for command in suggestion.course.commands]
    fields: Json = msgspec.to_builtins({name: getattr(suggestion, name) for name in told})
    return fields | {"targets": list(suggestion.targets), "commands": sent}


def _as_sent(command: commands.Command) -> Json:
    fields: Json = msgspec.json.decode(msgspec.json.encode(command))
    return {name: value for name, value in fields.items() if value not in (None, False, {}, [])}


def _question(id: str, query: Query) -> Json:
    fields = {"id": id, **msgspec.to_builtins(query)}
    del fields["stakes"]
    return fields
