"""Plays that only ask the rules something. Whatever they write is thrown away."""

from collections.abc import Callable, Hashable
from random import Random
from typing import Any, TypeVar

from .game import Game
from .play import Play
from .rolling.dice import Roller
from .state import Draft, State

T = TypeVar("T")

_NO_DICE = Roller(Random(0), {})
_UNKNOWN: Any = object()


def trial(state: State, game: Game) -> Play:
    """Its dice tell nothing of the real ones."""
    return Play(Draft(state), game, Roller(Random(0), {}))


class Still(Play):
    """Nothing happens in it, so everything is worked out once."""

    def __init__(self, state: State, game: Game) -> None:
        super().__init__(Draft(state), game, _NO_DICE)
        self._kept: dict[Hashable, Any] = {}

    def keep(self, key: Hashable, make: Callable[[], T]) -> T:
        found: T = self._kept.get(key, _UNKNOWN)
        if found is _UNKNOWN:
            found = self._kept[key] = make()
        return found
