"""Foundry game systems: how to read their actors, and where to write values back."""

from collections.abc import Mapping

from kyberlink_rules.core.reading import Id, read

from .gurps_game_aid import GurpsGameAid
from .open_d6 import FORK, OpenD6
from .other import OtherSystem
from .star_wars_ffg import StarWarsFfg
from .system import System

SYSTEMS: Mapping[str, System] = {
    system.id: system for system in (GurpsGameAid(), StarWarsFfg(), OpenD6("od6s"), OpenD6(FORK))
}


def system_of(id: object) -> System:
    name: str = read(id, Id, "system")
    return SYSTEMS.get(name) or OtherSystem(name)
