"""What a place does to a Force skill. Neither source says, so this is Kyberlink's own ruling."""

from ..core import voids, zones
from ..core.play import Play
from ..core.records import Token
from .codes import Code
from .conditions import Task
from .efforts import Source


def on_roll(play: Play, who: str, task: Task, dice: int) -> list[Source]:
    """A pip for each level. A void takes all the dice."""
    at = play.draft.get(Token, task.token or "") or next(iter(play.tokens_here(who)), None)
    overruled = play.hearing and play.hearing.despite_void and play.hearing.actor == who
    if not overruled and (found := voids.around(play, at)):
        return [Source("No Force here", Code(-dice), all(zone.secret for zone in found))]
    dark = task.dark or task.dark_bonus or play.has(who, "consumed")
    level = zones.level(play, at, "dark" if dark else "light")
    return [Source(one.label, Code(0, one.value), one.secret) for one in level.modifiers]
