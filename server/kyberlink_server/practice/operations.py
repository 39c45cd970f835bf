"""Creating, updating and deleting documents, as Foundry's server does."""

import copy
import time
from dataclasses import dataclass, field
from typing import Any, Literal

import msgspec

from . import users
from .sanitising import sanitise
from .schema import EMBEDDED, ROOTS, Json, Refused, check, is_number, new_id


class Operation(msgspec.Struct, frozen=True):
    action: Literal["create", "update", "delete"]
    kind: str
    data: list[Json]
    parent: str | None = None  # a UUID
    options: Json = {}


@dataclass
class _Place:
    """The collection that an operation works on."""

    documents: list[Json]
    root: tuple[str, Json] | None = None
    actor: Json = field(default_factory=dict)
    inherited: list[Json] = field(default_factory=list)  # a base actor's effects or items
    token: Json | None = None  # set when the documents are this token's delta


def apply(world: Json, user: Json, operation: Operation) -> list[Json]:
    """Changes `world`, and returns what every tab must be told."""
    place = _locate(world, operation)
    results = [_apply_one(world, user, operation, place, data) for data in operation.data]
    root_kind, roots = operation.kind, [_find(place.documents, r["_id"]) for r in results]
    if place.root:
        root_kind, roots = place.root[0], [place.root[1]]
    notice = {
        **msgspec.structs.asdict(operation),
        "type": "change",
        "data": results,
        "userId": user["_id"],
        # Tabs take the stored documents whole, so they cannot drift from the server.
        "rootKind": root_kind,
        "roots": copy.deepcopy([root for root in roots if root]),
    }
    return [notice, *_consequences(world, user, operation, place, results)]


def set_setting(world: Json, user: Json, key: str, value: Any) -> Json:
    if key == "core.time" and not is_number(value):
        raise Refused("World time must be a number.")
    world["settings"][key] = value
    return {"type": "setting", "key": key, "value": value, "userId": user["_id"]}


def delete_setting(world: Json, user: Json, key: str) -> Json:
    if key not in world["settings"]:
        raise Refused(f'Setting "{key}" does not exist!')
    del world["settings"][key]
    return {"type": "setting", "key": key, "deleted": True, "userId": user["_id"]}


def _find(documents: list[Json], id: object) -> Json | None:
    return next((document for document in documents if document["_id"] == id), None)


def _need(documents: list[Json], kind: str, id: object) -> Json:
    document = _find(documents, id)
    if document is None or document.get("_tombstone"):
        raise Refused(f'{kind} "{id}" does not exist!')
    return document


def _own(place: _Place, kind: str, id: object) -> Json:
    """A token takes a copy of what it inherits, before that is changed."""
    if not _find(place.documents, id) and (inherited := _find(place.inherited, id)):
        place.documents.append(copy.deepcopy(inherited))
    return _need(place.documents, kind, id)


def _locate(world: Json, operation: Operation) -> _Place:
    kind = operation.kind
    match operation.parent.split(".") if operation.parent else []:
        case [] if kind in ROOTS:
            return _Place(world[kind])
        case [parent, id] if parent in ROOTS and kind in EMBEDDED.get(parent, {}):
            root = _need(world[parent], parent, id)
            documents = root.setdefault(EMBEDDED[parent][kind], [])
            return _Place(documents, (parent, root), root if parent == "Actor" else {})
        case [*owner, "Item", id] if owner and kind == "ActiveEffect":
            items = _locate(world, Operation("update", "Item", [], ".".join(owner)))
            effects = _own(items, "Item", id).setdefault("effects", [])
            return _Place(effects, items.root, items.actor)
        case ["Scene", scene_id, "Token", token_id, *rest]:
            scene = _need(world["Scene"], "Scene", scene_id)
            token = _need(scene.get("tokens", []), "Token", token_id)
            base = _need(world["Actor"], "Actor", token.get("actorId"))
            delta = token.setdefault("delta", {})
            if (kind, operation.action, rest) == ("Actor", "update", []):
                return _Place([base], ("Scene", scene), base, token=token)
            if rest == ["Actor", base["_id"]] and (held := EMBEDDED["Actor"].get(kind)):
                return _Place(
                    delta.setdefault(held, []), ("Scene", scene), base, base.get(held, [])
                )
    raise Refused(f"Cannot {operation.action} {kind} in {operation.parent or 'the world'}.")


