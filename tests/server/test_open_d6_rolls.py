"""The Force in OpenD6's own rolls. The actors and messages are constructed."""

import msgspec
import pytest

from kyberlink_rules.core.game import Bearing, Incoming
from kyberlink_server.systems import SYSTEMS
from kyberlink_server.systems.system import Actor
from tests.server.actors import (
    d6_actor,
    d6_skill,
    item,
    reported,
    reported_message,
    reported_settings,
)
from tests.server.test_open_d6 import weapon
from tests.server.world import WHO, World

IDS = ("od6s", "nonex-ist-od6s")
POWERS = ("Lightsaber Combat", "Enhance Attribute", "Combat Sense", "Control Pain")
BONUS = "system.customeffects.skills."
SHOT = {"type": "weapon", "subtype": "rangedattack", "source": "Blaster Pistol", "total": 17}


def jedi(*items, **system):
    """Control 5D, Sense 4D+2, Lightsaber 5D+1 and Dodge 4D+1."""
    skills = [
        *(d6_skill("Control", "met", 15), d6_skill("Sense", "met", 14)),
        *(d6_skill("Lightsaber", "agi", 6), d6_skill("Dodge", "agi", 3)),
        d6_skill("Lifting", "str", 3),
    ]
    powers = [item("manifestation", name) for name in POWERS]
    return d6_actor(
        "character", *skills, *powers, weapon("Blade", "Lightsaber", 15), *items, **system
    )


@pytest.fixture
def enter(journal):
    async def enter(actor, system="od6s", settings=()):
        world = World(journal, system, actor | {"owners": ["player"]}, settings)
        await world.settle()
        return world

    return enter


async def use(world, power, *rolls, **options):
    await world.play("use", actor=WHO, power=power, options=options, dice={WHO: rolls})


async def pool(world, skill):
    reply = await world.send("use", actor=WHO, power="check", options={"skill": skill})
    await world.send("undo")
    return reply["rolls"][0]["pool"]


def lent(world, cause):
    (changes,) = [found for name, found in world.modifiers.items() if name.startswith(cause)]
    return changes


def changes(actor, on, amount, settings=(), label=""):
    actor = msgspec.convert(reported("od6s", actor), Actor)
    bearing, world = Bearing(label, on, amount, ""), reported_settings("od6s", dict(settings))
    found = SYSTEMS["od6s"].changes(actor, bearing, world)
    return None if found is None else dict(found)


async def test_a_power_kept_up_reaches_the_systems_rolls_and_counts_once_in_ours(enter):
    world = await enter(jedi())
    await use(world, "lightsaber_combat", 20, 20, keep_up=True)
    assert lent(world, "Lightsaber Combat") == {f"{BONUS}Lightsaber": 14}
    assert lent(world, "Powers kept up") == {
        **{f"system.attributes.{key}.mod": -3 for key in ("agi", "kno", "mec", "per", "tec")},
        **{BONUS + skill: -3 for skill in ("Control", "Sense", "Lifting")},
        "system.initiative.mod": 3,
    }
    assert [await pool(world, one) for one in ("lightsaber", "dodge", "sense")] == [
        "8D+3",
        "3D+1",
        "3D+2",
    ]
    await world.play("release", actor=WHO, power="lightsaber_combat")
    assert world.modifiers == {}


@pytest.mark.parametrize("system", IDS)
async def test_a_force_point_is_the_systems_own_and_does_not_double_the_upkeep(enter, system):
    world = await enter(jedi(), system)
    await use(world, "lightsaber_combat", 20, 20, keep_up=True)
    await use(world, "force_point")
    assert lent(world, "Force Point") == {f"flags.{system}.fatepointeffect": 1}
    assert lent(world, "Powers kept up") == {
        **{BONUS + skill: -3 for skill in ("Control", "Sense", "Lightsaber", "Lifting")},
        **{f"system.{roll}.mod": -3 for roll in ("dodge", "block", "brawl")},
    }
    assert world["system.fatepoints.value"] == 1


@pytest.mark.parametrize(("own", "due"), [(0, [3]), (3, []), (9, [-6])])
async def test_a_manifestations_own_effect_never_doubles_the_power(enter, own, due):
    actor, key = jedi(), "system.attributes.agi.mod"
    next(one for one in actor["items"] if one["name"] == "Enhance Attribute")["adds"] = {key: own}
    actor["system"]["attributes"]["agi"]["mod"] = own
    world = await enter(actor)
    await use(world, "enhance_attribute", 16, attribute="dexterity")
    assert [found[key] for found in world.modifiers.values()] == due
    assert await pool(world, "dodge") == "5D+1"


