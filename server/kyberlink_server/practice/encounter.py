"""The ready encounter, as GURPS Game Aid 0.18 stores its actors."""

from collections.abc import Iterable
from itertools import pairwise

from kyberlink_rules.gurps.skills import SKILLS

from .schema import Json
from .users import OWNER, PLAYER

ART = "practice/art"
CELL = 100
COLUMNS, ROWS = 14, 11
FRIENDLY, NEUTRAL, HOSTILE = 1, 0, -1
TRAINED = ("Force Sensitive", "Trained By A Master")
BASED_ON = {skill.name: skill.based_on for skill in SKILLS}


def documents() -> Json:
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
    sera["ownership"][PLAYER["_id"]] = OWNER
    maruk = _actor(
        "Adept Maruk",
        "adept",
        "Dark adept",
        "175 lb",
        scores={"ST": 12, "DX": 12, "IQ": 12, "HT": 12, "WILL": 13, "PER": 11},
        ads=(*TRAINED, "Dark Side Penalty 4"),
        skills={
            **{"Apportation": 14, "Body Control": 12, "Control Other": 13, "Force Grip": 15},
            **{"Force Lightning": 14, "Force Shout": 13, "Force Strike": 13, "Hallucination": 13},
            **{"Malacia": 14, "Send Thoughts": 12, "Sense Force": 12, "Steal Vitality": 13},
            **{"Meditation": 13, "Suggest": 13, "Force Sword": 14},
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
    pistol = {"Beam Weapons/TL11 (Pistol)": 12}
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
    hangar = _scene(
        "Hangar Bay",
        "hangar",
        (1, "yd"),
        tokens=[
            _token(sera, 4, 7, FRIENDLY, linked=True),
            _token(maruk, 7, 3, HOSTILE, linked=True),
            _token(guard, 6, 7, HOSTILE, "Guard 1"),
            _token(guard, 8, 5, HOSTILE, "Guard 2"),
            _token(guard, 12, 5, HOSTILE, "Guard 3"),
            _token(droid, 2, 9, NEUTRAL),
            _token(crate, 5, 9, NEUTRAL),
        ],
        walls=[
            *_walls((10, 5), (10, 1), (14, 1), (14, 11), (0, 11), (0, 1)),
            *_walls((10, 7), (10, 11)),
            *_walls((10, 5), (10, 7), door=1),
            *_walls((0, 1), (10, 1), sight=0),
            *_walls((10, 4), (14, 4), sight=0),
            *_walls((10, 8), (14, 8), sight=0),
            *_walls((12, 1), (12, 4)),
            *_walls((12, 8), (12, 11)),
        ],
    )
    platform = _scene(
        "Landing Platform",
        "platform",
        (5, "ft"),
        tokens=[_token(sera, 3, 5, FRIENDLY, linked=True), _token(sentry, 9, 5, HOSTILE)],
        walls=[*_walls((12, 4), (12, 3), (14, 3)), *_walls((12, 7), (12, 8), (14, 8))],
    )
    temple = _scene(
        "Temple Court",
        "temple",
        (1, "yd"),
        tokens=[
            _token(master, 9, 5, FRIENDLY, linked=True),
            _token(sera, 4, 5, FRIENDLY, linked=True),
            _token(pupil, 10, 4, NEUTRAL),
            _token(beast, 11, 7, NEUTRAL),
            _token(droid, 9, 2, NEUTRAL),
            _token(crate, 8, 4, NEUTRAL),
        ],
        walls=_walls((1, 1), (13, 1), (13, 10), (1, 10), (1, 1)),
    )
    return {
        "Actor": [sera, maruk, master, pupil, beast, guard, sentry, droid, crate],
        "Scene": [hangar | {"active": True}, platform, temple],
        "Combat": [],
        "ChatMessage": [],
    }


def _id(name: str) -> str:
    return name.replace(" ", "").ljust(16, "0")[:16]


def _listing(rows: Iterable[Json]) -> Json:
    return {f"{index:05}": row for index, row in enumerate(rows)}


def _relative(level: int, attribute: str, scores: dict[str, int]) -> str:
    return f"{attribute}{level - scores[attribute]:+}"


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
    move, dodge = int(speed), int(speed) + 3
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
            for skill, level in (skills or {}).items()
        ),
        "spells": {},
        "traits": {"title": title, "weight": weight, "sizemod": "0"},
        "conditions": {"posture": "standing"},
    }
    return {
        "_id": _id(name),
        "name": name,
        "type": "character",
        "img": f"{ART}/{portrait}.svg",
        "ownership": {"default": 0},
        "system": system,
    }


def _token(
    actor: Json, column: int, row: int, disposition: int, name: str = "", *, linked: bool = False
) -> Json:
    name = name or actor["name"]
    return {
        "name": name,
        "actorId": actor["_id"],
        "actorLink": linked,
        "disposition": disposition,
        "texture": {"src": actor["img"]},
        "x": column * CELL,
        "y": row * CELL,
    }


def _walls(*corners: tuple[int, int], **fields: int) -> list[Json]:
    return [{"c": [CELL * n for n in (*a, *b)], **fields} for a, b in pairwise(corners)]


def _scene(
    name: str, art: str, scale: tuple[int, str], *, tokens: list[Json], walls: list[Json]
) -> Json:
    return {
        "_id": _id(name),
        "name": name,
        "width": COLUMNS * CELL,
        "height": ROWS * CELL,
        "background": {"src": f"{ART}/{art}.svg"},
        "grid": {"size": CELL, "distance": scale[0], "units": scale[1]},
        "tokens": [{"_id": _id(f"{art[:4]}{token['name']}"), **token} for token in tokens],
        "walls": [{"_id": _id(f"{art[:4]}Wall{n:02}"), **wall} for n, wall in enumerate(walls)],
    }
