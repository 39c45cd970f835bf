"""A Region that the GM marks, and a player's token that is dragged through it."""

import re

from playwright.sync_api import expect

SERA = "Sera Voln"


def test_odds_upkeep_and_a_power_follow_a_token_through_a_region(gm, player, dice):
    skill = player.powers.locator(".kl-check p b")
    gm.open_tab("Zones")
    zone = gm.screen.get_by_role("group", name="Loading Zone")
    level = zone.get_by_label("Force level")
    level.select_option("Strong, +4")
    expect(zone).to_contain_text("Nobody is inside.")
    dice.will_roll(9)
    player.use(SERA, "Levitation")
    player.open_powers(SERA, "Force Shout")
    expect(skill).to_have_text("13")  # 14, and Levitation's upkeep

    # The Region is four squares wide, so its rim is at +1 and the middle four squares at +3.
    player.drag(SERA, down=-2)
    expect(zone).to_contain_text(f"Inside: {SERA} (+1).")
    expect(skill).to_have_text("15")  # Levitation 14 + 1 needs no upkeep
    player.drag(SERA, right=-1, down=-1)
    expect(player.powers.locator(".kl-check")).to_contain_text(re.compile(r"the Force\s*\+3"))
    gm.photograph("zones")
    player.photograph("zones")

    zone.get_by_label("Secret").check()
    expect(skill).to_have_text("13")
    zone.get_by_label("Secret").uncheck()
    player.drag(SERA, down=2)
    expect(zone).to_contain_text("Nobody is inside.")
    level.select_option("Void")
    expect(zone.get_by_label("Aspect")).to_have_count(0)
    player.sees_icons(SERA, "Levitating")

    # The GM redraws the Region so that it takes her in.
    shape = {"type": "rectangle", "x": 100, "y": 200, "width": 400, "height": 500}
    redraw = (
        "async (shape) => void (await canvas.scene.regions.contents[0].update({ shapes: [shape] }))"
    )
    dice.will_roll(1, dice=1)  # her fall
    gm.page.evaluate(redraw, shape)
    expect(player.cards.last).to_contain_text(f"{SERA} is cut off from the Force.")
    expect(player.token(SERA).get_by_alt_text("Levitating")).to_have_count(0)
    expect(player.powers).to_contain_text("There is no Force here.")
    gm.photograph("void")

    gm.screen.get_by_role("button", name="Undo").click()
    expect(level).to_have_value("4")
