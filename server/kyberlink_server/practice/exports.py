"""Turns a file from Foundry's "Export Data" into an actor and its token."""

from ..importers import exports
from .imitations.imitation import ART
from .operations import Operation
from .schema import Json, Refused, new_id, parse
from .worlds import WORLDS
from .worlds.world import World

MAX_BYTES = 4_000_000
PORTRAIT = f"{ART}/stranger.svg"
_HOW = "In Foundry, right-click an actor and choose Export Data."


def operations(world: World, file: str, text: str, scene: str, x: int, y: int) -> list[Operation]:
    try:
        export = _read(world, text)
    except ValueError as error:
        raise Refused(f"{file[:100]} was not added: {error}") from None
    name, prototype = export["name"], export["prototypeToken"]
    actor = {
        "_id": new_id(),
        "name": name,
        "type": export.get("type") or world.exports.types[0],
        "img": PORTRAIT,
        "system": export["system"],
        "items": [_item(item) for item in export["items"] if item["name"]],
        "effects": _effects(export),
    }
    token_name, disposition = prototype.get("name"), prototype.get("disposition")
    token = {
        "name": (token_name.strip()[:200] if isinstance(token_name, str) else "") or name,
        "actorId": actor["_id"],
        "actorLink": prototype.get("actorLink") is True,
        "disposition": disposition if disposition in (-2, -1, 0, 1) else -1,
        "texture": {"src": PORTRAIT},
        "x": x,
        "y": y,
    }
    return [
        Operation("create", "Actor", [actor], options={"keepId": True}),
        Operation("create", "Token", [token], f"Scene.{scene}"),
    ]


def _read(world: World, text: str) -> Json:
    if len(text) > MAX_BYTES:
        raise ValueError(f"it is larger than {MAX_BYTES // 1_000_000} MB.")
    try:
        saved = parse(text.removeprefix("\ufeff"))
    except ValueError:
        raise ValueError(f"it is not a JSON export, or it is cut short. {_HOW}") from None
    export, made_by = exports.normalised(saved), exports.made_by(saved)
    if not export["name"] or exports.system_data(saved) is None:
        raise ValueError(f"it is not an actor. {_HOW}")
    if made_by is not None and made_by not in world.exports.ids:
        homes = [other.title for other in WORLDS.values() if made_by in other.exports.ids]
        advice = f" Choose {homes[0]} at the top of the page." if homes else ""
        raise ValueError(
            f'it is for the system "{made_by[:40]}", and this table plays {world.title}.{advice}'
        )
    if (kind := export.get("type")) and kind not in world.exports.types:
        raise ValueError(
            f'its type, "{kind[:40]}", is not that of an actor that can use the Force.'
        )
    for item in export["items"]:
        # No reader would look at it, and a skill or a power would be lost in silence.
        if not exports.ITEM_TYPE.fullmatch(kind := item["type"]):
            name = item["name"][:40]
            raise ValueError(f'its Item "{name}" has a type that no system has, "{kind[:40]}".')
    world.exports.check(export["system"])
    return export


def _item(item: Json) -> Json:
    return item | {"_id": new_id(), "effects": _effects(item)}


def _effects(owner: Json) -> list[Json]:
    """Their icons belong to the other world."""
    return [
        effect
        | {
            "_id": new_id(),
            "img": f"{ART}/status/other.svg",
            "showIcon": 2 if effect["statuses"] else 0,
        }
        for effect in owner["effects"]
    ]
