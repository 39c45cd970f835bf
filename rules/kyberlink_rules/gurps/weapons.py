"""Weapons as a sheet gives them, and the Damage Table."""

import re
from functools import lru_cache
from typing import Annotated, NamedTuple

from msgspec import Meta

from ..core.reading import Id, Metres, Name, Strict
from ..core.rolling.dice import PlainDice

WOUNDING = {"cr": 1, "burn": 1, "cut": 1.5, "imp": 2, "pi-": 0.5, "pi": 1, "pi+": 1.5, "pi++": 2}
_DAMAGE = re.compile(r"([1-9]\d?)d([+-]\d{1,2})?(?:\((0\.[1-9]|[1-9]\d{0,2})\))?([a-z]+[+-]*)")


class Damage(NamedTuple):
    dice: PlainDice
    type: str
    divisor: float = 1
    weapon: str = ""  # its kind, for what hones only a fist or a force sword
    brittle: bool = False  # a homogenous victim shatters

    def plus(self, adds: int) -> "Damage":
        return self._replace(dice=PlainDice(self.dice.count, self.dice.adds + adds))

    def __str__(self) -> str:
        return f"{self.dice}{f' ({self.divisor:g})' if self.divisor != 1 else ''} {self.type}"


@lru_cache(maxsize=1024)
def read_damage(text: str) -> Damage:
    found = _DAMAGE.fullmatch("".join(text.casefold().replace("−", "-").split()))
    if not found or found[4] not in WOUNDING:
        raise ValueError(
            f'damage is written like "3d+1 (5) burn", with one of {", ".join(WOUNDING)}'
        )
    return Damage(PlainDice(int(found[1]), int(found[2] or 0)), found[4], float(found[3] or 1))


class Weapon(Strict, frozen=True, omit_defaults=True):
    """One that burns is an energy weapon, and needs power."""

    damage: Name
    skill: Id
    default: Annotated[int, Meta(ge=-20, le=0)] = -4  # from DX
    reach: Metres = 1
    range: tuple[Metres, Metres] | None = None  # half damage and the most, for one that shoots
    level: Annotated[int, Meta(ge=1, le=200)] | None = None  # in place of the skill's
    parry: Annotated[int, Meta(ge=0, le=200)] | None = None  # with every bonus; 0 if it cannot
    fencing: bool = False  # its repeated parries are at half the penalty
    natural: bool = False  # a part of the body
    mode_of: Id | None = None  # a sword's swing and its thrust share their count of parries

    def __post_init__(self) -> None:
        read_damage(self.damage)

    @property
    def powered(self) -> bool:
        return read_damage(self.damage).type == "burn"


def thrust(st: int) -> PlainDice:
    if st <= 10:
        return PlainDice(1, (max(1, st) + 1) // 2 - 7)
    if st < 45:
        return _by_pips((min(st, 40) - 11) // 2)
    steps = (PlainDice(5), PlainDice(5, 2), PlainDice(6), PlainDice(7, -1), PlainDice(7, -1))
    return steps[(st - 45) // 5] if st < 70 else PlainDice(st // 10 + 1)


def swing(st: int) -> PlainDice:
    if st <= 8:
        return PlainDice(1, (max(1, st) + 1) // 2 - 6)
    if st < 45:
        return _by_pips(st - 9 if st <= 26 else 18 + (min(st, 40) - 27) // 2)
    steps = (PlainDice(7, 1), PlainDice(8, -1), PlainDice(8, 1), PlainDice(9), PlainDice(9))
    return steps[(st - 45) // 5] if st < 70 else PlainDice(st // 10 + 3)


def _by_pips(pips: int) -> PlainDice:
    """Counting from 1d−1, with four steps to a die."""
    return PlainDice(pips // 4 + 1, pips % 4 - 1)
