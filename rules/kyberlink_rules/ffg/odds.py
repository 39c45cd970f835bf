"""How many of a pool's throws give each result. Force dice and skill dice are counted apart."""

from collections import Counter
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from .dice import FACES, Dice


class Tail(NamedTuple):
    """The throws of a skill pool that give at least so many net successes."""

    lowest: int
    ways: tuple[int, ...]  # from `lowest` up

    @property
    def throws(self) -> int:
        return self.ways[0]

    def at_least(self, successes: int) -> int:
        index = max(0, successes - self.lowest)
        return self.ways[index] if index < len(self.ways) else 0


def _by_net_success(kind: str) -> tuple[int, list[tuple[int, int]]]:
    """The lowest, and how many faces show so much more."""
    faces = Counter(face.net_success for face in FACES[kind])
    return min(faces), [(net - min(faces), number) for net, number in faces.items()]


_NET = [_by_net_success(kind) for kind in Dice._fields if kind != "force"]
_PIPS = Counter((face.light, face.dark) for face in FACES["force"])


@lru_cache(maxsize=1024)
def successes(dice: Dice) -> Tail:
    """Each count of throws is a digit of one long number, so that multiplying convolves them."""
    bits = 4 * (sum(dice) - dice.force) + 1  # no die has 16 faces, so no digit carries
    lowest, digits = 0, 1
    for count, (least, faces) in zip(dice, _NET, strict=False):
        if count:
            lowest += least * count
            digits *= sum([number << bits * more for more, number in faces]) ** count
    digit, places = (1 << bits) - 1, range(0, digits.bit_length(), bits)
    ways = [digits >> place & digit for place in reversed(places)]
    return Tail(lowest, tuple(accumulate(ways))[::-1])


@cache
def pips(dice: int) -> Mapping[tuple[int, int], int]:
    """By the number of light pips and of dark ones."""
    if not dice:
        return {(0, 0): 1}
    ways: dict[tuple[int, int], int] = {}
    for (light, dark), number in pips(dice - 1).items():
        for (more_light, more_dark), faces in _PIPS.items():
            both = light + more_light, dark + more_dark
            ways[both] = ways.get(both, 0) + number * faces
    return ways
