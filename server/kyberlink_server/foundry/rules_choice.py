"""Which rules a world plays, where its game system allows several."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import structs

from kyberlink_rules import GAMES
from kyberlink_rules.core.errors import unknown
from kyberlink_rules.core.game import Game
from kyberlink_rules.core.switching import Switch, shares_sheets

from ..replies import Json
from ..systems.other import OtherSystem
from ..tables import Work
from . import cast, placements
from .pages import render
from .requests import Request
from .stage import Stage


class Offer(NamedTuple):
    games: Sequence[Game]
    others: Sequence[Game]
    unanswered: bool


def offer(stage: Stage) -> Offer:
    games = [GAMES[id] for id in stage.system.rulesets]
    chosen = stage.world.rules_chosen or stage.facts.ruleset in stage.system.rulesets
    return Offer(
        games,
        [game for game in games if game.id != stage.table.game.id],
        isinstance(stage.system, OtherSystem) and not chosen,
    )


def switch(stage: Stage, work: Work, request: Request) -> Json:
    request.require_gm()
    id, old = str(request.args.get("ruleset")), stage.table.game
    if id not in stage.system.rulesets:
        raise unknown("ruleset", id, stage.system.rulesets)
    new = GAMES[id]
    afresh = not shares_sheets(old, new)
    if afresh and not (offer(stage).unanswered or request.args.get("sure")):
        html = render("switch", old=old, new=new)
        return {"ok": True, "title": f"Switch to {new.name}?", "html": html}
    if new.id != old.id:
        work.run(Switch(id, afresh))
        stage.table.dropped = {}
        cast.enrol(stage, work)
        placements.survey(stage, work, ())
    work.note(structs.replace(stage.world, rules_chosen=True))
    return {"ok": True}
