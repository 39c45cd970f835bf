"""The sheet of D6 and Version PI."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from kyberlink_rules.core.fields import Flag, Number, Text
from kyberlink_rules.d6 import D6
from kyberlink_rules.d6.game import UsingTheForce
from kyberlink_rules.d6.pi.game import VersionPi
from kyberlink_rules.d6.sheet import AVERAGE
from kyberlink_rules.d6.skills import (
    ATTRIBUTES,
    FORCE_SKILLS,
    USUAL_SKILLS,
    title_of,
    usual_attribute,
)

from ..systems.system import Data
from .layout import KIND, Layout, Listing, weapons, whole

_ORDINARY = {id: title_of(id) for id in sorted(USUAL_SKILLS)}


def _first_code(sheet: Data, skill: str) -> Any:
    attribute = usual_attribute(skill)
    return sheet.get("attributes", {}).get(attribute, str(AVERAGE)) if attribute else "1D"


def _weapon(weapon: Data) -> str:
    ranges = "/".join(f"{metres:g}" for metres in weapon.get("range") or ())
    return f"{title_of(weapon['skill'])}, {f'{ranges} m' if ranges else 'melee'}"


def _powers(names: Mapping[str, str]) -> Listing:
    offered = dict(sorted(names.items()))
    return Listing("powers", "Force powers", title_of, offered, of_the_force=True, is_set=True)


AFFINITIES = Listing("affinities", "Affinities", title_of, _ORDINARY, lambda id: True, is_set=True)
SKILLS = Listing(
    "skills",
    "Skills",
    title_of,
    {id: title_of(id) for id in FORCE_SKILLS} | _ORDINARY,
    lambda id: usual_attribute(id) is not None,
    Text("", "Dice"),
    _first_code,
)
SPECIALIZATIONS = Listing(
    "specializations",
    "Specialisations",
    title_of,
    is_known=lambda id: True,
    describe=lambda codes: ", ".join(f"{title_of(id)} {code}" for id, code in codes.items()),
)
MODIFIERS = Listing(
    "pip_modifiers",
    "Gear and effects, in pips",
    title_of,
    is_known=lambda id: True,
    value=whole("", "Pips"),
)
WEAPONS = weapons(title_of, Text("damage", "Damage"), _weapon)

_SHARED = Layout(
    "d6",
    (
        *(Text(f"attributes.{id}", id.title()) for id in ATTRIBUTES),
        *(Text("armor.physical", "Armour, physical"), Text("armor.energy", "Armour, energy")),
        *(whole("move", "Move"), Number("weight_kg", "Weight (kg)")),
        *(Text("species", "Species"), KIND),
        *(Flag("force_sensitive", "Force-sensitive"), Flag("unbeliever", "Unbeliever")),
    ),
    (SKILLS, SPECIALIZATIONS, MODIFIERS, WEAPONS),
    by_skill=("based_on", "specializations", "pip_modifiers", "affinities"),
    passing=("stun_dice",),
)


def layout(game: UsingTheForce) -> Layout:
    powers = _powers({id: ability.name for id, ability in game.abilities.items()})
    return replace(_SHARED, listings=(powers, *_SHARED.listings), dormant=(AFFINITIES,))


def pi_layout(game: VersionPi) -> Layout:
    """It lists powers only where house rules have some that must be taught."""
    listings = (AFFINITIES, *_SHARED.listings)
    if not game.taught:
        return replace(_SHARED, listings=listings, dormant=layout(D6).listings[:1])
    powers = _powers({id: use.name for id, use in game.taught.items()})
    known = replace(powers, is_known=D6.abilities.__contains__)
    return replace(_SHARED, listings=(known, *listings))
