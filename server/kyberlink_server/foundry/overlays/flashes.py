"""What shows for a moment: lightning, a wave, and the numbers for damage and cost."""

from collections import Counter
from collections.abc import Iterator, Sequence

from kyberlink_rules.core import events as heard
from kyberlink_rules.core.records import Token

from ...narration import amount
from ...stories import AnyEvent, Story
from ..pages import macros
from ..stage import Stage
from .viewers import Viewer


def flashes(stage: Stage, viewer: Viewer, stories: Sequence[Story]) -> list[str]:
    events = [event for story in stories for event in _settled(story, gm=viewer.gm)]
    begun = (event for event in events if isinstance(event, heard.Began))
    drawn = [html for began in begun for html in _flourishes(stage, viewer, began)]
    for who, numbers in _numbers(viewer, events).items():
        drawn += [macros("overlays").numbers(token.id, numbers) for token in viewer.tokens(who)]
    return [str(html) for html in dict.fromkeys(drawn)]


def _settled(story: Story, *, gm: bool) -> Sequence[AnyEvent]:
    """An action that has stopped for a question is told again with the answer."""
    if any(isinstance(event, heard.Undone) for event in story.events):
        return ()
    told = story.events if gm else story.public
    stopped = any(isinstance(event, heard.Asked) for event in story.events)
    return [event for event in told if not (stopped and isinstance(event, heard.Began))]


def _flourishes(stage: Stage, viewer: Viewer, began: heard.Began) -> Iterator[str]:
    flash, draw, hidden = began.flash, macros("overlays"), began.audience == "gm"
    user = flash and viewer.play.draft.get(Token, flash.token)
    if not (flash and user and viewer.sees(user) and user.scene in stage.scales):
        return
    if flash.metres:
        radius = round(flash.metres / stage.scales[user.scene].pixel)
        yield draw.wave(user.id, radius, hidden)
    elif flash.flourish == "wave" and not began.targets:
        yield draw.wave(user.id, round(2 * user.size / stage.scales[user.scene].pixel), hidden)
    for target in began.targets:
        for token in viewer.tokens(target, user.scene):
            yield draw.bolt(flash.flourish, user.id, token.id, hidden)


def _numbers(viewer: Viewer, events: Sequence[AnyEvent]) -> dict[str, list[tuple[str, bool]]]:
    """By character: each in words, and whether the players were not told."""
    game = viewer.play.game
    sums: Counter[tuple[str, str, bool, bool]] = Counter()
    told: dict[str, list[tuple[str, bool]]] = {}
    for event in events:
        hidden = event.audience == "gm"
        if isinstance(event, heard.Changed) and event.resource in game.resources:
            sums[event.who, event.resource, event.by > 0, hidden] += abs(event.by)
        # Where a game has levels of injury, they are its damage.
        elif isinstance(event, heard.Started) and event.status in game.injuries:
            told.setdefault(event.who, []).append((game.statuses[event.status].name, hidden))
    for (who, resource, rose, hidden), by in sums.items():
        words = ("+" if rose else "−") + amount(by, game.resources[resource])
        told.setdefault(who, []).append((words, hidden))
    return {who: list(dict.fromkeys(numbers)) for who, numbers in told.items()}
