"""The Force's modifiers, as the effect changes that the system's own rolls read.

Its `roll_mod` would be simpler, but that reaches damage and resistance too, and in the original it
cancels a Force Point.
"""

from kyberlink_rules.core.game import Bearing
from kyberlink_rules.d6 import D6, bearings
from kyberlink_rules.d6.codes import PIPS_PER_DIE
from kyberlink_rules.d6.sheet import power_id

from ..system import Actor, Data, EffectChange
from ..values import at
from . import wounds
from .effects import SKILL_BONUS, STUN_DICE, own, power_of
from .notes import pips_per_die
from .skills import ATTRIBUTE_IDS, Naming, attribute_key

KEYS = {id: key for key, id in ATTRIBUTE_IDS.items()}
SETTINGS = ("brawl_attribute",)
FIGHTING = ("ranged", "melee", "brawl", "dodge", "parry", "block")
# Strength is not among them, since damage and resisting it follow from that.
FOR_ANY_ROLL = ("agi", "kno", "mec", "per", "tec")


class Lender:
    def __init__(self, system_id: str, actor: Actor, world: Data) -> None:
        self.actor, self.world, self.naming = actor, world, Naming(world)
        self.doubling = f"flags.{system_id}.fatepointeffect"

    def changes(self, bearing: Bearing) -> list[EffectChange] | None:
        if bearing.on == bearings.DOUBLING:
            return [EffectChange(self.doubling, 1)]
        amounts = self._amounts(bearing.on, bearing.amount)
        if not amounts:
            return None if amounts is None else []
        # Where the power's own effect is switched on too, the two come to what the rules say.
        power = power_id(bearing.label)  # which may be the table's own
        for item in self.actor.having("manifestation"):
            if self._meant(power_of(item, {*D6.abilities, power})) == power:
                amounts = {
                    path: n - item.adds.get(f"system.{path}", 0) for path, n in amounts.items()
                }
        return [EffectChange(f"system.{path}", n) for path, n in amounts.items() if n] or None

    def _meant(self, id: str) -> str:
        return self.actor.aliases.get(id, id)

    def _amounts(self, on: str, amount: int) -> dict[str, int] | None:
        """By their paths. None where the system needs nothing from us."""
        dice, rest = divmod(abs(amount), PIPS_PER_DIE)
        sign = -1 if amount < 0 else 1
        pips = sign * (dice * pips_per_die(self.world) + rest)
        match on:
            case bearings.WORDS | bearings.FORESEEN:
                return {}
            case bearings.STUNS:
                about_to_count = amount < 0 and wounds.has_room_for_a_stun(self.actor, self.world)
                return None if about_to_count else {STUN_DICE: -sign * dice}
            case bearings.INJURIES:
                return self._without_injuries()
            case bearings.FIGHTING:
                return {f"{kind}.mod": pips for kind in FIGHTING}
            case bearings.ROLLS:
                return self._any_roll(pips)
        if on in KEYS:
            return {f"attributes.{KEYS[on]}.mod": pips}
        return self._one_skill(on, pips)

    def _without_injuries(self) -> dict[str, int] | None:
        """The system's own penalties are given back, whatever ours would have been."""
        lost, stuns = wounds.penalty(self.actor, self.world), own(self.actor, STUN_DICE)
        back = self._any_roll(lost * pips_per_die(self.world)) if lost else {}
        if lost and not back:
            return {}
        return back | {STUN_DICE: -stuns} if lost or stuns else None

    def _any_roll(self, pips: int) -> dict[str, int]:
        if self.naming.flat:  # a skill's bonus would be pips, where dice are meant
            return {}
        # A Force Point doubles whatever is in an attribute, and must leave this alone.
        keys = () if self.actor.lent.get(self.doubling) else FOR_ANY_ROLL
        amounts = {f"attributes.{key}.mod": pips for key in keys}
        amounts |= {"initiative.mod": -pips} if keys else {"dodge.mod": pips, "block.mod": pips}
        amounts["brawl.mod"] = pips * (self.world.get("brawl_attribute", "agi") not in keys)
        for skill in self.actor.having("skill"):
            reached = attribute_key(skill) in keys and not skill.system.get("isAdvancedSkill")
            if not (reached or "." in skill.name or skill.name == "Dodge"):
                amounts[f"{SKILL_BONUS}.{skill.name}"] = pips
        return amounts

    def _one_skill(self, id: str, pips: int) -> dict[str, int]:
        skills = self.actor.having("skill")
        names = [skill.name for skill in skills if self._meant(self.naming.id_of(skill)) == id]
        if self.naming.flat or not names:
            return {}
        # The original looks no further than a weapon's specialisation, even one that is not known.
        known = {item.name for item in self.actor.having("specialization")}
        unknown = {
            str(name)
            for weapon in self.actor.having("weapon")
            if at(weapon.system, "stats.skill") in names
            if (name := at(weapon.system, "stats.specialization")) and str(name) not in known
        }
        lists = {SKILL_BONUS: names, "customeffects.specializations": sorted(unknown)}
        return {f"{path}.{n}": pips for path, named in lists.items() for n in named if "." not in n}
