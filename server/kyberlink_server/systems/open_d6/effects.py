"""What an actor's effects add to its dice. Ours are left out: the rules apply those already."""

from collections.abc import Collection, Mapping
from typing import Any

from kyberlink_rules.d6 import D6
from kyberlink_rules.d6.codes import MOST_ON_A_SHEET
from kyberlink_rules.d6.sheet import MOST_PIPS, power_id
from kyberlink_rules.d6.skills import FORCE_SKILLS

from ..system import Actor, Item, Source
from ..values import capped, figure, listed, part, whole
from .notes import Notes
from .skills import ATTRIBUTE_IDS, Naming, attribute_key, attribute_pips

SKILL_BONUS = "customeffects.skills"
STUN_DICE = "stuns.current"
PATHS = (SKILL_BONUS, STUN_DICE)


def own(actor: Actor, path: str) -> int:
    """A figure as it would be without Kyberlink."""
    return figure(actor.system, path) - actor.lent.get(f"system.{path}", 0)


def power_of(item: Item, known: Collection[str] = D6.abilities) -> str:
    """Some are named with their skills: "Telekinesis (Alter)"."""
    bare = power_id(item.name.partition("(")[0])
    return bare if bare in known else power_id(item.name)


def without_effects(actor: Actor) -> Actor:
    """The system clears each attribute's `mod`, and then lets effects fill it."""
    bare = {key: {"base": row.get("base")} for key, row in _attributes(actor).items()}
    return Actor(system={"attributes": bare}, type=actor.type, items=actor.items)


def _attributes(actor: Actor) -> dict[str, Any]:
    return {key: row for key, row in part(actor.system, "attributes").items() if type(row) is dict}


def modifiers(plain: Actor, actor: Actor, naming: Naming, notes: Notes) -> dict[str, int]:
    added = _not_to_count(actor, naming.aliases, notes)
    by_key = {
        key: attribute_pips(actor, key)
        - attribute_pips(plain, key)
        - added.get(f"system.attributes.{key}.mod", 0)
        for key in _attributes(actor)
    }
    found = {id: notes.pips(by_key.get(key, 0)) for key, id in ATTRIBUTE_IDS.items()}
    bonuses = part(actor.system, SKILL_BONUS)
    for item in actor.having("skill"):
        id, key = naming.id_of(item), attribute_key(item)
        bonus = whole(bonuses.get(item.name)) or 0
        bonus -= added.get(f"system.{SKILL_BONUS}.{item.name}", 0)
        # The rules pass an attribute's on to its skills, but they know only six attributes.
        apart = key not in ATTRIBUTE_IDS or id in FORCE_SKILLS
        if id and id not in found:
            pips = bonus if naming.flat else notes.pips(bonus)
            found[naming.aliases.get(id, id)] = pips + apart * notes.pips(by_key.get(key, 0))
    for id in filter(found.__getitem__, found):
        notes.sources[f"pip_modifiers.{id}"] = Source("Effects")
    return {
        id: capped(pips, -MOST_PIPS, MOST_PIPS, "The sum of an effect's pips", notes.remarks)
        for id, pips in found.items()
        if pips
    }


def _not_to_count(actor: Actor, aliases: Mapping[str, str], notes: Notes) -> dict[str, int]:
    """What we lend, and the effects of powers that Kyberlink plays itself."""
    powers = [
        item
        for item in actor.having("manifestation")
        if any(item.adds.values())
        if aliases.get(id := power_of(item, notes.powers), id) in notes.powers
    ]
    if powers:
        notes.remarks.append(
            f"The sheet's own effects for {listed(item.name for item in powers)} are switched on."
            " They do not count in Kyberlink's rolls."
        )
    sums = [actor.lent, *(item.adds for item in powers)]
    return {key: sum(one.get(key, 0) for one in sums) for adds in sums for key in adds}


def stun_dice(actor: Actor, notes: Notes) -> int:
    dice = capped(own(actor, STUN_DICE), 0, MOST_ON_A_SHEET, "Its stun penalty", notes.remarks)
    if dice:
        notes.sources["stun_dice"] = Source("Stuns")
    return dice
