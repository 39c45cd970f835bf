"""What a character can fight with: their own weapons, and three that any table knows."""

from collections.abc import Mapping
from functools import lru_cache

from ..core.fighting import by_sheet
from ..core.play import Figure, Play
from ..core.records import Character
from ..core.rolling.checks import Check
from ..core.rolling.dice import PlainDice
from .checks import skill_check, skill_modifiers
from .conditions import Task, conditions_on
from .electronics import in_blackout
from .sheet import FORCE_SWORDS, id_of, is_skill, sheet_of, title_of
from .weapons import Damage, Weapon, read_damage, thrust

FIST, FORCE_SWORD = "fist", "force_sword"
UNARMED_SKILLS = ("brawling", "boxing", "karate")
STOCK = {
    FORCE_SWORD: Weapon("8d (5) burn", "force_sword", default=-5, reach=2),
    "blaster": Weapon("3d (5) burn", "beam_weapons", range=(300, 900)),
}


@by_sheet
def carried(character: Character) -> dict[str, Weapon]:
    """A sheet that lists no weapons is taken to carry the stock ones that it has the skill for."""
    sheet = sheet_of(character)
    return sheet.weapons or stock_for(sheet.skills)


def stock_for(skills: Mapping[str, int]) -> dict[str, Weapon]:
    known = [id for id, level in skills.items() if level]
    return {id: one for id, one in STOCK.items() if any(is_skill(s, one.skill) for s in known)}


def is_bare(id: str, weapon: Weapon) -> bool:
    """Whether it meets a weapon as flesh does. A Striker counts as a weapon."""
    flesh = not (weapon.range or weapon.powered or "striker" in id.split("_"))
    return id == FIST or (weapon.natural and flesh)


def _kind_of(id: str, weapon: Weapon) -> str:
    """A force sword may have any name."""
    if is_bare(id, weapon):
        return FIST
    by_skill = weapon.powered and is_skill(id_of(weapon.skill), FORCE_SWORD)
    return FORCE_SWORD if by_skill or any(name in id for name in FORCE_SWORDS) else id


def punch(st: int, skills: Mapping[str, int]) -> Weapon:
    dice = thrust(st)
    known = (id for id in skills if any(is_skill(id, name) for name in UNARMED_SKILLS))
    skill = max(known, key=lambda id: skills[id], default="brawling")
    damage = f"{PlainDice(min(99, dice.count), dice.adds - 1)} cr"
    return Weapon(damage, skill, default=0, natural=True)


@by_sheet
def on_offer(character: Character) -> dict[str, Weapon]:
    """What is carried comes first, but anyone may pick up a blaster."""
    sheet = sheet_of(character)
    own, fist = carried(character), punch(sheet.st, sheet.skills)
    return own | {id: one for id, one in ({FIST: fist} | STOCK).items() if id not in own}


@by_sheet
def at_hand(character: Character) -> dict[str, Weapon]:
    return carried(character) | {FIST: on_offer(character)[FIST]}


def out_of_use(play: Play, who: Figure, id: str, weapon: Weapon) -> str:
    """Why the weapon cannot be used now, if it cannot."""
    if id == FIST or weapon.natural:
        return ""
    if play.has(who.id, "disarmed"):
        return f"{who.name} is disarmed."
    if weapon.powered and in_blackout(play, who.token):
        return f"{who.name}'s {title_of(id).lower()} has no power here."
    return ""


def weapon_check(play: Play, who: Character, weapon: Weapon, purpose: str) -> Check:
    skill = id_of(weapon.skill)
    if weapon.level is None:
        return skill_check(play, who, skill, ("dx", weapon.default), purpose)
    check = Check(who.id, title_of(skill), weapon.level)
    return check.plus(*skill_modifiers(play, who.id, Task("dx", skill, purpose)))


def weapon_level(who: Character, weapon: Weapon) -> int:
    sheet = sheet_of(who)
    known = sheet.best(id_of(weapon.skill))
    return weapon.level or max(sheet.skills[known] if known else 0, sheet.dx + weapon.default)


@lru_cache(maxsize=1024)
def plain_damage(id: str, weapon: Weapon) -> Damage:
    return read_damage(weapon.damage)._replace(weapon=_kind_of(id, weapon))


def damage_of(play: Play, who: Character, id: str, weapon: Weapon) -> Damage:
    damage = plain_damage(id, weapon)
    for effect, kind in conditions_on(play, who.id):
        damage = kind.hones(effect, damage) if kind.hones else damage
    return damage
