"""The D6 world: troopers and a dark adept find a young Jedi and his pilot in a cantina."""

from ..imitations.od6s import EXPORTS, OPEN_D6
from ..schema import Json
from .d6_actors import (
    CRATE,
    DROID,
    LIGHTSABER,
    PISTOL,
    SETTINGS,
    ability,
    armor,
    manifestation,
    person,
    school,
    trooper,
)
from .staging import FRIENDLY, HOSTILE, NEUTRAL, played, region, scene, token, walls
from .world import World

# By the Force skills that they use.
POWERS = {
    "C": "Absorb/Dissipate Energy, Accelerate Healing, Concentration, Control Pain, "
    "Detoxify Poison, Emptiness, Enhance Attribute, Hibernation Trance, Reduce Injury, "
    "Remain Conscious, Resist Stun",
    "S": "Combat Sense, Danger Sense, Life Detection, Life Sense, Magnify Senses, "
    "Receptive Telepathy, Sense Force",
    "A": "Injure/Kill, Telekinesis",
    "CS": "Farseeing, Lightsaber Combat, Projective Telepathy",
    "CA": "Accelerate Another's Healing, Control Another's Pain, Force Lightning, Inflict Pain, "
    "Return Another to Consciousness, Transfer Force",
    "SA": "Dim Another's Senses",
    "CSA": "Affect Mind, Control Mind, Telekinetic Kill",
}
USES = {name: uses for uses, names in POWERS.items() for name in names.split(", ")}


def _powers(*names: str) -> list[Json]:
    return [manifestation(name, USES[name]) for name in sorted(names)]


def _contents() -> Json:
    tavin = person(
        "Tavin Orrel",
        "character",
        "knight",
        "Young Jedi",
        "3D+1 3D 2D+2 3D+1 3D 2D+2",
        {"Control": "6D", "Sense": "4D+2", "Alter": "4D", "Lightsaber": "6D", "Dodge": "5D+1"}
        | {"Blaster": "4D", "Persuasion": "4D", "Willpower": "4D+1"},
        points=(2, 8, 0),
        items=[
            LIGHTSABER,
            *_powers(
                *("Affect Mind", "Combat Sense", "Concentration", "Magnify Senses"),
                *("Control Pain", "Danger Sense", "Enhance Attribute", "Life Detection"),
                *("Life Sense", "Lightsaber Combat", "Receptive Telepathy", "Telekinesis"),
            ),
        ],
    )
    veshka = person(
        "Adept Veshka",
        "npc",
        "adept",
        "Dark adept",
        "3D 3D 2D 3D+2 3D 2D",
        {"Control": "6D", "Sense": "3D", "Alter": "4D", "Lightsaber": "4D", "Dodge": "4D+1"}
        | {"Intimidation": "6D", "Willpower": "5D"},
        points=(0, 10, 7),
        items=[
            LIGHTSABER,
            ability("Consumed"),
            *_powers(
                "Control Pain", "Force Lightning", "Life Detection", "Life Sense", "Telekinesis"
            ),
        ],
    )
    brask = person(
        "Hunter Brask",
        "npc",
        "hunter",
        "Bounty hunter",
        "3D+2 2D+2 2D+2 3D 3D+2 2D+1",
        {"Blaster": "4D+2", "Dodge": "4D+2", "Brawling": "4D+2", "Search": "5D"},
        specializations=[("Blaster Pistol", "Blaster", "5D+2")],
        points=(1, 4, 1),
        items=[PISTOL, armor("Blast Vest", "1D", "0D+1")],
    )
    dunn = person(
        "Captain Dunn",
        "npc",
        "stranger",
        "Tavin's pilot",
        "3D+2 2D+1 3D+2 3D 3D 2D+1",
        {"Blaster": "5D+1", "Dodge": "5D", "Con": "4D"},
        points=(0, 5, 0),
        items=[PISTOL],
    )
    tavin, soldier = played(tavin), trooper("Trooper")
    cantina = scene(
        "Cantina",
        "cantina",
        (1, "m"),
        regions=[region("Back Room", "rectangle", x=900, y=0, width=500, height=400)],
        tokens=[
            token(tavin, 4, 6, FRIENDLY, linked=True),
            token(soldier, 8, 7, HOSTILE, "Trooper 1"),
            token(soldier, 10, 8, HOSTILE, "Trooper 2"),
            token(veshka, 9, 5, HOSTILE, linked=True),
            token(brask, 11, 2, HOSTILE),
            token(dunn, 3, 4, FRIENDLY),
            token(DROID, 3, 1, NEUTRAL),
            token(CRATE, 5, 8, NEUTRAL),
        ],
        walls=[
            *walls((14, 6), (14, 0), (0, 0), (0, 11), (14, 11), (14, 8)),
            *walls((9, 0), (9, 4), (11, 4)),
            *walls((11, 4), (13, 4), door=1),
            *walls((13, 4), (14, 4)),
        ],
    )
    scholars, temple = school(tavin, _powers(*USES))
    return {
        "settings": SETTINGS | {"kyberlink.ruleset": "d6"},
        "Actor": [tavin, veshka, brask, dunn, soldier, DROID, CRATE, *scholars],
        "Scene": [cantina | {"active": True}, temple],
    }


WORLD = World(
    game="d6",
    title="D6",
    name="practice-d6",
    system=OPEN_D6,
    exports=EXPORTS,
    contents=_contents,
    hero="Tavin Orrel",
    opening="Shift+F, try Affect Mind",
    tip="To try every power, visit Master Oru in the Temple Court.",
    clock={"+5 s": 5, "+1 min": 60, "+5 min": 300},
)
