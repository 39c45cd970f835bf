"""Two rolls that make one figure, with either or both halved."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import structs

from ...core.play import Play
from ...core.rolling.checks import Check, PoolCheck
from ..efforts import Effort, Score, Source, judged
from ..odds import Pool, Shape


def spelled(dice: object, halved: bool) -> str:
    return f"{dice} halved" if halved else str(dice)


class Part(NamedTuple):
    effort: Effort  # one roll
    halved: bool = False  # rounding down, by itself


class Combined(Effort, frozen=True):
    """Rolls that are made in order and added. A Character Point adds to the sum."""

    parts: tuple[Part, ...]

    def __str__(self) -> str:
        return " + ".join(spelled(*part) for part in self.parts)

    @property
    def has_dice(self) -> bool:
        return all(part.effort.has_dice for part in self.parts)

    def checks(self, difficulty: Check | None = None) -> Sequence[PoolCheck]:
        each = [check for part in self.parts for check in part.effort.checks()]
        return [*each, PoolCheck(self.who, "both skills", str(self), difficulty=difficulty)]

    @property
    def shape(self) -> Shape:
        return tuple(
            Pool(pool.dice, pool.pips, pool.wild, halved)
            for effort, halved in self.parts
            for pool in effort.shape
        )

    def plus(self, source: Source) -> "Combined":
        """To a roll that counts in full, if there is one."""
        parts = list(self.parts)
        whole = next((n for n, part in enumerate(parts) if not part.halved), -1)
        parts[whole] = parts[whole]._replace(effort=parts[whole].effort.plus(source))
        return structs.replace(self, parts=tuple(parts))

    def without_secrets(self) -> "Combined":
        parts = (Part(effort.without_secrets(), halved) for effort, halved in self.parts)
        return structs.replace(self, parts=tuple(parts))

    def roll(self, play: Play, difficulty: Check | None = None) -> Score:
        rolled = [(part.effort.roll(play).total, part.halved) for part in self.parts]
        total = sum(figure // (1 + halved) for figure, halved in rolled)
        score = Score(total, difficulty.target if difficulty else None)
        open_to_all = difficulty and difficulty == difficulty.without_secrets()
        reading = judged(*score)
        against = f" against {score.needed}: {reading.verdict}" if open_to_all else ""
        play.note(
            "{0}'s {label} comes to {terms} = {total}{against}.",
            self.who,
            label=self.label,
            terms=" + ".join(
                f"{n // 2} (half of {n})" if halved else str(n) for n, halved in rolled
            ),
            total=score.total,
            against=against or f": {reading.outcome}" * bool(difficulty),
            tone=reading.tone,
            secret=play.has_secret_numbers(self.who),
        )
        return score
