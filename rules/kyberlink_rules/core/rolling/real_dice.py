"""Reading numbered dice as people type them."""

import re

from ..errors import Invalid, printable

_BETWEEN = re.compile(r"[\s,;+/&()\[\]]+|\band\b")


def numbers_in(text: str) -> list[int]:
    """A sum that follows the faces, as in "3+4+6=13", is checked and dropped."""
    faces, equals, total = text.casefold().rstrip(". ").partition("=")
    parts = [part for part in _BETWEEN.split(faces) if part]
    if not parts or not all(map(str.isdecimal, [*parts, *[total.strip()] * bool(equals)])):
        raise Invalid(f'"{printable(text.strip())}" is not what dice show. Type whole numbers.')
    numbers = [int(part) for part in parts]
    if equals and sum(numbers) != int(total):
        raise Invalid(f"those faces come to {sum(numbers)}, and not to {int(total)}.")
    return numbers


def faces_or_total(text: str, count: int, most: int) -> list[int] | int:
    """Of six-sided dice. Digits that are run together, and above any total, are faces."""
    numbers = numbers_in(text)
    if len(numbers) == 1 and numbers[0] > most and len(digits := str(numbers[0])) >= max(3, count):
        numbers = [int(digit) for digit in digits]
    elif len(numbers) == 1 and (count > 1 or numbers[0] > 6):
        return numbers[0]
    for face in numbers:
        if not 1 <= face <= 6:
            raise Invalid(f"a die shows 1 to 6, and not {face}.")
    return numbers


def require_count(typed: int, wanted: int) -> None:
    if typed < wanted:
        raise Invalid(f"too few dice. It takes {wanted}, and you typed {typed}.")
    if typed > wanted:
        raise Invalid(f"too many dice. It takes {wanted}, and you typed {typed}.")
