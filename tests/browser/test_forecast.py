"""The forecast's window."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from kyberlink_server.practice.worlds import WORLDS


@pytest.mark.parametrize("game", ["ffg"])
def test_the_gm_forecasts_a_combat_and_cancels_when_it_is_clear(gm):
    window = gm.page.locator("#kyberlink-forecast")
    gm.begin_combat()
    gm.indicator.click()
    gm.press("NPCs in combat…")
    gm.press("Forecast")
    window.get_by_role("combobox", name="Fights").select_option("5000")
    window.get_by_role("textbox", name="Seed").fill("hoth")
    gm.press("Start")
    expect(window.get_by_role("progressbar")).to_be_visible()
    expect(window).to_contain_text("Who wins", timeout=60_000)
    gm.press("Cancel")
    expect(window).to_contain_text("The combat: cancelled after")
    expect(window).to_contain_text("of 5,000 fights, seed hoth")
    expect(window.locator(".kl-falls")).to_contain_text("Kessa Rhane")
    gm.photograph("forecast")


@pytest.fixture(autouse=True)
def any_dice(host):
    host.dice.randint = Random(1).randint


def start_a_forecast(gm, fights):
    gm.page.keyboard.press("Shift+N")
    gm.press("Forecast")
    assert gm.ask(do="start_forecast", form={"runs": str(fights), "seed": "hoth"})["ok"]
    return gm.page.locator("#kyberlink-forecast")


def test_it_is_of_the_scene_in_view_and_not_of_a_combat_that_was_left_behind(gm):
    gm.begin_combat()
    gm.press("Landing Platform")
    expect(gm.token("Sentry")).to_be_visible()
    expect(start_a_forecast(gm, 1)).to_contain_text("Everyone on “Landing Platform”")

    roll_call = gm.page.locator("#kyberlink-npcs .kl-roll-call")
    expect(roll_call).to_contain_text("Adept Maruk")
    gm.edit(
        "Sentry",
        """game.combats.contents[0].constructor.create({
          scene: canvas.scene.id,
          combatants: [{ _id: "SentrysCombatant", tokenId: token.id, sceneId: canvas.scene.id }],
        })""",
    )
    expect(roll_call).to_contain_text("Sentry")


@pytest.mark.parametrize("game", WORLDS)
def test_a_newcomer_who_wastes_their_first_turn_still_has_a_fair_fight(gm):
    gm.begin_combat()
    gm.turns(1)
    window = start_a_forecast(gm, 20)
    expect(window).to_contain_text("The combat: 20 fights", timeout=60_000)
    assert int(re.search(r"Friendly\s+(\d+)%", window.inner_text())[1]) >= 20
