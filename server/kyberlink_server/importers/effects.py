"""What an actor's Active Effects make of its values. An export holds the values without them."""

import operator
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import deepcopy
from typing import Any

from ..files import MAX_DEPTH
from ..systems.values import at, quoted, whole
from .exports import ADD, DOWNGRADE, MULTIPLY, OVERRIDE, UPGRADE, Json

ON_NUMBERS: Mapping[int, Callable[[float, float], float]] = {
    MULTIPLY: operator.mul,
    ADD: operator.add,
    DOWNGRADE: min,
    UPGRADE: max,
    OVERRIDE: lambda _, value: value,
}
LARGEST = 1e9
FLAGS = {"true": True, "1": True, "false": False, "0": False}


def applied(actor: Json, remarks: list[str]) -> Json:
    """A normalised actor's `system`, with its own effects and those that its Items transfer."""
    given = (effect for item in actor["items"] for effect in _transferred(item))
    changes = list(_changes((*actor["effects"], *given)))
    changed = {"system": deepcopy(actor["system"]) if changes else actor["system"]}
    for name, change in sorted(changes, key=lambda named: _turn(named[1])):
        *path, field = change["key"].split(".")
        if path[:1] != ["system"] or len(path) >= MAX_DEPTH:
            continue
        current = at(changed, change["key"])
        value = _result(current, change["mode"], change["value"].strip())
        if value is not None:
            _holder(changed, path)[field] = value
        elif _number(current) is not None:
            remarks.append(
                f"The effect {quoted(name)} changes {quoted(change['key'].removeprefix('system.'))}"
                " in a way that only Foundry can work out, so that change is left out."
            )
    return dict(changed["system"])


def added_by(item: Json) -> dict[str, int]:
    """What an Item adds to its owner's values, by their keys."""
    adds: dict[str, int] = {}
    for _, change in _changes(_transferred(item)):
        if change["mode"] == ADD and (amount := whole(change["value"])):
            adds[change["key"]] = adds.get(change["key"], 0) + amount
    return adds


def _transferred(item: Json) -> list[Json]:
    return [effect for effect in item["effects"] if effect["transfer"]]


def _changes(effects: Iterable[Json]) -> Iterator[tuple[str, Json]]:
    """Each with its effect's name. A status, such as cover, soon passes, and so is left out."""
    for effect in effects:
        if not (effect["disabled"] or effect["statuses"]):
            yield from ((effect["name"], change) for change in effect["changes"])


def _turn(change: Json) -> tuple[bool, int]:
    return "phase" in change, change.get("priority", 10 * change["mode"])


def _holder(data: Json, path: list[str]) -> Json:
    for key in path:
        if not isinstance(data := data.setdefault(key, {}), dict):
            return {}  # a plain value stands in the way, and keeps its place
    return data


def _result(current: Any, mode: int, text: str) -> Any:
    """None for a custom mode or a formula, which the game system's own code decides."""
    if mode not in ON_NUMBERS or isinstance(current, dict):
        return None
    if isinstance(current, list):
        return {ADD: [*current, text], OVERRIDE: [text]}.get(mode)
    flag, amount, number = FLAGS.get(text.casefold()), _number(text or 0), _number(current)
    if isinstance(current, bool):
        return None if flag is None else bool(ON_NUMBERS[mode](current, flag))
    if current in (None, ""):
        return flag if amount is None else _tidy(ON_NUMBERS[mode](0, amount))
    if number is None:
        return {ADD: f"{current}{text}", OVERRIDE: text}.get(mode)
    return None if amount is None else _tidy(ON_NUMBERS[mode](number, amount))


def _number(value: object) -> float | None:
    text = str(value).strip().replace("−", "-") if isinstance(value, str | int | float) else ""
    return float(text) if re.fullmatch(r"[+-]?(\d{1,9}(\.\d*)?|\.\d+)", text) else None


def _tidy(number: float) -> float | int | None:
    return None if abs(number) > LARGEST else int(number) if number == int(number) else number
