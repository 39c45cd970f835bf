"""The usual skills, and the attribute that each belongs to."""

from functools import lru_cache
from typing import Literal

from ..core import names

Attribute = Literal["dexterity", "knowledge", "mechanical", "perception", "strength", "technical"]
ForceSkill = Literal["control", "sense", "alter"]
FORCE_SKILLS: tuple[ForceSkill, ...] = ("control", "sense", "alter")

_USUAL: dict[Attribute, str] = {
    "dexterity": "archaic_guns blaster blaster_artillery bowcaster bows brawling_parry dodge"
    " firearms grenade lightsaber melee_combat melee_parry missile_weapons pick_pocket running"
    " thrown_weapons vehicle_blasters",
    "knowledge": "alien_species bureaucracy business cultures intimidation languages"
    " law_enforcement planetary_systems scholar streetwise survival tactics value willpower",
    "mechanical": "astrogation beast_riding capital_ship_gunnery capital_ship_piloting"
    " capital_ship_shields communications repulsorlift_operation sensors space_transports"
    " starfighter_piloting starship_gunnery starship_shields swoop_operation walker_operation",
    "perception": "bargain command con forgery gambling hide investigation persuasion search sneak",
    "strength": "brawling climbing_jumping lifting stamina swimming",
    "technical": "blaster_repair computer_programming_repair demolitions droid_programming"
    " droid_repair first_aid lightsaber_repair medicine repulsorlift_repair security"
    " space_transports_repair starfighter_repair",
}
ATTRIBUTES: tuple[Attribute, ...] = tuple(_USUAL)
USUAL_SKILLS: dict[str, Attribute] = {
    skill: attribute for attribute, skills in _USUAL.items() for skill in skills.split()
}
# For the many kinds of repair, piloting and so on. The first word that a name holds decides.
_BY_WORD: dict[str, Attribute] = {
    **dict.fromkeys(("repair", "programming", "engineering"), "technical"),
    **dict.fromkeys(("piloting", "gunnery", "shields", "operation", "riding"), "mechanical"),
}

SPELLINGS = {
    "lightsaber_combat": "lightsaber",
    "lightsabre": "lightsaber",
    "lightsabers": "lightsaber",
    "blasters": "blaster",
    "climbing": "climbing_jumping",
    "jumping": "climbing_jumping",
    "climb_jump": "climbing_jumping",
    "demolition": "demolitions",
    "grenades": "grenade",
    "melee": "melee_combat",
}


def id_of(name: str) -> str:
    return names.id_of(name, SPELLINGS)


@lru_cache(maxsize=1024)
def usual_attribute(skill: str) -> Attribute | None:
    words = skill.split("_")
    by_word = (attribute for word, attribute in _BY_WORD.items() if word in words)
    return USUAL_SKILLS.get(skill) or next(by_word, None)


@lru_cache(maxsize=1024)
def title_of(id: str) -> str:
    slashed = {"climbing_jumping": "Climbing/Jumping"}
    return slashed.get(id) or id.replace("_", " ").title()
