"""Force powers. A character has every tree as a grid of cells, and an adversary a flat list."""

import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from kyberlink_rules.core.errors import Invalid
from kyberlink_rules.ffg.trees import TREES

from ...systems.star_wars_ffg.powers import COLUMNS
from ...systems.system import Source
from ..stat_block import StatBlock
from . import keys
from .elements import every, flag, key, number, text

PLACE = "Force powers"
_KEY = re.compile(
    r"(.{1,40}?)(BASIC|RANGE|MAGNITUDE|STRENGTH|DURATION|MASTERY|NUMBER|CONT)(?:POWER|ROL)?(\d?)"
)


def read(block: StatBlock, root: Element) -> None:
    for tree in every(root, "ForcePowers/CharForcePower"):
        name = text(tree, "Name")
        cells = every(tree, "ForceAbilities/CharForceAbility")
        with block.entry("power", name or key(tree)):
            if bought := [(i, cell) for i, cell in enumerate(cells) if flag(cell, "Purchased")]:
                power = keys.id_in(keys.POWERS, key(tree), name)
                _upgrades(block, power, Source(PLACE, name or key(tree)), bought)
    # An adversary has whatever is listed, and nothing is marked as bought.
    listed: dict[str, list[tuple[int, Element]]] = {}
    for cell in every(root, "ForceAbilities/CharForceAbility"):
        parts = _KEY.fullmatch(key(cell))
        listed.setdefault(parts[1] if parts else key(cell), []).append((0, cell))
    for stem, bought in listed.items():
        _upgrades(block, keys.id_in(keys.POWERS, stem), Source(PLACE, stem), bought)


def _upgrades(
    block: StatBlock, power: str, source: Source, cells: Sequence[tuple[int, Element]]
) -> None:
    owned, counted = block.power(power, source), set()
    for index, cell in cells if power in TREES else ():
        with block.entry("upgrade", key(cell)):
            if not (upgrade := _upgrade(power, key(cell))):
                continue
            row, column = divmod(index, COLUMNS)
            row, column = number(cell, "Row", row), number(cell, "Col", column)
            if (box := (upgrade, _box(power, upgrade, row, column))) in counted and row:
                continue
            counted.add(box)
            is_control = upgrade in keys.CONTROLS[power].values()
            more = max(1, number(cell, "Upgrades"))
            owned[upgrade] = 1 if is_control else owned.get(upgrade, 0) + more
            block.sources[f"powers.{power}.{upgrade}"] = Source(PLACE, key(cell), True)


def _upgrade(power: str, written: str) -> str | None:
    """None for the basic power."""
    _, kind, digit = parts.groups() if (parts := _KEY.fullmatch(written)) else ("", "", "")
    upgrade = keys.CONTROLS[power].get(digit) if kind == "CONT" else kind.lower()
    if kind != "BASIC" and upgrade not in TREES[power].upgrades:
        raise Invalid(
            f"Kyberlink does not know it. Tick {TREES[power].name}'s upgrade on the Force sheet."
        )
    return None if kind == "BASIC" else upgrade


def _box(power: str, upgrade: str, row: int, column: int) -> int:
    """The place of the box that a cell is part of: a wide one repeats its key in each cell."""
    place = 10 * row + column + 1
    begun = [box for box in TREES[power].boxes if 10 * row < box.place <= place]
    return begun[-1].place if begun and begun[-1].upgrade == upgrade else place
