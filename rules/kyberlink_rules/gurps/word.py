"""The GM's word in GURPS: a number added to a skill, and a result with no dice."""

import re

from ..core.errors import Invalid
from ..core.gm.word import Parlance, Role
from ..core.names import signed
from ..core.play import Play
from ..core.rolling.checks import Check, Modifier
from .rolls import THREE_DICE

MOST = 30


def _amount(text: str) -> int:
    plain = re.sub("[−–]", "-", "".join(text.split()))
    if not re.fullmatch(r"[+-]?\d{1,2}", plain) or abs(int(plain)) > MOST:
        raise Invalid(f"word.modifiers: a modifier is a whole number from −{MOST} to +{MOST}.")
    return int(plain)


def heeded(play: Play, check: Check, role: Role = "user") -> Check:
    """A roll on which the action turns, with the GM's modifiers."""
    if play.hearing is None:
        return check
    said = play.hearing.heed(role, check.actor, check.label)
    return check.plus(*(Modifier(one.label, _amount(str(one.amount)), one.secret) for one in said))


PARLANCE = Parlance(
    lambda text: signed(_amount(text)),
    "+2 or −3",
    {
        "success": "success",
        "failure": "failure",
        "critical_success": "critical success",
        "critical_failure": "critical failure",
    },
    lambda play, check: THREE_DICE,
)
