"""What the table's documents must look like, so that no stored value can break the page."""

import json
import math
import re
import secrets
import string
from typing import Any

Json = dict[str, Any]

MOST_NESTING = 64
ROOTS = ("Actor", "Scene", "Combat", "ChatMessage", "Macro", "User")
EMBEDDED = {
    "Actor": {"ActiveEffect": "effects", "Item": "items"},
    "Item": {"ActiveEffect": "effects"},
    "Scene": {"Token": "tokens", "Wall": "walls", "Region": "regions"},
    "Combat": {"Combatant": "combatants"},
}

_NUMBER, _NONE = (int, float), type(None)
_FIELDS: dict[str, dict[str, type | tuple[type, ...]]] = {
    "Actor": {"name": str, "type": str, "img": str, "system": dict, "ownership": dict},
    "Item": {"name": str, "type": str, "system": dict},
    "ActiveEffect": {
        **dict.fromkeys(("statuses", "changes"), list),
        **dict.fromkeys(("disabled", "transfer"), bool),
        "name": str,
        "img": (str, _NONE),
    },
    "Scene": {"name": str, "width": int, "height": int, "grid": dict, "active": bool},
    "Token": {
        **dict.fromkeys(("x", "y", "elevation", "width", "height"), _NUMBER),
        **dict.fromkeys(("hidden", "actorLink"), bool),
        **dict.fromkeys(("delta", "texture"), dict),
        "name": str,
        "actorId": (str, _NONE),
    },
    "Wall": {"c": list, **dict.fromkeys(("door", "ds", "dir", "move", "sight"), int)},
    "Region": {"name": str, "color": str, "shapes": list, "elevation": dict, "visibility": int},
    "Combat": {"round": int, "turn": (int, _NONE)},
    "Combatant": {"tokenId": str, "initiative": (*_NUMBER, _NONE)},
    "ChatMessage": {"content": str, "whisper": list, "speaker": dict},
    "Macro": dict.fromkeys(("name", "type", "img", "command"), str),
    "User": {"name": str, "role": int, "hotbar": dict},
}
_REQUIRED = {
    "Actor": ["name"],
    "Item": ["name", "type"],
    "ActiveEffect": ["name"],
    "Macro": ["name"],
    "Scene": ["name"],
    "Wall": ["c"],
    "Region": ["name"],
}
_SHAPES = {
    "rectangle": ("x", "y", "width", "height"),
    "circle": ("x", "y", "radius"),
    "ellipse": ("x", "y", "radiusX", "radiusY"),
}


class Refused(Exception):
    """A request changes nothing. The message is for the person at the table."""


def new_id() -> str:
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(16))


def is_number(value: object) -> bool:
    return isinstance(value, _NUMBER) and not isinstance(value, bool)


def dig(value: Any, *path: str) -> Any:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def parse(text: str | bytes) -> Json:
    """A JSON object that a browser can read back. Raises ValueError for anything else."""
    try:
        value = json.loads(text)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    if not isinstance(value, dict):
        raise ValueError("it is not a JSON object")
    check_plain(value)
    return value


def check_plain(value: object, depth: int = 0) -> None:
    if depth > MOST_NESTING:
        raise ValueError("it is nested too deeply")
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError("it holds a number that is not finite")
    if isinstance(value, dict | list):
        for child in value.values() if isinstance(value, dict) else value:
            check_plain(child, depth + 1)


def check(kind: str, document: object) -> None:
    if not isinstance(document, dict):
        raise Refused(f"Each {kind} must be an object.")
    id = document.get("_id")
    if not isinstance(id, str) or not re.fullmatch(r"[A-Za-z0-9]{16}", id):
        raise Refused(f"{kind} _id must be a valid 16-character alphanumeric ID.")
    for field in _REQUIRED.get(kind, ()):
        if not document.get(field):
            raise Refused(f"{kind} {field} may not be blank.")
    for field, types in (_FIELDS[kind] | {"flags": dict}).items():
        if field in document and not isinstance(document[field], types):
            raise Refused(f"{kind} {field} has the wrong type.")
    if kind == "Wall" and not (len(document["c"]) == 4 and all(map(is_number, document["c"]))):
        raise Refused("Wall c must be four numbers.")
    if kind == "Region" and not all(map(_is_shape, document.get("shapes", ()))):
        raise Refused("A Region's shape must be a rectangle, a circle, an ellipse or a polygon.")
    if kind == "Token":
        _check_delta(document.get("delta", {}))
    for child, field in EMBEDDED.get(kind, {}).items():
        check_all(child, document.get(field, []))


def check_all(kind: str, documents: object) -> None:
    if not isinstance(documents, list):
        raise Refused(f"A collection of {kind} must be a list.")
    for document in documents:
        if not (kind in EMBEDDED["Actor"] and _is_tombstone(document)):
            check(kind, document)


def _is_shape(shape: object) -> bool:
    kind, points = str(dig(shape, "type")), dig(shape, "points")
    if kind == "polygon":
        paired = isinstance(points, list) and len(points) >= 6 and not len(points) % 2
        return paired and all(map(is_number, points))
    return kind in _SHAPES and all(is_number(dig(shape, field)) for field in _SHAPES[kind])


def _is_tombstone(document: object) -> bool:
    return isinstance(document, dict) and document.keys() == {"_id", "_tombstone"}


def _check_delta(delta: Json) -> None:
    check("Actor", {"_id": "0" * 16, "name": "inherited"} | delta)
