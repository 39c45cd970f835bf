"""What a place does to a Force skill. Neither source says, so this is Kyberlink's own ruling."""

from ..core.places import voids, zones
from ..core.play import Play
from ..core.records import Token
from .codes import Code
from .conditions import Task
from .dark_side.ledger import is_consumed, is_secretly_consumed
from .efforts import Source


def on_roll(play: Play, who: str, task: Task, dice: int) -> list[Source]:
    """A pip for each level. A void takes all the dice."""
    at = play.draft.get(Token, task.token or "") or next(iter(play.tokens_here(who)), None)
    overruled = play.hearing and play.hearing.despite_void and play.hearing.actor == who
    if not overruled and (found := voids.around(play, at)):
        return [Source("No Force here", Code(-dice), all(zone.secret for zone in found))]
    openly_dark = task.dark or task.dark_bonus
    level = zones.level(play, at, "dark" if openly_dark or is_consumed(play, who) else "light")
    masked = is_secretly_consumed(play, who) and not openly_dark
    unmasks = masked and level.modifiers != zones.level(play, at, "light").modifiers
    return [Source(one.label, Code(0, one.value), one.secret or unmasks) for one in level.modifiers]
