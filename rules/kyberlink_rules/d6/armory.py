"""What a character can fight with: their own weapons, and three that any table knows."""

from ..core.fighting import by_sheet
from ..core.records import Character
from .codes import Level
from .sheet import Weapon, sheet_of

FIST = "fist"
MELEE_REACH = 2  # metres
POINT_BLANK = 3
STOCK = {
    "lightsaber": Weapon("lightsaber", "5D"),
    "blaster": Weapon("blaster", "4D", range=(10, 30, 120)),
}
_BANDS: tuple[tuple[str, Level], ...] = (
    ("Short range", "easy"),
    ("Medium range", "moderate"),
    ("Long range", "difficult"),
)


@by_sheet
def carried(character: Character) -> dict[str, Weapon]:
    """A sheet that lists no weapons is taken to carry the stock ones that it knows how to use."""
    sheet = sheet_of(character)
    known = {*sheet.skills, *(["lightsaber"] * ("lightsaber_combat" in sheet.powers))}
    return sheet.weapons or {id: one for id, one in STOCK.items() if one.skill in known}


@by_sheet
def on_offer(character: Character) -> dict[str, Weapon]:
    """What is carried comes first, but anyone may pick up a blaster."""
    own = carried(character)
    spare = {FIST: Weapon("brawling", "STR", difficulty="very_easy")} | STOCK
    return own | {id: one for id, one in spare.items() if id not in own}


@by_sheet
def for_a_fight(character: Character) -> list[tuple[str, Weapon, bool]]:
    """Each with whether it is a spare: for melee, with fewer dice in all than their gun."""
    sheet = sheet_of(character)
    weapons = carried(character) or {FIST: on_offer(character)[FIST]}

    def pips(weapon: Weapon) -> int:
        strength = sheet.code("strength").times(weapon.adds_strength)
        return (sheet.code(weapon.skill) + weapon.dice + strength).in_pips

    gun = max((pips(weapon) for weapon in weapons.values() if weapon.range), default=0)
    return [
        (id, weapon, not (weapon.range or weapon.is_lightsaber) and pips(weapon) <= gun)
        for id, weapon in weapons.items()
    ]


def specialization(character: Character, id: str, weapon: Weapon) -> str | None:
    known = sheet_of(character).specializations.get(weapon.skill, {})
    return next((name for name in (weapon.specialization, id) if name in known), None)


def melee_level(weapon: Weapon) -> Level:
    return weapon.difficulty or ("difficult" if weapon.is_lightsaber else "easy")


def range_band(ends: tuple[float, float, float], metres: float) -> tuple[str, Level] | None:
    if metres < min(POINT_BLANK, ends[0]):
        return "Point-blank", "very_easy"
    return next((band for end, band in zip(ends, _BANDS, strict=True) if metres <= end), None)
