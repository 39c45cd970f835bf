"""A pool's odds as floats, in the shapes that an expectation needs."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from .. import odds
from ..dice import FACES, Dice, Symbols
from ..pips import Pips, Stake

Spread = tuple[tuple[int, float], ...]  # each number with its chance


class Case(NamedTuple):
    """Rolls in which a feat works, and the same riders follow."""

    spent: Pips  # in one such roll
    successes: Spread  # all above 0, or all not


class Odds(NamedTuple):
    cases: tuple[tuple[Case, float], ...]
    chance: float
    pays: float  # the chance that it takes opposite pips
    pips: float  # how many, on average over all rolls


@lru_cache(maxsize=1024)
def net_successes(dice: Dice) -> Spread:
    tail = odds.successes(dice)
    nets = range(tail.lowest, tail.lowest + len(tail.ways))
    return tuple((n, (tail.at_least(n) - tail.at_least(n + 1)) / tail.throws) for n in nets)


@lru_cache(maxsize=1024)
def _sides(dice: Dice, automatic: int) -> tuple[tuple[Spread, float], ...]:
    """The passes and the failures, each with its chance."""
    nets = [(n + automatic, chance) for n, chance in net_successes(dice)]
    passes = {n: chance for n, chance in nets if n > 0}
    failures = {0: sum(chance for n, chance in nets if n <= 0)}
    return tuple(_spread(side) for side in (passes, failures) if any(side.values()))


def _spread(chances: Mapping[int, float]) -> tuple[Spread, float]:
    total = sum(chances.values())
    return tuple((n, chance / total) for n, chance in chances.items() if chance), total


class Spend(NamedTuple):
    """Throws of the Force dice that pay for a feat alike."""

    spent: Pips  # in one of them
    spare: int  # successes that the pips add
    chance: float
    pays: float
    pips: float


@lru_cache(maxsize=8192)
def _spends(stake: Stake, force: int, most: int, successes: int) -> list[Spend]:
    alike: dict[tuple[bool, int], Spend] = {}
    for shown, ways in odds.pips(force).items():
        swayed = stake.swayed(shown)
        spent = stake.spend(shown, successes + swayed)
        if spent is not None and (opposite := stake.opposite(spent)) <= most:
            spare = swayed + (stake.split(shown)[0] - stake.points) * stake.buys
            key, share = (spent.dark > 0, spare), ways / 12**force
            _, _, chance, pays, pips = so_far = alike.get(key, Spend(spent, spare, 0, 0, 0))
            figures = chance + share, pays + share * bool(opposite), pips + share * opposite
            alike[key] = Spend(so_far.spent, spare, *figures)
    return list(alike.values())


@lru_cache(maxsize=8192)
def odds_of(stake: Stake, dice: Dice, automatic: int, most: int) -> Odds:
    """With at `most` so many opposite pips."""
    skill, exact = dice._replace(force=0), stake.buys or stake.sway
    rolls = _sides(skill, automatic)
    if exact:  # where pips add to the successes, each number of them is a case of its own
        rolls = tuple((((n + automatic, 1.0),), chance) for n, chance in net_successes(skill))
    cases: dict[Case, float] = defaultdict(float)
    examples: dict[bool, Pips] = {}
    pays = pips = 0.0
    for successes, chance in rolls:
        net = successes[0][0]
        for spend in _spends(stake, dice.force, most, net if exact else min(1, net)):
            spent = examples.setdefault(spend.spent.dark > 0, spend.spent)
            total = max(net + spend.spare, stake.must_succeed)
            cases[Case(spent, ((total, 1.0),) if exact else successes)] += chance * spend.chance
            pays, pips = pays + chance * spend.pays, pips + chance * spend.pips
    return Odds(tuple(cases.items()), min(1, sum(cases.values())), pays, pips)


_SYMBOLS = {
    kind: Counter((face.net_success, face.net_advantage, face.triumph) for face in faces)
    for kind, faces in FACES.items()
}


@lru_cache(maxsize=512)
def _joint(dice: Dice) -> Mapping[tuple[int, int, int], int]:
    if not any(dice):
        return {(0, 0, 0): 1}
    kind, number = dice.counts().popitem()
    ways: dict[tuple[int, int, int], int] = defaultdict(int)
    faces = _SYMBOLS[kind].items()
    for (success, advantage, triumph), throws in _joint(
        dice._replace(**{kind: number - 1})
    ).items():
        for (s, a, t), count in faces:
            ways[success + s, advantage + a, triumph + t] += throws * count
    return ways


MOST_DICE_COUNTED = 6  # of a kind: the table of a larger pool is slow, and changes little


@lru_cache(maxsize=1024)
def windfalls(dice: Dice, automatic: Symbols) -> tuple[tuple[int, int, float], ...]:
    """The advantage and the Triumphs of a roll that succeeds, with their chance."""
    counted = Dice(*(min(number, MOST_DICE_COUNTED) for number in dice[:-1]))
    ways: Counter[tuple[int, int]] = Counter()
    for (success, advantage, triumph), throws in _joint(counted).items():
        if success + automatic.net_success > 0:
            left = max(0, advantage + automatic.net_advantage)
            ways[left, triumph + automatic.triumph] += throws
    total = ways.total()
    return tuple((*pair, throws / total) for pair, throws in ways.items()) or ((0, 0, 1.0),)
