"""Actors and their Items, as OpenD6 Space stores them: every dice code is a number of pips."""

from collections.abc import Iterable, Mapping

from ..imitations.imitation import ART
from ..imitations.od6s import ATTRIBUTES
from ..schema import Json
from .staging import FRIENDLY, NEUTRAL, actor, item, numbered, temple_court, token

SKILLS = {
    **dict.fromkeys(("Blaster", "Brawling Parry", "Dodge", "Lightsaber", "Thrown Weapons"), "agi"),
    **dict.fromkeys(("Intimidation", "Survival", "Willpower"), "kno"),
    **dict.fromkeys(("Astrogation", "Starfighter Piloting"), "mec"),
    **dict.fromkeys(("Command", "Con", "Persuasion", "Search"), "per"),
    **dict.fromkeys(("Brawling", "Climbing/Jumping", "Stamina"), "str"),
    **dict.fromkeys(("First Aid", "Security"), "tec"),
    **dict.fromkeys(("Control", "Sense", "Alter"), "met"),
}
# The system has no Dark Side Points, so a GM names a spare field, for characters and NPCs.
SETTINGS = {"od6s.custom_field_1": "Dark Side Points", "od6s.custom_field_1_actor_types": 3}


def pips(code: str) -> int:
    dice, _, more = code.partition("D")
    return 3 * int(dice) + int(more or 0)


def person(
    name: str,
    type: str,
    portrait: str,
    title: str,
    attributes: str,
    skills: Mapping[str, str] | None = None,
    *,
    specializations: Iterable[tuple[str, str, str]] = (),
    points: tuple[int, int, int] = (0, 0, 0),
    species: str = "Human",
    items: Iterable[Json] = (),
) -> Json:
    """`attributes` are in the alphabet's order, and `points` are Force, Character and Dark Side."""
    base = dict(zip(ATTRIBUTES, map(pips, attributes.split()), strict=True)) | {"met": 0}

    def trained(name: str, type: str, of: str, code: str, **more: str) -> Json:
        above = pips(code) - base[SKILLS[of]]
        system = {"attribute": SKILLS[of], "base": above, "mod": 0, "score": 0}
        return item(name, type, {**system, "isAdvancedSkill": False, **more})

    training = [
        *(trained(skill, "skill", skill, code) for skill, code in (skills or {}).items()),
        *(trained(s, "specialization", of, code, skill=of) for s, of, code in specializations),
    ]
    # Each `score` is stale in storage: the system derives it.
    system: Json = {
        "attributes": {key: {"base": score, "mod": 0, "score": 0} for key, score in base.items()},
        "chartype": {"content": title},
        "species": {"content": species},
        "move": {"value": 10, "mod": 0},
        "scale": {"score": 0},
        # Actors from older compendiums hold the level as a string.
        "wounds": {"value": 0 if type == "character" else "0"},
        "stuns": {"value": 0, "current": 0, "rounds": 0},
        **{key: {"mod": 0} for key in ("ranged", "melee", "brawl")},
        **{key: {"mod": 0, "score": 0} for key in ("dodge", "parry", "block", "initiative")},
        **{key: {"mod": 0, "score": 0} for key in ("pr", "er")},
        "customeffects": {"skills": {}, "specializations": {}},
    }
    system["fatepoints"], system["characterpoints"] = {"value": points[0]}, {"value": points[1]}
    system["custom1"] = {"value": str(points[2])}
    if type == "character":
        system |= {"metaphysicsextranormal": {"value": True}, "weight": {"content": "70 kg"}}
    return actor(name, type, portrait, system, [*training, *items])


def container(name: str, portrait: str) -> Json:
    return actor(name, "container", portrait, {"merchant": False, "visible": True, "locked": False})


def ability(name: str) -> Json:
    return item(name, "specialability", {})


def manifestation(name: str, uses: str) -> Json:
    """`uses` has the initials of Control, Sense and Alter."""
    skills = {
        key: {"value": initial in uses, "difficulty": "E"}
        for key, initial in (("channel", "C"), ("sense", "S"), ("transform", "A"))
    }
    switches = dict.fromkeys(("active", "activate", "attack", "roll"), False)
    return item(name, "manifestation", {**switches, "skills": skills})


