"""Game time, and the moments of the story."""

from ..pages import render
from ..requests import Request
from ..stage import Stage

MILESTONES = {
    "end_scene": "End the scene",
    "end_day": "End the day",
    "new_session": "New session",
    "end_adventure": "End the adventure",
}


def tab(stage: Stage, request: Request) -> str:
    game = stage.table.game
    milestones = {id: label for id, label in MILESTONES.items() if id in game.milestones}
    return render("screen/clock", game=game, milestones=milestones)
