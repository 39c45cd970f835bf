"""A file from Foundry's "Export Data", of any version, in the one layout that the rest expects."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from itertools import chain
from typing import Any

from ..systems.values import at, flag, whole, word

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
ITEM_TYPE = re.compile(r"[a-z][\w-]*(\.[\w-]+)?", re.ASCII)  # what any system's looks like
_SYSTEM_IDS = ("_stats.exportSource.systemId", "_stats.systemId", "flags.exportSource.system")
_VERSION_HOLDERS = ("_stats.exportSource", "_stats", "flags.exportSource")


def made_by(export: Json) -> str | None:
    """The game system's id. A record from a compendium may have none."""
    return next((word(id) for path in _SYSTEM_IDS if (id := at(export, path))), None)


def system_version(export: Json) -> str | None:
    return next(
        (str(v) for path in _VERSION_HOLDERS if (v := at(export, f"{path}.systemVersion"))), None
    )


def system_data(document: object) -> Json | None:
    """It was called `data` before Foundry 10."""
    parts = (at(document, "system"), at(document, "data"))
    return next((part for part in parts if isinstance(part, dict)), None)


def normalised(export: Json) -> Json:
    """The actor, with its Items and what their effects do. Nothing else carries over."""
    actor = _document(export)
    items = [_document(item) for item in _objects(export.get("items")) if item.get("type")]
    _return_copies(actor, items)
    for owner in (actor, *items):
        del owner["_id"]
        for effect in owner["effects"]:
            del effect["origin"]
    token = export.get("prototypeToken") or export.get("token")
    return actor | {"items": items, "prototypeToken": token if isinstance(token, dict) else {}}


def _document(owner: Json) -> Json:
    flags = owner.get("flags")
    # Kyberlink's own effects belong to the table that began them.
    effects = (_effect(e) for e in _objects(owner.get("effects")) if not at(e, "flags.kyberlink"))
    return {
        "_id": str(owner.get("_id")),
        "name": str(owner.get("name") or "").strip()[:200],
        "type": str(owner.get("type") or "")[:200],
        "system": system_data(owner) or {},
        "flags": flags if isinstance(flags, dict) else {},
        "effects": [effect for effect in effects if effect["statuses"] or effect["changes"]],
    }


def _return_copies(actor: Json, items: list[Json]) -> None:
    """Before Foundry 11, an Item's effect worked through a copy on the actor. It counts once."""
    # The copy may have been renamed, or the Item may have had another id when it was made.
    marks: tuple[Callable[[str, Json], object], ...] = (
        lambda item, effect: (item, effect["name"]),
        lambda item, effect: (item, str(effect["changes"])),
        lambda _, effect: (effect["name"], str(effect["changes"])),
    )
    waiting = [(item["_id"], e) for item in items for e in item["effects"] if e["transfer"]]
    for mark in marks:
        originals = defaultdict(list)
        for item, effect in waiting:
            originals[mark(item, effect)].append((item, effect))
        own = []
        for effect in actor["effects"]:
            _, from_an_item, item = effect["origin"].rpartition("Item.")
            if from_an_item and (twins := originals[mark(item, effect)]):
                twins.pop()[1].update(effect, transfer=True)
            else:
                own.append(effect)
        actor["effects"], waiting = own, list(chain.from_iterable(originals.values()))


def _effect(effect: Json) -> Json:
    statuses = effect.get("statuses") or [at(effect, "flags.core.statusId")]
    changes = _objects(effect.get("changes") or at(effect, "system.changes"))
    return {
        "name": str(effect.get("name") or effect.get("label") or "Effect")[:200],
        "origin": str(effect.get("origin")),
        "statuses": [str(id) for id in statuses if id] if isinstance(statuses, list) else [],
        "changes": [_change(change) for change in changes if change.get("key")],
        "disabled": bool(flag(effect.get("disabled")) or flag(at(effect, "duration.expired"))),
        "transfer": flag(effect.get("transfer")) is not False,
    }


def _change(change: Json) -> Json:
    type, value = str(change.get("type")).casefold(), change.get("value")
    mode = MODES.get(type) or whole(change.get("mode")) or CUSTOM
    if change.get("type") is None and change.get("mode") is None:
        mode = ADD  # Foundry's default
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
