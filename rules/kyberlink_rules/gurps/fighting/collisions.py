"""What a fall or a collision can be expected to do."""

from ...core.play import Figure, Play
from ..falling import collision_dice, speed_of_fall
from ..sheet import max_hp, settings_of
from ..weapons import Damage
from ..wounds import Hit
from .suffering import Suffering, by_hit


def struck(play: Play, victim: Figure, mass: Figure, velocity: int) -> Suffering:
    dice = collision_dice(max_hp(mass.character), velocity)
    return by_hit(play, victim.character, Hit(Damage(dice, "cr"), ""))


def dropped(play: Play, victim: Figure, height: float) -> Suffering:
    if height <= 0:
        return Suffering()
    hardness = 1 if settings_of(play).soft_ground else 2
    return struck(play, victim, victim, hardness * speed_of_fall(height))
