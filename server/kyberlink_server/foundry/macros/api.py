"""The answers to `game.modules.get("kyberlink").api`, as plain data that the caller may know."""

from collections.abc import Callable, Mapping

from msgspec import UNSET, UnsetType, structs

from kyberlink_rules.core import commands, engine
from kyberlink_rules.core.errors import Invalid, unknown
from kyberlink_rules.core.events import Asked, Began
from kyberlink_rules.core.questions import require_unblocked
from kyberlink_rules.core.reading import Id

from ... import stories
from ...narration import narrate
from ...replies import Json
from ...tables import Work
from .. import actions, standing
from ..declaration import Declaration
from ..requests import Request
from ..stage import Stage
from . import hotbar
from .calls import (
    Call,
    Release,
    declare,
    naming_the_argument,
    read_call,
    require_power,
    require_selection,
)

_TOKENS_WINDOWS = {"powers": "powers", "sheet": "force_sheet"}
_GMS_WINDOWS = {"panel": "gm_screen", "npcs": "npcs", "forecast": "forecast"}


class _Open(Call, frozen=True):
    window: Id = "powers"
    power: Id | UnsetType = UNSET


def _open(stage: Stage, request: Request) -> Json:
    """The view for the module to open."""
    call = read_call(request, _Open)
    if call.window not in _TOKENS_WINDOWS | _GMS_WINDOWS:
        raise unknown("window", call.window, _TOKENS_WINDOWS | _GMS_WINDOWS)
    if call.power and call.window != "powers":
        raise Invalid("power: only the powers window opens on a power.")
    if call.window in _GMS_WINDOWS:
        request.require_gm()
        return {"do": _GMS_WINDOWS[call.window]}
    require_selection(request)
    request.own_actor(stage)
    view = {"do": _TOKENS_WINDOWS[call.window], "token": request.token}
    if call.power is UNSET:
        return view
    require_power(Declaration(stage, request), call.power)
    return view | {"form": {"power": call.power}}


def _powers(stage: Stage, request: Request) -> list[Json]:
    read_call(request, Call)
    require_selection(request)
    powers = stage.table.game.powers
    return [
        {"id": id, "name": powers[id].name, "summary": powers[id].summary, "rating": rating}
        for id, rating in Declaration(stage, request).ratings.items()
    ]


def _odds(stage: Stage, request: Request) -> Json:
    command, play = declare(stage, request), stage.table.browse()
    require_unblocked(play, request.own_token(stage).character)
    preview = engine.preview(play, command, by_player=not request.gm)
    return {
        "chance": float(preview.chance),
        "partial": preview.partial or bool(preview.assuming),
        "costs": dict(preview.costs),
    }


def _effects(stage: Stage, request: Request) -> Json:
    read_call(request, Call)
    require_selection(request)
    play, who, gm = stage.table.browse(), request.own_token(stage).character, request.gm
    statuses = [
        {"id": one.status.id, "name": one.look.name, "seconds": one.seconds, "secret": one.secret}
        for one in standing.chips(play, who, gm=gm)
    ]
    sustaining = [
        {"id": id, "name": play.game.powers[id].name, "secret": secret}
        for id, secret in standing.maintained(play, who, gm=gm).items()
    ]
    return {"statuses": statuses, "sustaining": sustaining}


def _release(stage: Stage, request: Request) -> commands.Command:
    call = read_call(request, Release)
    require_selection(request)
    if call.power not in stage.table.game.powers:
        raise unknown("power", call.power, stage.table.game.powers)
    return actions.COMMANDS["release"](stage, structs.replace(request, args={"power": call.power}))


def _reading(read: Callable[[Stage, Request], object]) -> Callable[[Stage, Request], Json]:
    def view(stage: Stage, request: Request) -> Json:
        with naming_the_argument():
            return {"data": read(stage, request)}

    return view


def _acting(
    make: Callable[[Stage, Request], commands.Command],
) -> Callable[[Stage, Work, Request], Json]:
    def act(stage: Stage, work: Work, request: Request) -> Json:
        def command() -> commands.Command:
            with naming_the_argument():
                return make(stage, request)

        if not request.id:
            raise Invalid('missing required field "id"')
        raw = structs.asdict(request)
        reply = work.answer(request.once, raw, command, by_player=not request.gm)
        return reply | {"data": _told(stage, work, reply["seq"], request)} if reply["ok"] else reply

    return act


def _told(stage: Stage, work: Work, seq: int, request: Request) -> Json:
    """What the caller's card says. The story is in the journal already only on a retry."""
    fresh = [stories.decode(body, undone=False) for at, body in work.batch.stories if at == seq]
    for story in fresh or stage.table.stories(seq, seq):
        events = story.events if request.gm else story.public
        seen = any(isinstance(event, Began | Asked) for event in events)
        return {
            "lines": [line.text for line in narrate(events, story.names, stage.table.game)],
            "waiting": seen and any(isinstance(event, Asked) for event in story.events),
        }
    return {"lines": [], "waiting": False}


VIEWS: Mapping[str, Callable[[Stage, Request], Json]] = {
    "macro_open": _reading(_open),
    "macro_powers": _reading(_powers),
    "macro_odds": _reading(_odds),
    "macro_effects": _reading(_effects),
    "hotbar": hotbar.macro,
}
OTHERS: Mapping[str, Callable[[Stage, Work, Request], Json]] = {
    "macro_use": _acting(declare),
    "macro_release": _acting(_release),
}
