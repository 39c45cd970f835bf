"""What the reading of one actor gathers on its way, and how its world counts dice."""

from collections.abc import Collection

from kyberlink_rules.d6 import D6
from kyberlink_rules.d6.codes import MOST_ON_A_SHEET, PIPS_PER_DIE, Code

from ..system import Data, Source
from ..values import whole

SETTINGS = ("pip_per_dice",)


def pips_per_die(world: Data) -> int:
    return max(1, whole(world.get("pip_per_dice")) or PIPS_PER_DIE)


class Notes:
    def __init__(self, world: Data, powers: Collection[str] = D6.abilities) -> None:
        self.powers = powers  # those that Kyberlink plays at this table
        self.remarks: list[str] = []
        self.sources: dict[str, Source] = {}
        self._pips_per_die = pips_per_die(world)

    def code(self, pips: int, what: str, flat: int = 0) -> Code:
        dice, rest = divmod(max(0, pips), self._pips_per_die)
        code = Code(min(dice, MOST_ON_A_SHEET), min(max(0, rest + flat), MOST_ON_A_SHEET))
        if pips < 0 or code != Code(dice, rest + flat):
            self.remarks.append(f"{what} comes to {pips + flat:,} pips, so {code} is used.")
        return code

    def pips(self, change: int) -> int:
        """A change in the world's pips, as the rules count it."""
        return Code(*divmod(abs(change), self._pips_per_die)).in_pips * (-1 if change < 0 else 1)
