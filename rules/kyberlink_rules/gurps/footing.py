"""Keeping one's feet against knockback and falls."""

from typing import TYPE_CHECKING, Literal

from msgspec import structs

from ..core.play import Figure, Play
from ..core.records import Option, Query
from ..core.rolling.checks import Check, Modifier
from .ability import force_check
from .checks import can_defend
from .conditions import conditions_on, kinds_on
from .force import EXTRA_EFFORT
from .reflexes import Anchor, skill_for
from .rolls import LOWEST_SKILL, Result, chance_of, roll
from .sheet import sheet_of

if TYPE_CHECKING:
    from .skill import Skill

# Unmoved; knocked back, with the usual roll to stay up; or knocked back and down.
Footing = Literal["firm", "loose", "floored"]


def footing_of(result: Result) -> Footing:
    return "firm" if result.success else "floored" if result.critical else "loose"


def balance(who: Figure) -> Modifier:
    return Modifier("Perfect Balance", 4 * bool(sheet_of(who.character).trait("perfect_balance")))


def knockback_penalty(metres: int) -> Modifier:
    return Modifier(f"{metres} m of knockback", -metres)


def is_grounded(play: Play, who: Figure) -> bool:
    return not any(kind.aloft for kind in kinds_on(play, who.id))


def require_footing(play: Play, who: Figure) -> None:
    """Their own Levitation is no obstacle, since it helps with leaping and walking."""
    if any(kind.aloft and effect.source != who.id for effect, kind in conditions_on(play, who.id)):
        play.forbid(f"{who.name} is held in the air.")


def _unshocked(check: Check) -> Check:
    return structs.replace(check, modifiers=tuple(m for m in check.modifiers if m.label != "Shock"))


def stance_check(play: Play, who: Figure, metres: int, *, shock: bool = True) -> Check | None:
    """The roll that the character chooses to make, if they have one."""
    skill = skill_for(play, who, Anchor)
    if skill is None or not can_defend(play, who.character) or not is_grounded(play, who):
        return None
    plain = force_check(play, who, skill).plus(knockback_penalty(metres), balance(who))
    plain = plain if shock else _unshocked(plain)
    checks = {"stand": plain, "stand_with_effort": plain.plus(EXTRA_EFFORT)}
    checks = {id: check for id, check in checks.items() if check.target >= LOWEST_SKILL}
    return checks.get(str(play.ask(_query(who, skill, metres, checks))))


def _query(who: Figure, skill: "Skill", metres: int, checks: dict[str, Check]) -> Query:
    labels = {"stand": skill.name, "stand_with_effort": "With Extra Effort, 1 FP"}
    options = [
        Option(id, labels[id], float(chance_of(check.without_secrets())))
        for id, check in checks.items()
    ]
    fate = f"knocked back {metres} m" if metres else "knocked down"
    default = "stand" if "stand" in checks else "none"
    choices = (*options, Option("none", "Give way"))
    return Query("stance", who.id, f"{who.name} is about to be {fate}.", choices, default)


def brace(play: Play, who: Figure, metres: int, *, shock: bool = True) -> tuple[Footing, int]:
    """How the character takes it, and the FP that they spent on that."""
    check = stance_check(play, who, metres, shock=shock)
    if check is None:
        return "loose", 0
    footing = footing_of(roll(play, check))
    if footing == "firm":
        play.note("{0} stands firm.", who.id, tone="good")
    return footing, int(EXTRA_EFFORT in check.modifiers)