async def test_a_stun_takes_one_die_here_and_there_whoever_counts_it(enter):
    world = await enter(jedi(wounds={"value": 2}, stuns={"value": 0, "current": 0}))
    await world.play("harm", target=WHO, level="stunned")
    assert (lent(world, "Stuns"), await pool(world, "dodge")) == (
        {"system.stuns.current": 1},
        "2D+1",
    )
    await world.play("wait", seconds=10)
    await world.edit("system.stuns", {"value": 1, "current": 2})
    assert (world.modifiers, await pool(world, "dodge")) == ({}, "1D+1")


@pytest.mark.parametrize(("status", "icon"), [("unconscious",) * 2, ("poisoned", "poison")])
async def test_the_systems_own_status_stands_for_ours(enter, status, icon):
    world = await enter(jedi())
    await world.play("impose", target=WHO, status=status)
    assert world.icons == [icon]
    world.effects.clear()
    await world.settle()
    assert await world.statuses() == set()


@pytest.mark.parametrize(
    ("table", "level", "pips"), [(3, 2, 3), (3, 4, 9), (1, 2, None), (3, 5, None), (5, 3, 9)]
)
def test_controlled_pain_gives_back_what_the_worlds_table_takes(table, level, pips):
    found = changes(jedi(wounds={"value": level}), "injuries", 3, {"deadliness": table})
    assert (found and found["system.attributes.agi.mod"]) == pips


def test_combat_sense_reaches_every_attack_and_defence():
    rolls = ("ranged", "melee", "brawl", "dodge", "parry", "block")
    assert changes(jedi(), "fighting", 2) == {f"system.{roll}.mod": 2 for roll in rolls}


@pytest.mark.parametrize(
    ("actor", "settings", "found"),
    [
        (jedi(), {"pip_per_dice": 4}, {f"{BONUS}Lightsaber": 18}),
        (jedi(), {"flat_skills": True}, {}),
        (d6_actor(), {}, {}),
        (
            jedi(weapon("Staff", "", 15, stats={"skill": "Lightsaber", "specialization": "Twin"})),
            {},
            {f"{BONUS}Lightsaber": 14, "system.customeffects.specializations.Twin": 14},
        ),
    ],
)
def test_sense_is_lent_in_the_worlds_pips_or_else_is_a_reminder(actor, settings, found):
    assert changes(actor, "lightsaber", 14, settings) == found


@pytest.mark.parametrize("system", IDS)
@pytest.mark.parametrize(
    ("flags", "attack"),
    [
        (SHOT, Incoming(None, "blaster_pistol", True, 17)),
        (SHOT | {"success": False, "isVisible": True}, None),
        (SHOT | {"success": False, "isVisible": False}, Incoming(None, "blaster_pistol", True, 17)),
        (SHOT | {"subtype": "parry"}, None),
        (SHOT | {"total": "lots", "source": [1]}, Incoming(ranged=True)),
        (
            {"type": "action", "subtype": "brawlattack", "total": 9},
            Incoming(None, "fist", False, 9),
        ),
        ({"type": "damage", "damageType": "e", "total": 13}, Incoming(damage=13)),
        ({"type": "damage", "damageType": "p", "total": 13}, None),
        ({"subtype": {"": []}}, None),
    ],
)
def test_which_messages_are_attacks(system, flags, attack):
    parts = reported_message(system, {"flags": {system: flags}})
    assert SYSTEMS[system].attack_in(parts, None) == attack


async def test_a_shot_from_the_systems_own_button_is_parried_in_one_click(enter):
    world = await enter(jedi())
    gun = weapon("Blaster Pistol", "Blaster", 12, "Ranged", ("10", "30", "120"), {"type": "e"})
    world.bystander = d6_actor("npc", gun)
    await use(world, "lightsaber_combat", 20, 20, keep_up=True)
    await world.attack({"flags": {"od6s": SHOT | {"total": 1}}})
    labels = [button["reaction"] for button in await world.buttons("player")]
    assert labels == ["Parry", "Parry, and send it back"]
    await world.react("Parry", "player")
    assert await world.buttons("player") == []
