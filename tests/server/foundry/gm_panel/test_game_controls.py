"""The GM's controls that differ from game to game."""

import pytest

from tests.server.actors import d6_actor, d6_skill, ffg_actor
from tests.server.world import World


@pytest.fixture
async def ffg(journal):
    world = World(journal, "starwarsffg", ffg_actor(), {"dPoolLight": 3, "dPoolDark": 0})
    await world.settle()
    return world


@pytest.fixture
async def d6(journal):
    skills = d6_skill("Control", "met", 60), d6_skill("Sense", "met", 9)
    world = World(journal, "od6s", d6_actor("character", *skills))
    await world.settle()
    return world


async def press(world, do, form=None, **args):
    reply = await world.ask(do, form, **args)
    await world.settle()
    return reply


async def page(world, view, **form):
    return (await press(world, view, form))["html"]


async def test_each_game_has_every_moment_of_the_story_and_only_its_own_rules(ffg):
    screen = await page(ffg, "gm_screen", tab="clock") + await page(ffg, "gm_screen", tab="table")
    assert "New session" in screen
    assert "End the day" in screen
    assert "Switch to" not in screen


async def test_the_gm_changes_the_destiny_pool_but_not_below_nothing(ffg):
    await press(ffg, "count", common="destiny.light", by=1)
    await press(ffg, "count", common="destiny.dark", by=-1)
    assert ffg.settings == {"dPoolLight": 4, "dPoolDark": 0}


@pytest.mark.parametrize(
    ("do", "args"),
    [
        ("count", {"common": "destiny.light", "by": 1}),
        ("switch", {"ruleset": "d6"}),
        ("end_adventure", {}),
        ("injure", {}),
    ],
)
async def test_a_player_has_none_of_these_controls(ffg, do, args):
    reply = await press(ffg, do, player="someone", **args)
    assert reply["error"]["message"] == "Only the GM can do that."


async def test_the_gm_injures_by_level_and_the_sheet_follows(d6):
    await press(d6, "injure", {"injure.level": "wounded"})
    assert "wounded" in await d6.statuses()
    assert int(d6["system.wounds.value"]) == 2


async def test_a_switch_of_rules_survives_a_restart_and_old_cards_can_still_be_told(d6):
    assert "Switch to D6 Version PI" in await page(d6, "gm_screen", tab="table")
    await press(d6, "switch", ruleset="d6_pi")
    await press(d6, "use", {"power": "hold_breath"})
    assert "holding_breath" in await d6.statuses()
    await press(d6, "switch", ruleset="d6")
    d6.restart()
    await d6.settle()
    assert "Switch to D6 Version PI" in await page(d6, "gm_screen", tab="table")
    assert "holds their breath" in await page(d6, "gm_screen", tab="secrets")
    assert d6.icons == []


async def test_an_option_that_does_not_matter_is_left_out_of_the_window(d6):
    await press(d6, "switch", ruleset="d6_pi")
    assert "The cut" not in await page(d6, "powers", power="lightsaber_combat")
    await press(d6, "configure", {"lightsaber_damage": "cuts_anything"}, field="lightsaber_damage")
    assert "The cut" in await page(d6, "powers", power="lightsaber_combat")
