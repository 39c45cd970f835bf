"""The GM's word in Edge of the Empire: dice added to the pool, and symbols with no dice."""

import re

from ..core.errors import Invalid, printable
from ..core.gm.hearing import Decree, Hearing
from ..core.gm.word import Parlance
from .dice import COLOURS, Dice, Symbols
from .pips import Stake
from .spelling import counts_in
from .terms import Term

MOST = 10
EXAMPLES = "1 boost, 2 setback"
_KINDS = (
    {kind: kind for kind in Dice._fields}
    | {colour: kind for kind, colour in COLOURS.items()}
    | {"upgrade": "upgrades", "difficulty_upgrade": "difficulty_upgrades"}
)
_REMOVABLE = ("boost", "setback", "difficulty", "force")


def _kind(word: str) -> list[str]:
    if kind := _KINDS.get(re.sub("ies$", "y", word).removesuffix("s")):
        return [kind]
    raise Invalid(f'"{printable(word)}" is no kind of die. Type something like "{EXAMPLES}".')


def _term(text: str, label: str = "") -> Term:
    try:
        counts = counts_in(re.sub(r"(?i)difficulty\s+upgrade", "difficulty_upgrade", text), _kind)
    except Invalid as fault:
        raise Invalid(f"word.modifiers: {fault}") from None
    if not any(counts.values()) or max(map(abs, counts.values())) > MOST:
        raise Invalid(f'word.modifiers: type 1 to {MOST} dice of a kind, such as "{EXAMPLES}".')
    if any(number < 0 and kind not in _REMOVABLE for kind, number in counts.items()):
        raise Invalid("word.modifiers: only Boost, Setback, Difficulty and Force dice come off.")
    return Term(label, **counts)  # type: ignore[arg-type]


def terms_said(hearing: Hearing, label: str, *, skilled: bool) -> list[Term]:
    said = hearing.heed("user", hearing.actor, label)
    terms = [_term(str(one.amount), one.label).hidden(one.secret) for one in said]
    if not skilled and any(sum(map(abs, term.amounts)) > abs(term.force) for term in terms):
        raise Invalid('word.modifiers: this rolls only Force dice. Add those, as in "1 Force".')
    return terms


def decreed(decree: Decree, stake: Stake) -> Symbols:
    """Just what the effect takes, in free pips wherever the rules allow them."""
    critical = int(decree.critical)
    if not decree.success:
        return Symbols(failure=-decree.margin - critical, despair=critical)
    least_free, opposite = stake.split(stake.least)
    pips = light, dark = stake.split((max(least_free, stake.points - opposite), opposite))
    successes = decree.margin - stake.swayed(pips) - critical
    return Symbols(successes, triumph=critical, light=light, dark=dark)


PARLANCE = Parlance(
    lambda text: _term(text).share().dice,
    EXAMPLES,
    {
        "success": "success",
        "failure": "failure",
        "critical_success": "success with a Triumph",
        "critical_failure": "failure with a Despair",
    },
    lambda play, check: Dice(**check.counts) if check.counts else None,
    resisted=False,
)
