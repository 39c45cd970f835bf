"""What the players saw nothing of."""

from ...stories import Story
from .. import cards, forms
from ..pages import render
from ..requests import Request
from ..stage import Stage
from .history import told_once

STORIES_SEARCHED = 200
SECRETS_SHOWN = 12
ROUTINE_SHOWN = 4


def _secrets(stage: Stage, after: int = 0) -> list[Story]:
    """Counted apart, or a few rounds of passive rolls would push the rest off the screen."""
    recent = stage.table.stories(after + 1, stage.state.seq, STORIES_SEARCHED, newest=True)
    secrets = [story for story in told_once(recent) if cards.is_secret(stage, story)]
    routine = [story for story in secrets if cards.is_routine(story)][:ROUTINE_SHOWN]
    rest = [story for story in secrets if not cards.is_routine(story)][:SECRETS_SHOWN]
    return sorted([*routine, *rest], key=lambda story: -story.seq)


def seen(stage: Stage, request: Request) -> int:
    """The seq at which this window last showed them. Its form carries that along."""
    return forms.seq(request.text("seen"), stage.state.seq)


def count(stage: Stage, request: Request) -> int:
    return sum(not cards.is_routine(story) for story in _secrets(stage, seen(stage, request)))


def tab(stage: Stage, request: Request) -> str:
    told = [cards.html(stage, story, gm=True) for story in _secrets(stage)]
    return render("gm_panel/secrets", secrets=told)
