"""Star Wars FFG's own statuses, rolls and attack messages, in a constructed world."""

from copy import deepcopy

import msgspec
import pytest

from kyberlink_rules.core.game import Bearing, Incoming
from kyberlink_server.practice.imitations.starwarsffg import SKILLS
from kyberlink_server.systems import SYSTEMS
from kyberlink_server.systems.system import Actor
from tests.server.actors import ffg_actor, reported, reported_message
from tests.server.sheet_window import Window
from tests.server.systems.test_star_wars_ffg import power, talent, weapon
from tests.server.world import OTHER, TOKEN, WHO, World

FFG = SYSTEMS["starwarsffg"]
COMBAT = ("Brawl", "Gunnery", "Lightsaber", "Melee", "Ranged: Heavy", "Ranged: Light")
CLUB = weapon(
    *("Club", "Melee", "Engaged"),
    damage={"value": 2, "adjusted": 5},
    characteristic={"value": "Brawn"},
)
RIFLE = weapon("Rifle", "Ranged: Heavy", damage={"value": 9, "adjusted": 10})


def skills():
    return {name: {"rank": 0, "characteristic": on} for name, on in SKILLS.items()}


def rolled(successes, used=None, flavor="Rolling Melee..."):
    """The stored weapon's `adjusted` is stale, as the system leaves it."""
    data = deepcopy(used)
    if data:
        data["system"]["damage"]["adjusted"] = 0
    roll = {"class": "RollFFG", "total": 0, "ffg": {"success": successes}, "data": data or {}}
    return {"content": "0", "flavor": flavor, "rolls": [roll]}


def seen(actor):
    return msgspec.convert(reported(FFG.id, actor), Actor)


@pytest.fixture
async def world(journal):
    powers = (
        power("Sense", upgrade0="Control: Defence", upgrade12="Control: Offence"),
        power("Enhance", upgrade9="Control: Brawn"),
        power("Foresee", upgrade0="Control: Initiative", upgrade6="Control: Defense"),
        power("Battle Meditation"),
    )
    stats = {"forcePool": {"value": 0, "max": 3}}
    hero = ffg_actor("character", *powers, talent("Reflect", 2), stats=stats, skills=skills())
    world = World(journal, FFG.id, hero | {"owners": ["player"]}, {"dPoolLight": 3, "dPoolDark": 2})
    world.bystander = ffg_actor("rival", RIFLE, CLUB)
    await world.settle()
    yield world
    assert not world.warnings


def sheet(world):
    return world.table.browse().character(WHO).sheet


@pytest.mark.parametrize(
    ("name", "options", "changes"),
    [
        (
            *("sense", {"control": "offense"}),
            {f"skills.{skill}.upgrades": 1 for skill in COMBAT},
        ),
        (
            *("enhance", {"control": "brawn"}),
            {"characteristics.Brawn.value": 1, "stats.soak.value": 1},
        ),
        (
            *("foresee", {"control": "initiative"}),
            {"stats.defence.melee": 2, "stats.defence.ranged": 2},
        ),
        ("battle_meditation", {}, {f"skills.{skill}.success": 1 for skill in SKILLS}),
        ("sense", {"control": "defense"}, {}),
    ],
)
async def test_a_power_reaches_the_systems_rolls_and_is_not_read_back(
    world, name, options, changes
):
    before = sheet(world)
    await world.play("use", actor=WHO, power=name, options=options, dice={WHO: [{"light": 3}]})
    (lent,) = world.modifiers.values()
    assert lent == {f"system.{path}": amount for path, amount in changes.items()}
    assert sheet(world) == before
    await world.play("undo")
    assert (world.modifiers, sheet(world)) == ({}, before)


def test_a_change_names_only_skills_that_the_system_will_find():
    known = {"Cool": {}, "Dr. Lore": {}, "slicing": {}, "Melee": {"groupskill": True}}
    group = seen(ffg_actor("minion", skills={name: {"rank": 0} | s for name, s in known.items()}))

    def keys(on):
        return [change.key for change in FFG.changes(group, Bearing("", on, 1, ""), {})]

    assert keys("success") == ["system.skills.Cool.success", "system.skills.Melee.success"]
    assert (keys("ranks cool"), keys("ranks melee")) == (["system.skills.Cool.rank"], [])


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [("staggered", "staggered"), ("disoriented", "disoriented"), ("incapacitated", "defeated")],
)
async def test_a_condition_shows_as_the_systems_own_with_no_second_penalty(world, ours, theirs):
    await world.play("impose", target=WHO, status=ours, seconds=60)
    assert (world.icons, world.modifiers) == ([f"starwarsffg-{theirs}"], {})
    await world.play("wait", seconds=60)
    assert world.icons == []


