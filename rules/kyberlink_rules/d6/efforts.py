"""An effort is anything that comes to a figure: one roll, or several taken together."""

from collections.abc import Sequence
from functools import reduce
from typing import Literal, NamedTuple

from msgspec import Struct, structs

from ..core.play import Play
from ..core.rolling import pools
from ..core.rolling.checks import Check, PoolCheck, Share, Tone
from ..core.rolling.pools import Cast, Reading
from .codes import PIPS_PER_DIE, Code
from .dice import MOST_DICE, Dice
from .odds import Pool, Shape, spread_of
from .sheet import WildOne
from .spread import Spread


class Score(NamedTuple):
    total: int
    needed: int | None = None  # the difficulty as it stood when the dice fell


class Source(Struct, frozen=True):
    """Where some of a pool's dice come from."""

    label: str
    code: Code
    secret: bool = False


class Effort(Struct, frozen=True):
    """`str` gives its dice."""

    who: str
    label: str
    points: int  # the most Character Points that may be added to it

    @property
    def has_dice(self) -> bool:
        raise NotImplementedError

    @property
    def shape(self) -> Shape:
        raise NotImplementedError

    def checks(self, difficulty: Check | None = None) -> Sequence[PoolCheck]:
        raise NotImplementedError

    def plus(self, source: Source) -> "Effort":
        raise NotImplementedError

    def without_secrets(self) -> "Effort":
        """As the players would work it out."""
        raise NotImplementedError

    def spread(self, exact_to: int = 0) -> Spread:
        return spread_of(self.shape, exact_to)

    def roll(self, play: Play, difficulty: Check | None = None) -> Score:
        """Throw the dice, and tell the table."""
        raise NotImplementedError


def _share(change: Source) -> Share:
    tone: Tone = "good" if change.code.in_pips > 0 else "bad"
    return Share(change.label, change.code.signed(), tone, change.secret)


def judged(total: int, needed: int | None) -> Reading:
    if needed is None:
        return Reading(total)
    if total < needed:
        return Reading(total, f"short by {needed - total}", "bad", "failure")
    verdict = f"success by {total - needed}" if total > needed else "success"
    return Reading(total, verdict, "good", "success")


class Roll(Effort, frozen=True):
    """With less than one die it throws nothing, and comes to 0."""

    code: Code
    wild: WildOne | Literal["none"]
    sources: Sequence[Source] = ()  # the first is the pool's base
    added: int = 0  # how many of the last sources came by `plus`

    def __str__(self) -> str:
        return str(self.code) if self.has_dice else "0D"

    @property
    def has_dice(self) -> bool:
        return self.code.dice > 0

    @property
    def shares(self) -> tuple[Share, ...]:
        base = (Share(one.label, str(one.code)) for one in self.sources[:1])
        return (*base, *(_share(one) for one in self.sources[1:] if one.code))

    def checks(self, difficulty: Check | None = None) -> Sequence[PoolCheck]:
        adds = self.code.pips * self.has_dice
        return [PoolCheck(self.who, self.label, str(self), self.shares, difficulty, adds=adds)]

    @property
    def shape(self) -> Shape:
        code = self.code
        return (Pool(code.dice, code.pips, self.wild),) if code.dice > 0 else ()

    def plus(self, source: Source) -> "Roll":
        code = self.code + source.code
        while source.code.pips < 0 and code.pips < 0:  # a pip taken from 3D leaves 2D+2
            code += Code(-1, PIPS_PER_DIE)
        code = Code(min(code.dice, MOST_DICE), code.pips)
        return structs.replace(
            self, code=code, sources=(*self.sources, source), added=self.added + 1
        )

    def without_secrets(self) -> "Roll":
        if not any(source.secret for source in self.sources):
            return self
        split = len(self.sources) - self.added
        first, later = (
            [source for source in part if not source.secret]
            for part in (self.sources[:split], self.sources[split:])
        )
        code = sum((source.code for source in first), Code(0))
        return reduce(Roll.plus, later, structs.replace(self, code=code, sources=first, added=0))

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
