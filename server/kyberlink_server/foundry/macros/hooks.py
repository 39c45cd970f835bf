"""What a card tells other modules. It travels in the card's flag, so it is public."""

from itertools import pairwise

from kyberlink_rules.core.events import Asked, Began
from kyberlink_rules.core.roster import OFF_MAP

from ...replies import Json
from ...stories import Story


def resolved_actions(story: Story) -> list[Json]:
    """An action that stops for a question is told again, whole, with the last answer."""
    steps = [event for event in story.events if isinstance(event, Began | Asked)]
    stopped = {
        step.actor
        for step, then in pairwise(steps)
        if isinstance(step, Began) and isinstance(then, Asked)
    }
    return [
        {
            "title": event.title,
            "actor": event.actor,
            "targets": [who for who in event.targets if not who.startswith(OFF_MAP)],
        }
        for event in story.public
        if isinstance(event, Began) and event.actor not in stopped and not story.undone
    ]
