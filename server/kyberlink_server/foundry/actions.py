"""What each button does, and who may press it."""

from collections.abc import Callable, Mapping

from msgspec import structs

from kyberlink_rules import GAMES
from kyberlink_rules.core import commands, effects, engine
from kyberlink_rules.core.errors import NotAllowed, unknown
from kyberlink_rules.core.events import Offered, Undone
from kyberlink_rules.core.reading import read
from kyberlink_rules.core.records import Character, Token
from kyberlink_rules.core.undo.history import Depends

from ..replies import Json
from ..tables import Work
from . import (
    asking,
    cards,
    corrections,
    forms,
    rules_choice,
    sheet_edits,
    standing,
)
from .declaration import Declaration
from .facts import storable
from .gm_panel import house_rules, table, window
from .gms_word import GmsWord
from .pages import render
from .requests import Request
from .stage import Stage


def _use(stage: Stage, request: Request) -> commands.Command:
    return GmsWord(Declaration(stage, request)).command()


def _release(stage: Stage, request: Request) -> commands.Command:
    token, power = request.own_token(stage), str(request.args.get("power"))
    # A hidden effect is refused just as one that is not there.
    if power not in standing.maintained(stage.table.browse(), token.character, gm=request.gm):
        raise NotAllowed("That is not being maintained.")
    return commands.Release(token.id, power)


def _dismiss(stage: Stage, request: Request) -> commands.Command:
    token, status = request.own_token(stage), str(request.args.get("status"))
    known = stage.table.game.statuses.get(status)
    if not (known and known.voluntary):
        request.require_gm()
    if status not in effects.statuses(stage.table.browse(), token.character, public=not request.gm):
        raise NotAllowed("There is no such effect to end.")
    return commands.Dismiss(token.id, status)


def _answer(stage: Stage, request: Request) -> commands.Command:
    fields = {field: request.args.get(field) for field in ("question", "choice")}
    question = asking.open_questions(stage).get(str(fields["question"]))
    if question is None:
        raise NotAllowed("That has been answered already.")
    if not request.gm and request.player not in question.owners:
        raise NotAllowed("That character is not yours.")
    return commands.parse({"do": "answer", "ask": True} | fields)


def _undo(stage: Stage, request: Request) -> commands.Command:
    request.require_gm()
    return commands.parse(request.args | {"do": "undo"})


def _configure(stage: Stage, request: Request) -> commands.Command:
    request.require_gm()
    return commands.Configure(table.settings_from(stage, request))


def _count(stage: Stage, request: Request) -> commands.Command:
    """One more or fewer, of whatever is there by now."""
    request.require_gm()
    id, counts = str(request.args.get("common")), stage.table.browse().commons
    if id not in counts:
        raise unknown("common", id, counts)
    pool, _, part = id.partition(".")
    by = read(request.args.get("by"), int, "by")
    return commands.Configure({pool: {part: max(0, counts[id] + by)}})


COMMANDS: Mapping[str, Callable[[Stage, Request], commands.Command]] = {
    "use": _use,
    "release": _release,
    "dismiss": _dismiss,
    "answer": _answer,
    "undo": _undo,
    "configure": _configure,
    "adjust": corrections.adjust,
    "impose": corrections.impose,
    "injure": corrections.injure,
    **window.COMMANDS,
    "count": _count,
}


def undo_warning(stage: Stage, command: commands.Command) -> Json | None:
    """A window that offers to take back what followed too, where a plain undo would be refused."""
    if not isinstance(command, commands.Undo):
        return None
    try:
        engine.resolve(stage.state, command, stage.table.rng, GAMES)
    except Depends as depends:
        whole = structs.replace(command, cascade=True)
        events = engine.resolve(stage.state, whole, stage.table.rng, GAMES).events
        *later, _ = (event.label for event in events if isinstance(event, Undone))
        again = {"seq": depends.deed.seq, "cascade": True}
        html = render("undo", label=depends.deed.label, later=later[::-1], do="undo", args=again)
        return {"ok": True, "title": "Undo more?", "html": html}
    return None


def take_offer(stage: Stage, work: Work, request: Request) -> Json:
    request.require_gm()
    card, index = str(request.args.get("card")), read(request.args.get("offer"), int, "offer")
    story = cards.story_behind(stage, card)
    offers = [event for event in story.events if isinstance(event, Offered)]
    if story.undone or not 0 <= index < len(offers):
        raise NotAllowed("That is no longer on offer.")
    raw = offers[index].command
    command, id = commands.parse(raw), cards.offer_id(card, index)
    if isinstance(command, commands.AddZone | commands.Use):
        who = str(command.at) if isinstance(command, commands.AddZone) else command.actor
        if not (stage.state.get(Token, who) or stage.state.get(Character, who)):
            raise NotAllowed(
                "That token has been deleted, or is on a scene that nobody is viewing."
            )
    # A refusal is not kept, so that the offer stands once its cause is put right.
    return undo_warning(stage, command) or work.answer(id, raw, lambda: command, final=False)


def explain_unit(stage: Stage, work: Work, request: Request) -> Json:
    request.require_gm()
    unit = storable(str(request.args.get("unit")))
    metres = forms.number(request.text(f"unit.{unit}"), "Metres", 0.001, 1_000_000)
    work.note(structs.replace(stage.world, units=stage.world.units | {unit: metres}))
    return {"ok": True}


OTHERS: Mapping[str, Callable[[Stage, Work, Request], Json]] = {
    "offer": take_offer,
    "switch": rules_choice.switch,
    **sheet_edits.ACTIONS,
    **house_rules.OTHERS,
    "explain_unit": explain_unit,
}
