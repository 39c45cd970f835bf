"""What answers each request, by its name. The bridge adds those that need its own memory."""

from collections.abc import Callable, Mapping

from ..replies import Json
from . import actions, asking, attacks, cards, force_sheet, powers_window, reactions
from .gm_panel import markdown_log
from .gm_panel.effects import show_own
from .gm_panel.window import show as show_panel
from .macros import api
from .npcs import conduct, temperament_editor
from .requests import Request
from .stage import Stage


def card(stage: Stage, request: Request) -> Json:
    request.require_gm()
    story = cards.story_behind(stage, str(request.args.get("card")))
    return {"html": cards.html(stage, story, gm=True)}


VIEWS: Mapping[str, Callable[[Stage, Request], Json]] = {
    "powers": powers_window.show,
    "force_sheet": force_sheet.show,
    "gm_screen": show_panel,
    "own_effects": show_own,
    "questions": asking.show,
    "card": card,
    "export_history": markdown_log.export,
    "attacks": attacks.show,
    "npcs": conduct.show,
    "temperaments": temperament_editor.show,
    **api.VIEWS,
}
COMMANDS = {**actions.COMMANDS, "react": reactions.from_strip}
OTHERS = {
    **actions.OTHERS,
    **api.OTHERS,
    "meet_attack": attacks.meet,
    "set_conduct": conduct.change,
    "edit_temperament": temperament_editor.edit,
    "add_temperament": temperament_editor.add,
    "remove_temperament": temperament_editor.remove,
}
# Each may have news for the GM's tabs, which pass on what a player may know.
ATTACKS: Mapping[str, Callable[[Stage, Request], Json | None]] = {
    "attack": attacks.hear,
    "decline_attack": attacks.decline,
    "withdraw_attack": attacks.withdraw,
}
# The module sends these by itself, so nobody is waiting to hear why nothing came of them.
UNASKED = {*ATTACKS, "attacks", "questions", "npc_turn"}
