"""A table and its Foundry world, side by side."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from kyberlink_rules.core.records import Token
from kyberlink_rules.core.state import ONLY, State

from ..ledger import Account, Placement, World
from ..sheets.layout import Layout
from ..sheets.layouts import layout_of
from ..systems.system import System
from ..tables import LiveTable
from .attention import Attention
from .facts import Mirror, WorldFact
from .scale import Scale
from .snapshots import shelf

R = TypeVar("R", Account, Placement)


@dataclass
class Stage:
    table: LiveTable
    mirror: Mirror
    facts: WorldFact
    system: System
    attention: Attention = field(default_factory=Attention)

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

    @property
    def all_stirred(self) -> bool:
        return self.attention.stirred(self.table, self.mirror) is None

    def stirred(self, uuids: Iterable[str]) -> list[str]:
        """Of these actors or tokens, those that a pass must look at."""
        ids = self.attention.stirred(self.table, self.mirror)
        return list(uuids if ids is None else filter(ids.__contains__, uuids))

    def stirred_records(self, kind: type[R]) -> list[R]:
        records = shelf(self.table.ledger, kind)
        return [records[id] for id in self.stirred(records)]

    def pools(self, who: str) -> Collection[str]:
        """The resources that the character's own sheet holds. Kyberlink keeps the rest."""
        account = self.table.ledger.get(Account, who)
        return account.settled.keys() if account else ()

    def owns(self, user: str, who: str) -> bool:
        token = self.state.get(Token, who)
        actor = self.mirror.actors.get(token.character if token else who)
        return actor is not None and user in actor.owners
