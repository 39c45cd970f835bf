"""The dark side's ledger, conditions by hand, and what a master's death leaves behind."""

from playwright.sync_api import expect

SERA, MASTER = "Sera Voln", "Master Oru"


def test_points_given_by_hand_are_reckoned_at_the_end_of_the_day(gm, dice):
    gm.open_powers(SERA)
    gm.powers.get_by_text("This character").click()
    gm.powers.get_by_role("combobox", name="Change").select_option("Dark Side Points")
    gm.powers.get_by_role("textbox", name="By").fill("3")
    gm.press("Apply")
    expect(gm.powers.locator(".kl-pool", has_text="Dark Side Points")).to_contain_text("3")
    gm.powers.get_by_role("combobox", name="Condition").select_option("Blinded")
    gm.powers.get_by_role("textbox", name="Seconds").fill("60")
    gm.press("Add")
    expect(gm.powers.locator(".kl-chip")).to_contain_text("Blinded, 1 min")
    gm.edit(SERA, "token.actor.toggleStatusEffect('poison')")
    expect(gm.powers.locator(".kl-chip")).to_contain_text(["Blinded", "Poisoned"])
    gm.photograph("corrections")
    gm.close(gm.powers)
    gm.skip("+1 min")
    gm.sees_icons(SERA, "Poisoned")

    gm.open_tab("Clock")
    dice.will_roll(12)  # Will 14 − 3
    gm.screen.get_by_role("radio", name="End the day").check()
    expect(gm.screen).to_contain_text("Will against the dark side, needing 11")
    gm.press("Confirm: End the day")
    expect(gm.cards.last).to_contain_text("12 against 11")
    expect(gm.cards.last).to_contain_text("Sera Voln gains 1 Dark Side Penalty")


def test_a_masters_death_offers_a_spirit_and_a_marked_place(gm):
    gm.press("Temple Court")
    gm.settle()
    gm.edit(MASTER, "token.actor.toggleStatusEffect('dead')")
    gm.press("Become a Force Spirit")
    gm.sees_icons(MASTER, "Dead", "Force Spirit")

    # An offer outlives a press that could not work.
    gm.press("Hangar Bay")
    expect(gm.token(MASTER)).to_be_hidden()
    gm.press("Mark the place")
    expect(gm.notices).to_contain_text("nobody is viewing")
    gm.press("Temple Court")
    expect(gm.token(MASTER)).to_be_visible()
    gm.press("Mark the place")
    gm.open_tab("Zones")
    place = gm.screen.get_by_role("group", name=f"Where {MASTER} died")
    expect(place.locator("option:checked")).to_have_text(["Strong, +2", "Light Side"])
    expect(place).to_contain_text("Its radius is 20 yd.")
    gm.photograph("marked-place")
    gm.press("Remove")
    expect(place).to_have_count(0)


def test_the_chat_follows_on_after_a_card_that_is_taller_than_the_log(gm, dice):
    dice.will_roll(*[15] * 6)  # Sera fails, and five others resist
    gm.page.set_viewport_size({"width": 1440, "height": 700})
    gm.use(SERA, "Force Shout")
    expect(gm.cards.last.get_by_role("button", name="Undo")).to_be_in_viewport()
