"""The GURPS world, as GURPS Game Aid 0.18 stores its actors."""

from collections.abc import Iterable

from kyberlink_rules.gurps.skills import SKILLS

from ..imitations.game_aid import EXPORTS, GAME_AID
from ..schema import Json
from .staging import (
    FRIENDLY,
    HOSTILE,
    NEUTRAL,
    actor,
    landing_platform,
    played,
    region,
    scene,
    temple_court,
    token,
    walls,
)
from .world import World

TRAINED = ("Force Sensitive", "Trained By A Master")
PISTOL = "Beam Weapons/TL11 (Pistol)"
BASED_ON = {skill.name: skill.based_on for skill in SKILLS}


def _contents() -> Json:
    sera = _actor(
        "Sera Voln",
        "jedi",
        "Jedi Knight",
        "135 lb",
        scores={"ST": 11, "DX": 13, "IQ": 12, "HT": 12, "WILL": 14, "PER": 13},
        ads=TRAINED,
        skills={
            **{"Apportation": 15, "Body Control": 12, "Combat Sense": 13, "Confuse": 15},
            **{"Control Energy": 12, "Deflect Energy": 15, "Energy Sense": 12, "Flying Leap": 14},
            **{"Force Shout": 14, "Healing": 14, "Immovable Stance": 14, "Levitation": 14},
            **{"Light Walk": 12, "Meditation": 14, "Send Thoughts": 13, "Sense Force": 14},
            **{"Suggest": 14, "Acrobatics": 13, "Force Sword": 15},
        },
    )
    sera = played(sera)
    maruk = _actor(
        "Adept Maruk",
        "adept",
        "Dark adept",
        "175 lb",
        scores={"ST": 12, "DX": 12, "IQ": 12, "HT": 12, "WILL": 13, "PER": 11},
        ads=(*TRAINED, "Dark Side Penalty 4"),
        skills={
            **{"Apportation": 14, "Body Control": 12, "Force Grip": 15},
            **{"Force Lightning": 14, "Force Shout": 13, "Force Strike": 13, "Hallucination": 13},
            **{"Malacia": 14, "Send Thoughts": 12, "Sense Force": 12, "Steal Vitality": 13},
            **{"Meditation": 13, "Force Sword": 14},
        },
        dr=1,
    )
    master = _actor(
        "Master Oru",
        "master",
        "Knows every skill",
        "140 lb",
        scores={"DX": 13, "IQ": 14, "HT": 13, "WILL": 16, "PER": 15},
        ads=TRAINED,
        skills=dict.fromkeys(BASED_ON, 16) | {"Harmony": 20, "Force Sword": 16},
    )
    master["system"]["FP"]["value"] -= 2  # something to recover
    pupil = _actor("Pupil", "stranger", "Sparring partner", "150 lb", skills={"Judo": 12})
    pupil["system"]["HP"]["value"] -= 3  # something to heal
    beast = _actor(
        "Ridge Cat",
        "beast",
        "Wild beast",
        "400 lb",
        scores={"ST": 16, "DX": 13, "IQ": 4, "HT": 11, "WILL": 11, "PER": 12},
        ads=["Wild Animal"],
        skills={"Brawling": 14},
        dr=1,
    )
    pistol = {PISTOL: 12}
    guard = _actor("Guard", "guard", "Detention guard", "170 lb", skills=pistol, hp=11, dr=4)
    sentry = _actor("Sentry", "guard", "Platform sentry", "170 lb", skills=pistol, hp=11, dr=4)
    droid = _actor(
        "Loader Droid",
        "droid",
        "Labour droid",
        "300 lb",
        scores={"ST": 16, "DX": 8, "IQ": 7, "WILL": 7, "PER": 9},
        ads=["Machine"],
        dr=3,
    )
    crate = _actor("Cargo Crate", "crate", "Object", "130 lb", ads=["Object"], hp=20, dr=2)
    hangar = scene(
        "Hangar Bay",
        "hangar",
        (1, "yd"),
        regions=[region("Loading Zone", "rectangle", x=100, y=200, width=400, height=400)],
        tokens=[
            token(sera, 4, 7, FRIENDLY, linked=True),
            token(maruk, 7, 3, HOSTILE, linked=True),
            token(guard, 6, 7, HOSTILE, "Guard 1"),
            token(guard, 8, 5, HOSTILE, "Guard 2"),
            token(guard, 12, 5, HOSTILE, "Guard 3"),
            token(droid, 2, 9, NEUTRAL),
            token(crate, 5, 9, NEUTRAL),
        ],
        walls=[
            *walls((10, 5), (10, 1), (14, 1), (14, 11), (0, 11), (0, 1)),
            *walls((10, 7), (10, 11)),
            *walls((10, 5), (10, 7), door=1),
            *walls((0, 1), (10, 1), sight=0),
            *walls((10, 4), (14, 4), sight=0),
            *walls((10, 8), (14, 8), sight=0),
            *walls((12, 1), (12, 4)),
            *walls((12, 8), (12, 11)),
        ],
    )
    platform = landing_platform(
        (5, "ft"), [token(sera, 3, 5, FRIENDLY, linked=True), token(sentry, 9, 5, HOSTILE)]
    )
    temple = temple_court(
        (1, "yd"),
        [
            token(master, 9, 5, FRIENDLY, linked=True),
            token(sera, 4, 5, FRIENDLY, linked=True),
            token(pupil, 10, 4, NEUTRAL),
            token(beast, 11, 7, NEUTRAL),
            token(droid, 9, 2, NEUTRAL),
            token(crate, 8, 4, NEUTRAL),
        ],
    )
    return {
        "Actor": [sera, maruk, master, pupil, beast, guard, sentry, droid, crate],
        "Scene": [hangar | {"active": True}, platform, temple],
    }


