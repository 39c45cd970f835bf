"""A GURPS character sheet, and the table's settings."""

import re
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, structs

from ..core import names
from ..core.play import Play
from ..core.reading import Id, Strict
from ..core.records import Character, Settings, Sheet
from .weapons import Weapon

Attribute = Literal["st", "dx", "iq", "ht", "will", "per"]
ATTRIBUTES: dict[Attribute, str] = {
    "st": "ST",
    "dx": "DX",
    "iq": "IQ",
    "ht": "HT",
    "will": "Will",
    "per": "Per",
}
POUNDS_PER_KG = 2.20462
MAX_KG = 1_000_000
HIGHEST_BEAST_IQ = 6
TOTAL_DARKNESS = 10

SPELLINGS = {
    "move_object": "apportation",
    "doppelganger": "doppleganger",
    "doppelgänger": "doppleganger",
    "doppelgaenger": "doppleganger",
    "deflect_missiles": "deflect_missile",
    "imbue_crystals": "imbue_crystal",
    "object_reading": "object_read",
    "force_sensitivity": "force_sensitive",
    "homogeneous": "homogenous",
    "malacia_daze": "malacia_dazed",
}
# Star Wars sheets have their own names for the force sword, and for its skill.
FORCE_SWORDS = ("force_sword", "lightsaber", "lightsabre", "light_saber", "light_sabre")
IN_FORCE_SENSITIVE = ("animal_empathy", "danger_sense", "empathy", "intuition", "plant_empathy")

Score = Annotated[int, Meta(ge=0, le=2000)]
Points = Annotated[int, Meta(ge=1, le=2000)]
Level = Annotated[int, Meta(ge=0, le=200)]


@lru_cache(maxsize=4096)
def id_of(name: str) -> str:
    return names.id_of(name, SPELLINGS)


@lru_cache(maxsize=4096)
def is_skill(skill: str, name: str) -> bool:
    """`guns_pistol` is the skill `guns`, with a specialty."""
    names = FORCE_SWORDS if name in FORCE_SWORDS else (name,)
    return any(skill == one or skill.startswith(f"{one}_") for one in names)


@lru_cache(maxsize=1024)
def _among(skills: tuple[str, ...], names: tuple[str, ...]) -> list[str]:
    return [skill for skill in skills if any(is_skill(skill, name) for name in names)]


class GurpsSheet(Strict, Sheet, frozen=True, omit_defaults=True):
    st: Score = 10
    dx: Score = 10
    iq: Score = 10
    ht: Score = 10
    will: Score | None = None
    per: Score | None = None
    hp: Points | None = None
    fp: Score | None = None
    dodge: Score | None = None
    block: Score | None = None
    move: Score | None = None
    dr: Score = 0
    metal_armor: bool = False
    weight_kg: Annotated[float, Meta(ge=0, le=MAX_KG)] = 70
    skills: Annotated[dict[Id, Level], Meta(max_length=1000)] = {}
    based_on: Annotated[dict[Id, Attribute], Meta(max_length=1000)] = {}
    traits: Annotated[dict[Id, Level], Meta(max_length=1000)] = {}
    techniques: Annotated[dict[Id, Level], Meta(max_length=1000)] = {}  # levels bought off
    weapons: Annotated[dict[Id, Weapon], Meta(max_length=100)] = {}

    def __post_init__(self) -> None:
        for field in ("skills", "based_on", "traits", "techniques", "weapons"):
            structs.force_setattr(self, field, names.by_id(getattr(self, field), field, id_of))

    def score(self, attribute: Attribute) -> int:
        score: int | None = getattr(self, attribute)
        return self.iq if score is None else score

    def trait(self, id: str) -> int:
        level = self.traits.get(id, 0)
        if level or id not in IN_FORCE_SENSITIVE:
            return level
        return int(self.traits.get("force_sensitive", 0) > 0)

    def best(self, *names: str) -> str | None:
        """The best known of these skills, in any specialty."""
        known = [skill for skill in _among(tuple(self.skills), names) if self.skills[skill]]
        return max(known, key=self.skills.__getitem__, default=None)

    def bought_off(self, technique: str, penalty: int) -> int:
        """A technique buys off at most half of its penalty, rounded up."""
        return min(self.techniques.get(technique, 0), (penalty + 1) // 2)

    @property
    def basic_move(self) -> int:
        return (self.dx + self.ht) // 4 if self.move is None else self.move


class GurpsSettings(Strict, Settings, frozen=True):
    force_level: Annotated[int, Meta(ge=-5, le=5)] | Literal["none"] = 0
    aspect: Literal["light", "dark"] | None = None
    soft_ground: bool = False
    darkness: Annotated[int, Meta(ge=0, le=TOTAL_DARKNESS)] = 0
    declare_defenses_first: bool = False
    apportation_scale: Annotated[float, Meta(ge=0.1, le=10_000)] = 1
    rule_of_16: bool = True
    contests_always_repeat: bool = True
    deflect_lightning: bool = False
    shout_spares_friends: bool = False
    dark_skills_earn_a_point: Literal["ask", "always", "never"] = "ask"


def sheet_of(character: Character) -> GurpsSheet:
    return character.sheet  # type: ignore[return-value]  # too hot for a call to `cast`


def settings_of(play: Play) -> GurpsSettings:
    return play.table.settings  # type: ignore[return-value]  # too hot for a call to `cast`


def is_beast(character: Character) -> bool:
    return character.is_living and sheet_of(character).iq <= HIGHEST_BEAST_IQ


def is_electrical(character: Character) -> bool:
    return character.kind == "droid" or sheet_of(character).trait("electrical") > 0


@lru_cache(maxsize=4096)
def title_of(id: str) -> str:
    """An id has lost its punctuation, so the usual specialties get their brackets back."""
    titled = id.replace("_", " ").title()
    return re.sub(r"^(Innate Attack|Technics|Beam Weapons|Guns) (.+)", r"\1 (\2)", titled)


def max_hp(character: Character) -> int:
    sheet = sheet_of(character)
    if sheet.hp is not None:
        return sheet.hp
    if character.kind == "object":
        return max(1, round(4 * float((sheet.weight_kg * POUNDS_PER_KG) ** (1 / 3))))
    return max(1, sheet.st)


def max_fp(character: Character) -> int:
    sheet = sheet_of(character)
    return sheet.ht if sheet.fp is None else sheet.fp
