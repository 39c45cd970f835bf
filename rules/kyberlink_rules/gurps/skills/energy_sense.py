from ...core.game import Manual
from ...core.play import Figure
from ..feat import Feat
from ..sensing import Sweep, graded, sweeps
from ..sheet import is_electrical, max_hp
from ..skill import Needs, Skill, Win


def _current(feat: Feat, device: Figure, win: Win) -> str:
    running = is_electrical(device.character) and not feat.play.has(device.id, "powered_down")
    return graded(max_hp(device.character), 10, 30) if running else ""


ENERGY_SENSE = Skill(
    "energy_sense",
    "Energy Sense",
    "Find the nearest running droid or device.",
    sweeps(Sweep("source of power", _current)),
    Manual(
        "It is rolled in secret, at +3 when searching. The margin sets the reach by the Size"
        " column: 2 m at 0, 10 m at 4, 100 m at 10. The user learns the direction, distance and"
        " strength of the nearest running droid or Electrical object, through walls, leaving out"
        " the targets.",
        "When to roll it passively, and sources with no token. You alone are told of a hidden one.",
        "A source is faint under 10 HP, and strong from 30.",
    ),
    needs=Needs(("sense_force",)),
    based_on="per",
    passive=True,
    covert=True,
)
