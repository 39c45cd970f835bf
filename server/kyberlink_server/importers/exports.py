"""A file from Foundry's "Export Data", of any version, in the one layout that the rest expects."""

import re
from collections.abc import Mapping
from typing import Any

from ..systems.values import at, whole

Json = dict[str, Any]

CUSTOM, MULTIPLY, ADD, DOWNGRADE, UPGRADE, OVERRIDE = range(6)
# Foundry 14 names the modes that 13 numbers.
MODES: Mapping[str, int] = {
    "multiply": MULTIPLY,
    "add": ADD,
    "subtract": ADD,
    "downgrade": DOWNGRADE,
    "upgrade": UPGRADE,
    "override": OVERRIDE,
}
_STAMPS = ("_stats.exportSource.systemId", "_stats.systemId", "flags.exportSource.system")
_STAMPED = ("_stats.exportSource", "_stats", "flags.exportSource")


def made_by(export: Json) -> str | None:
    """The game system's id. A record from a compendium may have none."""
    return next((str(id) for path in _STAMPS if (id := at(export, path))), None)


def system_version(export: Json) -> str | None:
    return next((str(v) for path in _STAMPED if (v := at(export, f"{path}.systemVersion"))), None)


def system_data(document: object) -> Json | None:
    """It was called `data` before Foundry 10."""
    parts = (at(document, "system"), at(document, "data"))
    return next((part for part in parts if isinstance(part, dict)), None)


def normalised(export: Json) -> Json:
    """The actor, with its Items and what their effects do. Nothing else carries over."""
    items = [item for item in _objects(export.get("items")) if item.get("type")]
    copies = [e for e in _objects(export.get("effects")) if "Item." in str(e.get("origin"))]
    token = export.get("prototypeToken") or export.get("token")
    return _document(export, []) | {
        "items": [_document(item, copies) for item in items],
        "prototypeToken": token if isinstance(token, dict) else {},
    }


def _document(owner: Json, copies: list[Json]) -> Json:
    flags, effects = owner.get("flags"), []
    for stored in _objects(owner.get("effects")):
        effect = _effect(stored)
        # Before Foundry 11, an Item's effects worked through copies on the actor.
        twins = (copy for copy in copies if _is_copy(copy, effect, owner))
        if effect["transfer"] and (twin := next(twins, None)):
            copies.remove(twin)
            effect["transfer"] = False
        # Kyberlink's own effects belong to the table that began them.
        if (effect["statuses"] or effect["changes"]) and not at(stored, "flags.kyberlink"):
            effects.append(effect)
    return {
        "name": str(owner.get("name") or "").strip()[:200],
        "type": str(owner.get("type") or "")[:200],
        "system": system_data(owner) or {},
        "flags": flags if isinstance(flags, dict) else {},
        "effects": effects,
    }


def _is_copy(stored: Json, effect: Json, item: Json) -> bool:
    if _name_of(stored) != effect["name"]:
        return False
    from_it = str(stored["origin"]).endswith(f"Item.{item.get('_id')}")
    return from_it or _effect(stored)["changes"] == effect["changes"]


def _name_of(effect: Json) -> str:
    return str(effect.get("name") or effect.get("label") or "Effect")[:200]


def _effect(effect: Json) -> Json:
    statuses = effect.get("statuses") or [at(effect, "flags.core.statusId")]
    changes = _objects(effect.get("changes") or at(effect, "system.changes"))
    return {
        "name": _name_of(effect),
        "statuses": [str(id) for id in statuses if id] if isinstance(statuses, list) else [],
        "changes": [_change(change) for change in changes if change.get("key")],
        "disabled": _says(effect.get("disabled"), True) or at(effect, "duration.expired") is True,
        "transfer": not _says(effect.get("transfer"), False),
    }


def _says(flag: object, answer: bool) -> bool:
    return str(flag).casefold() in (str(answer).casefold(), str(int(answer)))


def _change(change: Json) -> Json:
    type, value = str(change.get("type")).casefold(), change.get("value")
    mode = MODES.get(type) or whole(change.get("mode")) or CUSTOM
    text = str(value).lower() if isinstance(value, bool) else "" if value is None else str(value)
    if type == "subtract":
        text = f"-{text.strip().removeprefix('+')}".removeprefix("--")
    priority = whole(change.get("priority"))
    return {
        "key": re.sub(r"^data\.", "system.", str(change["key"]).strip()),
        "mode": mode,
        "value": text,
        **({} if priority is None else {"priority": priority}),
        **({"phase": "final"} if change.get("phase") == "final" else {}),
    }


def _objects(listed: object) -> list[Json]:
    return [one for one in listed if isinstance(one, dict)] if isinstance(listed, list) else []
