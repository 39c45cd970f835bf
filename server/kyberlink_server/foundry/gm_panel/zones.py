"""The GM's tab of Force zones: each scene in play, its Regions, and the places marked on it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from kyberlink_rules.core import commands, roster
from kyberlink_rules.core.errors import NotAllowed, unknown
from kyberlink_rules.core.places import zones
from kyberlink_rules.core.places.outlines import Outline
from kyberlink_rules.core.play import Play
from kyberlink_rules.core.records import Region, Scene, Token, Zone

from ..facts import storable
from ..pages import render
from ..requests import Request
from ..scale import Scale
from ..stage import Stage
from .zone_map import Area, ZoneMap, shape_of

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
    region: Region | None = None
    whole: bool = False  # it is the scene itself
    gone: bool = False  # its Region or its scene has been deleted
    inside: Sequence[tuple[str, int]] = ()  # names, each with the zone's level there

    @property
    def kind(self) -> str:
        if self.gone or not (self.zone and self.zone.level):
            return "normal"
        return "void" if self.zone.level == "none" else "strong" if self.zone.level > 0 else "weak"

    @property
    def shape(self) -> tuple[Outline, ...]:
        place = self.region or self.zone
        return shape_of(place) if place else ()


@dataclass(frozen=True)
class Group:
    scale: Scale
    rows: list[Row]  # the whole scene first
    map: ZoneMap | None

    @cached_property
    def areas(self) -> list[tuple[Row, Area]]:
        map = self.map
        return [(row, map.area(row.shape, row.zone)) for row in self.rows if map and row.shape]


def tab(stage: Stage, request: Request) -> str:
    request.require_gm()
    play, shown = stage.table.browse(), stage.mirror.scenes
    order = sorted(shown, key=lambda id: (id != request.scene, shown[id].name))
    elsewhere = (zone for zone in stage.state.all(Zone) if zone.scene not in shown)
    return render(
        "gm_panel/zones",
        rule=play.game.zone_rule,
        groups=[_group(stage, play, id) for id in order],
        elsewhere=[_marked(stage, play, zone) for zone in elsewhere],
        everywhere=str(roster.table_fields(play).get("force_level", 0)),
        form=request.form,
        levels=LEVELS,
        aspects=ASPECTS,
    )


def _marked(stage: Stage, play: Play, zone: Zone) -> Row:
    region = zones.region_of(play, zone)
    gone = zone.scene not in stage.facts.existing or bool(zone.region and not region)
    return Row(zone.id, zones.name_of(play, zone), zone, region, zone.id == zone.scene, gone)


def _group(stage: Stage, play: Play, id: str) -> Group:
    """Marking a place does not move its row."""
    scene, scale = play.draft.need(Scene, id), stage.scales[id]
    regions = sorted(scene.regions, key=lambda region: region.name.casefold())
    rows = {id: Row(id, scale.scene.name, None, whole=True)}
    rows |= {region.id: Row(region.id, region.name, None, region) for region in regions}
    rows |= {z.id: _marked(stage, play, z) for z in play.draft.all(Zone) if z.scene == id}
    inside: dict[str, list[tuple[str, int]]] = {place: [] for place in rows}
    for token in play.draft.all(Token):
        for zone, level in zones.reaching(play, token) if token.scene == id else ():
            inside[zone.id].append((play.character(token.character).name, level))
    filled = [replace(row, inside=sorted(inside[row.id])) for row in rows.values()]
    shapes = [shape for row in filled if (shape := row.shape)]
    return Group(scale, filled, ZoneMap(play, scene, shapes) if shapes else None)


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
