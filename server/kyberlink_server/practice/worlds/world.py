"""What makes one practice world."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ..imitations.imitation import Exports, Imitation
from ..schema import Json


@dataclass(frozen=True)
class World:
    game: str  # as the address gives it
    title: str
    name: str  # of its file, and in its Foundry world's id
    system: Imitation
    exports: Exports
    contents: Callable[[], Json]  # its settings, actors and scenes
    hero: str  # the player's character
    opening: str  # a first thing to try
    tip: str
    clock: Mapping[str, int]  # the GM's buttons, and the seconds that each adds
    upgrade: Callable[[Json], None] = lambda stored: None  # brings an older file up to date

    def described(self) -> Json:
        return {
            "game": self.game,
            "title": self.title,
            "worldId": f"kyberlink-{self.name}",
            "system": self.system.described(),
            "hero": self.hero,
            "opening": self.opening,
            "tip": self.tip,
            "clock": self.clock,
        }
