"""The chat message that the system posts for an attack."""

from kyberlink_rules.core.game import Incoming
from kyberlink_rules.ffg.sheet import id_of
from kyberlink_rules.ffg.skills import COMBAT_SKILLS, MELEE_SKILLS

from ..system import Actor, Data, Item
from ..values import at, part, whole
from . import weapons
from .notes import Notes

MOST_SUCCESSES = 100
# The roll carries the weapon as it is stored, without what the system adds to it.
_LIKENESS = ("skill.value", "damage.value")
PATHS = (
    *("flavor", "rolls.0.ffg.success", "rolls.0.data.name", "rolls.0.data.type"),
    *(f"rolls.0.data.system.{path}" for path in _LIKENESS),
)


def read(message: Data, attacker: Actor | None) -> Incoming | None:
    successes, used = whole(at(message, "rolls.0.ffg.success")), part(message, "rolls.0.data")
    if successes is None or not 0 < successes <= MOST_SUCCESSES:
        return None
    if used.get("type") == "shipweapon":  # its damage is on another scale
        return Incoming(ranged=True, total=successes)
    armed = used.get("type") == "weapon"
    # A roll from the list of skills names its skill only in words: "Rolling Brawl..."
    named = at(used, "system.skill.value") if armed else message.get("flavor")
    notes = Notes(attacker.aliases if attacker else {})
    skill = notes.meaning(id_of(str(named)).removeprefix("rolling_"))
    ranged = skill not in MELEE_SKILLS if skill in COMBAT_SKILLS else None
    if armed and attacker:
        for id, item in weapons.carried(attacker, notes):
            if _is(item, used):
                damage = weapons.base_damage(attacker, item) + successes
                return Incoming(weapon=id, ranged=ranged, total=successes, damage=damage)
    return Incoming(ranged=ranged, total=successes) if armed or ranged is not None else None


def _is(item: Item, used: Data) -> bool:
    alike = (str(at(item.system, path)) == str(at(used, f"system.{path}")) for path in _LIKENESS)
    return item.name == used.get("name") and all(alike)
