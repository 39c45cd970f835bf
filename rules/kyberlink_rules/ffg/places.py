"""What a place does to Force dice. The source does not say, so this is Kyberlink's own ruling."""

from math import ceil

from ..core.places import zones
from ..core.play import Figure, Play
from . import force
from .sheet import sheet_of
from .terms import Term

LEVELS_TO_A_DIE = 3


def terms_at(play: Play, user: Figure) -> list[Term]:
    """Dice to roll, and not to commit. A weak place never takes the last one."""
    if not zones.any_marked(play):
        return []
    level = zones.level(play, user.token, "dark" if sheet_of(user.character).dark_side else "light")
    free = force.available(play, user.character)

    def dice(level: int) -> int:
        number = ceil(abs(level) / LEVELS_TO_A_DIE)
        return 0 if not free else number if level > 0 else -min(number, free - 1)

    counted = zones.Level(*map(dice, level))
    return [Term(one.label, force=one.value, secret=one.secret) for one in counted.modifiers]
