"""A GCS character's skills, spells, traits and weapons, as the rows that a live sheet gives."""

import re
from collections.abc import Iterator, Sequence

from kyberlink_rules.gurps.sheet import id_of

from ...systems.gurps_game_aid.entries import KINDS, Row, force_skill_in, names_the_force
from ...systems.gurps_game_aid.weapons import Attack
from ...systems.system import Data
from ...systems.values import at, flag, part, rows, whole, word
from .figures import rounded_down

WHOLES = ("meta_trait", "ancestry", "race")  # the containers that are traits themselves
_BLANK = re.compile("@([^@]+)@")


def skills(character: Data) -> Iterator[Row]:
    for key in ("skills", "spells"):
        for row, in_force in _walk(character, key):
            if not _is_container(row):
                name = _with_specialty(_name(row), _text(row, "specialization"))
                force = in_force or names_the_force(_text(row, "power_source"))
                level = at(row, "calc.level")
                if level is None and row.get("points"):
                    level = "?"  # it is learned, so its loss must be told
                yield Row(name, key.title(), level, row.get("points"), at(row, "calc.rsl"), force)


def traits(character: Data) -> Iterator[Row]:
    for key in ("traits", "advantages"):
        for row, in_force in _walk(character, key):
            if not _is_folder(row):
                yield Row(_name(row), "Traits", _levels(row), at(row, "calc.points"), "", in_force)


def _levels(trait: Data) -> object:
    """The current level has the bonuses that other traits give. Half a level counts as none."""
    for written in (at(trait, "calc.current_level"), trait.get("levels")):
        if written is not None:
            return rounded_down(written)
    return 0 if flag(trait.get("can_level")) else None  # GCS leaves a zero out


def attacks(character: Data, known: Sequence[Row]) -> Iterator[Attack]:
    levels = {row.name.casefold(): whole(row.level) or 0 for row in known}
    for key in ("equipment", "traits", "advantages", "skills", "spells"):
        place = "Traits" if key == "advantages" else key.title()
        for row, _ in _walk(character, key):
            for weapon in rows(row, "weapons").values():
                if not flag(weapon.get("hide")):
                    yield _attack(row, weapon, place, levels)


def has_stowed_weapons(character: Data) -> bool:
    owned = sum(_weapons_in(character, key) for key in ("equipment", "other_equipment"))
    return owned > sum(len(rows(row, "weapons")) for row, _ in _walk(character, "equipment"))


def _weapons_in(holder: Data, key: str) -> int:
    listed = rows(holder, key).values()
    return sum(len(rows(row, "weapons")) + _weapons_in(row, "children") for row in listed)


def _attack(row: Data, weapon: Data, place: str, levels: dict[str, int]) -> Attack:
    # A figure that comes out as it was typed is not repeated among the results.
    shown = {**weapon, **part(weapon, "calc")}
    kind = str(weapon.get("type") or str(weapon.get("id"))[:1])
    ranged = kind in ("ranged_weapon", "W") or bool(shown.get("range"))
    return Attack(
        _name(row),
        place,
        mode=_filled(row, weapon.get("usage")),
        damage=str(at(weapon, "calc.damage") or ""),
        level=whole(at(weapon, "calc.level")),
        reach=str(shown.get("reach") or ""),
        range=str(shown.get("range") or "") if ranged else None,
        parry=str(at(weapon, "calc.parry") or ""),
        block=str(at(weapon, "calc.block") or ""),
        skill=_skill_for(row, weapon, levels),
    )


def _skill_for(row: Data, weapon: Data, levels: dict[str, int]) -> str:
    """The skill that wields it best, or else the one that it is made for."""
    choices = []
    for default in rows(weapon, "defaults").values():
        if word(default.get("type")) == "skill":
            parts = (_criterion(row, default.get(key)) for key in ("name", "specialization"))
            name = _with_specialty(*parts)
            level, modifier = levels.get(name.casefold()), whole(default.get("modifier")) or 0
            choices.append((level is not None, (level or 0) + modifier, name))
    return max(choices, key=lambda choice: choice[:2])[2] if choices else ""


def _criterion(row: Data, given: object) -> str:
    """Newer files give a comparison where older ones give the name."""
    return _filled(row, given.get("qualifier") if isinstance(given, dict) else given)


def _walk(holder: Data, key: str, in_force: bool = False) -> Iterator[tuple[Data, bool]]:
    """Each row in use, and whether a container named for the Force holds it."""
    if isinstance(holder.get(key), list):
        for row in rows(holder, key).values():
            if _is_in_use(row):
                yield row, in_force
                yield from _walk(row, "children", in_force or names_the_force(_name(row)))


def _is_in_use(row: Data) -> bool:
    if "description" in row and "name" not in row:  # equipment
        return bool(flag(row.get("equipped"))) and whole(row.get("quantity")) != 0
    return not flag(row.get("disabled"))


def _is_container(row: Data) -> bool:
    """Format 5 has no types, and begins a container's id with a capital."""
    type = row.get("type")
    marked = (
        str(type).endswith("_container") if type else str(row.get("id", ""))[:1] in ("T", "S", "P")
    )
    return marked or bool(row.get("children"))


def _is_folder(trait: Data) -> bool:
    """People also gather the parts of a trait in a plain folder of its name."""
    name = _name(trait)
    meant = id_of(name) in (*KINDS, "force_sensitive") or force_skill_in(name)
    return _is_container(trait) and not (meant or trait.get("container_type") in WHOLES)


def _name(row: Data) -> str:
    return _text(row, "name") or _text(row, "description")


def _with_specialty(name: str, specialty: str) -> str:
    return f"{name} ({specialty})" if specialty else name


def _text(row: Data, key: str) -> str:
    return _filled(row, row.get(key))


def _filled(row: Data, text: object) -> str:
    """Format 5 keeps `Enhanced Move (@type@)` apart from what was typed for the blank."""
    typed = part(row, "replacements")
    filled = _BLANK.sub(
        lambda blank: str(typed.get(blank[1], blank[0]))[:200], str(text or "")[:400]
    )
    return filled.strip()
