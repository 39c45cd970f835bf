"""Character Points, which are chosen after seeing a roll and bought one die at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..core.play import Play
from ..core.records import Option, Query, Value
from ..core.rolling import pools
from ..core.rolling.checks import PoolCheck
from . import odds, points, spread
from .codes import Code
from .dice import Dice
from .efforts import Effort, judged
from .odds import Pool, Shape
from .spread import Spread

ACTING = "character_points"
RESISTING = "resisting_points"
_DIE = Dice(Code(1), "counts")


def with_points(base: Spread, count: int, exact_to: int) -> Spread:
    for _ in range(count):
        base += spread.exploding(exact_to - base.low)
    return base


def bought(count: int) -> Shape:
    return (Pool(1, 0, "counts"),) * count


def most_for(play: Play, effort: Effort) -> int:
    return min(effort.points, points.character_points(play, effort.who))


def promised(play: Play, effort: Effort, kind: str) -> int:
    """The most that the command's own answer will spend."""
    return min(int(play.answers.get(kind, 0)), most_for(play, effort))


class Stakes(NamedTuple):
    """A figure that is worth reaching, short of the one that is needed."""

    figure: int
    reward: str  # follows "needs 3 more"
    deadly: bool = False  # so silence spends points


@dataclass
class Bid:
    """A rolled figure, which its owner may still raise."""

    effort: Effort
    total: int
    kind: str
    facts: Mapping[str, Value] | None = None  # by which an NPC weighs the question
    rivalled: bool = False  # another bid may raise the figure that it needs
    graded: bool = False  # its margin is read off a table, so it neither succeeds nor fails
    left: int | None = None  # points that they have agreed to spend, once they have been asked

    def chase(
        self,
        play: Play,
        needed: int,
        *,
        known: bool,
        notes: Sequence[str] = (),
        stakes: Stakes | None = None,
    ) -> bool:
        """Buy dice until the figure is reached. Returns whether any was bought.

        `known` is whether players may know the figure.
        """
        if self.total >= needed:
            return False
        who, before = self.effort.who, self.total
        known = known or play.has_secret_numbers(who)
        if self.left is None:
            told = (stakes or Stakes(needed, "")) if known else None
            self.left = self._ask(play, told, notes, needed) if most_for(play, self.effort) else 0
        count = 0
        while self.total < needed and count < self.left:
            check = PoolCheck(who, f"a Character Point for {self.effort.label}", "1D")
            cast = pools.cast(play, check, _DIE)
            assert isinstance(cast.entry, int)
            self.total, count = self.total + cast.entry, count + 1
            reading = judged(self.total, None if self.graded else needed)
            judgement = reading.verdict if known else reading.outcome
            verdict = f"making {self.total}" + f": {judgement}" * bool(judgement)
            shown = reading._replace(total=cast.entry, verdict=verdict, drawn=_DIE.drawn(cast))
            pools.show(play, cast, shown)
        self.left -= count
        points.spend_character_points(play, who, count)
        return self.total > before

    def _ask(self, play: Play, stakes: Stakes | None, notes: Sequence[str], needed: int) -> int:
        short = stakes.figure - self.total if stakes else None
        who, label, most = self.effort.who, self.effort.label, most_for(play, self.effort)
        options = [Option(0, "Spend none", None if short is None else 0.0)]
        for count in range(1, most + 1):
            chance = short and odds.chance(bought(count), short)
            if short and short <= count < most and stakes and not stakes.reward:
                continue  # as sure as the last, and it would cost the same
            # Each die adds at least 1, so no more than the lack can ever be bought.
            dice = min(count, short) if short and not (self.rivalled or self.graded) else count
            words = "Add 1D" if dice == 1 else f"Add up to {dice}D"
            cost = "1 Character Point" if dice == 1 else f"up to {dice} Character Points"
            options.append(Option(count, words, chance, cost))
        name = play.character(who).name
        lack = f"needs {short} more {stakes.reward}".strip() if stakes else "that is not enough"
        how = (
            "Dice are bought one at a time, and past that goal while they can lessen the hit."
            if stakes and stakes.reward
            else "Dice are bought one at a time, and only as far as needed."
        )
        safest = max(options, key=lambda option: option.chance or 0)  # the fewest, among equals
        query = Query(
            self.kind,
            who,
            f"{name} has {self.total} on {label}, and {lack}. Spend Character Points?",
            tuple(options),
            # A script's silence spends nothing, but a player who is too slow need not die of it.
            safest.choice if play.live and stakes and stakes.deadly else 0,
            (*notes, *[how] * (most > 1)),
            label,
            {**(self.facts or {}), **({"lack": needed - self.total} if stakes else {})},
        )
        if self.kind in play.answers and query.key not in play.given:
            return promised(play, self.effort, self.kind)
        return int(play.ask(query))
