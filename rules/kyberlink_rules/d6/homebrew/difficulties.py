"""A roll's difficulty as a table writes it: `easy + proximity + 3 per extra target`."""

import re

from ...core.errors import Invalid
from ...core.house.understanding import one_of
from ..ability import Term
from ..closeness import PROXIMITY, RELATIONSHIP
from ..codes import LEVELS, Level
from ..terms import At, Opposed, PerExtra, Plus

MOST = 50
MOST_EACH = 10

_LEVELS: dict[str, Level] = {level.replace("_", " "): level for level in LEVELS}
_IF_WILLING = {f"{name} or opposed": level for name, level in _LEVELS.items()}
_CLOSENESS = {"proximity": PROXIMITY, "relationship": RELATIONSHIP}
_EACH = re.compile(r"(\d+) (?:per|for each) (?:extra )?target")
_NAMES = (*_LEVELS, "opposed", *_IF_WILLING, *_CLOSENESS, "3 per extra target")
# A level starts the check afresh, so it comes first.
_ORDER: list[type[Term]] = [At, Opposed, Plus, type(PROXIMITY), type(RELATIONSHIP), PerExtra]


def read_difficulty(written: str | int, field: str, resisted_with: str | None) -> list[Term]:
    terms = [_term(part.strip(), field, resisted_with) for part in str(written).split("+")]
    kinds = [type(term) for term in terms]
    levels = kinds.count(At) + sum(isinstance(t, Opposed) and bool(t.if_willing) for t in terms)
    if len(set(kinds)) < len(kinds) or levels > 1:
        raise Invalid(f"{field}: it may have one level, one number, and each of the rest once.")
    if not {At, Opposed, Plus} & set(kinds):
        raise Invalid(f'{field}: begin with a level, a number or "opposed".')
    terms.sort(key=lambda term: _ORDER.index(type(term)))
    if isinstance(terms[0], Plus):
        terms[0] = Plus(terms[0].number, alone=True)
    return terms


def _term(words: str, field: str, resisted_with: str | None) -> Term:
    if words.isdecimal():
        return Plus(_at_most(MOST, words, field))
    if each := _EACH.fullmatch(words.casefold()):
        return PerExtra(_at_most(MOST_EACH, each[1], field), "target")
    name = one_of(words, _NAMES, field)
    if name in _LEVELS:
        return At(_LEVELS[name])
    if name.endswith("opposed"):
        return Opposed(_IF_WILLING.get(name), resisted_with)
    return _CLOSENESS.get(name) or PerExtra(3, "target")


def _at_most(most: int, digits: str, field: str) -> int:
    if int(digits) > most:
        raise Invalid(f"{field}: {digits} is too much there. The most is {most}.")
    return int(digits)
