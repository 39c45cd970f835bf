"""What a character has to fight with."""

from collections.abc import Mapping

from ..core.fighting import by_sheet
from ..core.records import Character
from .sheet import Weapon, sheet_of

MOST_AT_HAND = 6
SOAK_A_BREACH = 10
UNARMED = "unarmed"
_STUNS = {"stun_setting": 1}
# For a sheet that lists no weapons.
ARMORY: Mapping[str, Weapon] = {
    "blaster_pistol": Weapon("ranged_light", 6, critical=3, qualities=_STUNS),
    "blaster_rifle": Weapon("ranged_heavy", 9, critical=3, range="long", qualities=_STUNS),
    "vibroknife": Weapon("melee", 1, True, 2, qualities={"pierce": 2, "vicious": 1}),
    "lightsaber": Weapon("lightsaber", 6, critical=2, qualities={"breach": 1}),
}
_FISTS = Weapon("brawl", 0, adds_brawn=True, critical=5)


@by_sheet
def weapons_of(character: Character) -> Mapping[str, Weapon]:
    """The one that they are best with comes first, and bare hands after anything carried."""
    sheet = sheet_of(character)

    def training(pair: tuple[str, Weapon]) -> int:
        if pair[0] == UNARMED and sheet.weapons:
            return -1
        return sheet.skills.get(pair[1].skill, 0) or int(pair[1].skill in sheet.group_skills)

    carried = {**(sheet.weapons or ARMORY), UNARMED: sheet.weapons.get(UNARMED, _FISTS)}
    return dict(sorted(carried.items(), key=training, reverse=True))


@by_sheet
def at_hand(character: Character) -> list[str]:
    """For an NPC. Of the armory it has only its best, and fists are for those with no blade."""
    listed, weapons = sheet_of(character).weapons, weapons_of(character)
    if not listed:
        return [UNARMED] if character.kind == "beast" else [*{next(iter(weapons)): 0, UNARMED: 0}]
    bladed = any(weapon.is_melee for weapon in listed.values())
    return [id for id in weapons if id in listed or not bladed][:MOST_AT_HAND]


def pierce_of(weapon: Weapon) -> int:
    """The soak that it ignores."""
    return weapon.qualities.get("pierce", 0) + SOAK_A_BREACH * weapon.qualities.get("breach", 0)
