"""Being held in the air, coming down, and hitting things."""

import math

from msgspec import structs

from ..core import effects
from ..core.game import Ending, Status
from ..core.places.motion import holds_on
from ..core.play import Figure, Play
from ..core.records import Effect, Token
from ..core.rolling.dice import PlainDice
from .ability import force_check, working_level
from .conditions import can_act
from .reflexes import Cushion, skill_for
from .rolls import passes, roll_dice
from .sheet import max_hp, settings_of
from .weapons import Damage
from .wounds import Hit, wound

TERMINAL_VELOCITY = 60
MOST_DICE = 10_000  # of one collision. More would change nothing but the size of the journal

LEVITATING = Status(
    "levitating",
    "Levitating",
    "Held in the air by the Force. Falls if the hold is lost.",
    "is levitating",
    "is no longer levitating",
)


def height_of(play: Play, hold: Effect) -> float:
    token = play.figure_of(hold).token
    return token.elevation - float(hold.data["ground"]) if token else float(hold.data["height"])


def set_height(play: Play, hold: Effect, height: float) -> None:
    if token := play.figure_of(hold).token:
        play.draft.put(structs.replace(token, elevation=float(hold.data["ground"]) + height))
    else:
        effects.amend(play, hold, height=height)


def come_down(play: Play, hold: Effect, how: Ending) -> None:
    """A released subject is set down. One that is lost falls."""
    subject, height = play.figure_of(hold), height_of(play, hold)
    if holds_on(play, subject.id) or height <= 0:
        return
    if subject.token:
        set_height(play, hold, 0)
    if how == "lost":
        play.note("{0} falls {metres:g} m.", subject.id, metres=round(height, 1), tone="bad")
        skill = skill_for(play, subject, Cushion)
        alert = can_act(play, subject.id)
        slowed = skill and alert and passes(play, force_check(play, subject, skill, why="to land"))
        land(play, subject, height, working_level(play, subject, skill) if skill and slowed else 0)


def speed_of_fall(height: float) -> int:
    return min(TERMINAL_VELOCITY, round(math.sqrt(21.4 * height)))


def land(play: Play, subject: Figure, height: float, cushion: int) -> None:
    """Twice the cushioning skill comes off the speed."""
    velocity = speed_of_fall(height) - 2 * cushion
    if cushion and velocity <= 0:
        play.note("{0} lands lightly.", subject.id, tone="good")
    else:
        hit_surface(play, subject, velocity, "a fall", hard=not settings_of(play).soft_ground)


def hit_surface(play: Play, subject: Figure, velocity: int, cause: str, *, hard: bool) -> None:
    # A hard surface counts as twice the HP, which comes to the same as twice the speed.
    crush(play, subject, subject, velocity * (2 if hard else 1), subject.id, cause)


def crush(
    play: Play,
    victim: Figure,
    mass: Figure,
    velocity: int,
    roller: str,
    cause: str,
    origin: Token | None = None,
) -> int:
    """Collision damage, by the HP of `mass`. With an origin, it knocks the victim away from it."""
    dice = collision_dice(max_hp(mass.character), velocity)
    # The dice would give away an NPC's HP.
    secret = mass.character.kind != "object" and play.has_secret_numbers(mass.id)
    basic = roll_dice(play, roller, f"Damage from {cause}", dice, victim=victim.id, secret=secret)
    hit = Hit(Damage(dice, "cr"), cause, origin=origin, knocks_back=origin is not None)
    wound(play, victim, basic, hit)
    return basic


def collision_dice(hp: int, velocity: int) -> PlainDice:
    hundredths = hp * velocity
    if hundredths >= 100:
        return PlainDice(min(MOST_DICE, (hundredths + 50) // 100))
    return PlainDice(1, -3 if hundredths <= 25 else -2 if hundredths <= 50 else -1)
