"""Knockback, and staying on one's feet."""

from msgspec import structs

from ..core import effects
from ..core.places.motion import carry
from ..core.play import Figure, Play
from ..core.records import Token
from ..core.rolling.checks import Check, Modifier
from .checks import attribute_check, skill_check
from .conditions import HELPLESS, PRONE, mark
from .footing import Footing, balance, is_grounded
from .rolls import passes
from .sheet import sheet_of


def balance_check(play: Play, who: Figure, metres: int) -> Check:
    """To stay up: the best of DX, Acrobatics and Judo."""
    sheet = sheet_of(who.character)
    skill = sheet.best("acrobatics", "judo")
    check = attribute_check(play, who.character, "dx")
    if skill and sheet.skills[skill] > sheet.dx:
        check = skill_check(play, who.character, skill, ("dx", 0))
    check = structs.replace(check, label=f"{check.label} to stay up")
    return check.plus(Modifier("Knockback past a metre", -max(0, metres - 1)), balance(who))


def knock_back(play: Play, who: Figure, metres: int, direction: str, source: Token | None) -> None:
    moved, blocked = carry(play, who, metres, direction, source)
    if moved or blocked:
        text = "{0} is knocked back {metres:g} m" + (" and stops at a wall." if blocked else ".")
        play.note(text, who.id, metres=round(moved, 1), tone="bad")


def stay_up(play: Play, who: Figure, footing: Footing, check: Check) -> None:
    down = play.has(who.id, *HELPLESS) or effects.of_kind(play, who.id, PRONE)
    if footing == "firm" or down or who.character.kind == "object" or not is_grounded(play, who):
        return
    if footing == "floored" or not passes(play, check):
        mark(play, PRONE, who)
