"""The GM's tab of Force zones: each scene in play, its Regions, and the places marked on it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from kyberlink_rules.core import commands, roster, zones
from kyberlink_rules.core.errors import NotAllowed, unknown
from kyberlink_rules.core.play import Play
from kyberlink_rules.core.records import Region, Scene, Token, Zone

from .facts import storable
from .pages import render
from .requests import Request
from .stage import Stage

LEVELS = {
    **{str(n): f"Strong, +{n}" for n in range(zones.MOST_LEVEL, 0, -1)},
    "0": "Normal",
    **{str(-n): f"Weak, −{n}" for n in range(1, zones.MOST_LEVEL + 1)},
    "none": "Void",
}
ASPECTS = {"": "Neither side", "light": "Light Side", "dark": "Dark Side"}
TRAITS = ("level", "aspect", "fades", "secret")


@dataclass(frozen=True)
class Row:
    id: str
    name: str
    zone: Zone | None
    whole: bool = False  # it is the scene itself
    region: Region | None = None
    inside: tuple[tuple[str, int], ...] = ()  # names, each with the zone's level there


@dataclass(frozen=True)
class Group:
    id: str
    rows: list[Row]


def tab(stage: Stage, request: Request) -> str:
    request.require_gm()
    play, shown = stage.table.browse(), stage.mirror.scenes
    order = sorted(shown, key=lambda id: (id != request.scene, shown[id].name))
    everywhere = roster.table_fields(play).get("force_level", 0)
    return render(
        "zones",
        groups=[_group(play, id, shown[id].name) for id in order],
        elsewhere=[Row(z.id, z.name, z) for z in stage.state.all(Zone) if z.scene not in shown],
        scales=stage.scales,
        existing=stage.facts.existing,
        everywhere=LEVELS[str(everywhere)] if everywhere else "",
        form=request.form,
        levels=LEVELS,
        aspects=ASPECTS,
    )


def _group(play: Play, id: str, name: str) -> Group:
    inside: dict[str, list[tuple[str, int]]] = {}
    for token in play.draft.all(Token):
        for zone, level in zones.reaching(play, token) if token.scene == id else ():
            inside.setdefault(zone.id, []).append((play.character(token.character).name, level))
    marked = {zone.id: zone for zone in play.draft.all(Zone) if zone.scene == id}
    rows = [Row(id, name, marked.pop(id, None), whole=True)]

    def row(id: str, name: str, region: Region | None = None) -> Row:
        within = tuple(sorted(inside.get(id, ())))
        return Row(id, name, marked.pop(id, None), region=region, inside=within)

    scene = play.draft.get(Scene, id)
    regions = sorted(scene.regions if scene else (), key=lambda region: region.name.casefold())
    rows += [row(region.id, region.name, region) for region in regions]
    rows += [row(zone.id, zone.name) for zone in list(marked.values())]
    return Group(id, rows)


def _mark(stage: Stage, request: Request) -> commands.Command:
    """Only the control that was changed, so that two GMs do not undo each other."""
    request.require_gm()
    id, trait = str(request.args.get("zone")), str(request.args.get("trait"))
    if trait not in TRAITS:
        raise unknown("trait", trait, TRAITS)
    value = _picked(request, trait, id)
    normal = trait == "level" and value == 0
    if stage.state.get(Zone, id):
        change = {"do": "remove_zone"} if normal else {"do": "change_zone", trait: value}
        return commands.parse(change | {"zone": id})
    if normal or trait != "level":
        raise NotAllowed("That place is not marked.")
    scene = stage.mirror.scenes.get(id)
    place = {"scene": id, "name": storable(scene.name)} if scene else {"region": id}
    secret = bool(request.form.get(f"secret {id}"))
    return commands.parse({"do": "add_zone", "level": value, "secret": secret, **place})


def _picked(request: Request, trait: str, id: str) -> Any:
    value = request.form.get(f"{trait} {id}")
    if trait == "level" and value in LEVELS and value != "none":
        return int(str(value))
    return None if value == "" else value


def _remove(stage: Stage, request: Request) -> commands.Command:
    request.require_gm()
    return commands.parse({"do": "remove_zone", "zone": request.args.get("zone")})


COMMANDS: Mapping[str, Callable[[Stage, Request], commands.Command]] = {
    "mark_zone": _mark,
    "remove_zone": _remove,
}
