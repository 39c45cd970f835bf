"""Actors and their Items, as Star Wars FFG 2.0 stores them."""

from collections.abc import Iterable, Mapping, Sequence

from ..imitations.starwarsffg import CHARACTERISTICS, SKILLS
from ..schema import Json
from .staging import actor, item

RANKED = {"Adversary", "Force Rating", "Parry", "Reflect", "Uncanny Reactions", "Uncanny Senses"}
EXILE = (
    *("Uncanny Senses", "Insight", "Forager", "Uncanny Reactions"),
    *("Convincing Demeanor", "Overwhelm Emotions", "Intense Focus", "Quick Draw"),
    *("Sense Danger", "Sense Emotions", "Balance", "Touch of Fate"),
    *("Street Smarts", "Uncanny Senses", "Uncanny Reactions", "Street Smarts"),
    *("Sixth Sense", "Force Rating", "Dedication", "Superior Reflexes"),
)
_RATING = "stats.forcePool.max"
_TALENTS_ADD = {
    "Force Rating": _RATING,
    "Sixth Sense": "stats.defence.ranged",
    "Superior Reflexes": "stats.defence.melee",
    "Uncanny Reactions": "skills.Vigilance.boost",
    "Uncanny Senses": "skills.Perception.boost",
}


def person(
    name: str,
    type: str,
    portrait: str,
    characteristics: Sequence[int],
    *,
    wounds: int,
    strain: int = 0,
    skills: Mapping[str, int] | None = None,
    items: Iterable[Json] = (),
) -> Json:
    """Armour's soak and the Force rating are not stored: Items add them."""
    stats = {
        "wounds": {"value": 0, "min": 0, "max": wounds},
        "strain": {"value": 0, "min": 0, "max": strain},
        "soak": {"value": characteristics[0]},
        "defence": {"ranged": 0, "melee": 0},
        "forcePool": {"value": 0, "max": 0},
    }
    if type == "rival":
        del stats["strain"]
    system: Json = {
        "stats": stats,
        "characteristics": {
            key: {"value": value}
            for key, value in zip(CHARACTERISTICS, characteristics, strict=True)
        },
        "skills": {
            skill: {"rank": (skills or {}).get(skill, 0), "characteristic": on, "groupskill": False}
            for skill, on in sorted(SKILLS.items())
        },
    }
    if type == "character":
        system |= {"morality": {"value": 50}, "conflict": {"value": 0}}
    return actor(name, type, portrait, system, items)


def minions(
    name: str,
    portrait: str,
    characteristics: Sequence[int],
    *,
    members: int,
    wounds: int,
    skills: Iterable[str] = (),
    items: Iterable[Json] = (),
) -> Json:
    """Its stored threshold, survivors and ranks are stale: the system derives them."""
    group = person(name, "minion", portrait, characteristics, wounds=0, items=items)
    group["system"] |= {"quantity": {"value": 1, "max": members}, "unit_wounds": {"value": wounds}}
    for skill in skills:
        group["system"]["skills"][skill]["groupskill"] = True
    return group


def thing(name: str, portrait: str, silhouette: int, wounds: int) -> Json:
    """The system has no type for an object, so a GM makes a rival and says what it is."""
    says = [ability("Object"), ability(f"Silhouette {silhouette}")]
    return person(name, "rival", portrait, (2, 0, 0, 0, 0, 0), wounds=wounds, items=says)


def vehicle(name: str, portrait: str, silhouette: int, hull: int) -> Json:
    stats = {
        "silhouette": {"value": silhouette},
        "hullTrauma": {"value": 0, "min": 0, "max": hull},
        "systemStrain": {"value": 0, "min": 0, "max": hull},
        "armour": {"value": 0},
    }
    return actor(name, "vehicle", portrait, {"stats": stats})


def ability(name: str) -> Json:
    return item(name, "ability", {})


def _boosts(talent: str, dice: int) -> Json:
    """The modifier from which the system makes a talent's effect on a skill."""
    part, skill, *_ = _TALENTS_ADD.get(talent, ".").split(".")
    modifier = {"modtype": "Skill Boost", "mod": skill, "value": dice}
    return {"attr1": modifier} if part == "skills" else {}


def talent(name: str, ranks: int = 1) -> Json:
    ranked = {"ranked": name in RANKED, "current": ranks, "min": 0}
    system = {"ranks": ranked, "attributes": _boosts(name, ranks)}
    return item(name, "talent", system, {_TALENTS_ADD[name]: ranks} if name in _TALENTS_ADD else {})


def exile(learned: Iterable[int]) -> Json:
    """The specialisation, with the talents at those places in its tree."""
    learned = set(learned)
    talents = {
        f"talent{n}": {"name": name, "islearned": n in learned, "isRanked": name in RANKED}
        | {"attributes": _boosts(name, 1)}
        for n, name in enumerate(EXILE)
    }
    adds = {_RATING: 1}
    for path in filter(None, (_TALENTS_ADD.get(EXILE[n]) for n in sorted(learned))):
        adds[path] = adds.get(path, 0) + 1
    system = {"talents": talents, "universal": True}
    return item("Force Sensitive Exile", "specialization", system, adds)


def weapon(name: str, skill: str, damage: int, critical: int, range: str, **qualities: int) -> Json:
    system = {
        "skill": {"value": skill},
        "characteristic": {"value": "Brawn" if skill in ("Brawl", "Melee") else ""},
        "damage": {"value": damage, "adjusted": 0},
        "crit": {"value": critical, "adjusted": critical},
        "range": {"value": range, "adjusted": range},
        "special": {"value": ""},
        "itemmodifier": [
            {"name": quality, "type": "itemmodifier", "system": {"rank": rank}}
            for quality, rank in qualities.items()
        ],
        "equippable": {"value": True, "equipped": True},
    }
    return item(name, "weapon", system)


def armour(name: str, soak: int, defence: int = 0) -> Json:
    system = {
        "soak": {"value": soak},
        "defence": {"value": defence},
        "equippable": {"value": True, "equipped": True},
    }
    defences = {"stats.defence.melee": defence, "stats.defence.ranged": defence}
    return item(name, "armour", system, {"stats.soak.value": soak, **defences})
