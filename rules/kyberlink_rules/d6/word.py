"""The GM's word in D6: dice and pips added to a roll."""

import re
from contextlib import suppress

from ..core.errors import Invalid
from ..core.gm.word import Parlance, Role
from ..core.play import Play
from ..core.rolling.checks import PoolCheck
from .codes import MOST_ON_A_SHEET, Code, read_code, squeezed
from .dice import Dice
from .efforts import Effort, Source
from .sheet import settings_of

EXAMPLES = "+1D, −2D or +2"


def _code(text: str) -> Code:
    """A leading minus takes away both the dice and the pips: −1D+2 is 1D+2 less."""
    plain = re.sub(r"pips?$", "", squeezed(text).replace("–", "-"))
    less = plain.startswith("-") and "d" in plain
    try:
        code = read_code(plain[1:] if less else "+" * plain.isdecimal() + plain)
    except ValueError:
        raise Invalid(
            f"word.modifiers: type up to {MOST_ON_A_SHEET} dice and pips, such as {EXAMPLES}."
        ) from None
    return Code(-code.dice, -abs(code.pips)) if less else code


def heeded(play: Play, effort: Effort, role: Role = "user") -> Effort:
    """A roll on which the action turns, with the GM's modifiers. It takes them only once."""
    if play.hearing is None or (role == "user" and effort.who != play.hearing.actor):
        return effort
    said = play.hearing.heed(role, effort.who, effort.label)
    labels = {share.label for check in effort.checks() for share in check.shares}
    for one in said:
        if one.label not in labels:
            effort = effort.plus(Source(one.label, _code(str(one.amount)), one.secret))
    return effort


def _pool_of(play: Play, check: PoolCheck) -> Dice | None:
    with suppress(ValueError):  # the sum of two rolls is no code
        if (code := read_code(check.pool)).dice:
            return Dice(code, settings_of(play).wild_one)
    return None


PARLANCE = Parlance(
    lambda text: _code(text).signed(),
    EXAMPLES,
    {"success": "success", "failure": "failure"},
    _pool_of,
)
