"""A D6 character sheet, and the table's settings. Version PI uses the same two."""

import re
from collections.abc import Mapping
from typing import Annotated, Literal, cast

from msgspec import Meta, structs

from ..core import names
from ..core.play import Play
from ..core.reading import Id, Metres, Name, Strict
from ..core.records import Character, Settings, Sheet
from .codes import MOST_ON_A_SHEET, PIPS_PER_DIE, Code, Level, Within, read_code, squeezed
from .skills import ATTRIBUTES, FORCE_SKILLS, Attribute, id_of, usual_attribute

MAX_KG = 1_000_000
MAX_MOVE = 10_000
MOST_PIPS = MOST_ON_A_SHEET * PIPS_PER_DIE
AVERAGE = Code(2)  # an attribute that the sheet leaves out

POWER_SPELLINGS = {
    "absorb_dissipate": "absorb_dissipate_energy",
    "absorb_energy": "absorb_dissipate_energy",
    "concentrate": "concentration",
    "dim_others_senses": "dim_anothers_senses",
    "dim_other_senses": "dim_anothers_senses",
    "far_seeing": "farseeing",
    "lightsabre_combat": "lightsaber_combat",
    "detoxify_poisons": "detoxify_poison",
    "remain_consciousness": "remain_conscious",
    "tyia_emptiness": "emptiness",
    "tyia_hibernation_trance": "hibernation_trance",
}

Codes = Annotated[dict[Id, Name], Meta(max_length=300)]
Ids = Annotated[tuple[Id, ...], Meta(max_length=300)]
Pips = Annotated[int, Meta(ge=-MOST_PIPS, le=MOST_PIPS)]
WildOne = Literal["counts", "removes", "complication"]


def power_id(name: str) -> str:
    """`Control Another's Pain` is `control_anothers_pain`."""
    id = names.id_of(re.sub("['’]", "", name), {}).replace("another_s_", "anothers_")
    return POWER_SPELLINGS.get(id, id)


class Weapon(Strict, frozen=True, omit_defaults=True):
    """One that uses the lightsaber skill is a lightsaber."""

    skill: Id
    damage: Name  # "4D+1", or "STR+1D" for one that adds its wielder's Strength
    range: tuple[Metres, Metres, Metres] | None = None  # where short, medium and long range end
    difficulty: Level | None = None  # in melee: Difficult for a lightsaber, and otherwise Easy
    energy: bool | None = None  # left out: true for lightsabers, blasters and bowcasters
    stun: bool = False  # it does only stun damage
    specialization: Id | None = None  # left out: one of its skill's that has its name

    def __post_init__(self) -> None:
        structs.force_setattr(self, "skill", id_of(self.skill))
        structs.force_setattr(self, "specialization", id_of(self.specialization or "") or None)
        structs.force_setattr(self, "damage", "STR+" * self.adds_strength + str(self.dice))
        if self.range and sorted(self.range) != list(self.range):
            raise ValueError("range is [short, medium, long], from the nearest to the farthest")

    @property
    def adds_strength(self) -> bool:
        return squeezed(self.damage).startswith("str")

    @property
    def dice(self) -> Code:
        plain = squeezed(self.damage)
        rest = plain.removeprefix("strength" if plain.startswith("strength") else "str")
        return read_code("0" if plain and not rest else rest, "damage")

    @property
    def is_lightsaber(self) -> bool:
        return self.skill == "lightsaber"

    @property
    def is_energy(self) -> bool:
        usual = self.is_lightsaber or "blaster" in self.skill or self.skill == "bowcaster"
        return usual if self.energy is None else self.energy

    @property
    def can_be_set(self) -> bool:
        """For stun."""
        return "blaster" in self.skill and not self.stun

    @property
    def fires_bolts(self) -> bool:
        return bool(self.range) and self.is_energy and self.skill != "grenade"


class Armor(Strict, frozen=True, omit_defaults=True):
    """What it adds to Strength against each kind of damage."""

    physical: Name = "0D"
    energy: Name = "0D"

    def __post_init__(self) -> None:
        for field in ("physical", "energy"):
            structs.force_setattr(self, field, str(read_code(getattr(self, field), field)))


