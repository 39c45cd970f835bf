"""From pips to Force points: what an effect needs, and what the other side's pips cost."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from msgspec import structs

from ..core.commands import Choice
from ..core.play import Play
from ..core.records import Character, Option, Query, Value
from . import destiny, harm, odds
from .dice import Dice, Symbols, counted
from .sheet import PipCost, settings_of, sheet_of, type_of

OPPOSITE_PIPS = "opposite_pips"
MOST_PIPS = 100


class Pips(NamedTuple):
    light: int = 0
    dark: int = 0


class Stake(NamedTuple):
    """What the declared effect asks of a roll."""

    dark_side: bool
    points: int = 0
    least: Pips = Pips()  # of each colour, among those points
    must_succeed: bool = False
    buys: bool = False  # a further point buys a success
    sway: int = 0  # the successes that a light pip adds and a dark pip takes away, unasked

    def split(self, pips: tuple[int, int]) -> tuple[int, int]:
        """Light and dark pips as free and opposite ones, or the other way about."""
        light, dark = pips
        return (dark, light) if self.dark_side else (light, dark)

    def opposite(self, pips: Pips) -> int:
        return self.split(pips)[1]

    def swayed(self, pips: tuple[int, int]) -> int:
        return self.sway * (pips[0] - pips[1])

    def spend(self, pips: tuple[int, int], successes: int) -> Pips | None:
        """The cheapest pips that achieve it, or None if none would."""
        short = max(0, 1 - successes) if self.must_succeed else 0
        if short and not self.buys:
            return None
        points = self.points + short
        used = _opposite_used(self.split(pips), self.split(self.least), points)
        return None if used is None else Pips(*self.split((points - used, used)))


def _opposite_used(pips: tuple[int, int], least: tuple[int, int], points: int) -> int | None:
    """Both pairs are free and opposite ones. None if the pips cannot make up the points."""
    used = max(least[1], points - pips[0])
    return None if used > pips[1] or pips[0] < least[0] else used


@lru_cache(maxsize=1024)
def chance(stake: Stake, dice: Dice, automatic: int, most: int) -> Fraction:
    """With so many automatic successes, and at `most` so many opposite pips."""
    tail, least, ways = odds.successes(dice), stake.split(stake.least), 0
    for pips, number in odds.pips(dice.force).items():
        free, opposite = both = stake.split(pips)
        used = _opposite_used(both, least, stake.points)
        if used is None or used > most:
            continue
        spare = free + min(opposite, most) - stake.points if stake.buys else 0
        needed = 1 - automatic - stake.swayed(pips) - spare
        ways += number * (tail.at_least(needed) if stake.must_succeed else tail.throws)
    return Fraction(ways, tail.throws * 12**dice.force)


@dataclass(frozen=True)
class Purse:
    """What a character has to pay for the other side's pips with."""

    play: Play
    character: Character
    cost: PipCost
    barred: str  # why they cannot use them at all

    @classmethod
    def of(cls, play: Play, character: Character, flips: int = 0) -> "Purse":
        """`flips` are the Destiny Points that the action spends anyway."""
        cost, barred = sheet_of(character).opposite_pips, ""
        rulings = settings_of(play)
        if not rulings.pips_flip_destiny:
            cost = structs.replace(cost, flip=False)
        if not cost.allowed:
            barred = "their sheet forbids it"
        elif cost.strain and not (harm.can_spend_strain(character) or rulings.minions_use_pips):
            barred = "minions cannot choose to suffer strain"
        elif cost.flip and destiny.left_to(play, character) <= flips:
            barred = f"there is no {destiny.sides(character)[0]} Destiny Point to flip"
        return cls(play, character, cost, barred)

    @property
    def colours(self) -> tuple[str, str]:
        """Of the free pips, and of the opposite ones."""
        return ("dark", "light") if sheet_of(self.character).dark_side else ("light", "dark")

    @property
    def limit(self) -> int:
        return 0 if self.barred else MOST_PIPS

    @property
    def earns_conflict(self) -> bool:
        tempted = type_of(self.character) == "pc" and not sheet_of(self.character).dark_side
        return tempted and settings_of(self.play).dark_pips_earn_conflict

    @property
    def willing(self) -> int:
        """The most that they have said ahead that they would use."""
        return min(self.limit, int(self.play.answers.get(OPPOSITE_PIPS, 0)))

    def named(self, number: int) -> str:
        return counted(number, f"{self.colours[1]} pip")

    def price(self, number: int) -> str:
        cost, parts = self.cost, []
        if number and cost.flip:
            parts.append(f"flips a Destiny Point to {destiny.sides(self.character)[1]}")
        if number and cost.strain:
            strain = harm.strain_price(self.play, self.character, number * cost.strain)
            parts.append(f"costs {strain}")
        if number and self.earns_conflict:
            parts.append(f"earns {counted(number, 'Conflict')}")
        words = ", and ".join(parts)
        return words[:1].upper() + words[1:]

    def showing(self, rolled: Symbols) -> list[str]:
        pips = {"light": rolled.light, "dark": rolled.dark}
        free, opposite = (pips[colour] for colour in self.colours)
        given = f"The {self.colours[0]} pips give {counted(free, 'Force point')}."
        offer = f"The {self.colours[1]} pips would add {opposite}."
        return [given, offer] if opposite and not self.barred else [given]

    def agrees(
        self, number: int, buys: str, notes: Sequence[str], stakes: Mapping[str, Value]
    ) -> bool:
        """Whether they will use so many opposite pips, which is what the effect takes."""
        short = f"Use {self.named(number)}, {self.character.name}?"
        options = (
            Option(0, f"Use no {self.colours[1]} pips, and fall short"),
            Option(number, f"Use {self.named(number)}: {buys}", cost=self.price(number), best=True),
        )
        query = Query(
            OPPOSITE_PIPS, self.character.id, short, options, 0, tuple(notes), stakes=dict(stakes)
        )
        answer: Choice = self.willing
        # An answer given ahead is the most to use, and so need not be one of the options.
        if query.key in self.play.given or OPPOSITE_PIPS not in self.play.answers:
            answer = self.play.ask(query)
        return int(answer) >= number

    def pay(self, number: int) -> None:
        """Whether the strain drops them is left until the effect has happened."""
        if not number:
            return
        play, who, cost = self.play, self.character.id, self.cost
        secret = play.has_secret_numbers(who)
        play.note("{0} uses {pips}.", who, pips=self.named(number), tone="bad", secret=secret)
        if cost.flip:
            destiny.flip(play, self.character)
        harm.strain(play, who, number * cost.strain, f"{self.colours[1]} pips", reckons=False)
        if self.earns_conflict:
            harm.gain_conflict(play, who, number)
