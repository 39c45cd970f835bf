"""Dice codes such as 4D+1, and the difficulty levels that they are rolled against."""

import re
from functools import lru_cache
from typing import Literal

from msgspec import Struct

MOST_ON_A_SHEET = 30  # dice, and pips
PIPS_PER_DIE = 3

Level = Literal["very_easy", "easy", "moderate", "difficult", "very_difficult", "heroic"]
LEVELS: dict[Level, int] = {
    "very_easy": 5,
    "easy": 10,
    "moderate": 15,
    "difficult": 20,
    "very_difficult": 30,
    "heroic": 40,
}
# Each level is a band of numbers, from which a table takes one.
Within = Literal["highest", "middle", "lowest"]
LADDERS: dict[Within, dict[Level, int]] = {
    "highest": LEVELS,
    "middle": dict(zip(LEVELS, (3, 8, 13, 18, 25, 35), strict=True)),
    "lowest": dict(zip(LEVELS, (1, 6, 11, 16, 21, 31), strict=True)),
}

_CODE = re.compile(r"(?:([0-9]{1,3})d6?)?([+-][0-9]{1,3})?")


class Code(Struct, frozen=True, order=True):
    """Pips never turn into dice in play: 2D+2 and 1D+2 make 3D+4."""

    dice: int = 0
    pips: int = 0

    @classmethod
    def of_pips(cls, pips: int) -> "Code":
        """As a sheet counts them: 11 pips are 3D+2. A loss of 4 is a die and a pip."""
        return cls(*divmod(abs(pips), PIPS_PER_DIE)).times(-1 if pips < 0 else 1)

    @property
    def in_pips(self) -> int:
        return self.dice * PIPS_PER_DIE + self.pips

    def __str__(self) -> str:
        return f"{self.dice}D{self.pips:+}" if self.pips else f"{self.dice}D"

    def signed(self) -> str:
        """As a modifier: +1D, −2D+1 or +2."""
        dice, pips = f"{self.dice:+}D" * bool(self.dice), f"{self.pips:+}" * bool(self.pips)
        return (dice + pips).replace("-", "−") or "+0"

    def __bool__(self) -> bool:
        return bool(self.dice or self.pips)

    def __add__(self, other: "Code") -> "Code":
        return Code(self.dice + other.dice, self.pips + other.pips)

    def times(self, factor: int) -> "Code":
        return Code(self.dice * factor, self.pips * factor)


@lru_cache(maxsize=1024)
def squeezed(text: str) -> str:
    return "".join(text.casefold().replace("−", "-").split())


@lru_cache(maxsize=1024)
def read_code(text: str, what: str = "a dice code") -> Code:
    """As people type them: `3d+1`, `3D + 1`, `3d6+1`, or `+2` for pips alone."""
    plain = squeezed(text)
    found = _CODE.fullmatch("0d" if plain == "0" else plain.removeprefix("+" * ("d" in plain)))
    if not found or not plain:
        raise ValueError(f'{what} is written like "3D+1"')
    code = Code(int(found[1] or 0), int(found[2] or 0))
    if max(code.dice, abs(code.pips)) > MOST_ON_A_SHEET:
        raise ValueError(f"{what} has at most {MOST_ON_A_SHEET} dice and {MOST_ON_A_SHEET} pips")
    return code
