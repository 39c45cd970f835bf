"""Places where the Force is stronger or weaker than around them."""

import math

from . import history
from .commands import AddZone, RemoveZone
from .errors import NotAllowed
from .play import Play
from .records import Token, Zone

MOST_ZONES = 200


def add(play: Play, command: AddZone) -> None:
    centre = play.figure(command.at, "at")
    if centre.token is None:
        raise NotAllowed(f"{centre.name} has no token to mark the place.")
    if len(list(play.draft.all(Zone))) >= MOST_ZONES:
        raise NotAllowed(f"A table holds at most {MOST_ZONES} marked places.")
    token, name = centre.token, command.name or f"Where {centre.name} stood"
    place = (token.scene, token.x, token.y, command.radius)
    play.draft.put(Zone(play.draft.new_id(), name, *place, command.level, command.aspect))
    play.note("The place is marked, as “{name}”.", name=name, secret=True)
    history.record(play, "a mark on a place")


def remove(play: Play, command: RemoveZone) -> None:
    zone = play.draft.get(Zone, command.zone)
    if zone is None:
        raise NotAllowed("zone: there is no such place.")
    play.draft.drop(zone)
    history.record(play, "the removal of a mark on a place")


def level_at(zone: Zone, token: Token) -> int:
    """The zone's level fades in even steps from its centre to its edge."""
    share = 1 - math.dist((zone.x, zone.y), (token.x, token.y)) / zone.radius
    if token.scene != zone.scene or share <= 0:
        return 0
    return int(math.copysign(math.ceil(round(abs(zone.level) * share, 6)), zone.level))
