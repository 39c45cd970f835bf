"""The layout of 1.0, in which skills, traits and equipment are Items that hold their attacks."""

from collections.abc import Iterator
from typing import Any

from kyberlink_rules.gurps.sheet import ATTRIBUTES

from ..system import Actor, Data, Item
from ..values import at, figure, flag, needed, part, rows, whole, word
from .entries import Row
from .figures import known, laden, torso_dr, weight
from .layout import Contents
from .lists import worn_on_torso
from .weapons import Attack, first_damage

POOLS = {"hp": "system.HP.damage", "fp": "system.FP.damage"}
PATHS = (
    *("HP.damage", "FP.damage", "dodge.value", "profile.weight", "_source.hitlocationsV2"),
    "additionalresources.currentEncumbrance",
)
# Live actions are a Collection, and their damage a Set. Neither survives JSON, and the source does.
_ACTIONS = (
    *("disabled", "_source.actions"),
    *(f"{kind}.*.{field}" for kind in ("melee", "ranged") for field in ("_id", "level")),
)
_LEARNED = (*_ACTIONS, "level", "importedLevel", "points", "relativelevel", "specialization")
ITEM_PATHS = {
    "feature": (*_ACTIONS, "level"),
    "skill": _LEARNED,
    "spell": _LEARNED,
    "equipment": (*_ACTIONS, "equipped", "carried", "_carried"),
}


def is_layout_of(data: Data) -> bool:
    return at(data, "HP.damage") is not None


def contents(actor: Actor, *, live: bool) -> Contents:
    data, key = actor.system, "value" if live else "importedValue"
    paths = {id: f"attributes.{id.upper()}.{key}" for id in ATTRIBUTES}
    items = [item for item in actor.having(*ITEM_PATHS) if _is_enabled(item)]
    attacks = [attack for item in items for attack in _attacks(item)]
    return Contents(
        {id: needed(at(data, path), path) for id, path in paths.items()},
        {id: _left(data, id.upper()) for id in POOLS},
        [
            torso_dr(_worn(data), "Hit locations"),
            known("dodge", _dodge(data), "Encumbrance", "Dodge"),
            weight(at(data, "profile.weight"), "Description"),
        ],
        list(_skills(items)),
        [
            Row(item.name, "Traits", item.system.get("level"))
            for item in items
            if item.type == "feature"
        ],
        attacks,
        any(_actions(item) for item in actor.having("equipment") if not _is_enabled(item)),
    )


def _left(data: Data, pool: str) -> int:
    most, lost = (needed(at(data, path), path) for path in (f"{pool}.max", f"{pool}.damage"))
    return most - lost


def _stored(data: Data, path: str) -> dict[str, Data]:
    return rows(data, f"_source.{path}") or rows(data, path)


def _worn(data: Data) -> object:
    """A live actor still has the old list, in which the bonuses of Items are counted."""
    if (live := worn_on_torso(data)) is not None:
        return live
    for location in _stored(data, "hitlocationsV2").values():
        if word(location.get("where")) == "torso":
            return sum(figure(location, field, "Torso") for field in ("importedDR", "drMod"))
    return None


def _dodge(data: Data) -> object:
    """The levels of encumbrance have it halved already when reeling or tired."""
    loads = rows(data, "encumbrance").values()
    current = (row.get("level") for row in loads if flag(row.get("current")))
    level = whole(next(current, at(data, "additionalresources.currentEncumbrance"))) or 0
    return laden(at(data, "dodge.value"), level)


def _is_enabled(item: Item) -> bool:
    data = item.system
    if item.type == "equipment":
        carried = data.get("carried", data.get("_carried", True))
        return bool(flag(data.get("equipped")) and flag(carried))
    return not flag(data.get("disabled"))


def _skills(items: list[Item]) -> Iterator[Row]:
    for item in items:
        if item.type in ("skill", "spell"):
            data, specialty = item.system, item.system.get("specialization")
            yield Row(
                f"{item.name} ({specialty})" if specialty else item.name,
                f"{item.type.title()}s",
                data.get("level") or data.get("importedLevel"),
                data.get("points"),
                data.get("relativelevel"),
                item.type == "spell",
            )


def _actions(item: Item) -> dict[str, Data]:
    actions = _stored(item.system, "actions").items()
    return {id: one for id, one in actions if one.get("type") in ("meleeAttack", "rangedAttack")}


def _attacks(item: Item) -> Iterator[Attack]:
    worked_out = (*rows(item.system, "melee").values(), *rows(item.system, "ranged").values())
    levels = {str(action.get("_id")): action.get("level") for action in worked_out}
    for id, action in _actions(item).items():
        level = levels.get(id) or action.get("importedLevel")
        melee = action["type"] == "meleeAttack"
        yield Attack(
            str(action.get("name") or item.name),
            "Melee attacks" if melee else "Ranged attacks",
            str(action.get("mode") or ""),
            first_damage(action.get("damage")),
            level,
            at(action, "reach.max"),
            None if melee else _range(part(action, "range")),
            _defense(level, part(action, "parry"), "canParry"),
            _defense(level, part(action, "block"), "canBlock"),
        )


def _range(range: Data) -> str:
    times = "x" if flag(range.get("musclePowered")) else ""
    half, most = (f"{times}{range.get(field) or 0}" for field in ("halfDamage", "max"))
    return f"{half}/{most}{' mi' if flag(range.get('inMiles')) else ''}"


def _defense(level: Any, defense: Data, allowed: str) -> str:
    """As a sheet shows it."""
    score = (whole(level) or 0) // 2 + 3 + (whole(defense.get("modifier")) or 0)
    fencing = "F" if flag(defense.get("fencing")) else ""
    return f"{score}{fencing}" if flag(defense.get(allowed)) else "No"
