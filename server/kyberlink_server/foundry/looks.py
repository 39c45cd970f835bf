"""A status's name and picture, which show how far it has got."""

import unicodedata
from functools import cache
from pathlib import PurePosixPath
from typing import NamedTuple

from kyberlink_rules.core import effects
from kyberlink_rules.core.game import Status
from kyberlink_rules.core.play import Play

from .. import module_files

STEPS_DRAWN = 8


class Look(NamedTuple):
    name: str
    img: str


@cache
def pictures() -> frozenset[str]:
    """The names of the module's icons."""
    files = map(PurePosixPath, module_files.names())
    return frozenset(file.stem for file in files if file.suffix == ".svg")


def picture(of: Status | str) -> str:
    """A status with no picture of its own borrows one, or goes by its initial."""
    if isinstance(of, Status):
        initial = unicodedata.normalize("NFKD", of.name)[:1].lower()
        names = (of.icon, of.id, f"letter-{initial}")
    else:
        names = (of, "", "")
    name = next((name for name in names if name in pictures()), "force")
    return f"modules/kyberlink/icons/{name}.svg"


def step_of(done: int, needed: int) -> int:
    """Rounded down, so that a full ring means that it is finished."""
    return STEPS_DRAWN if done >= needed else max(1, STEPS_DRAWN * done // needed)


def look_of(play: Play, who: str, status: str, *, gm: bool = False) -> Look:
    kind = play.game.statuses[status]
    known = [effect for effect in effects.with_status(play, who, status) if gm or not effect.hidden]
    details = dict.fromkeys(effect.detail for effect in known if effect.detail)
    name = " ".join([kind.name, *details])
    progress = next((effect.progress for effect in known if effect.progress), None)
    if progress is None:
        return Look(name, picture(kind))
    done, needed = progress
    # How long an NPC needs can give its skill away.
    if gm or not play.has_secret_numbers(who):
        name += f" {done}/{needed}"
    stepped = f"{status}-{step_of(done, needed)}"
    return Look(name, picture(stepped if stepped in pictures() else kind))
