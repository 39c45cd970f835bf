"""Actors, items, tokens and scenes, as Foundry stores them in any game system."""

import re
from collections.abc import Iterable, Mapping
from itertools import pairwise

from ..imitations.imitation import ART, adding
from ..schema import Json
from ..users import OWNER, PLAYER

CELL = 100
FRIENDLY, NEUTRAL, HOSTILE = 1, 0, -1
Scale = tuple[float, str]


def id_from(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9]", "", name).ljust(16, "0")[:16]


def numbered(prefix: str, documents: Iterable[Json]) -> list[Json]:
    return [{"_id": id_from(f"{prefix}{n:02}"), **fields} for n, fields in enumerate(documents)]


def actor(name: str, type: str, portrait: str, system: Json, items: Iterable[Json] = ()) -> Json:
    return {
        "_id": id_from(name),
        "name": name,
        "type": type,
        "img": f"{ART}/{portrait}.svg",
        "ownership": {"default": 0},
        "system": system,
        "items": numbered("Item", items),
    }


def played(character: Json) -> Json:
    return character | {"ownership": {"default": 0, PLAYER["_id"]: OWNER}}


def item(name: str, type: str, system: Json, adds: Mapping[str, int] | None = None) -> Json:
    """`adds` reaches its owner through an effect, so only live values include it."""
    effects = [{"name": "(inherent)", "changes": adding(adds), "transfer": True}] if adds else []
    system = {"description": "", **system}
    return {"name": name, "type": type, "system": system, "effects": numbered("Effect", effects)}


def token(
    actor: Json, column: int, row: int, disposition: int, name: str = "", *, linked: bool = False
) -> Json:
    return {
        "name": name or actor["name"],
        "actorId": actor["_id"],
        "actorLink": linked,
        "disposition": disposition,
        "texture": {"src": actor["img"]},
        "x": column * CELL,
        "y": row * CELL,
    }


def walls(*corners: tuple[int, int], **fields: int) -> list[Json]:
    return [{"c": [CELL * n for n in (*a, *b)], **fields} for a, b in pairwise(corners)]


def region(name: str, type: str, **shape: float) -> Json:
    """Of one shape, in pixels. The GM alone sees it."""
    return {"name": name, "color": "#cfe3ff", "shapes": [{"type": type, **shape}], "visibility": 1}


def scene(
    name: str,
    art: str,
    scale: Scale,
    *,
    tokens: list[Json],
    walls: list[Json],
    regions: Iterable[Json] = (),
    cells: tuple[int, int] = (14, 11),
) -> Json:
    return {
        "_id": id_from(name),
        "name": name,
        "width": cells[0] * CELL,
        "height": cells[1] * CELL,
        "background": {"src": f"{ART}/{art}.svg"},
        "grid": {"size": CELL, "distance": scale[0], "units": scale[1]},
        "tokens": [{"_id": id_from(f"{art[:4]}{token['name']}"), **token} for token in tokens],
        "walls": numbered(f"{art[:4]}Wall", walls),
        "regions": numbered(f"{art[:4]}Region", regions),
    }


def landing_platform(scale: Scale, tokens: list[Json]) -> Json:
    gateway = [*walls((12, 4), (12, 3), (14, 3)), *walls((12, 7), (12, 8), (14, 8))]
    gate = region("Gateway", "rectangle", x=1200, y=300, width=200, height=500)
    return scene(
        "Landing Platform", "platform", scale, tokens=tokens, walls=gateway, regions=[gate]
    )


def temple_court(scale: Scale, tokens: list[Json]) -> Json:
    around = walls((1, 1), (13, 1), (13, 10), (1, 10), (1, 1))
    regions = (
        region("Meditation Circle", "circle", x=700, y=550, radius=340),
        region("Old Well", "ellipse", x=260, y=830, radiusX=150, radiusY=110, rotation=35),
    )
    return scene("Temple Court", "temple", scale, tokens=tokens, walls=around, regions=regions)
