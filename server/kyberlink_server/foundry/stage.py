"""A table and its Foundry world, side by side."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from kyberlink_rules.core.records import Token
from kyberlink_rules.core.state import ONLY, State

from ..ledger import Account, World
from ..sheets.layout import Layout
from ..sheets.layouts import layout_of
from ..systems.system import System
from ..tables import LiveTable
from .facts import Mirror, WorldFact
from .scale import Scale


@dataclass
class Stage:
    table: LiveTable
    mirror: Mirror
    facts: WorldFact
    system: System

    @property
    def state(self) -> State:
        return self.table.state

    @property
    def world(self) -> World:
        world = self.table.ledger.get(World, ONLY)
        assert world is not None
        return world

    @property
    def layout(self) -> Layout:
        return layout_of(self.table.game)

    @cached_property
    def scales(self) -> Mapping[str, Scale]:
        scenes = self.mirror.scenes
        return {uuid: Scale.of(scene, self.world.units) for uuid, scene in scenes.items()}

    def pools(self, who: str) -> Collection[str]:
        """The resources that the character's own sheet holds. Kyberlink keeps the rest."""
        account = self.table.ledger.get(Account, who)
        return account.settled.keys() if account else ()

    def owns(self, user: str, who: str) -> bool:
        token = self.state.get(Token, who)
        actor = self.mirror.actors.get(token.character if token else who)
        return actor is not None and user in actor.owners