def _listing(rows: Iterable[Json]) -> Json:
    return {f"{index:05}": row for index, row in enumerate(rows)}


def _relative(level: int, attribute: str, scores: dict[str, int]) -> str:
    return f"{attribute}{level - scores[attribute]:+}"


def _force_sword(level: int) -> Json:
    figures = {"damage": "8d(5) burn", "reach": "1,2", "parry": str(level // 2 + 3)}
    return {"name": "Force Sword", "mode": "", "import": str(level), "level": "", **figures}


def _blaster(level: int) -> Json:
    figures = {"damage": "3d(5) burn", "range": "300/900"}
    return {"name": "Blaster", "mode": "", "import": str(level), "level": "", **figures}


def _actor(
    name: str,
    portrait: str,
    title: str,
    weight: str,
    *,
    scores: dict[str, int] | None = None,
    ads: Iterable[str] = (),
    skills: dict[str, int] | None = None,
    hp: int | None = None,
    dr: int = 0,
) -> Json:
    scores = dict.fromkeys(("ST", "DX", "IQ", "HT", "WILL", "PER"), 10) | (scores or {})
    hp, fp, speed = hp or scores["ST"], scores["HT"], (scores["DX"] + scores["HT"]) / 4
    move, dodge, levels = int(speed), int(speed) + 3, skills or {}
    # `value`, `level` and `dr` are stale in storage: the system derives them from `import`.
    system = {
        "attributes": {key: {"import": score, "value": 10} for key, score in scores.items()},
        "HP": {"value": hp, "min": 0, "max": hp},
        "FP": {"value": fp, "min": 0, "max": fp},
        "basicspeed": {"value": speed},
        "basicmove": {"value": move},
        "currentmove": move,
        "currentdodge": dodge,
        "encumbrance": _listing([{"level": 0, "current": True, "dodge": dodge, "move": move}]),
        "hitlocations": _listing([{"where": "Torso", "import": str(dr), "dr": None}]),
        "ads": _listing({"name": ad, "contains": {}} for ad in ads),
        "skills": _listing(
            {
                "name": skill,
                "import": str(level),
                "level": "",
                "relativelevel": _relative(level, BASED_ON.get(skill, "dx").upper(), scores),
                "contains": {},
            }
            for skill, level in levels.items()
        ),
        "spells": {},
        "melee": _listing(_force_sword(n) for id, n in levels.items() if id == "Force Sword"),
        "ranged": _listing(_blaster(n) for id, n in levels.items() if id == PISTOL),
        "traits": {"title": title, "weight": weight, "sizemod": "0"},
        "conditions": {"posture": "standing", "self": {"modifiers": []}},
    }
    return actor(name, "character", portrait, system)


WORLD = World(
    game="gurps",
    title="GURPS",
    name="practice",
    system=GAME_AID,
    exports=EXPORTS,
    contents=_contents,
    hero="Sera Voln",
    opening="Shift+F, try Confuse",
    tip="To try every skill, visit Master Oru in the Temple Court.",
    clock={"+1 s": 1, "+1 min": 60, "+5 min": 300},
)
