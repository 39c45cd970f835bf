"""A sheet with its default values written out, as the figures that the rules would use."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct, structs

from kyberlink_rules.core.records import Character
from kyberlink_rules.d6 import armory
from kyberlink_rules.d6 import sheet as d6
from kyberlink_rules.d6.skills import ATTRIBUTES
from kyberlink_rules.ffg import sheet as ffg
from kyberlink_rules.gurps import sheet as gurps
from kyberlink_rules.gurps.checks import combat_reflexes


def written_out(character: Character) -> dict[str, Any]:
    """A value is None only where the game has no such thing, as for a rival's strain threshold."""
    figures = _FIGURES[type(character.sheet)](character)
    sheet = {"name": character.name, "kind": character.kind, **_whole(character.sheet)}
    return sheet | {field: _whole(value) for field, value in figures.items()}


def _whole(value: Any) -> Any:
    if isinstance(value, Struct):
        value = structs.asdict(value)
    if isinstance(value, dict):
        return {key: _whole(one) for key, one in value.items()}
    if isinstance(value, tuple):
        return list(map(_whole, value))
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _gurps(character: Character) -> dict[str, Any]:
    sheet = gurps.sheet_of(character)
    natural = (sheet.dx + sheet.ht) // 4 + 3 + combat_reflexes(character).value
    return {
        "will": sheet.score("will"),
        "per": sheet.score("per"),
        "hp": gurps.max_hp(character),
        "fp": gurps.max_fp(character),
        "dodge": natural if sheet.dodge is None else sheet.dodge,
        "move": sheet.basic_move,
    }


def _ffg(character: Character) -> dict[str, Any]:
    sheet = ffg.sheet_of(character)
    bare = 0 if character.kind == "object" else sheet.brawn
    return {
        "type": ffg.type_of(character),
        "soak": bare if sheet.soak is None else sheet.soak,
        "wound_threshold": ffg.wounds_each(character),
        "strain_threshold": ffg.strain_threshold(character)
        if ffg.tracks_strain(character)
        else sheet.strain_threshold,
        "silhouette": ffg.silhouette_of(character),
        "weapons": {
            id: structs.replace(weapon, range=weapon.reach, energy=weapon.is_energy)
            for id, weapon in sheet.weapons.items()
        },
    }


def _d6(character: Character) -> dict[str, Any]:
    sheet = d6.sheet_of(character)
    return {
        "attributes": {id: str(sheet.code(id)) for id in ATTRIBUTES},
        "weapons": {
            id: structs.replace(
                weapon,
                energy=weapon.is_energy,
                difficulty=weapon.difficulty if weapon.range else armory.melee_level(weapon),
            )
            for id, weapon in sheet.weapons.items()
        },
    }


_FIGURES: Mapping[type, Callable[[Character], dict[str, Any]]] = {
    gurps.GurpsSheet: _gurps,
    ffg.FfgSheet: _ffg,
    d6.D6Sheet: _d6,
}