def weapon(
    name: str,
    skill: str,
    damage: str,
    ranges: tuple[int, int, int] = (0, 0, 0),
    difficulty: str = "EASY",
) -> Json:
    natural = skill == "Brawling"
    system = {
        "subtype": "Ranged" if any(ranges) else "Melee",
        "stats": {"attribute": SKILLS[skill].upper(), "skill": skill, "specialization": ""},
        "range": dict(zip(("short", "medium", "long"), map(str, ranges), strict=True)),
        "damage": {"type": "p" if natural else "e", "score": pips(damage), "str": natural},
        "difficulty": f"OD6S.DIFFICULTY_{difficulty}",
        "mods": {"difficulty": 0, "attack": 0, "damage": 0},
        "equipped": {"value": True},
    }
    return item(name, "weapon", system)


def armor(name: str, physical: str, energy: str, clumsiness: str = "0D") -> Json:
    system = {"pr": pips(physical), "er": pips(energy), "equipped": {"value": True}}
    lost = pips(clumsiness)
    return item(name, "armor", system, {"attributes.agi.mod": -lost} if lost else {})


LIGHTSABER = weapon("Lightsaber", "Lightsaber", "5D", difficulty="DIFFICULT")
PISTOL = weapon("Blaster Pistol", "Blaster", "4D", (10, 30, 120))
RIFLE = weapon("Blaster Rifle", "Blaster", "5D", (30, 100, 300))
CRATE = container("Crate (80 kg)", "crate")
DROID = person(
    "Loader Droid",
    "npc",
    "droid",
    "Labourer",
    "1D 1D 1D 1D 5D 1D",
    species="Droid",
    items=[ability("Weight: 140 kg")],
)


def trooper(name: str) -> Json:
    skills = {"Blaster": "4D", "Dodge": "4D", "Brawling": "3D"}
    kit = [RIFLE, armor("Trooper Armour", "2D", "1D", clumsiness="1D")]
    return person(name, "npc", "guard", "Soldier", "2D 2D 2D 2D 2D 2D", skills, items=kit)


def school(hero: Json, knows: Iterable[Json]) -> tuple[list[Json], Json]:
    """The Temple Court, and the actors who are found only there."""
    master = person(
        "Master Oru",
        "character",
        "master",
        "Jedi Master",
        "3D 4D 2D+1 4D 2D+2 2D",
        {"Control": "11D", "Sense": "11D", "Alter": "10D", "Lightsaber": "9D", "Dodge": "7D"}
        | {"Thrown Weapons": "5D", "Persuasion": "7D", "Willpower": "8D", "Survival": "5D"}
        | {"Climbing/Jumping": "4D", "Stamina": "5D", "Starfighter Piloting": "5D"},
        specializations=[("Breathing Techniques", "Survival", "7D")],
        points=(5, 20, 0),
        items=[LIGHTSABER, *knows],
    )
    pupil = person(
        "Pupil",
        "character",
        "stranger",
        "Sparring partner",
        "3D 2D 2D 3D 2D+2 2D",
        {"Control": "1D", "Blaster": "4D", "Dodge": "4D"},
        points=(2, 5, 0),
        items=[PISTOL],
    )
    pupil["system"]["wounds"]["value"] = 2  # wounded, so that there is something to heal
    icon = {"name": "Wounded", "img": f"{ART}/status/wounded.svg", "showIcon": 2}
    pupil["effects"] = numbered("Effect", [icon | {"statuses": ["wounded"]}])
    beast = person(
        "Ridge Cat",
        "creature",
        "beast",
        "Wild beast",
        "3D 0D 0D 3D 4D 0D",
        {"Brawling": "5D"},
        species="",
        items=[weapon("Claws", "Brawling", "1D"), ability("Weight: 180 kg")],
    )
    tokens = [
        token(master, 9, 5, FRIENDLY, linked=True),
        token(hero, 4, 5, FRIENDLY, linked=True),
        token(pupil, 10, 4, FRIENDLY, linked=True),
        token(beast, 11, 7, NEUTRAL),
        token(DROID, 9, 2, NEUTRAL),
        token(CRATE, 7, 3, NEUTRAL),
    ]
    return [master, pupil, beast], temple_court((1, "m"), tokens)
