"""Someone as far as their strength in a fight goes, so that those who are alike count as one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import msgspec

from ..core.fighting import by_sheet
from ..core.game import Game
from ..core.play import Play
from ..core.records import Character, Effect, Kind, Settings, Value
from . import rounds
from .conditions import FOE, D6Condition, conditions_on
from .keeping import KEPT_UP
from .sheet import D6Sheet

# The ids of the two who spar.
ME, RIVAL = "self", "rival"


class Mark(NamedTuple):
    """An effect, with only what can bear on a roll."""

    condition: str
    data: tuple[tuple[str, Value], ...] = ()


UPKEEP = Mark(KEPT_UP.id)


@dataclass(frozen=True, eq=False)
class Build:
    """A sheet under a table's rules. Equal sheets share one."""

    game: Game
    settings: Settings
    character: Character


class Fighter(NamedTuple):
    build: Build
    marks: tuple[Mark, ...] = ()
    dark_side_points: int = 0
    spent: int = 0  # actions in the round, besides the usual

    def given(self, *marks: Mark, spent: int = 0) -> "Fighter":
        together = tuple(sorted((*self.marks, *marks))) if marks else self.marks
        return Fighter(self.build, together, self.dark_side_points, spent)

    def without(self, marks: Iterable[Mark]) -> "Fighter":
        left = list(self.marks)
        for mark in marks:
            if mark in left:
                left.remove(mark)
        return self._replace(marks=tuple(left))


@lru_cache(maxsize=1024)
def build_of(game: Game, settings: Settings, kind: Kind, written: bytes) -> Build:
    sheet = msgspec.json.decode(written, type=D6Sheet)
    return Build(game, settings, Character(ME, ME, sheet, kind, ME))


@by_sheet
def _written(character: Character) -> bytes:
    return msgspec.json.encode(character.sheet)


def mark_of(kind: D6Condition, data: Mapping[str, Value]) -> Mark:
    """Whoever its foes are, the rival stands for them."""
    if not (data and (kind.alters or kind.bonus or kind.numbs or kind.lifts)):
        return Mark(kind.id)
    kept = {FOE + RIVAL if key.startswith(FOE) else key: value for key, value in data.items()}
    return Mark(kind.id, tuple(sorted(kept.items())))


def _is_passing(play: Play, effect: Effect) -> bool:
    """It goes by the round, and is over by the end of the next."""
    ends = effect.ends
    return bool(ends and not ends.turn and ends.at <= play.clock.now + 2 * rounds.SECONDS)


def fighter_of(play: Play, character: Character) -> Fighter:
    """With what lasts, and none of what is passing."""

    def look() -> Fighter:
        lasting = [
            (effect, kind)
            for effect, kind in conditions_on(play, character.id)
            if (kind.tells_in_a_fight or effect.sustained) and not _is_passing(play, effect)
        ]
        marks = sorted(mark_of(kind, effect.data) for effect, kind in lasting)
        bonus = any(kind.bonus for _, kind in lasting)
        build = build_of(play.game, play.table.settings, character.kind, _written(character))
        return Fighter(build, tuple(marks), bonus * play.resource(character.id, "dark_side_points"))

    return play.keep(("fighter", character.id), look)
