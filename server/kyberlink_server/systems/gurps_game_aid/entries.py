"""Skills, spells, techniques and advantages as sheet fields, whatever layout they came from."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from kyberlink_rules.gurps.sheet import ATTRIBUTES, id_of
from kyberlink_rules.gurps.skill import Skill
from kyberlink_rules.gurps.skills import SKILLS

from ..system import Source
from ..values import capped, gathered, listed, quoted, whole, word

HIGHEST_LEVEL = 200
LONGEST_NAME = 200
KINDS = {"object": "object", "droid": "droid", "machine": "droid", "meta_trait_machine": "droid"}
KINDS |= dict.fromkeys(("beast", "wild_animal", "domestic_animal"), "beast")
METAL_ARMOR = ("metal_armor", "metal_armour")
FORCE_SKILLS = {skill.id: skill for skill in SKILLS}
# A technique is often written with its skill after it: "Blind Shot (Blind Fighting)".
TECHNIQUES = {
    name: id for skill in SKILLS for id in skill.techniques for name in (id, f"{id}_{skill.id}")
}
# The Force spells of the GCS library that are plainly one of our skills.
KNOWN_AS = {
    "aura_of_insignificance": "insignificance",
    "battle_sense": "combat_sense",
    "choke": "force_grip",
    "enhance_senses": "magnify_senses",
    "force_jump": "flying_leap",
    "heal_another": "healing",
    "mind_trick": "suggest",
    "projective_telepathy": "send_thoughts",
    "psychometric_sense": "object_read",
    "receptive_telepathy": "read_thoughts",
}
ALSO_ADVANTAGES = ("healing", "mindlink")  # in the Basic Set, where they are not of the Force
# At level 0 these are absent. Other traits have a 0 merely because they have no levels.
LEVELLED = ("force_talent", "force_resistance", "force_susceptibility", "dark_side_penalty")
_FORCE = re.compile(r"(?i)\bforce\b(?![\s-]*(sword|sab(er|re)|whip|pike|field|shield|screen))")


class Row(NamedTuple):
    """One entry of a list, with its values as the sheet has them."""

    name: str  # with its specialty: "Guns (Pistol)"
    place: str  # "Spells"
    level: object = None
    points: object = None
    relative: object = ""  # "DX+1"
    of_the_force: bool = False


class Part(NamedTuple):
    """Some of a sheet's fields."""

    fields: dict[str, Any]
    sources: dict[str, Source]
    remarks: list[str]


def joined(*parts: Part) -> Part:
    return Part(
        {field: value for part in parts for field, value in part.fields.items()},
        {path: source for part in parts for path, source in part.sources.items()},
        [remark for part in parts for remark in part.remarks],
    )


def names_the_force(name: str) -> bool:
    """A force sword is only a weapon."""
    return bool(_FORCE.search(name[:LONGEST_NAME]))


def force_skill_in(name: str, known: Collection[str] = FORCE_SKILLS) -> str | None:
    """The skill that "Choke", "Force Power: Confuse" or "Healing (Self Only)" stands for."""
    whole_name = id_of(name)
    for id in (whole_name, id_of(name.partition("(")[0])):
        for bare in (id, id_of(re.sub(r"^force_(power_|skill_|ability_)?", "", id))):
            if (meant := bare if bare in known else KNOWN_AS.get(bare)) in known:
                return meant
    return None


def read_entries(
    skills: Iterable[Row],
    traits: Iterable[Row],
    scores: Mapping[str, int],
    known: Mapping[str, Skill] = FORCE_SKILLS,
) -> Part:
    """`skills` has the techniques and the spells too. `known` has the table's Force skills."""
    part = Part({"skills": {}, "based_on": {}, "techniques": {}, "traits": {}}, {}, [])
    _read_skills(part, gathered(skills, "skills"), known)
    named = [_without_level(row) for row in gathered(traits, "traits")]
    sensitive = any(id_of(row.name) == "force_sensitive" for row in named)
    abilities: dict[str, Row] = {}
    for row in named:
        skill = force_skill_in(row.name, known)
        if skill and (sensitive or _is_of_the_force(row) or skill not in ALSO_ADVANTAGES):
            abilities.setdefault(skill, row)
        else:
            _read_trait(part, row)
    _read_abilities(part, abilities, scores, known)
    _read_nature(part)
    return part


