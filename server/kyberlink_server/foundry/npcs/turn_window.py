"""The small window that the GM keeps an eye on: this turn's choices, the pause, the last turn."""

from typing import NamedTuple

from kyberlink_rules.core.records import Question

from ...replies import Json
from ..pages import render
from ..requests import Request
from ..stage import Stage
from . import choices, conduct, tracker, turn_log
from .autopilot import Autopilot


class Call(NamedTuple):
    """The window opens whenever this changes, and otherwise stays as the GM left it."""

    turn: str
    halt: str
    automatic: bool


def call(stage: Stage, pilot: Autopilot) -> Call | None:
    if not (moment := tracker.moment(stage)):
        return None
    automatic, due = conduct.any_automatic(stage), choices.are_due(stage, moment)
    wanted = due or automatic or pilot.halt
    return Call(moment.id * due, pilot.halt, automatic) if wanted else None


def _status(stage: Stage, pilot: Autopilot, moment: tracker.Moment) -> str:
    if pilot.turn:
        return "" if pilot.turn.held else pilot.turn.waits_for(stage) or "Playing."
    if stage.state.all(Question):
        return "Waiting for a question's answer."
    if pilot.takes_the_turn(stage, moment) or pilot.order():
        return "Playing."
    if not moment.latest:
        return "This turn is over. Move the tracker on to the latest one."
    token = tracker.token_at(stage, moment.place)
    if moment.place is None:
        return "Waiting for someone to claim this slot."
    owned = token and conduct.is_players(stage, token.character)
    return "Waiting for the player." if owned else "This turn is yours to play."


def show(stage: Stage, request: Request, pilot: Autopilot) -> Json:
    """With nothing to decide, to stop or to undo, the page is empty, and that closes it."""
    request.require_gm()
    if not (moment := tracker.moment(stage)):
        return {"html": ""}
    play, token = stage.table.browse(), tracker.token_at(stage, moment.place)
    runs = bool(pilot.turn or pilot.halt) or conduct.any_automatic(stage)
    log = [entry for entry in turn_log.entries(stage) if entry.played.id.startswith(moment.combat)]
    # One in which nothing was done must not hide the one that the GM may want to undo.
    last = next((entry for entry in log if entry.played.seqs), None)
    recent = last and play.clock.turns - last.played.turns <= 1
    if not (runs or recent or choices.are_due(stage, moment)):
        return {"html": ""}
    offered = pilot.choices(stage)
    html = render(
        "npc_turn",
        choices=offered,
        status="" if offered else _status(stage, pilot, moment),
        halt=pilot.halt,
        runs=runs,
        stopped=pilot.turn.held if pilot.turn else bool(pilot.halt),
        last=last,
        keys=request.args,
    )
    name = play.character(token.character).name if token else "Open slot"
    return {"title": f"{name}, round {moment.round}", "html": html}
