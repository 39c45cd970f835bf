"""The GM's marks on scenes, Regions and places."""

from msgspec import UNSET, structs

from ..commands import AddZone, ChangeZone, RemoveZone
from ..errors import Invalid, NotAllowed
from ..play import Play
from ..records import Scene, Zone
from ..undo import history
from . import voids, zones

MOST_ZONES = 200


def add(play: Play, command: AddZone) -> None:
    """A scene or a Region has one mark, which a new one replaces."""
    _check_place(command)
    place = _place(play, command)
    if not play.draft.get(Zone, place.id) and len(list(play.draft.all(Zone))) >= MOST_ZONES:
        raise NotAllowed(f"A table holds at most {MOST_ZONES} zones.")
    given = ("level", "aspect", "fades", "secret", "bottom", "top")
    zone = structs.replace(
        place, name=command.name or place.name, **{id: getattr(command, id) for id in given}
    )
    play.draft.put(zone)
    if command.at is not None:
        play.note("The place is marked, as “{name}”.", name=zone.name, secret=True)
    _follow(play, f"the marking of “{zone.name}”")


def change(play: Play, command: ChangeZone) -> None:
    zone = _named(play, command.zone)
    given = {id: getattr(command, id) for id in ("level", "aspect", "fades", "secret")}
    play.draft.put(structs.replace(zone, **{id: to for id, to in given.items() if to is not UNSET}))
    _follow(play, f"a change to the zone “{zones.name_of(play, zone)}”")


def remove(play: Play, command: RemoveZone) -> None:
    zone = _named(play, command.zone)
    play.draft.drop(zone)
    _follow(play, f"the removal of the zone “{zones.name_of(play, zone)}”")


def _follow(play: Play, label: str) -> None:
    voids.enforce(play)
    play.game.surroundings_changed(play)
    history.record(play, label)


def _named(play: Play, id: str) -> Zone:
    if zone := play.draft.get(Zone, id):
        return zone
    named = [zone for zone in play.draft.all(Zone) if zones.name_of(play, zone) == id]
    if len(named) > 1:
        raise NotAllowed(f"zone: several are named “{id}”. Give its id.")
    if not named:
        raise NotAllowed("zone: there is no such place.")
    return named[0]


def _check_place(command: AddZone) -> None:
    if sum((command.at is not None, bool(command.outline), command.region is not None)) > 1:
        raise Invalid('Give only one of "at", "outline" and "region".')
    if command.region and command.name:
        raise Invalid("name: a Region goes by its own.")
    if (command.at is None) != (command.radius is None):
        raise Invalid('A circle takes both "at" and "radius".')
    if command.outline and len(command.outline) < 3:
        raise Invalid("outline: it takes at least three corners.")
    if command.holes and not command.outline:
        raise Invalid('holes: only an "outline" has them.')
    if command.bottom is not None and command.top is not None and command.bottom > command.top:
        raise Invalid('bottom: it is above "top".')


def _place(play: Play, command: AddZone) -> Zone:
    draft, radius = play.draft, command.radius or 0
    if isinstance(command.at, str):
        centre = play.figure(command.at, "at")
        if (token := centre.token) is None:
            raise NotAllowed(f"{centre.name} has no token to mark the place.")
        name = f"Where {centre.name} stood"
        return Zone(draft.new_id(), name, token.scene, token.x, token.y, radius)
    if command.region:
        for scene in draft.all(Scene):
            if region := scene.region(command.region):
                return Zone(region.id, region.name, scene.id, region=region.id)
        raise NotAllowed("region: there is no such Region.")
    where = _scene(play, command.scene)
    if command.at:
        x, y = command.at
        return Zone(draft.new_id(), "A marked place", where, x, y, radius)
    if command.outline:
        outlines = (command.outline, *command.holes)
        return Zone(draft.new_id(), "A marked place", where, outlines=outlines)
    return Zone(where, "The whole scene", where)


def _scene(play: Play, id: str | None) -> str:
    known = [scene.id for scene in play.draft.all(Scene)]
    if id is None and len(known) > 1:
        raise Invalid("scene: this table has several. Say which.")
    if id is not None and id not in known:
        raise NotAllowed("scene: there is no such scene.")
    return id or known[0]
