"""The Edge of the Empire world: an exile and two hired guns are cornered in a salvage yard."""

from ..imitations.starwarsffg import EXPORTS, STAR_WARS_FFG
from ..schema import Json
from .ffg_actors import (
    EXILE,
    ability,
    armour,
    exile,
    minions,
    person,
    talent,
    thing,
    vehicle,
    weapon,
)
from .ffg_powers import TREES, power
from .staging import FRIENDLY, HOSTILE, NEUTRAL, played, region, scene, temple_court, token, walls
from .world import World

# A neighbour is engaged, and short range is five squares.
SCALE = (2, "m")
PISTOL = weapon("Blaster Pistol", "Ranged: Light", 6, 3, "Medium")
RIFLE = weapon("Blaster Rifle", "Ranged: Heavy", 9, 3, "Long")
LIGHTSABER = weapon("Lightsaber", "Lightsaber", 6, 2, "Engaged", Breach=1)


def _contents() -> Json:
    kessa = person(
        "Kessa Rhane",
        "character",
        "exile",
        (2, 3, 2, 3, 3, 2),
        wounds=16,
        strain=13,
        skills={"Athletics": 1, "Charm": 1, "Cool": 1, "Deception": 2, "Discipline": 2}
        | {"Perception": 1, "Ranged: Light": 2, "Vigilance": 1},
        items=[
            exile([0, 4, 8, 9, 12, 13, 17]),
            power("Influence", "Range", "Magnitude", "Control: Emotion/Belief"),
            power("Move", "Strength", "Range", "Control: Hurl"),
            power("Sense", "Control: Upgrade Difficulty", "Control: Sense Thoughts", "Range"),
            PISTOL,
            armour("Flight Jacket", 2, 1),
        ],
    )
    sael = person(
        "Inquisitor Sael",
        "nemesis",
        "inquisitor",
        (3, 3, 3, 3, 4, 2),
        wounds=16,
        strain=15,
        skills={"Coercion": 3, "Discipline": 3, "Lightsaber": 3, "Vigilance": 2},
        items=[
            *(talent("Force Rating", 3), talent("Adversary", 1)),
            *(talent("Parry", 2), talent("Reflect", 2)),
            ability("Dark Side Force User"),
            power("Bind", "Range", "Strength"),
            power("Heal/Harm", "Range"),
            power("Protect/Unleash", "Range"),
            LIGHTSABER,
            armour("Armoured Robes", 1, 1),
        ],
    )
    brask = person(
        "Hunter Brask",
        "rival",
        "hunter",
        (3, 3, 2, 3, 2, 2),
        wounds=13,
        skills={"Discipline": 1, "Perception": 2, "Ranged: Heavy": 2, "Vigilance": 1},
        items=[RIFLE, armour("Scrap Plate", 1)],
    )
    dunn = person(
        "Captain Dunn",
        "rival",
        "stranger",
        (3, 4, 2, 3, 2, 3),
        wounds=16,
        skills={"Cool": 2, "Discipline": 1, "Ranged: Heavy": 2},
        items=[RIFLE, armour("Padded Coat", 2)],
    )
    thugs = minions(
        "Yard Gang",
        "thug",
        (3, 2, 1, 2, 2, 1),
        members=3,
        wounds=5,
        skills=["Coercion", "Melee", "Ranged: Light"],
        items=[weapon("Pry Bar", "Melee", 2, 5, "Engaged"), PISTOL],
    )
    troopers = minions(
        "Patrol",
        "guard",
        (3, 3, 2, 2, 3, 1),
        members=4,
        wounds=5,
        skills=["Athletics", "Discipline", "Ranged: Heavy"],
        items=[weapon("Light Carbine", "Ranged: Heavy", 7, 3, "Medium"), armour("Laminate", 2)],
    )
    master = person(
        "Master Oru",
        "character",
        "master",
        (2, 3, 4, 3, 5, 4),
        wounds=14,
        strain=18,
        skills={"Athletics": 2, "Charm": 2, "Deception": 2, "Discipline": 4, "Leadership": 3}
        | {"Lightsaber": 4, "Medicine": 3, "Perception": 3, "Vigilance": 3},
        items=[
            exile(range(len(EXILE))),
            *(talent("Force Rating", 4), talent("Parry", 3), talent("Reflect", 3)),
            *(power(name, whole=True) for name in TREES),
            LIGHTSABER,
        ],
    )
    pupil = person("Pupil", "nemesis", "stranger", (2,) * 6, wounds=12, strain=12, items=[PISTOL])
    pupil["system"]["stats"]["wounds"]["value"] = 5  # something to heal
    claws = weapon("Claws", "Brawl", 2, 3, "Engaged")
    beast = person(
        "Ridge Cat",
        "rival",
        "beast",
        (4, 3, 1, 3, 1, 1),
        wounds=14,
        skills={"Brawl": 2},
        items=[claws],
    )
    droid = person(
        "Loader Droid", "rival", "droid", (4, 1, 1, 1, 1, 1), wounds=10, items=[ability("Droid")]
    )
    drum, crate = thing("Fuel Drum", "drum", 0, 5), thing("Cargo Crate", "crate", 1, 10)
    speeder = vehicle("Landspeeder", "speeder", 2, 6)
    kessa = played(kessa)
    yard = scene(
        "Salvage Yard",
        "yard",
        SCALE,
        cells=(20, 16),
        regions=[
            region("Slag Pit", "ellipse", x=1200, y=350, radiusX=260, radiusY=170, rotation=20)
        ],
        tokens=[
            token(kessa, 2, 13, FRIENDLY, linked=True),
            token(thugs, 6, 12, HOSTILE),
            token(sael, 11, 8, HOSTILE, linked=True),
            token(troopers, 13, 9, HOSTILE),
            token(brask, 18, 1, FRIENDLY) | {"elevation": 8},  # on the crane, at long range
            token(dunn, 3, 11, FRIENDLY),
            token(drum, 2, 10, NEUTRAL),
            token(crate, 5, 14, NEUTRAL),
            token(speeder, 7, 5, NEUTRAL) | {"width": 2, "height": 2},
        ],
        walls=[
            *walls((1, 2), (5, 2), (5, 4), (1, 4), (1, 2)),
            *walls((9, 13), (13, 13), (13, 15), (9, 15), (9, 13)),
            *walls((16, 7), (18, 7), (18, 11), (16, 11), (16, 7)),
        ],
    )
    temple = temple_court(
        SCALE,
        [
            token(master, 7, 5, FRIENDLY, linked=True),
            token(kessa, 3, 5, FRIENDLY, linked=True),
            token(pupil, 8, 5, FRIENDLY),
            token(thugs, 11, 5, HOSTILE),
            token(beast, 11, 8, NEUTRAL),
            token(droid, 10, 2, NEUTRAL),
            token(drum, 5, 3, NEUTRAL),
            token(crate, 8, 8, NEUTRAL),
            token(speeder, 3, 7, NEUTRAL) | {"width": 2, "height": 2},
        ],
    )
    people = [kessa, sael, brask, dunn, thugs, troopers, master, pupil, beast, droid]
    return {
        "settings": {"starwarsffg.dPoolLight": 3, "starwarsffg.dPoolDark": 2},
        "Actor": [*people, drum, crate, speeder],
        "Scene": [yard | {"active": True}, temple],
    }


WORLD = World(
    game="ffg",
    title="Edge of the Empire",
    name="practice-ffg",
    system=STAR_WARS_FFG,
    exports=EXPORTS,
    contents=_contents,
    hero="Kessa Rhane",
    opening="Shift+F, try Influence",
    tip="To try every power and upgrade, visit Master Oru in the Temple Court.",
    clock={"+1 min": 60, "+5 min": 300, "+1 h": 3600},
)
