"""Who sits at the table, and what each may change."""

from .schema import Json

OWNER = 3
GM: Json = {"_id": "Gamemaster000001", "name": "Gamemaster", "role": 4, "color": "#f2b84b"}
CO_GM: Json = {"_id": "Gamemaster000002", "name": "Co-GM", "role": 4, "color": "#c79bff"}
PLAYER: Json = {"_id": "Player0000000001", "name": "Player", "role": 1, "color": "#5cc8ff"}
SEATS = {"gm": GM, "cogm": CO_GM, "player": PLAYER}


def is_gm(user: Json) -> bool:
    return bool(user["role"] >= 3)


def permits(user: Json, action: str, kind: str, old: Json, change: Json, actor: Json) -> bool:
    """`actor` is the one whose ownership governs the document, or empty."""
    fields = {key.removeprefix("-=") for key in change} - {"_id"}
    if kind == "User":  # the seats are fixed
        return action == "update" and fields == {"hotbar"} and old["_id"] == user["_id"]
    if is_gm(user):
        return True
    ownership = actor.get("ownership", {})
    owns = bool(ownership.get(user["_id"], ownership.get("default")) == OWNER)
    match kind, action:
        case "ActiveEffect" | "Item", _:
            return owns
        case "Actor" | "Token", "update":
            return owns and not fields & {"ownership", "actorId", "actorLink", "delta"}
        case "ChatMessage" | "Macro", "create":
            return bool(change["author"] == user["_id"])
        case "ChatMessage" | "Macro", _:
            return old.get("author") == user["_id"] and "author" not in fields
        case "Wall", "update":
            unlocked = old.get("ds", 0) in (0, 1) and change.get("ds") in (0, 1)
            return old.get("door") == 1 and fields == {"ds"} and unlocked
        case "Combat", "update":
            return fields <= {"round", "turn"}
    return False
