"""The forecast's window."""

import pytest
from playwright.sync_api import expect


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
