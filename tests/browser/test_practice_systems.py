"""The practice table acts as each game system does, awkward parts included."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("game", ["ffg"])
def test_live_values_follow_from_items_and_a_groups_wounds(gm):
    sheet = gm.page.locator("#sheet")
    gm.type_in("Patrol", "Wounds", 6)
    expect(sheet).to_contain_text("Minions, 3 of 4 · Soak 5")
    assert gm.edit("Patrol", "token.actor.system.skills.Discipline.rank") == 2
    gm.edit("Patrol", "token.actor.items.getName('Laminate').delete()")
    expect(sheet).to_contain_text("Soak 3")

    gm.select("Inquisitor Sael")
    expect(sheet).to_contain_text("Force rating 3")
    assert gm.edit("Inquisitor Sael", "token.actor._source.system.stats.forcePool.max") == 0

    gm.points.get_by_role("button", name="Dark").click()
    gm.sees_points(light=4, dark=1)

    gm.page.get_by_label("Game", exact=True).select_option(label="D6 Version PI")
    expect(gm.token("Ilo Marrec")).to_be_visible()
    gm.shows("ready")
    assert gm.page.evaluate("[game.system.id, game.release.generation]") == ["nonex-ist-od6s", 14]
    assert "game=d6_pi&" in gm.page.get_by_role("link", name="Open a player").get_attribute("href")

    # The fork keeps its settings under its own id. Here they give an NPC a stunned level.
    expect(gm.pool("Lord Draul", "Dark Side Points")).to_have_value("7")
    gm.pool("Sentry 1", "Wounds").select_option("Wounded")
    gm.sees_icons("Sentry 1", "Wounded")
    assert gm.edit("Sentry 1", "token.actor.system.wounds.value") == 2
    expect(sheet.locator(".scores")).to_contain_text("Dex1D")  # 2D, less 1D for the armour