async def test_the_systems_boost_for_the_next_check_counts_once_and_is_used_up(world):
    world.show("starwarsffg-boost-once")
    await world.edit("system.skills.Cool.boost", 1)
    reply = await world.play("use", actor=WHO, power="check", options={"skill": "cool"})
    assert reply["rolls"][0]["pool"] == {"ability": 2, "boost": 1, "difficulty": 2}
    assert world.icons == []


@pytest.mark.parametrize(
    ("message", "attack"),
    [
        (rolled(2, RIFLE), Incoming(weapon="rifle", ranged=True, total=2, damage=12)),
        (rolled(1, CLUB), Incoming(weapon="club", ranged=False, total=1, damage=6)),
        (rolled(1, weapon("Borrowed")), Incoming(ranged=True, total=1)),
        (rolled(1, RIFLE | {"type": "shipweapon"}), Incoming(ranged=True, total=1)),
        (rolled(3, flavor="Rolling Ranged:\xa0Light..."), Incoming(ranged=True, total=3)),
        (rolled(3, flavor="Rolling Brawl..."), Incoming(ranged=False, total=3)),
        (rolled(3, flavor="Rolling Charm..."), None),
        (rolled(0, RIFLE), None),
        (rolled("many", RIFLE), None),
        ({"content": "Rolling Melee...", "rolls": []}, None),
    ],
)
def test_a_hit_is_known_by_its_roll_and_its_damage_comes_from_the_live_weapon(message, attack):
    attacker = seen(ffg_actor("rival", RIFLE, CLUB))
    assert FFG.attack_in(reported_message(FFG.id, message), attacker) == attack


def test_of_two_weapons_with_one_name_the_one_that_was_rolled_counts():
    heavy = weapon(damage={"value": 7})
    attacker = seen(ffg_actor("rival", weapon(), weapon(), heavy))
    attack = FFG.attack_in(reported_message(FFG.id, rolled(1, heavy)), attacker)
    assert (attack.weapon, attack.damage) == ("blaster_2", 8)


async def test_the_target_of_the_systems_own_shot_reflects_it_in_one_click(world):
    await world.attack(rolled(1, CLUB), by=OTHER)
    assert await world.buttons("player") == []
    await world.attack(rolled(2, RIFLE), by=OTHER)
    await world.react("Reflect", "player")
    assert (world["system.stats.strain.value"], world["system.stats.wounds.value"]) == (3, 0)
    assert await world.buttons("player") == []


async def test_a_status_that_comes_with_an_item_counts_through_the_sheet(world):
    world.actor["statuses"] = ["starwarsffg-disoriented"]  # as Foundry has it, with no own effect
    await world.edit("system.skills.Cool.setback", 1)
    reply = await world.send("use", actor=WHO, power="check", options={"skill": "cool"})
    assert reply["rolls"][0]["pool"]["setback"] == 1


async def test_a_reaction_is_paid_for_once_across_a_restart_and_can_be_undone(world):
    await world.attack(rolled(2, RIFLE), by=OTHER)
    [args] = await world.buttons("player")
    await world.ask("meet_attack", player="player", **args)
    world.restart()
    await world.settle()
    assert (await world.ask("meet_attack", player="player", **args))["ok"]
    await world.settle()
    assert world["system.stats.strain.value"] == 3
    await world.play("undo")
    assert world["system.stats.strain.value"] == 0


async def test_a_skill_that_the_gm_has_mapped_is_lent_to_and_its_weapon_is_known(world):
    blade = weapon("Klinge", "Lichtschwert", "Engaged")
    world["system.skills"]["Lichtschwert"] = {"rank": 1, "characteristic": "Brawn"}
    world["items"].append(blade)
    world.bystander = ffg_actor("nemesis", talent("Parry", 1))
    await Window(world).press("map_name", {"name": "lichtschwert", "meaning.": "skills.lightsaber"})
    await world.play("use", actor=WHO, power="sense", options={"control": "offense"})
    (lent,) = world.modifiers.values()
    assert lent["system.skills.Lichtschwert.upgrades"] == 1
    await world.attack(rolled(2, blade), by=TOKEN, on=[OTHER], player="player")
    [parry] = await world.buttons()
    await world.ask("meet_attack", **parry)
    assert "5 of the 8 damage" in (await world.report())["cards"][-1]["content"]


async def test_the_gm_alone_is_reminded_of_a_sense_that_is_secret(world):
    world.bystander["owners"] = world.actor.pop("owners")
    await world.settle()
    await world.play("use", actor=WHO, power="sense", options={"control": "defense"})
    news = await world.attack(rolled(1), player="player")
    assert (world.effects, news["public"]) == ([], [])
    assert news["whole"] == [
        "Secret, apply by hand: Hero, Sense:"
        " 1 difficulty upgrade on the first attack against them each round"
    ]