def _apply_one(world: Json, user: Json, operation: Operation, place: _Place, data: Json) -> Json:
    action, kind, documents = operation.action, operation.kind, place.documents
    data, old = dict(data), {}
    if action == "create":
        if not (operation.options.get("keepId") and data.get("_id")):
            data["_id"] = new_id()
        if _find(documents + place.inherited, data["_id"]):
            raise Refused(f"The _id [{data['_id']}] already exists within the {kind} collection.")
        data = _with_ids(kind, data)
        if kind == "Scene" and not any(scene.get("active") for scene in documents):
            data["active"] = True  # as in Foundry, whatever was asked for
        if kind == "ChatMessage":
            data = {"author": user["_id"], "timestamp": int(time.time() * 1000)} | data
        if kind == "Macro":
            data = {"author": user["_id"]} | data
    else:
        old = _own(place, kind, data.get("_id"))
    actor = old if kind == "Actor" else place.actor
    if kind == "Token":
        actor = _find(world["Actor"], old.get("actorId")) or {}
    if not users.permits(user, action, kind, old, data, actor):
        raise Refused(f"User {user['name']} lacks permission to {action} {kind} [{data['_id']}].")
    if kind == "ChatMessage" and isinstance(data.get("content"), str):
        data["content"] = sanitise(data["content"])

    if action == "create":
        check(kind, data)
        documents.append(data)
    elif action == "delete":
        if kind == "Combatant" and place.root:
            _keep_turn(place.root[1], old)
        documents.remove(old)
        if _find(place.inherited, old["_id"]):
            documents.append({"_id": old["_id"], "_tombstone": True})
    elif place.token:
        _merge(place.token["delta"], {key: data[key] for key in data if key != "_id"})
        check("Token", place.token)
    else:
        _merge(old, data)
        check(kind, old)
    return data


def _with_ids(kind: str, data: Json) -> Json:
    """Documents that are created inside another get ids too."""
    inside = {
        held: [_with_ids(child, c) if isinstance(c, dict) else c for c in data[held]]
        for child, held in EMBEDDED.get(kind, {}).items()
        if isinstance(data.get(held), list)
    }
    return {"_id": new_id()} | data | inside


def _keep_turn(combat: Json, leaving: Json) -> None:
    """The turn stays with its holder, or passes on if the holder is the one who leaves."""
    order = sorted(combat["combatants"], key=lambda c: (-(c.get("initiative") or 0), c["_id"]))
    turn = combat.get("turn")
    if turn is not None and order.index(leaving) < turn:
        combat["turn"] = turn - 1
    elif turn and turn == len(order) - 1:
        combat |= {"turn": 0, "round": combat.get("round", 0) + 1}


def _merge(target: Json, change: Json) -> None:
    """Objects merge, everything else is replaced, and the key `-=name` deletes `name`."""
    for key, value in change.items():
        if key.startswith("-="):
            target.pop(key[2:], None)
        elif isinstance(value, dict):
            if not isinstance(target.get(key), dict):
                target[key] = {}
            _merge(target[key], value)
        else:
            target[key] = value


def _consequences(
    world: Json, user: Json, operation: Operation, place: _Place, results: list[Json]
) -> list[Json]:
    ids = [result["_id"] for result in results]
    follow_ups: list[Operation] = []
    match operation.kind, operation.action, operation.options:
        case "Combat", "update", {"worldTime": {"delta": int(delta)}} if delta:
            now = world["settings"].get("core.time", 0)
            return [set_setting(world, user, "core.time", now + delta)]
        case "Token", "delete", _ if place.root:
            for combat in world["Combat"]:
                gone = [
                    {"_id": combatant["_id"]}
                    for combatant in combat.get("combatants", [])
                    if combatant.get("tokenId") in ids
                    and combatant.get("sceneId") == place.root[1]["_id"]
                ]
                follow_ups.append(Operation("delete", "Combatant", gone, f"Combat.{combat['_id']}"))
        case "Scene", "create" | "update", _ if any(result.get("active") for result in results):
            others = [s for s in world["Scene"] if s.get("active") and s["_id"] not in ids]
            changes = [{"_id": scene["_id"], "active": False} for scene in others]
            follow_ups.append(Operation("update", "Scene", changes))
    return [notice for step in follow_ups if step.data for notice in apply(world, user, step)]
