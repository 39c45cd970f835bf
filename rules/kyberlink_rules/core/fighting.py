"""What a game tells whoever chooses actions in a fight."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from random import Random
from typing import TYPE_CHECKING, TypeVar

from .commands import Choice, Use
from .prospects import Chore, Mettle, Prospect
from .records import Character, Query

if TYPE_CHECKING:
    from .play import Figure, Play

T = TypeVar("T")

PLAYERS = "players"  # the side of a player character who has none
SHEETS_REMEMBERED = 4096


def side_of(character: Character) -> str | None:
    return character.side or (None if character.npc else PLAYERS)


def are_foes(one: Character, other: Character) -> bool:
    """An NPC with no side keeps out of it, unless nobody has one."""
    if not (one.side or other.side):
        return one.npc != other.npc
    ours, theirs = side_of(one), side_of(other)
    return bool(ours and theirs) and ours != theirs


class Fighting(ABC):
    cramped_up_close = False  # a foe at hand can make a shot harder

    @abstractmethod
    def mettle(self, play: "Play", figure: "Figure") -> Mettle: ...

    @abstractmethod
    def initiative(self, character: Character, rng: Random) -> float:
        """The highest goes first."""

    @abstractmethod
    def guess(self, play: "Play", character: Character) -> tuple[Character, dict[str, int]]:
        """The sheet and resources that a stranger would suppose, from what anyone can see."""

    def perceives(self, play: "Play", watcher: "Figure", other: "Figure") -> bool:
        """Given that no wall is in the way."""
        return True

    def chores(self, play: "Play", user: "Figure") -> Iterable[Chore]:
        return ()

    def weigh(self, play: "Play", query: Query, action: Use) -> Mapping[Choice, Prospect]:
        """What each answer would bring about. With none, the default is as good as any."""
        return {}


def by_sheet(work: Callable[[Character], T]) -> Callable[[Character], T]:
    """Remember what follows from a sheet alone. A sheet never changes, but cannot be hashed."""
    kept: dict[int, tuple[Character, T]] = {}

    @wraps(work)
    def remembered(character: Character) -> T:
        found = kept.get(id(character))
        if found is None:
            if len(kept) >= SHEETS_REMEMBERED:
                kept.clear()
            found = kept[id(character)] = character, work(character)
        return found[1]

    return remembered
