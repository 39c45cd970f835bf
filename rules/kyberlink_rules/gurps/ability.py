"""Whether a character can use a Force skill just now, and at what level."""

from typing import TYPE_CHECKING

from ..core import effects
from ..core.game import Status
from ..core.places.voids import NO_FORCE
from ..core.play import Figure, Play
from ..core.rolling.checks import Check
from . import force
from .checks import combat_reflexes, skill_modifiers
from .conditions import GurpsCondition, Task, kinds_on
from .sheet import sheet_of

if TYPE_CHECKING:
    from .skill import Skill

UNTRAINED = 6

LOCKED_OUT = GurpsCondition(
    "locked_out",
    Status(
        "locked_out",
        "Skill crippled",
        "A critical failure has put a Force skill out of reach for a time.",
        "has a Force skill crippled",
        "has the use of the crippled skill again",
    ),
)


def level_of(user: Figure, skill: "Skill") -> int:
    """Where the GM allows a skill that is not known, it has a Hard skill's default."""
    level = skill.level(user.character)
    return sheet_of(user.character).score(skill.based_on) - UNTRAINED if level is None else level


def hindrance(play: Play, user: Figure, skill: "Skill") -> str:
    """Why the skill cannot be used at all, if it cannot."""
    if skill.level(user.character) is None:
        return f"{user.name} does not know {skill.name}."
    if sheet_of(user.character).trait("force_resistance"):
        return f"{user.name} has Force Resistance, and so cannot use Force skills."
    if force.is_void(play, user.token):
        return NO_FORCE
    if is_locked_out(play, user.id, skill.id):
        return f"{user.name}'s {skill.name} is crippled by a critical failure."
    return ""


def force_check(
    play: Play, user: Figure, skill: "Skill", *, defense: bool = False, why: str = ""
) -> Check:
    """The skill with all that the place and the user's own state do to it."""
    key = force_check, user.token, skill.id, defense, why
    return play.keep_about(user.id, key, lambda: _force_check(play, user, skill, defense, why))


def _force_check(play: Play, user: Figure, skill: "Skill", defense: bool, why: str) -> Check:
    check = Check(user.id, f"{skill.name} {why}".strip(), level_of(user, skill))
    task = Task(None if defense else skill.based_on, skill.id)
    return check.plus(
        *force.force_level(play, skill.side, user.token).modifiers,
        force.corruption(play, user.id, skill.side),
        *skill_modifiers(play, user.id, task),
        *([combat_reflexes(user.character)] if defense else []),
    )


def working_level(play: Play, user: Figure, skill: "Skill") -> int:
    """A weak area lowers a skill for all purposes. A strong one helps only the roll."""
    area = force.force_level(play, skill.side, user.token).value
    return level_of(user, skill) + min(0, area)


def lock_out(play: Play, user: Figure, skill: str, seconds: int, against: str = "") -> None:
    ends = effects.after(play, seconds, user.id)
    data = {"skill": skill, "against": against}
    effects.begin(play, LOCKED_OUT, user, source=user.id, ends=ends, data=data)


def is_locked_out(play: Play, who: str, skill: str, against: str = "") -> bool:
    for effect in play.effects_on(who):
        if effect.condition == LOCKED_OUT.id and effect.data == {
            "skill": skill,
            "against": against,
        }:
            return True
    return False


def abstains(play: Play, who: str) -> bool:
    return any(kind.abstains for kind in kinds_on(play, who))


def break_abstinence(play: Play, who: str) -> None:
    vows = (kind for kind in kinds_on(play, who) if kind.abstains)
    effects.end(play, effects.of_kind(play, who, *vows), "lost")
