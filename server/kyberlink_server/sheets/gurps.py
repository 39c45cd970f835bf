"""The GURPS sheet."""

from typing import Any

from kyberlink_rules.core.fields import Flag, Number, Text
from kyberlink_rules.gurps.armory import STOCK, UNARMED_SKILLS
from kyberlink_rules.gurps.game import Gurps
from kyberlink_rules.gurps.reactions import LOOKS
from kyberlink_rules.gurps.sheet import (
    ATTRIBUTES,
    IN_FORCE_SENSITIVE,
    GurpsSheet,
    is_skill,
    title_of,
)

from ..systems.system import Data
from .layout import KIND, Layout, Listing, weapons, whole

FIGHTING = (*(weapon.skill for weapon in STOCK.values()), *UNARMED_SKILLS, "innate_attack_beam")
TRAITS = (
    *("force_sensitive", "force_talent", "force_resistance", "force_susceptibility"),
    *("dark_side_penalty", "trained_by_a_master", "combat_reflexes", "perfect_balance"),
    *("high_pain_threshold", "low_pain_threshold", "blindness", "deafness", "hard_of_hearing"),
    *("electrical", "shielded", "homogenous"),
)


def _weapon(weapon: Data) -> str:
    reach = weapon.get("range")
    extent = f"range {reach[0]:g}/{reach[1]:g}" if reach else f"reach {weapon.get('reach', 1):g}"
    return f"{title_of(weapon['skill'])}, {extent}"


def layout(game: Gurps) -> Layout:
    based_on = {skill.id: skill.based_on for skill in game.skills}

    def first_level(sheet: Data, skill: str) -> Any:
        scores = {id: sheet[id] for id in ATTRIBUTES if id in sheet}
        return GurpsSheet(**scores).score(based_on.get(skill, "dx"))

    return Layout(
        "gurps",
        (
            *(whole(id, label) for id, label in ATTRIBUTES.items()),
            *(whole("hp", "HP"), whole("fp", "FP"), whole("dr", "DR"), whole("move", "Basic Move")),
            *(whole("dodge", "Dodge"), whole("block", "Block")),
            Number("weight_kg", "Weight (kg)"),
            KIND,
            Flag("metal_armor", "Metal armour"),
        ),
        (
            Listing(
                "skills",
                "Skills",
                title_of,
                {skill.id: skill.name for skill in game.skills}
                | {id: title_of(id) for id in FIGHTING},
                lambda id: any(is_skill(id, known) for known in FIGHTING),
                whole("", "Level"),
                first_level,
            ),
            Listing(
                "techniques",
                "Techniques",
                title_of,
                {id: title_of(id) for skill in game.skills for id in skill.techniques},
                value=whole("", "Levels bought off"),
                start=lambda sheet, id: 1,
            ),
            Listing(
                "traits",
                "Traits",
                title_of,
                {id: title_of(id) for id in TRAITS},
                lambda id: id in IN_FORCE_SENSITIVE or id.removeprefix("appearance_") in LOOKS,
                whole("", "Level"),
                lambda sheet, id: 1,
            ),
            weapons(title_of, Text("damage", "Damage"), _weapon),
        ),
        {"hp": "hp", "fp": "fp"},
    )
