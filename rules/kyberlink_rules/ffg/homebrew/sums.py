"""An amount as a table writes it: `willpower + 2 x strength`."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass

from ...core.errors import Invalid, printable
from ...core.house.understanding import one_of
from .. import force
from ..blocks import Amount
from ..feat import Feat
from ..skills import CHARACTERISTICS, SKILLS, Characteristic

MOST = 100


def _score(characteristic: Characteristic) -> Amount:
    return lambda feat: feat.score(characteristic)


def _ranks(skill: str) -> Amount:
    return lambda feat: feat.ranks(skill)


def _number(number: int) -> Amount:
    return lambda feat: number


WORDS: Mapping[str, Amount] = {
    **{id: _score(id) for id in CHARACTERISTICS},
    **{id: _ranks(id) for id in SKILLS},
    "force_rating": lambda feat: force.rating(feat.actor.character),
    "points": lambda feat: feat.points,
    "activations": lambda feat: feat.attempt.whole("activations"),
}


@dataclass(frozen=True)
class Sum:
    """Of products. It serves wherever a block takes an `Amount`."""

    terms: tuple[tuple[Amount, ...], ...]
    words: frozenset[str]  # those that it names

    def __call__(self, feat: Feat) -> int:
        return min(MOST, sum(math.prod(factor(feat) for factor in term) for term in self.terms))


def read_sum(written: int | str, known: Mapping[str, Amount], field: str) -> Sum:
    terms, words = [], set()
    for term in str(written).split("+"):
        factors = []
        for word in map(str.strip, re.split(r"[*×]|(?<![a-z])x(?![a-z])", term.casefold())):
            if not word or re.search(r"[-−/.]\s*\d|\s[-−/]\s|\dd\b|\dd\d", word):
                raise Invalid(
                    f'{field}: "{printable(written)}" is not a sum. Join whole numbers and names'
                    ' with + and x, as in "willpower + 2 x strength".'
                )
            if not word.isdecimal():
                words.add(id := one_of(word, known, field))
                factors.append(known[id])
            elif int(word) > MOST:
                raise Invalid(f"{field}: a number in it may be at most {MOST}.")
            else:
                factors.append(_number(int(word)))
        terms.append(tuple(factors))
    return Sum(tuple(terms), frozenset(words))
