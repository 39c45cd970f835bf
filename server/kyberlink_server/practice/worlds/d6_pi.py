"""The Version PI world: a padawan must talk or fight her way off a landing platform."""

import json

from ..imitations.od6s import EXPORTS, FORK
from ..schema import Json, dig
from . import d6
from .d6_actors import CRATE, DROID, LIGHTSABER, PISTOL, SETTINGS, ability, person, school, trooper
from .staging import FRIENDLY, HOSTILE, NEUTRAL, landing_platform, played, token
from .world import World

# The other D6 world keeps the system's defaults, in which an NPC has no stunned level.
ONE_TABLE = {f"od6s.{kind}deadliness": 3 for kind in ("", "npc-", "creature-")}


def _move_to_the_fork(world: Json) -> None:
    """Its characters cannot store the first spare field, so Dark Side Points go in the second."""
    settings = world["settings"]
    old = [key for key in settings if key.startswith("od6s.")]
    for key in old:
        name = key.removeprefix("od6s.").replace("custom_field_1", "custom_field_2")
        settings[f"{FORK.id}.{name}"] = settings.pop(key)
    if not old:
        return
    # An unlinked token keeps its own changes to its actor.
    deltas = (one.get("delta") for scene in world["Scene"] for one in scene["tokens"])
    for actor in filter(None, (*world["Actor"], *deltas)):
        system = actor.get("system") or {}
        if isinstance(system.get("custom1"), dict):
            system["custom2"] = system.pop("custom1")
        if "custom2" in system and "type" in actor:
            system["custom1"] = "" if actor["type"] == "character" else {"value": ""}
        for item in actor.get("items", ()):
            if str(level := dig(item, "system", "difficulty")).startswith("OD6S."):
                item["system"]["difficulty"] = f"NONEX_IST_{level}"


def _contents() -> Json:
    ilo = person(
        "Ilo Marrec",
        "character",
        "padawan",
        "Padawan",
        "3D+2 2D+2 3D 3D+1 2D+2 2D+2",
        {"Control": "3D", "Sense": "3D", "Alter": "3D", "Lightsaber": "6D", "Dodge": "6D"}
        | {"Blaster": "4D", "Thrown Weapons": "4D", "Persuasion": "4D", "Survival": "3D"}
        | {"Climbing/Jumping": "4D", "Stamina": "3D+1", "Starfighter Piloting": "4D"}
        | {"Willpower": "5D"},
        specializations=[("Breathing Techniques", "Survival", "5D")],
        points=(1, 6, 0),
        species="Ossaran",
        items=[LIGHTSABER, PISTOL, ability("Affinity: Climbing/Jumping")],
    )
    draul = person(
        "Lord Draul",
        "npc",
        "inquisitor",
        "Fallen knight",
        "2D 3D 2D 3D 3D+2 2D",
        {"Control": "2D", "Sense": "2D", "Alter": "2D", "Lightsaber": "3D+1", "Dodge": "7D"}
        | {"Intimidation": "6D", "Willpower": "5D"},
        points=(0, 4, 7),
        items=[LIGHTSABER, ability("Consumed")],
    )
    foreman = person(
        "Dockmaster",
        "npc",
        "thug",
        "Takes bribes",
        "2D+1 2D+2 3D 3D 3D 2D+2",
        {"Blaster": "3D+1", "Con": "4D", "Willpower": "3D"},
        species="Grull",
        items=[PISTOL],
    )
    ilo, sentry = played(ilo), trooper("Sentry")
    platform = landing_platform(
        (1.5, "m"),
        [
            token(ilo, 6, 5, FRIENDLY, linked=True),
            token(sentry, 9, 4, HOSTILE, "Sentry 1"),
            token(sentry, 9, 6, HOSTILE, "Sentry 2"),
            token(draul, 12, 5, HOSTILE, linked=True),
            token(foreman, 5, 2, NEUTRAL),
            token(DROID, 2, 6, NEUTRAL),
            token(CRATE, 5, 8, NEUTRAL),
        ],
    )
    scholars, temple = school(ilo, [ability("Affinity: Persuasion")])
    contents = {
        "settings": SETTINGS | ONE_TABLE | {"kyberlink.ruleset": "d6_pi"},
        "Actor": [ilo, draul, foreman, sentry, DROID, CRATE, *scholars],
        "Scene": [platform | {"active": True}, temple],
    }
    # A copy, since the two D6 worlds share some actors.
    world: Json = json.loads(json.dumps(contents))
    _move_to_the_fork(world)
    return world


WORLD = World(
    game="d6_pi",
    title="D6 Version PI",
    name="practice-d6-pi",
    system=FORK,
    exports=EXPORTS,
    contents=_contents,
    hero="Ilo Marrec",
    opening="Shift+F, try Mind Trick",
    tip="To see what a master can do, visit Master Oru in the Temple Court.",
    clock=d6.WORLD.clock,
    upgrade=_move_to_the_fork,
)
