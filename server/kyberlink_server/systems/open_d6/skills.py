"""Attributes and skills. The system counts pips, and a skill's leave out its attribute's."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from kyberlink_rules.d6.codes import Code
from kyberlink_rules.d6.skills import ATTRIBUTES, FORCE_SKILLS, id_of, usual_attribute

from ..system import Actor, Data, Item, Source
from ..values import at, figure, flag, needed, quoted, word
from .notes import Notes

THE_FORCE = "met"
ATTRIBUTE_IDS: Mapping[str, str] = dict(
    zip(("agi", "kno", "mec", "per", "str", "tec"), ATTRIBUTES, strict=True)
)
STOCK_NAMES = {"channel": "control", "sense": "sense", "transform": "alter"}
_RENAMED = "customize_metaphysics_skill_"

PATHS = ("attributes.*.base", "attributes.*.mod")
_FIELDS = ("attribute", "base", "mod", "isAdvancedSkill")
ITEM_PATHS: dict[str, Sequence[str]] = {"skill": _FIELDS, "specialization": (*_FIELDS, "skill")}
SETTINGS = ("flat_skills", *(_RENAMED + stock for stock in STOCK_NAMES))


class Naming:
    """What this world calls its skills, and how it counts them."""

    def __init__(self, world: Data, aliases: Mapping[str, str] = {}) -> None:
        self.aliases, self.flat = aliases, bool(world.get("flat_skills"))
        self._force_skills = STOCK_NAMES | {
            id_of(str(world[_RENAMED + stock])): skill
            for stock, skill in STOCK_NAMES.items()
            if world.get(_RENAMED + stock)
        }

    def id_of(self, skill: Item) -> str:
        id = _skill_id(skill.name)
        return self._force_skills.get(id, id) if attribute_key(skill) == THE_FORCE else id

    def meaning(self, name: str) -> str:
        """For a skill that another Item names."""
        return self.aliases.get(_skill_id(name), _skill_id(name))


def read(actor: Actor, naming: Naming, notes: Notes) -> dict[str, Any]:
    attributes = {}
    for key, id in ATTRIBUTE_IDS.items():
        needed(at(actor.system, f"attributes.{key}.base"), f"attributes.{key}.base")
        attributes[id] = str(notes.code(attribute_pips(actor, key), id.title()))
        notes.sources[f"attributes.{id}"] = Source("Attributes")
    skills: dict[str, Code] = {}
    based_on = {}
    for item in actor.having("skill"):
        id, key = naming.id_of(item), attribute_key(item)
        if not id:
            notes.remarks.append(f"The skill {quoted(item.name)} is left out. Give it a name.")
            continue
        code, forceful = _total(actor, item, naming, notes), key == THE_FORCE
        if id not in skills or code > skills[id]:
            skills[id] = code
            place = "Metaphysics skills" if forceful else "Skills"
            notes.sources[f"skills.{id}"] = Source(place, item.name, forceful)
        if key in ATTRIBUTE_IDS and id in FORCE_SKILLS:
            under = ATTRIBUTE_IDS[key].title()
            notes.remarks.append(f"{quoted(item.name)} is under {under}, whose dice it includes.")
        elif key in ATTRIBUTE_IDS and ATTRIBUTE_IDS[key] != usual_attribute(id):
            based_on[id] = ATTRIBUTE_IDS[key]
            notes.sources[f"based_on.{id}"] = Source("Skills", item.name)
    return {
        "attributes": attributes,
        "skills": {id: str(code) for id, code in skills.items()},
        "specializations": _specializations(actor, naming, notes),
        "based_on": based_on,
    }


def _specializations(actor: Actor, naming: Naming, notes: Notes) -> dict[str, dict[str, str]]:
    """One's pips include its skill's."""
    found: dict[str, dict[str, str]] = {}
    for item in actor.having("specialization"):
        skill = naming.meaning(str(item.system.get("skill") or ""))
        # Some are named as the books print them: "Blaster: Heavy Blaster Pistol".
        head, colon, rest = item.name.partition(":")
        printed = colon and skill in ("", naming.meaning(head))
        skill, name = (naming.meaning(head), id_of(rest)) if printed else (skill, id_of(item.name))
        if skill and name:
            found.setdefault(skill, {})[name] = str(_total(actor, item, naming, notes))
            notes.sources[f"specializations.{skill}.{name}"] = Source("Specialisations", item.name)
        else:
            notes.remarks.append(f"The specialisation {quoted(item.name)} names no skill.")
    return found


def _skill_id(name: str) -> str:
    """An advanced skill is written "(A) Medicine"."""
    return id_of(re.sub(r"(?i)\(a\)", "", name))


def attribute_key(item: Item) -> str:
    return word(item.system.get("attribute") or "")


def attribute_pips(actor: Actor, key: str) -> int:
    return sum(figure(actor.system, f"attributes.{key}.{part}") for part in ("base", "mod"))


def _total(actor: Actor, item: Item, naming: Naming, notes: Notes) -> Code:
    name, key = quoted(item.name), attribute_key(item)
    own = sum(figure(item.system, part, name) for part in ("base", "mod"))
    if flag(item.system.get("isAdvancedSkill")):
        return notes.code(own, name)
    if key != THE_FORCE and not at(actor.system, f"attributes.{key}"):
        notes.remarks.append(f"{name} is under no attribute, so only its own pips count.")
    if naming.flat:
        return notes.code(attribute_pips(actor, key), name, flat=own)
    return notes.code(attribute_pips(actor, key) + own, name)
