"""The GM's panel and a player's own effects, side by side."""

from playwright.sync_api import expect

from tests.browser.seat import hearing

SERA, MARUK = "Sera Voln", "Adept Maruk"


def test_the_gm_steers_effects_and_the_player_releases_their_own(gm, sit, dice):
    heard = []
    player = sit("player", prepare=hearing(heard)).shows("ready")
    own = player.page.locator("#kyberlink-own_effects")
    dice.will_roll(10)
    player.use(SERA, "Levitation")
    gm.open_powers(SERA)
    gm.powers.get_by_text("This character").click()
    gm.powers.get_by_role("combobox", name="Condition").select_option("Blinded")
    gm.powers.get_by_role("textbox", name="Seconds").fill("60")
    gm.press("Add")
    gm.close(gm.powers)
    player.indicator.click()
    expect(own.locator(".kl-effect", has_text="Blinded")).to_contain_text("1 min left")

    gm.page.keyboard.press("Shift+G")
    expect(gm.screen).to_contain_text("Until released · Maintaining Levitation")
    gm.screen.get_by_label("Extend adds").select_option("10 min")
    gm.press(f"Extend: Blinded, {SERA}")
    expect(own).to_contain_text("11 min left")
    player.photograph("own-effects")
    gm.press(f"Hide: Blinded, {SERA}")
    player.sees_icons(SERA, "Levitating")
    expect(own).not_to_contain_text("Blinded")
    heard.clear()
    gm.press(f"Extend: Blinded, {SERA}")
    expect(gm.screen).to_contain_text("21 min left")
    gm.photograph("panel-effects")
    player.press(f"Release: Levitating, {SERA}")
    expect(own).to_contain_text("Nothing is affecting your characters.")
    assert "Levitation" in "".join(heard)
    assert "blind" not in "".join(heard).casefold()
    gm.press(f"Reveal: Blinded, {SERA}")
    expect(own).to_contain_text("21 min left")


def test_an_award_by_keyboard_and_a_rest_that_moves_the_worlds_time_once(gm, player, dice):
    gm.type_in(SERA, "FP", 3)
    gm.type_in(SERA, "HP", 7)
    gm.indicator.click()
    gm.screen.get_by_role("radio", name="Effects").focus()
    for _ in range(3):
        gm.page.keyboard.press("ArrowDown")
    gm.screen.get_by_role("combobox", name="Character").select_option(SERA)
    gm.screen.get_by_label("How many").fill("2")
    gm.screen.get_by_label("Reason").fill("Left the <b>pilot</b> to die")
    # A secret that would open the panel leaves an open one as it is.
    hide = "token.update({ hidden: true }).then(() => token.uuid)"
    maruk, guard = gm.edit(MARUK, hide), gm.edit("Guard 1", hide)
    gm.settle()
    dice.will_roll(10, 6)
    assert gm.ask(do="use", token=maruk, form={"power": "force_grip"}, targets=[guard])["ok"]
    expect(gm.notices).to_contain_text("Force Grip")
    expect(gm.screen.locator("label", has_text="Secrets")).to_contain_text("1")
    assert gm.ask(do="undo")["ok"]
    gm.page.keyboard.press("Enter")
    sera = gm.screen.get_by_role("region", name=SERA)
    expect(sera).to_contain_text("+2 Dark Side Points Left the <b>pilot</b> to die")
    expect(gm.screen.get_by_label("Reason")).to_have_value("")
    expect(player.cards.last).to_have_text(f"{SERA} gains 2 Dark Side Points.")
    gm.photograph("panel-dark-side")

    gm.open_tab("Clock")
    gm.screen.get_by_role("radio", name="Rest").check()
    gm.screen.get_by_label("Rest for").fill("24")
    expect(gm.screen.locator(".kl-lot", has_text=SERA)).to_contain_text("HT to heal, needing")
    gm.photograph("panel-clock")
    dice.will_roll(5, 5)  # to heal, and against the dark side
    gm.press("Confirm: Rest")
    player.page.wait_for_function("game.time.worldTime === 86400")
    gm.settle()
    expect(gm.screen.locator(".kl-now b")).to_have_text("1 d")
    assert gm.edit(SERA, "token.actor.system.HP.value") == 8
    gm.press("Undo a rest")
    player.page.wait_for_function("game.time.worldTime === 0")
    expect(gm.screen.locator(".kl-now b")).to_have_text("0 s")
