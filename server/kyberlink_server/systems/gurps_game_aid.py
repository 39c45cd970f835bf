"""GURPS Game Aid 0.18."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from kyberlink_rules.core.commands import Adjust, Command, Harm
from kyberlink_rules.core.errors import Invalid
from kyberlink_rules.gurps.sheet import ATTRIBUTES, GurpsSheet, id_of
from kyberlink_rules.gurps.skills import SKILLS

from .system import Actor, Data, Reading, System
from .values import at, kilograms, needed, part, whole

MOST_NESTING = 30
POOLS = {"hp": "system.HP.value", "fp": "system.FP.value"}
STORED_ST = "_source.attributes.ST.import"
KINDS = {"object": "object", "droid": "droid", "machine": "droid", "beast": "beast"}
KINDS |= dict.fromkeys(("wild_animal", "domestic_animal"), "beast")
METAL_ARMOR = ("metal_armor", "metal_armour")
# A technique is often written with its skill after it: "Blind Shot (Blind Fighting)".
TECHNIQUES = {
    name: id for skill in SKILLS for id in skill.techniques for name in (id, f"{id}_{skill.id}")
}


class GurpsGameAid(System):
    id = "gurps"
    name = "GURPS Game Aid"
    rulesets = ("gurps",)
    paths = (
        *("attributes", "HP", "FP", "skills", "spells", "ads", "hitlocations", "encumbrance"),
        *("basicmove", "traits", "conditions.exhausted", STORED_ST),
    )
    pools = POOLS
    statuses = {
        "stun": "stunned",
        "mentalstun": "stunned",
        "prone": "prone",
        "sleeping": "unconscious",
        "dead": "dead",
        "poison": "poisoned",
        "bleed": "bleeding",
        "blind": "blinded",
        "suffocate": "suffocating",
        "deaf": "deafened",
        "disarmed": "disarmed",
    }

    def read(self, actor: Actor, settings: Data, aliases: Mapping[str, str] = {}) -> Reading:
        data = actor.system
        hp, fp = part(data, "HP"), part(data, "FP")
        if "damage" in hp:
            raise Invalid("it has the layout of GURPS Game Aid 1.0, and Kyberlink reads 0.18.")
        remarks: list[str] = []
        traits = _traits(data)
        sheet: dict[str, Any] = {
            **{id: _attribute(data, id.upper()) for id in ATTRIBUTES},
            "hp": max(1, needed(hp.get("max"), "HP.max")),
            "fp": needed(fp.get("max"), "FP.max"),
            "dr": _torso_dr(data, remarks),
            "dodge": _dodge(data),
            "move": _basic_move(data),
            "metal_armor": any(trait.startswith(METAL_ARMOR) for trait in traits),
            "weight_kg": _weight_kg(str(part(data, "traits").get("weight") or ""), remarks),
            "traits": traits,
            "kind": next((kind for trait, kind in KINDS.items() if trait in traits), "person"),
            **_skills(data),
        }
        resources = {
            "hp": needed(hp.get("value"), "HP.value"),
            "fp": needed(fp.get("value"), "FP.value"),
        }
        return Reading(sheet, resources, remarks, POOLS)

    def hand_edit(self, who: str, resource: str, by: int) -> Command:
        if resource == "hp" and by < 0:
            return Harm(who, -by, by_hand=True)
        return Adjust(who, resource, by)


def _entries(listing: Data, depth: int = 0) -> Iterator[Data]:
    """A list's rows and all that they hold, folded or not."""
    if depth > MOST_NESTING:
        raise Invalid(f"a list on it is nested more than {MOST_NESTING} deep.")
    for key in listing:
        if entry := part(listing, key):
            yield entry
            for children in ("contains", "collapsed"):
                yield from _entries(part(entry, children), depth + 1)


def _attribute(data: Data, name: str) -> int:
    """The system works out `value` as it loads an actor. The module reports loaded actors."""
    # The system halves a tired character's ST, even its `import`, and the rules would again.
    if name == "ST" and at(data, "conditions.exhausted"):
        return needed(at(data, STORED_ST), "attributes.ST.import")
    attribute = part(part(data, "attributes"), name)
    return needed(attribute.get("value"), f"attributes.{name}.value")


def _skills(data: Data) -> dict[str, Any]:
    levels: dict[str, int] = {}
    based_on: dict[str, str] = {}
    techniques: dict[str, int] = {}
    for entry in (*_entries(part(data, "skills")), *_entries(part(data, "spells"))):
        id = id_of(re.sub(r"(?i)/TL\s*\d*\^?", "", str(entry.get("name") or "")))[:200]
        level = whole(entry.get("level")) or whole(entry.get("import"))
        if technique := TECHNIQUES.get(id):
            # Its level holds the skill's as well. Each point buys off one level.
            if (points := min(200, whole(entry.get("points")) or 0)) > techniques.get(technique, 0):
                techniques[technique] = points
        elif id and level and level > levels.get(id, 0):
            levels[id] = level
            attribute = re.match(r"[a-z]*", str(entry.get("relativelevel")).strip().casefold())
            if attribute and attribute[0] in ATTRIBUTES:
                based_on[id] = attribute[0]
    return {"skills": levels, "based_on": based_on, "techniques": techniques}


def _traits(data: Data) -> dict[str, int]:
    traits: dict[str, int] = {}
    for entry in _entries(part(data, "ads")):
        # The level is appended to the name, and old actors have it nowhere else.
        name, appended = str(entry.get("name") or "").strip(), None
        if levelled := re.fullmatch(r"(.*\S)\s+\(?(\d{1,3})\)?", name):
            name, appended = levelled[1], int(levelled[2])
        level = next(n for n in (appended, whole(entry.get("level")) or None, 1) if n is not None)
        if id := id_of(name)[:200]:
            traits[id] = min(200, max(level, traits.get(id, 0)))
    return traits


def _torso_dr(data: Data, remarks: list[str]) -> int:
    for location in _entries(part(data, "hitlocations")):
        if str(location.get("where")).strip().casefold() == "torso":
            given = location.get("dr")
            text = str((location.get("import") if given in (None, "") else given) or 0)
            # Split DR is written "12/5", and flexible DR "4*".
            if first := re.match(r"\s*(\d{1,4})", text):
                return int(first[1])
            remarks.append(f'Its torso DR, "{text[:40]}", is no number, so 0 is used.')
    return 0


def _dodge(data: Data) -> int | None:
    """Before Reeling, Tired and stun, which the rules apply themselves."""
    levels = _entries(part(data, "encumbrance"))
    return next((whole(level.get("dodge")) for level in levels if level.get("current")), None)


def _basic_move(data: Data) -> int | None:
    """Without it, the rules work it out from DX and HT."""
    move = whole(part(data, "basicmove").get("value"))
    return None if move is None or move < 0 else move


def _weight_kg(text: str, remarks: list[str]) -> float:
    if (kg := kilograms(text, "lb")) is not None:
        return kg
    usual = GurpsSheet().weight_kg
    problem = f'Its weight, "{text[:40]}", is unclear' if text.strip() else "It has no weight"
    remarks.append(f'{problem}, so {usual:g} kg is used. Write it like "150 lb" or "68 kg".')
    return usual