class D6Sheet(Strict, Sheet, frozen=True, omit_defaults=True):
    """Every dice code is whole: a skill's includes its attribute."""

    attributes: Annotated[dict[Attribute, Name], Meta(max_length=6)] = {}
    skills: Codes = {}  # with control, sense and alter
    specializations: Annotated[dict[Id, Codes], Meta(max_length=300)] = {}  # by skill, then name
    based_on: Annotated[dict[Id, Attribute], Meta(max_length=300)] = {}  # for unusual skills
    # What armour and other lasting effects do to an attribute and its skills, or to one skill.
    pip_modifiers: Annotated[dict[Id, Pips], Meta(max_length=300)] = {}
    stun_dice: Annotated[int, Meta(ge=0, le=MOST_ON_A_SHEET)] = 0  # a game system's own count
    force_sensitive: bool = False
    unbeliever: bool = False  # refuses to believe in the Force
    consumed: bool = False  # by the dark side, before Kyberlink met them
    powers: Ids = ()
    affinities: Ids = ()  # Version PI: ordinary skills whose whole roll counts
    weapons: Annotated[dict[Id, Weapon], Meta(max_length=100)] = {}
    armor: Armor = Armor()
    species: Name = ""
    weight_kg: Annotated[float, Meta(ge=0, le=MAX_KG)] = 70
    move: Annotated[int, Meta(ge=0, le=MAX_MOVE)] = 10  # metres

    def __post_init__(self) -> None:
        within = names.by_id(self.specializations, "specializations", id_of)
        tidy = {
            "attributes": _codes(cast(dict[str, str], self.attributes), "attributes"),
            "skills": _codes(self.skills, "skills"),
            "specializations": {
                skill: _codes(named, f"specializations.{skill}") for skill, named in within.items()
            },
            "based_on": names.by_id(self.based_on, "based_on", id_of),
            "pip_modifiers": names.by_id(self.pip_modifiers, "pip_modifiers", id_of),
            "powers": tuple(dict.fromkeys(filter(None, map(power_id, self.powers)))),
            "affinities": tuple(dict.fromkeys(filter(None, map(id_of, self.affinities)))),
            "weapons": names.by_id(self.weapons, "weapons", id_of),
        }
        for field, value in tidy.items():
            structs.force_setattr(self, field, value)

    def attribute_of(self, skill: str) -> Attribute | None:
        """A Force skill has none, nor has a skill that nobody has placed."""
        if skill in ATTRIBUTES:
            return skill
        return None if skill in FORCE_SKILLS else self.based_on.get(skill) or usual_attribute(skill)

    def code(self, skill: str) -> Code:
        """Of an attribute or a skill. Without the skill, it is the attribute's."""
        if skill in ATTRIBUTES:
            return read_code(self.attributes[skill]) if skill in self.attributes else AVERAGE
        if skill in self.skills:
            return read_code(self.skills[skill])
        attribute = self.attribute_of(skill)
        return self.code(attribute) if attribute else Code()

    def knows(self, skill: str) -> bool:
        return skill in self.skills and self.code(skill).dice > 0

    @property
    def uses_the_force(self) -> bool:
        return any(map(self.knows, FORCE_SKILLS))

    @property
    def is_sensitive(self) -> bool:
        """Nobody else could have learned a Force skill."""
        return self.force_sensitive or self.uses_the_force


def _codes(named: Mapping[str, str], field: str) -> dict[str, str]:
    by_id = names.by_id(named, field, id_of)
    return {id: str(read_code(text, f"{field}.{id[:80]}")) for id, text in by_id.items()}


class D6Settings(Strict, Settings, frozen=True):
    wild_one: WildOne = "counts"
    difficulties: Within = "highest"
    dark_dice: bool = True  # a die is offered for each Dark Side Point
    dark_powers: Literal["always", "on_success", "offered"] = "always"
    upkeep: Literal["one_action", "each_skill"] = "one_action"  # only with the list of powers
    # Only in Version PI.
    lightsaber_damage: Literal["sense", "cuts_anything"] = "sense"
    blade_is_one_enhancement: bool = True
    lightning_dodge: Annotated[int, Meta(ge=0, le=5)] = 1  # dice lost
    turning_margin: Annotated[int, Meta(ge=0, le=100)] = 15


def sheet_of(character: Character) -> D6Sheet:
    return character.sheet  # type: ignore[return-value]  # too hot for a call to `cast`


def settings_of(play: Play) -> D6Settings:
    return play.table.settings  # type: ignore[return-value]  # too hot for a call to `cast`
