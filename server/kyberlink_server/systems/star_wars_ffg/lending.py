"""Force modifiers as the effect changes that the system's roll dialog reads, and back again."""

from kyberlink_rules.core.game import Bearing
from kyberlink_rules.ffg.skills import CHARACTERISTICS

from ..system import Actor, EffectChange
from ..values import rows
from .notes import Notes

STATS: dict[str, tuple[str, ...]] = {
    **{id: (f"characteristics.{id.title()}.value",) for id in CHARACTERISTICS},
    "soak": ("stats.soak.value",),
    "defense": ("stats.defence.melee", "stats.defence.ranged"),
}
# The system has nothing that makes an attack on someone harder, but for their defence.
OF_A_SKILL = {
    "ranks": "rank",
    **{id: id for id in ("boost", "setback", "upgrades", "success", "advantage")},
}


def changes(actor: Actor, bearing: Bearing) -> list[EffectChange]:
    what, *skills = bearing.on.split(" ")
    if not rows(actor.system, "characteristics"):
        return []
    if what in STATS:
        return [EffectChange(f"system.{path}", bearing.amount) for path in STATS[what]]
    meaning = Notes(actor.aliases).meaning
    return [
        EffectChange(f"system.skills.{name}.{OF_A_SKILL[what]}", bearing.amount)
        for name, skill in rows(actor.system, "skills").items()
        if what in OF_A_SKILL and _is_found_again(name) and (not skills or meaning(name) in skills)
        # The system works a group skill's rank out after any effect.
        if not (what == "ranks" and actor.type == "minion" and skill.get("groupskill"))
    ]


def _is_found_again(skill: str) -> bool:
    """The system splits a key at its dots and capitalises the skill, and fails if there is none."""
    return "." not in skill and skill[:1] == skill[:1].upper()


def lent(actor: Actor, path: str) -> int:
    """The rules add it themselves, so it comes off what the sheet shows."""
    return actor.lent.get(f"system.{path}", 0)
