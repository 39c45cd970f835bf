"""What a game says of the long run: the dark side's hold on someone, and what resting does."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .commands import Milestone
from .events import Note

if TYPE_CHECKING:
    from .play import Figure, Play


@dataclass(frozen=True)
class Standing:
    """How far someone has gone to the dark side, in the game's own words."""

    title: str
    facts: Sequence[str] = ()  # what follows from it, and what comes next
    touched: bool = True  # false for someone of whom there is nothing to say


class Campaign(ABC):
    dark_counts: Sequence[str]  # the resources that the ledger follows, the usual award first
    awarding: str  # what an award sets off
    resting: str  # what resting gives back

    @abstractmethod
    def standing(self, play: "Play", who: str) -> Standing: ...

    @abstractmethod
    def rest(self, play: "Play", figure: "Figure", seconds: int, saved: int) -> int:
        """Someone has rested for this long, which is a day at most.

        Returns the seconds that count towards something longer. They come back as `saved` on the
        next day of the same stay.
        """

    def reminders(self, play: "Play", milestone: Milestone) -> Iterable[Note]:
        """What the rules leave to the table when the GM declares this moment."""
        return ()

    def renewed(self, play: "Play", topic: str) -> str:
        """What it means that a memo is forgotten, if that is any news."""
        return ""
