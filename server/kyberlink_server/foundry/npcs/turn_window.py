"""The small window that the GM keeps an eye on: this turn's choices, the pause, the last turn."""

from typing import NamedTuple

from ...replies import Json
from ..pages import render
from ..requests import Request
from ..stage import Stage
from . import answers, choices, conduct, slots, tracker, turn_log
from .autopilot import Autopilot

IDLE_SHOWN = 2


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
    if question := answers.awaited(stage):
        return question
    if pilot.is_busy(stage, moment):
        return "Playing."
    if not moment.latest:
        return "This turn is over. Move the tracker on to the latest one."
    token = tracker.token_at(stage, moment.place)
    if moment.place is None:
        return "Waiting for someone to claim this slot."
    owned = token and conduct.is_players(stage, token.character)
    return "Waiting for the player." if owned else "This turn is yours to play."


def _latest_turns(stage: Stage, moment: tracker.Moment) -> list[turn_log.Entry]:
    """Those in which nothing was done must not hide the one that the GM may want to undo."""
    log = [entry for entry in turn_log.entries(stage) if entry.played.id.startswith(moment.combat)]
    last = next((n for n, entry in enumerate(log) if entry.played.seqs), len(log))
    return log[last : last + 1] + log[:last][:IDLE_SHOWN][::-1]


def show(stage: Stage, request: Request, pilot: Autopilot) -> Json:
    """With nothing to decide, to stop or to undo, the page is empty, and that closes it."""
    request.require_gm()
    if not (moment := tracker.moment(stage)):
        return {"html": ""}
    play, up = stage.table.browse(), slots.next_up(stage, moment)
    runs = bool(pilot.halt) or pilot.is_busy(stage, moment) or conduct.any_automatic(stage)
    log = _latest_turns(stage, moment)
    # Claiming a slot counts as a turn of its own.
    recent = any(play.clock.turns - entry.played.turns <= 2 for entry in log)
    if not (runs or recent or choices.are_due(stage, moment)):
        return {"html": ""}
    offered = pilot.choices(stage)
    html = render(
        "npc_turn",
        choices=[one for one in offered if not one.only_claims],
        others=[one for one in offered if one.only_claims],
        hidden=bool(offered and up and up.token.hidden),
        status="" if offered else _status(stage, pilot, moment),
        halt=pilot.halt,
        runs=runs,
        stopped=pilot.turn.held if pilot.turn else bool(pilot.halt),
        log=log,
        keys=request.args,
    )
    name = play.character(up.token.character).name if up else "Open slot"
    return {"title": f"{name}, round {moment.round}", "html": html}
