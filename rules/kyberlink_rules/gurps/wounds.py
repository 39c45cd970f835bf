"""A hit's way from rolled damage to injury, by armour and hit location."""

from typing import NamedTuple

from msgspec import Struct

from ..core import effects
from ..core.fields import Pick
from ..core.play import Figure, Play
from ..core.records import Character, Token, Value
from ..core.rolling.checks import Modifier
from .ailments import CRIPPLED, LEGS, MAIMED
from .checks import attribute_check
from .conditions import DISARMED, GONE, PRONE, mark, total_of
from .footing import brace
from .injury import Trauma, injure, tire
from .motion import balance_check, knock_back, stay_up
from .rolls import roll
from .sheet import max_hp, sheet_of
from .weapons import WOUNDING, Damage


class Location(NamedTuple):
    id: str
    to_hit: int = 0
    dr: int = 0
    knockdown: int | None = None  # set: any shock calls for the roll, and a major wound has this
    crippled_at: int = 0  # injury above HP divided by this

    @property
    def modifier(self) -> Modifier:
        return Modifier(f"Aimed at the {self.id}", self.to_hit)


TORSO = Location("torso")
LOCATIONS = {
    location.id: location
    for location in (
        TORSO,
        Location("vitals", -3, knockdown=-5),
        Location("face", -5, knockdown=-5),
        Location("skull", -7, dr=2, knockdown=-10),
        Location("arm", -2, crippled_at=2),
        Location("leg", -2, crippled_at=2),
        Location("hand", -4, crippled_at=3),
        Location("foot", -4, crippled_at=3),
    )
}
LOCATION = Pick(
    "location",
    "Hit location",
    {id: id.title() + (f" (−{-at.to_hit})" if at.to_hit else "") for id, at in LOCATIONS.items()},
)


class Hit(Struct, frozen=True):
    damage: Damage
    cause: str
    location: Location = TORSO
    origin: Token | None = None  # where it knocks the victim away from
    knocks_back: bool = True
    dr: int | None = None  # in place of the victim's own
    multiplier: float | None = None  # in place of that for its type and location


def armor_against(play: Play, victim: Character, hit: Hit) -> int:
    worn = sheet_of(victim).dr if hit.dr is None else hit.dr
    dr = worn + total_of(play, victim.id, "dr") + hit.location.dr
    divisor = hit.damage.divisor
    return int(dr / divisor) or int(divisor < 1)


def wounding(hit: Hit) -> float:
    type, location = hit.damage.type, hit.location
    if location.id == "skull":
        return 4
    if hit.multiplier is not None:
        return hit.multiplier
    if location.id == "vitals" and type not in ("cr", "cut"):
        return 2 if type == "burn" else 3
    return min(1, WOUNDING[type]) if location.crippled_at and type != "cut" else WOUNDING[type]


def basic_damage(hit: Hit, total: int) -> int:
    """Only a crushing blow can do nothing at all."""
    return max(total, 0 if hit.damage.type == "cr" else 1)


def injury_from(basic: int, dr: int, hit: Hit, hp: int) -> tuple[int, bool]:
    """And whether it cripples, which is all that a limb can suffer."""
    injury = max(1, int((basic - dr) * wounding(hit))) if basic > dr else 0
    if not hit.location.crippled_at:
        return injury, False
    crippling = hp // hit.location.crippled_at + 1
    return min(injury, crippling), injury >= crippling


def wound(play: Play, victim: Figure, basic: int, hit: Hit) -> int:
    """Apply rolled damage. Returns the injury."""
    character, location = victim.character, hit.location
    dr = armor_against(play, character, hit)
    if dr and basic:
        secret = play.has_secret_numbers(victim.id)
        play.note("{0}'s DR stops {dr}.", victim.id, dr=min(dr, basic), secret=secret)
    injury, crippled = injury_from(basic, dr, hit, max_hp(character))

    shoves = hit.damage.type == "cr" or (hit.damage.type == "cut" and not injury)
    metres = basic // _steadiness(character) if shoves and hit.knocks_back else 0
    # Before the injury, whose shock counts only from the victim's next turn.
    footing, effort = brace(play, victim, metres) if metres else (None, 0)
    balance = balance_check(play, victim, metres)

    if not injury:
        play.note("{0} is unhurt.", victim.id)
    brittle = hit.damage.brittle and _is_homogenous(character)
    injure(
        play, victim.id, injury, hit.cause, Trauma(location.knockdown, crippled, brittle, footing)
    )
    if crippled and not play.has(victim.id, *GONE):
        _cripple(play, victim, location, injury, brittle)
    if footing and footing != "firm":
        knock_back(play, victim, metres, "away", hit.origin)
        stay_up(play, victim, footing, balance)
    if effort:
        tire(play, victim.id, effort, "Extra Effort")
    return injury


def disable(play: Play, victim: Figure, limb: str) -> None:
    """A useless leg gives way, and a useless arm drops what it held."""
    mark(play, PRONE if limb in LEGS else DISARMED, victim)


def _cripple(play: Play, victim: Figure, location: Location, injury: int, brittle: bool) -> None:
    result = roll(play, attribute_check(play, victim.character, "ht", "for the crippled limb"))
    if result.botched or brittle:
        effects.begin(play, MAIMED, victim, data={"limb": location.id})
    else:
        data: dict[str, Value] = {"limb": location.id, "unhealed": injury}
        effects.begin(play, CRIPPLED, victim, data=data | {"temporary": result.success})
        text = "It mends with {0}'s HP." if result.success else "{0}'s injury is a lasting one."
        play.note(text, victim.id, secret=play.has_secret_numbers(victim.id))
    disable(play, victim, location.id)


def _steadiness(character: Character) -> int:
    """The damage that makes a metre of knockback."""
    score = max_hp(character) if character.kind == "object" else sheet_of(character).st
    return max(1, score - 2)


def _is_homogenous(character: Character) -> bool:
    traits = sheet_of(character).traits
    solid = any(id.endswith(("homogenous", "homogeneous")) and n for id, n in traits.items())
    return solid or (character.kind == "object" and not traits.get("electrical"))
