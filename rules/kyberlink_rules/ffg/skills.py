"""The characteristics, and the skills that belong to each."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

Characteristic = Literal["brawn", "agility", "intellect", "cunning", "willpower", "presence"]

_FIELDS = ("core_worlds", "education", "lore", "outer_rim", "underworld", "warfare", "xenology")
_BY_CHARACTERISTIC: Mapping[Characteristic, tuple[str, ...]] = {
    "brawn": ("athletics", "brawl", "lightsaber", "melee", "resilience"),
    "agility": (
        *("coordination", "gunnery", "piloting_planetary", "piloting_space"),
        *("ranged_heavy", "ranged_light", "stealth"),
    ),
    "intellect": (
        *("astrogation", "computers", "mechanics", "medicine"),
        *(f"knowledge_{field}" for field in _FIELDS),
    ),
    "cunning": ("deception", "perception", "skulduggery", "streetwise", "survival"),
    "willpower": ("coercion", "discipline", "vigilance"),
    "presence": ("charm", "cool", "leadership", "negotiation"),
}
CHARACTERISTICS = tuple(_BY_CHARACTERISTIC)
SKILLS: Mapping[str, Characteristic] = dict(
    sorted((skill, based_on) for based_on, skills in _BY_CHARACTERISTIC.items() for skill in skills)
)
MELEE_SKILLS = ("brawl", "lightsaber", "melee")
COMBAT_SKILLS = (*MELEE_SKILLS, "gunnery", "ranged_heavy", "ranged_light")
SKILL_SPELLINGS = {field: f"knowledge_{field}" for field in _FIELDS} | {
    "deceit": "deception",
    "coerce": "coercion",
    "negotiate": "negotiation",
    "skullduggery": "skulduggery",
}


@lru_cache(maxsize=1024)
def title_of(id: str) -> str:
    """An id has lost its punctuation, so a skill's specialty gets its brackets back."""
    head, _, rest = id.partition("_")
    if rest and head in ("knowledge", "piloting", "ranged"):
        return f"{head.title()} ({title_of(rest)})"
    return id.replace("_", " ").title().replace(" Of ", " of ")
