"""An effort is anything that comes to a figure: one roll, or several taken together."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from ..core import pools
from ..core.checks import Check, PoolCheck, Share
from ..core.play import Play
from ..core.pools import Cast, Reading
from .codes import Code
from .dice import Dice
from .odds import Pool, Shape, spread_of
from .sheet import WildOne
from .spread import Spread


class Score(NamedTuple):
    total: int
    needed: int | None = None  # the difficulty as it stood when the dice fell


@dataclass(frozen=True)
class Effort(ABC):
    """`str` gives its dice."""

    who: str
    label: str
    points: int  # the most Character Points that may be added to it

    @property
    @abstractmethod
    def has_dice(self) -> bool: ...

    @abstractmethod
    def checks(self, difficulty: Check | None = None) -> Sequence[PoolCheck]: ...

    @cached_property
    def shape(self) -> Shape:
        return self._shape()

    @abstractmethod
    def _shape(self) -> Shape: ...

    def spread(self, exact_to: int = 0) -> Spread:
        return spread_of(self.shape, exact_to)

    @abstractmethod
    def roll(self, play: Play, difficulty: Check | None = None) -> Score:
        """Throw the dice, and tell the table."""


def share(label: str, code: Code, *, secret: bool = False) -> Share:
    return Share(label, code.signed(), "good" if code.in_pips > 0 else "bad", secret)


def judged(total: int, needed: int | None) -> Reading:
    if needed is None:
        return Reading(total)
    if total < needed:
        return Reading(total, f"short by {needed - total}", "bad", "failure")
    verdict = f"success by {total - needed}" if total > needed else "success"
    return Reading(total, verdict, "good", "success")


@dataclass(frozen=True)
class Roll(Effort):
    """With less than one die it throws nothing, and comes to 0."""

    code: Code
    wild: WildOne | Literal["none"]
    shares: tuple[Share, ...] = ()

    def __str__(self) -> str:
        return str(self.code) if self.has_dice else "0D"

    @property
    def has_dice(self) -> bool:
        return self.code.dice > 0

    def checks(self, difficulty: Check | None = None) -> Sequence[PoolCheck]:
        adds = self.code.pips * self.has_dice
        return [PoolCheck(self.who, self.label, str(self), self.shares, difficulty, adds=adds)]

    def _shape(self) -> Shape:
        return (Pool(self.code.dice, self.code.pips, self.wild),) * self.has_dice

    def roll(self, play: Play, difficulty: Check | None = None) -> Score:
        dice, (check,) = Dice(self.code, self.wild), self.checks(difficulty)
        cast = pools.cast(play, check, dice) if self.has_dice else Cast(check, 0, (), False)
        assert isinstance(cast.entry, int)
        stood = cast.check.difficulty
        score = Score(cast.entry + cast.check.adds, stood.target if stood else None)
        pools.show(play, cast, judged(*score)._replace(drawn=dice.drawn(cast)))
        if self.wild == "complication" and cast.faces[:1] == (1,):
            text = "{0}'s wild die shows 1 on {roll}. The total stands: add a complication."
            play.note(text, self.who, roll=self.label, secret=True)
        return score


def roll_plainly(play: Play, who: str, label: str, dice: int, needed: Check | None = None) -> int:
    """Dice that measure something, such as minutes, and so have no wild die."""
    return Roll(who, label, 0, Code(dice), "none").roll(play, needed).total
