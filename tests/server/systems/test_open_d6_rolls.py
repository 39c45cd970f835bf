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
from tests.server.sheet_window import Window
from tests.server.systems.test_open_d6 import weapon
from tests.server.world import OTHER, TOKEN, WHO, World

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


async def test_a_mapped_skill_and_a_mapped_power_are_lent_to_as_the_stock_ones_are(enter):
    actor, key = jedi(), "system.attributes.agi.mod"
    for owned in actor["items"]:
        if owned["name"] == "Enhance Attribute":
            owned |= {"name": "Aumentar", "adds": {key: 3}}
        owned["name"] = owned["name"].replace("Lightsaber", "Sable", owned["type"] == "skill")
    actor["system"]["attributes"]["agi"]["mod"] = 3
    world = await enter(actor)
    for name, meaning in ("sable", "skills.lightsaber"), ("aumentar", "powers.enhance_attribute"):
        await Window(world).press("map_name", {"name": name, "meaning.": meaning})
    await use(world, "enhance_attribute", 16, attribute="dexterity")
    assert world.modifiers == {}  # the power's own effect gives the 1D already
    await use(world, "lightsaber_combat", 20, 20, keep_up=True)
    assert lent(world, "Lightsaber Combat") == {f"{BONUS}Sable": 14}


async def test_a_blaster_that_a_template_has_under_another_name_is_still_parried(enter):
    gun = weapon("E-11", "Blaster", 15, "Ranged", ("30", "100", "300"), {"type": "e"})
    world = await enter(d6_actor("npc", gun))
    world.bystander = jedi() | {"owners": ["player"]}
    await Window(world).press("use_template", {"template": "Garrison trooper"})
    up = {"options": {"keep_up": True}, "dice": {OTHER: [20, 20]}}
    await world.play("use", actor=OTHER, power="lightsaber_combat", **up)
    for source, labels in ("Thermal Detonator", []), ("E-11", ["Parry", "Parry, and send it back"]):
        await world.attack({"flags": {"od6s": SHOT | {"source": source}}}, by=TOKEN, on=[OTHER])
        assert [button["reaction"] for button in await world.buttons("player")] == labels


async def test_under_a_template_a_figure_that_cannot_be_read_leaves_a_reminder(enter):
    world = await enter(jedi(wounds={"value": 2}))
    await Window(world).press("use_template", {"template": "Hermit master"})
    await use(world, "control_pain", 30, keep_up=True)
    await world.play("wait", seconds=5)
    await world.edit("system.stuns.current", "some")
    assert lent(world, "Control Pain") == {}


def test_what_has_no_dice_of_its_own_gets_a_reminder():
    assert changes(d6_actor("container"), "fighting", 2) == {}


@pytest.mark.parametrize("name", ["Force Speed", "Force Speed (Control)"])
def test_the_own_effect_of_a_house_rules_power_never_doubles_it_either(name):
    key = "system.attributes.agi.mod"
    actor = msgspec.convert(jedi(item("manifestation", name) | {"adds": {key: 3}}), Actor)
    two_dice = Bearing("Force Speed", "dexterity", 6, "+2D to Dexterity")
    assert SYSTEMS["od6s"].changes(actor, two_dice, {}) == [(key, 3)]
