"""Every open question, whoever was asked."""

from kyberlink_rules.core.records import Question

from .. import asking
from ..pages import render
from ..requests import Request
from ..stage import Stage


def count(stage: Stage, request: Request) -> int:
    return len(stage.state.all(Question))


def tab(stage: Stage, request: Request) -> str:
    return render("gm_panel/questions", questions=asking.open_questions(stage).values())
