"""What the players saw nothing of."""

from ...stories import Story
from .. import cards
from ..pages import render
from ..requests import Request
from ..stage import Stage

STORIES_SEARCHED = 200
SECRETS_SHOWN = 12
ROUTINE_SHOWN = 4


def _secrets(stage: Stage, after: int = 0) -> list[Story]:
    """Counted apart, or a few rounds of passive rolls would push the rest off the screen."""
    recent = stage.table.stories(after + 1, stage.state.seq, STORIES_SEARCHED, newest=True)
    by_seq = {story.seq: story for story in recent if cards.is_secret(stage, story)}
    for story in recent:
        for seq in cards.revises(story):
            if seq in by_seq and cards.retells(story, by_seq[seq]):
                del by_seq[seq]
    secrets = list(by_seq.values())
    routine = [story for story in secrets if cards.is_routine(story)][:ROUTINE_SHOWN]
    rest = [story for story in secrets if not cards.is_routine(story)][:SECRETS_SHOWN]
    return sorted([*routine, *rest], key=lambda story: -story.seq)


def seen(stage: Stage, request: Request) -> int:
    """The seq at which this window last showed them. Its form carries that along."""
    said = request.text("seen")
    return int(said) if said.isdecimal() and len(said) < 16 else stage.state.seq


def count(stage: Stage, request: Request) -> int:
    return sum(not cards.is_routine(story) for story in _secrets(stage, seen(stage, request)))


def tab(stage: Stage, request: Request) -> str:
    told = [cards.html(stage, story, gm=True) for story in _secrets(stage)]
    return render("screen/secrets", secrets=told)