def _is_of_the_force(row: Row) -> bool:
    return row.of_the_force or names_the_force(row.name)


def _keep_best(part: Part, field: str, id: str, level: int, row: Row) -> bool:
    level = capped(level, 0, HIGHEST_LEVEL, quoted(row.name), part.remarks)
    if level <= part.fields[field].get(id, 0):
        return False
    part.fields[field][id] = level
    name = row.name[:LONGEST_NAME].strip()
    part.sources[f"{field}.{id}"] = Source(row.place, name, _is_of_the_force(row))
    return True


def _skill_id(row: Row) -> str:
    return id_of(re.sub(r"(?i)/TL\s*\d*\^?", "", row.name[:LONGEST_NAME]))


def _read_skills(part: Part, rows: Sequence[Row], known: Collection[str]) -> None:
    # A skill under its own name outranks one that only resembles it.
    exact = {_skill_id(row) for row in rows if (whole(row.level) or 0) > 0}
    unclear: list[str] = []
    for row in rows:
        id, level = _skill_id(row), whole(row.level)
        if technique := TECHNIQUES.get(id):
            # Its level holds the skill's as well. Each point buys off one level.
            if (points := whole(row.points)) is None:
                part.remarks.append(f"{quoted(row.name)} has no points, so it buys nothing off.")
            _keep_best(part, "techniques", technique, max(0, points or 0), row)
            continue
        meant = force_skill_in(row.name[:LONGEST_NAME], known)
        id = meant if meant and meant not in exact else id
        if not id or level is None or level <= 0:
            # A folder has no level either.
            if _is_typed(row.level) or (meant and meant not in exact):
                unclear.append(row.name)
        elif _keep_best(part, "skills", id, level, row):
            attribute = re.match(r"[a-z]*", word(row.relative))
            if attribute and attribute[0] in ATTRIBUTES:
                part.fields["based_on"][id] = attribute[0]
    if unclear:
        part.remarks.append(f"Left out for want of a level: {listed(unclear)}.")


def _is_typed(level: object) -> bool:
    """Whether something stands there that is no number."""
    return level is not None and str(level).strip() not in ("", "-") and whole(level) is None


def _without_level(row: Row) -> Row:
    """The level is appended to the name, and old actors have it nowhere else."""
    name = row.name[:LONGEST_NAME].strip()
    if levelled := re.fullmatch(r"(.*\S)\s+\(?(\d{1,3})\)?", name):
        return row._replace(name=levelled[1], level=levelled[2])
    return row._replace(name=name)


def _read_trait(part: Part, row: Row) -> None:
    id, level = id_of(row.name), whole(row.level)
    if _is_typed(row.level):
        part.remarks.append(
            f"The level of {quoted(row.name)} is {quoted(row.level)}, so 1 is used."
        )
    if level is None or (level == 0 and id not in LEVELLED):
        level = 1
    if id:
        _keep_best(part, "traits", id, level, row)


def _read_abilities(
    part: Part, abilities: Mapping[str, Row], scores: Mapping[str, int], known: Mapping[str, Skill]
) -> None:
    """An advantage has no skill level. Like most that call for a roll, it uses an attribute."""
    skills, talent = part.fields["skills"], part.fields["traits"].get("force_talent", 0)
    for id, row in abilities.items():
        if id not in skills:
            skill = known[id]
            score = scores.get(skill.based_on, scores.get("iq", 10))
            skills[id] = max(1, min(score + talent, HIGHEST_LEVEL))
            basis = ATTRIBUTES[skill.based_on] + " plus Force Talent" * bool(talent)
            part.remarks.append(
                f"{quoted(row.name)} is an advantage, which has no skill level, so {skill.name} is"
                f" rolled against {basis}, {skills[id]}. You can set another on the Force sheet."
            )


def _read_nature(part: Part) -> None:
    traits: Collection[str] = part.fields["traits"]
    metal = next((trait for trait in traits if trait.startswith(METAL_ARMOR)), None)
    nature = next((trait for trait in KINDS if trait in traits), None)
    part.fields.update(metal_armor=bool(metal), kind=KINDS[nature] if nature else "person")
    for field, trait in (("metal_armor", metal), ("kind", nature)):
        if trait:
            part.sources[field] = part.sources[f"traits.{trait}"]
