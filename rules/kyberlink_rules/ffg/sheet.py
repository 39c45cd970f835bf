"""An Edge of the Empire character sheet, and the table's settings."""

from typing import Annotated, Literal, cast

from msgspec import Meta, structs

from ..core import names
from ..core.play import Play
from ..core.reading import Id, Strict
from ..core.records import Character, Settings, Sheet
from .skills import MELEE_SKILLS, SKILL_SPELLINGS, SKILLS, Characteristic

Type = Literal["pc", "minion", "rival", "nemesis"]
Band = Literal["engaged", "short", "medium", "long", "extreme"]

MOST_RANKS = 10
MOST_SILHOUETTE = 10
MINION_WOUNDS = 5

POWER_SPELLINGS = {
    "protect": "protect_unleash",
    "unleash": "protect_unleash",
    "heal": "heal_harm",
    "harm": "heal_harm",
    "forsee": "foresee",
}
SPELLINGS = (
    SKILL_SPELLINGS
    | POWER_SPELLINGS
    | {
        "defence": "defense",
        "offence": "offense",
        "manoeuvre": "maneuver",
        "convincing_demeanour": "convincing_demeanor",
        "autofire": "auto_fire",
    }
)

Ranks = Annotated[int, Meta(ge=0, le=MOST_RANKS)]
Points = Annotated[int, Meta(ge=0, le=1000)]
Ranked = Annotated[dict[Id, Ranks], Meta(max_length=500)]


def id_of(name: str) -> str:
    return names.id_of(name, SPELLINGS)


class Weapon(Strict, frozen=True, omit_defaults=True):
    skill: Id
    damage: Points
    adds_brawn: bool = False  # its damage is written "+2"
    critical: Ranks = 0  # the advantage that a Critical Injury costs; 0 for none
    range: Band | None = None  # engaged for a melee skill, and otherwise medium
    energy: bool | None = None  # lightsabers and ranged weapons are, unless this says not
    qualities: Ranked = {}  # 1 for a quality that has no rating

    def __post_init__(self) -> None:
        structs.force_setattr(self, "skill", id_of(self.skill))
        structs.force_setattr(self, "qualities", names.by_id(self.qualities, "qualities", id_of))

    @property
    def is_melee(self) -> bool:
        return self.skill in MELEE_SKILLS

    @property
    def reach(self) -> Band:
        return self.range or ("engaged" if self.is_melee else "medium")

    @property
    def is_energy(self) -> bool:
        return self.skill not in ("brawl", "melee") if self.energy is None else self.energy


class PipCost(Strict, frozen=True, omit_defaults=True):
    """What a character pays to use the other side's pips."""

    allowed: bool = True
    flip: bool = True  # a Destiny Point
    strain: Ranks = 1  # for each pip


class Modifier(Strict, frozen=True, omit_defaults=True):
    """What gear and the like add to every check of one skill."""

    boost: Ranks = 0
    setback: Annotated[int, Meta(ge=-MOST_RANKS, le=MOST_RANKS)] = 0  # below 0, it removes them
    upgrades: Ranks = 0
    success: Ranks = 0
    failure: Ranks = 0
    advantage: Ranks = 0
    threat: Ranks = 0


class FfgSheet(Strict, Sheet, frozen=True, omit_defaults=True):
    type: Type | None = None
    brawn: Ranks = 2
    agility: Ranks = 2
    intellect: Ranks = 2
    cunning: Ranks = 2
    willpower: Ranks = 2
    presence: Ranks = 2
    soak: Points | None = None  # with Brawn and armour
    wound_threshold: Points | None = None  # of one member, in a minion group
    strain_threshold: Points | None = None
    # These three leave out the talents Superior Reflexes, Sixth Sense and Force Rating.
    melee_defense: Ranks = 0
    ranged_defense: Ranks = 0
    force_rating: Ranks = 0
    dark_side: bool = False
    opposite_pips: PipCost = PipCost()
    force_immune: bool = False  # to powers that work on the mind
    silhouette: Annotated[int, Meta(ge=0, le=MOST_SILHOUETTE)] | None = None
    group_size: Annotated[int, Meta(ge=1, le=100)] = 1
    group_skills: Annotated[tuple[Id, ...], Meta(max_length=100)] = ()
    skills: Ranked = {}
    based_on: Annotated[dict[Id, Characteristic], Meta(max_length=500)] = {}
    modifiers: Annotated[dict[Id, Modifier], Meta(max_length=500)] = {}  # by skill
    talents: Ranked = {}
    powers: Annotated[dict[Id, Ranked], Meta(max_length=100)] = {}
    weapons: Annotated[dict[Id, Weapon], Meta(max_length=100)] = {}

    def __post_init__(self) -> None:
        powers = {
            id: names.by_id(owned, f"powers.{id}", id_of) for id, owned in self.powers.items()
        }
        structs.force_setattr(self, "powers", powers)
        structs.force_setattr(self, "group_skills", tuple(map(id_of, self.group_skills)))
        for field in ("skills", "based_on", "modifiers", "talents", "powers", "weapons"):
            structs.force_setattr(self, field, names.by_id(getattr(self, field), field, id_of))

    def score(self, characteristic: Characteristic) -> int:
        return cast(int, getattr(self, characteristic))

    def characteristic_for(self, skill: str) -> Characteristic:
        return self.based_on.get(skill) or SKILLS.get(skill, "intellect")

    def owned(self, power: str, upgrade: str) -> int:
        return self.powers.get(power, {}).get(upgrade, 0)


class FfgSettings(Strict, Settings, frozen=True):
    oppose_powers: bool = False  # a house rule: nemeses and player characters resist every power
    players_add_boosts: bool = False
    pips_flip_destiny: bool = True
    dark_pips_earn_conflict: bool = False
    minions_use_pips: bool = False
    conflict_for_trying: bool = False  # a dark power earns it even if it fails


def sheet_of(character: Character) -> FfgSheet:
    return character.sheet  # type: ignore[return-value]  # `cast` would be a call, and this is hot


def settings_of(play: Play) -> FfgSettings:
    return play.table.settings  # type: ignore[return-value]  # too hot for a call to `cast`


def type_of(character: Character) -> Type:
    sheet = sheet_of(character)
    if sheet.type:
        return sheet.type
    if sheet.group_size > 1:
        return "minion"
    if not character.npc and character.kind != "object":
        return "pc"
    return "rival" if sheet.strain_threshold is None else "nemesis"


def tracks_strain(character: Character) -> bool:
    return type_of(character) in ("pc", "nemesis")


def silhouette_of(character: Character) -> int:
    given = sheet_of(character).silhouette
    return int(character.kind != "object") if given is None else given


def wounds_each(character: Character) -> int:
    sheet = sheet_of(character)
    if sheet.wound_threshold is not None:
        return sheet.wound_threshold
    if character.kind == "object":
        return max(5, 10 * silhouette_of(character))
    return MINION_WOUNDS if type_of(character) == "minion" else 10 + sheet.brawn


def group_size(character: Character) -> int:
    return sheet_of(character).group_size if type_of(character) == "minion" else 1


def wound_threshold(character: Character) -> int:
    return wounds_each(character) * group_size(character)


def strain_threshold(character: Character) -> int:
    sheet = sheet_of(character)
    return 10 + sheet.willpower if sheet.strain_threshold is None else sheet.strain_threshold
