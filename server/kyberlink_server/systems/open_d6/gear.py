"""Weapons and armour."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from kyberlink_rules.core.errors import Invalid
from kyberlink_rules.d6.codes import LEVELS
from kyberlink_rules.d6.skills import id_of

from ..system import Actor, Data, Item, Source
from ..values import at, figure, flag, quoted, rack, word
from .notes import Notes
from .skills import ATTRIBUTE_IDS, Naming

RESISTANCES = {"physical": "pr", "energy": "er"}
# The pips that damaged armour loses. Past these, it gives nothing.
WEAR = {0: 0, 1: 1, 2: 3}
BANDS = ("short", "medium", "long")

PATHS = tuple(f"{key}.mod" for key in RESISTANCES.values())
ITEM_PATHS: dict[str, Sequence[str]] = {
    "armor": (*RESISTANCES.values(), "equipped.value", "damaged"),
    "weapon": (
        *("subtype", "stats.attribute", "stats.skill", "stats.specialization", "scale.score"),
        *("damage", "mods.damage", "stun.stun_only", "stun.score", "range", "difficulty"),
    ),
}


def armor(actor: Actor, notes: Notes) -> dict[str, str]:
    worn = [item for item in actor.having("armor") if flag(at(item.system, "equipped.value"))]
    found = {}
    for kind, key in RESISTANCES.items():
        pips = figure(actor.system, f"{key}.mod")
        for item in worn:
            wear = WEAR.get(figure(item.system, "damaged", quoted(item.name)))
            if wear is not None:
                pips += max(0, figure(item.system, key, quoted(item.name)) - wear)
        found[kind] = str(notes.code(pips, f"Its {kind} armour"))
        notes.sources[f"armor.{kind}"] = Source("Worn armour", ", ".join(i.name for i in worn))
    return found


def weapons(
    actor: Actor, specializations: Mapping[str, Data], naming: Naming, notes: Notes
) -> dict[str, Data]:
    found: dict[str, Data] = {}
    for item in actor.having("weapon"):
        try:
            weapon = _weapon(item, naming, notes)
            specialization = id_of(str(at(item.system, "stats.specialization") or ""))
            if specialization in specializations.get(weapon["skill"], ()):
                weapon["specialization"] = specialization
            id = rack(found, id_of(item.name), weapon)
            notes.sources.setdefault(f"weapons.{id}", Source("Weapons", item.name))
        except Invalid as reason:
            notes.remarks.append(f"The weapon {quoted(item.name)} is left out: {reason}")
    return found


def _weapon(item: Item, naming: Naming, notes: Notes) -> dict[str, Any]:
    data, name = item.system, quoted(item.name)
    attribute = ATTRIBUTE_IDS.get(word(at(data, "stats.attribute")), "dexterity")
    skill = naming.meaning(str(at(data, "stats.skill") or "")) or attribute
    # Its kind is stored in the world's language, or as a key such as "OD6S.MELEE".
    subtype = word(data.get("subtype"))
    ends = [str(at(data, f"range.{band}") or 0).strip() for band in BANDS]
    melee = subtype.endswith("melee") or (set(ends) == {"0"} and not subtype.endswith("ranged"))
    stun = bool(flag(at(data, "stun.stun_only")))
    pips = (stun and figure(data, "stun.score")) or figure(data, "damage.score")
    # The system adds Strength in melee unless it is told not to.
    muscle, told = flag(at(data, "damage.muscle")), flag(at(data, "damage.str"))
    strength = muscle or (melee and told is not False)
    if subtype.endswith("explosive") or not (pips or (melee and strength)):
        raise Invalid("it is an explosive, or has no damage.")
    if figure(data, "scale.score"):
        raise Invalid("it is not of character scale.")
    if skill == "lightsaber" and strength:
        strength = False
        if told or muscle:
            notes.remarks.append(f"{name} is set to add Strength, which a lightsaber does not.")
    reach = {"difficulty": _difficulty(data)} if melee else {"range": _ranges(ends)}
    damage = notes.code(pips + figure(data, "mods.damage"), f"The damage of {name}")
    energy = {"e": True, "p": False}.get(word(at(data, "damage.type")))
    return reach | {
        "skill": skill,
        "damage": "STR+" * strength + str(damage),
        "energy": energy,
        "stun": stun,
    }


def _ranges(ends: Sequence[str]) -> list[int]:
    """Some are written as a span: "3-10"."""
    spans = [re.fullmatch(r"(?:\d{1,6}\s*[-–]\s*)?(\d{1,6})\s*m?", end) for end in ends]
    metres = [int(span[1]) for span in spans if span]
    if len(metres) < len(ends) or metres != sorted(metres) or not metres[-1]:
        raise Invalid(f"its ranges, {quoted('/'.join(ends))}, are not three rising distances.")
    return metres


def _difficulty(data: Data) -> str | None:
    """Stored as "OD6S.DIFFICULTY_VERY_EASY"."""
    written = data.get("difficulty")
    level = id_of(str(written or "")).rpartition("difficulty_")[2]
    if level and level not in LEVELS:
        raise Invalid(f"its difficulty, {quoted(level)}, is not from Very Easy to Heroic.")
    return level or None
