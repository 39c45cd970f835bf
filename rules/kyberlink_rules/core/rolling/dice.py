"""Dice: thrown from a generator, typed in from the table, or replayed after a question."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from random import Random
from typing import Protocol

from msgspec import Struct, structs

from ..errors import Invalid
from .checks import Check, PoolCheck
from .real_dice import faces_or_total, require_count

# What real dice showed: the sum of their faces, or a count of each symbol.
Entry = int | dict[str, int]


class Impossible(Invalid):
    """No real dice could have shown this."""

    def __init__(self, who: str, pool: "Pool", entry: Entry) -> None:
        super().__init__(f"dice.{who}: the faces of {pool} cannot come to {entry}.")
        self.who = who


class Throw(Struct, frozen=True):
    """One throw of a pool. Dice that were typed in may have no faces."""

    pool: str
    entry: Entry
    faces: tuple[int, ...] = ()
    label: str = ""  # what it was for
    check: Check | None = None  # as it stood then
    pooled: PoolCheck | None = None  # likewise
    typed: bool = False  # by the GM


class Pool(Protocol):
    def __str__(self) -> str: ...

    def throw(self, rng: Random) -> Throw: ...

    def can_show(self, entry: Entry) -> bool: ...

    def read(self, text: str) -> Throw:
        """Real dice, as someone typed them. Raises `Invalid`."""

    def how_to_type(self) -> str: ...


class PlainDice(Struct, frozen=True):
    """Plain six-sided dice, summed."""

    count: int
    adds: int = 0

    def __str__(self) -> str:
        return f"{self.count}d{self.adds:+}" if self.adds else f"{self.count}d"

    def throw(self, rng: Random) -> Throw:
        faces = tuple(rng.randint(1, 6) for _ in range(self.count))
        return Throw(str(self), sum(faces), faces)

    def can_show(self, entry: Entry) -> bool:
        return isinstance(entry, int) and self.count <= entry <= 6 * self.count

    def read(self, text: str) -> Throw:
        shown = faces_or_total(text, self.count, 6 * self.count)
        if isinstance(shown, list):
            require_count(len(shown), self.count)
            return Throw(str(self), sum(shown), tuple(shown))
        if not self.can_show(shown):
            raise Invalid(f"the faces come to {self.count} to {6 * self.count}, not {shown}.")
        return Throw(str(self), shown)

    def how_to_type(self) -> str:
        return (
            f"faces, or their sum without the {self.adds:+}" if self.adds else "faces, or their sum"
        )

    def total(self, throw: Throw) -> int:
        assert isinstance(throw.entry, int)
        return throw.entry + self.adds

    def ways(self) -> Mapping[int, int]:
        """How many of the equally likely throws give each total."""
        return _ways(self.count, self.adds)

    def chance(self, totals: Iterable[int]) -> Fraction:
        ways = self.ways()
        return Fraction(sum(ways[total] for total in totals), 6**self.count)


@cache
def _ways(count: int, adds: int) -> Mapping[int, int]:
    ways = {adds: 1}
    for _ in range(count):
        grown: dict[int, int] = {}
        for total, number in ways.items():
            for face in range(1, 7):
                grown[total + face] = grown.get(total + face, 0) + number
        ways = grown
    return ways


class Roller:
    """Gives each character their earlier throws first, then their real dice, then new ones."""

    real_dice: Callable[[str, str, Pool], Throw | None] | None = None  # by who rolls, and for what

    def __init__(
        self,
        rng: Random,
        supplied: Mapping[str, Sequence[Entry]],
        earlier: Mapping[str, Sequence[Throw]] | None = None,
    ) -> None:
        self.rng = rng
        self.unused = {who: list(entries) for who, entries in supplied.items()}
        self.thrown: dict[str, list[Throw]] = {}
        self._earlier = {who: list(throws) for who, throws in (earlier or {}).items()}

    def throw(
        self,
        who: str,
        pool: Pool,
        label: str = "",
        check: Check | None = None,
        pooled: PoolCheck | None = None,
    ) -> tuple[Throw, bool]:
        """The throw, and whether the table has already seen it made for the same purpose."""
        earlier = self._earlier.get(who, [])
        # A pool's size is its modifiers, and those may have changed since it was thrown.
        alike = (old for old in earlier if old.label == label and (pooled or old.pool == str(pool)))
        seen = next(alike, None)
        if seen:
            earlier.remove(seen)
        # Asked even for a throw that is replayed, so that its real dice serve no second roll.
        real = self.real_dice(who, label, pool) if self.real_dice else None
        throw = seen or structs.replace(
            real or self._fresh(who, pool),
            label=label,
            check=check,
            pooled=pooled,
            typed=bool(real),
        )
        self.thrown.setdefault(who, []).append(throw)
        return throw, seen is not None

    def _fresh(self, who: str, pool: Pool) -> Throw:
        if not (supplied := self.unused.get(who)):
            return pool.throw(self.rng)
        entry = supplied.pop(0)
        if not pool.can_show(entry):
            raise Impossible(who, pool, entry)
        return Throw(str(pool), entry)
