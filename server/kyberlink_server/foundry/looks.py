"""A status's name and picture, which show how far it has got."""

from functools import cache
from typing import NamedTuple

from kyberlink_rules.core import effects
from kyberlink_rules.core.play import Play

from .. import module_files

STEPS_DRAWN = 8


class Look(NamedTuple):
    name: str
    img: str


def picture(status: str) -> str:
    return f"modules/kyberlink/icons/{status}.svg"


def look_of(play: Play, who: str, status: str, *, gm: bool = False) -> Look:
    name = play.game.statuses[status].name
    known = [effect for effect in effects.with_status(play, who, status) if gm or not effect.hidden]
    name = " ".join([name, *dict.fromkeys(effect.detail for effect in known if effect.detail)])
    progress = next((effect.progress for effect in known if effect.progress), None)
    if progress is None:
        return Look(name, picture(status))
    done, needed = progress
    # How long an NPC needs can give its skill away.
    if gm or not play.has_secret_numbers(who):
        name += f" {done}/{needed}"
    # Rounded down, so that a full ring means that it is finished.
    step = STEPS_DRAWN if done >= needed else max(1, STEPS_DRAWN * done // needed)
    return Look(name, picture(f"{status}-{step}" if _has_steps(status) else status))


@cache
def _has_steps(status: str) -> bool:
    return f"icons/{status}-{STEPS_DRAWN}.svg" in module_files.names()
