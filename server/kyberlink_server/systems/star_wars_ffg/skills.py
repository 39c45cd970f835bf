"""Skills, and the dice that gear, talents and statuses add to them."""

from collections import Counter
from typing import Any

from kyberlink_rules.ffg.sheet import MOST_RANKS, id_of
from kyberlink_rules.ffg.skills import CHARACTERISTICS, SKILLS
from kyberlink_rules.ffg.talents import TALENTS

from ..system import Actor, Data, Source
from ..values import capped, figure, flag, rows, whole, word
from . import talents
from .lending import lent
from .notes import Notes

# A skill's fields, each with the name of the modifier that adds to it.
ADDED = {
    "boost": "Skill Boost",
    "setback": "Skill Setback",
    "remsetback": "Skill Remove Setback",
    "upgrades": "Skill Add Upgrade",
    **{id: f"Skill Add {id.title()}" for id in ("success", "failure", "advantage", "threat")},
}
PATHS = tuple(f"skills.*.{field}" for field in ("rank", "characteristic", "groupskill", *ADDED))
# The system's statuses that the rules have too, and the field that each adds 1 to in every skill.
STATUSES = {
    "starwarsffg-disoriented": ("disoriented", "setback"),
    "starwarsffg-boost-once": ("boosted", "boost"),
    "starwarsffg-setback-once": ("set_back", "setback"),
    "starwarsffg-upgrade-once": ("focused", "upgrades"),
    "starwarsffg-success-once": ("assured", "success"),
}


def read(actor: Actor, notes: Notes) -> dict[str, Any]:
    ranks, based_on, shared, modifiers = {}, {}, [], {}
    played = _from_played_talents(actor, notes)
    for name, skill in rows(actor.system, "skills").items():
        if not (id := id_of(name)):
            continue
        if actor.type == "minion" and flag(skill.get("groupskill")):
            # The rank that the sheet shows falls with each member, and the rules count them.
            shared.append(id)
            notes.sources[f"group_skills.{id}"] = Source("Skills", name)
        elif rank := figure(skill, "rank", name[:40]) - lent(actor, f"skills.{name}.rank"):
            ranks[id] = capped(rank, 0, MOST_RANKS, f"The rank of {name[:40]}", notes.remarks)
            notes.sources[f"skills.{id}"] = Source("Skills", name)
        meant, characteristic = notes.meaning(name), word(skill.get("characteristic"))
        if characteristic in CHARACTERISTICS and characteristic != SKILLS.get(meant):
            based_on[meant] = characteristic
            notes.sources[f"based_on.{meant}"] = Source("Skills", name)
        if modifier := _modifier(actor, name, skill, played, notes):
            modifiers[meant] = modifier
            notes.sources[f"modifiers.{meant}"] = Source("Skills", name)
    return {"skills": ranks, "based_on": based_on, "group_skills": shared, "modifiers": modifiers}


def _modifier(
    actor: Actor, name: str, skill: Data, played: Counter[tuple[str, str]], notes: Notes
) -> dict[str, int]:
    """Whatever the rules add for themselves comes off, so that each die counts once."""
    from_statuses = [STATUSES[id][1] for id in actor.statuses if id in STATUSES]
    found = {}
    for field in filter(skill.get, ADDED):
        counted = lent(actor, f"skills.{name}.{field}") + from_statuses.count(field)
        left = max(0, (whole(skill[field]) or 0) - counted - played[name, ADDED[field]])
        found[field] = capped(left, 0, MOST_RANKS, f"{ADDED[field]} on {name[:40]}", notes.remarks)
    found["setback"] = found.get("setback", 0) - found.pop("remsetback", 0)
    return {field: amount for field, amount in found.items() if amount}


def _from_played_talents(actor: Actor, notes: Notes) -> Counter[tuple[str, str]]:
    """By skill and kind. A talent that was typed in by name has no modifiers, and adds nothing."""
    found: Counter[tuple[str, str]] = Counter()
    for talent in talents.owned(actor):
        rules = TALENTS.get(notes.meaning(talent.id))
        for modifier in rows(talent.data, "attributes").values() if rules and rules.skills else ():
            key = str(modifier.get("mod")), str(modifier.get("modtype"))
            found[key] += whole(modifier.get("value")) or 0
    return found
