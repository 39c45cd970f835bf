"""What a surge can be expected to do to a droid."""

from collections.abc import Iterable

from ...core.play import Figure
from ..electronics import POWERED_DOWN
from ..rolls import Result
from ..sheet import is_electrical, max_hp, sheet_of
from ..wounds import Hit, armor_against
from .odds import TOTALS
from .outlook import Outlook


def expect_surge(
    outlook: Outlook, device: Figure, hits: Iterable[tuple[float, Hit]], split: int = 1
) -> None:
    """Each hit comes with its chance."""
    who, strong = device.character, 0.0
    if not is_electrical(who):
        return
    for chance, hit in hits:
        dice, least = hit.damage.dice, armor_against(outlook.play, who, hit) + max_hp(who) // 3 + 1
        ways = sum(n for total, n in dice.ways().items() if total // split >= least)
        strong += chance * ways / 6**dice.count
    rolls = ((Result(sheet_of(who).ht, total), odds) for total, odds in TOTALS)
    failures = [(max(1, -result.margin), odds) for result, odds in rolls if not result.success]
    fails = sum(odds for _, odds in failures)
    seconds = sum(margin * odds for margin, odds in failures) / fails
    outlook.begin(POWERED_DOWN, device, strong * fails, seconds)
