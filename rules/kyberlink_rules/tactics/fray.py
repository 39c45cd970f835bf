"""A fight as one character sees it: who is on which side, and how each of them stands."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from ..core.fighting import are_foes, side_of
from ..core.game import Game
from ..core.play import Figure, Play
from ..core.prospects import Mettle
from ..core.records import Character, Token
from ..core.state import State
from .knowledge import Dossiers, Musing, known_to, perceives

SUBDUED = 10  # rounds; whoever is held for longer has no more part in the fight


def is_fighting(mettle: Mettle) -> bool:
    return mettle.toughness > 0 and mettle.held <= SUBDUED


def liege_of(play: Play, character: Character, mettle: Mettle) -> Character:
    """Whose side they fight on."""
    return (mettle.master and play.draft.get(Character, mettle.master)) or character


@dataclass
class Memory:
    """What outlasts one decision. Whoever keeps it must keep it true."""

    sightings: dict[str, Token] = field(default_factory=dict)  # foes, where they were last seen
    mettles: dict[str, Mettle] | None = None
    dossiers: Dossiers | None = None


class Fray:
    def __init__(self, state: State, game: Game, actor: str, memory: Memory | None = None) -> None:
        self.game, self.memory = game, memory or Memory()
        # Only for what the character knows of itself.
        self.truth = Musing(state, game, self.memory.dossiers)
        self.me = self.truth.figure(actor, "actor")
        self._mettles = {} if self.memory.mettles is None else self.memory.mettles

    @cached_property
    def play(self) -> Musing:
        return known_to(self.truth, self.me)

    @cached_property
    def figures(self) -> Mapping[str, Figure]:
        """Everyone who is known, but for objects."""
        around = (self.me, *self.play.figures_around(self.me))
        return {one.id: one for one in around if one.character.kind != "object"}

    @cached_property
    def mettles(self) -> Mapping[str, Mettle]:
        play, work = self.play, self.game.fighting.mettle
        known = {} if play.table.secret_sheets else self._mettles
        for id, figure in self.figures.items():
            if id not in known:
                known[id] = work(play, figure)
        return known

    @cached_property
    def mettle(self) -> Mettle:
        return self._mettles.get(self.me.id) or self.game.fighting.mettle(self.truth, self.me)

    @cached_property
    def liege(self) -> Character:
        return liege_of(self.truth, self.me.character, self.mettle)

    @cached_property
    def _camps(self) -> tuple[list[Figure], list[Figure]]:
        friends, foes, side = [], [], side_of(self.liege)
        for id, figure in self.figures.items():
            liege = liege_of(self.play, figure.character, self.mettles[id])
            if side_of(liege) == side:
                friends.append(figure)
            elif are_foes(self.liege, liege):
                foes.append(figure)
        return friends, foes

    @property
    def friends(self) -> list[Figure]:
        """The character too, and those who are down."""
        return self._camps[0]

    @property
    def enemies(self) -> list[Figure]:
        """Those who are down too."""
        return self._camps[1]

    @cached_property
    def foes(self) -> list[Figure]:
        """Those still in the fight. A friend in a foe's thrall is left alone if possible."""
        side = side_of(self.me.character) if self.liege is self.me.character else None
        standing = [
            one
            for one in self.enemies
            if is_fighting(self.mettles[one.id])
            and (side_of(one.character) != side_of(self.me.character) or self._notices(one))
        ]
        return [one for one in standing if side_of(one.character) != side] or standing

    def _notices(self, other: Figure) -> bool:
        return perceives(self.truth, self.me, other)

    def rumours(self) -> list[Token]:
        """Where foes whom it cannot see are thought to be: friends call out, and it remembers."""
        truth, here = self.truth, self.me.token
        watchers = [one for one in self.friends if is_fighting(self.mettles[one.id])]
        places = []
        for other in truth.figures_around(self.me):
            if other.id in self.figures or other.character.kind == "object":
                continue
            seen = any(perceives(truth, watcher, other) for watcher in watchers)
            place = other.token if seen else self.memory.sightings.get(other.id)
            if place and here and (place.scene, place.level) == (here.scene, here.level):
                mettle = self._mettles.get(other.id) or self.game.fighting.mettle(truth, other)
                liege = liege_of(truth, other.character, mettle)
                if is_fighting(mettle) and are_foes(self.liege, liege):
                    places.append(place)
        return places
