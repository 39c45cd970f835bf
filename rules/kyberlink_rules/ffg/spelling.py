"""Reading a list of counted things as people type it: "2 boost, 1 setback", "2s 1a", "light x2"."""

import re
from collections import Counter
from collections.abc import Callable

from ..core.errors import Invalid

_TOKEN = re.compile(r"[+-]?\d+|[^\W\d]+|[^\s,;.:+&/()×]")
_FILLERS = {"and", "x", "die", "dice", "pip", "pips", "point", "points", "side"}


def counts_in(text: str, meaning: Callable[[str], list[str]]) -> Counter[str]:
    """`meaning` says what one word stands for. Counts come before their words, or all after."""
    plain = re.sub(r"[−–-]\s*", "-", text.casefold())
    plain = re.sub(r"-(?=[^\W\d])", "-1 ", plain)
    tokens = [token for token in _TOKEN.findall(plain) if token not in _FILLERS]
    if tokens and _is_number(tokens[-1]) and not _is_number(tokens[0]):
        tokens.reverse()
    counts, number = Counter[str](), None
    for token in tokens:
        if not _is_number(token):
            first, *others = meaning(token)
            counts[first] += 1 if number is None else number
            counts.update(others)
            number = None
        elif number is None:
            number = int(token)
        else:
            break
    if number is not None:
        raise Invalid(f"{number} of what? Put a name after each number.")
    return counts


def _is_number(token: str) -> bool:
    return token.lstrip("+-").isdecimal()
