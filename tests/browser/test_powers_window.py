"""The dialog: what it shows before the roll, and what the GM may override."""

from playwright.sync_api import expect

SERA, GUARD = "Sera Voln", "Guard 1"


def test_the_key_opens_the_selected_tokens_powers(player):
    player.page.keyboard.press("Shift+F")
    expect(player.notices).to_contain_text("Select a token first")
    player.select(SERA)
    player.page.keyboard.press("Shift+F")
    expect(player.powers.get_by_role("radio", name="Confuse")).to_be_visible()
    expect(player.powers.locator(".kl-amiss")).to_have_count(0)
    player.photograph("powers")
    player.press("Force sheet")
    expect(player.sheet.locator(".kl-sheet")).to_contain_text("Force Sensitive 100")
    expect(player.sheet.get_by_label("Will", exact=True)).to_be_disabled()
    player.photograph("force-sheet")


def test_a_long_list_fits_the_screen_is_searched_and_the_sheet_is_checked(gm):
    gm.press("Temple Court")
    gm.open_powers("Master Oru")
    use = gm.powers.locator(".kl-go button")
    expect(use).to_have_text("Use Harmony")
    expect(gm.powers.get_by_role("radio", name="Harmony")).to_be_in_viewport()
    expect(gm.powers.locator(".kl-group")).to_have_text(
        ["Force skills", "Other actions", "The dark side"]
    )
    expect(use).to_be_in_viewport(ratio=1)
    gm.photograph("all-skills")

    gm.powers.get_by_label("Find a power").fill("HEAL")
    expect(use).to_have_text("Use Healing")
    expect(gm.powers.get_by_role("radio")).to_have_count(1)
    expect(gm.powers.locator(".kl-hint")).to_contain_text("No token is targeted")
    gm.press("Force sheet")
    gm.sheet.get_by_text("Sheet check").click()
    # Will 16 + 4 in a Hard skill.
    expect(gm.sheet.locator(".kl-sheet li", has_text="Harmony")).to_have_text("Harmony 20")
    expect(gm.sheet.locator(".kl-refusal")).to_have_count(0)
    gm.photograph("sheet-check")


def test_range_and_sight_follow_the_map_and_the_gm_overrides_them(gm, dice):
    gm.target("Guard 3")
    gm.open_powers(SERA, "Confuse")
    # Eight squares across and two up.
    expect(gm.powers.locator(".kl-target")).to_have_text("Guard 3 8.2 yd, out of sight")
    gm.open_the_door()
    expect(gm.powers.locator(".kl-target")).to_have_text("Guard 3 8.2 yd, in sight")
    gm.edit(SERA, "token.update({ y: token.y - 5 * canvas.scene.grid.size })")
    expect(gm.powers.locator(".kl-target")).to_have_text("Guard 3 8.5 yd, out of sight")
    expect(gm.powers.locator(".kl-go button")).to_be_disabled()

    gm.powers.get_by_text("Override range and sight").click()
    gm.powers.get_by_label("Sight").select_option("In sight")
    gm.powers.get_by_label("Distance (yd)").fill("3")
    expect(gm.powers.locator(".kl-target")).to_have_text("Guard 3 3 yd, in sight")
    dice.will_roll(10, 8)
    gm.go()
    gm.sees_icons("Guard 3", "Confused")


def test_a_typed_crate_is_lifted_at_its_weights_penalty(gm, dice):
    gm.open_powers(SERA, "Apportation")
    gm.powers.get_by_text("A target off the map").click()
    gm.powers.get_by_label("Name").fill("<i>crate</i>")
    gm.powers.get_by_label("Weight").last.fill("60")
    # 15 − 3, and 160 of the 216 throws of three dice are 12 or less.
    expect(gm.powers.locator(".kl-chance")).to_have_text("74%")
    gm.photograph("typed-crate")
    dice.will_roll(12)
    gm.go()
    expect(gm.cards.first).to_contain_text("Sera Voln → <i>crate</i>")
    expect(gm.cards.first).to_contain_text("12 against 12")


def test_the_force_level_reaches_a_players_window(gm, player):
    gm.open_tab("Table")
    gm.screen.get_by_label("Force level").select_option("-2")
    player.open_powers(SERA, "Levitation")
    expect(player.powers.locator(".kl-check p b")).to_have_text("12")


def test_a_dark_side_point_is_offered_and_not_imposed(gm, player, dice):
    dice.will_roll(6, 6)
    player.use(SERA, "Force Grip", GUARD)
    expect(player.cards.first).not_to_contain_text("Dark Side")
    gm.cards.first.get_by_role("button", name="Dark Side Point").click()
    expect(gm.cards.first).to_contain_text("done")
    gm.open_powers(SERA)
    expect(gm.powers.locator(".kl-pool", has_text="Dark Side Points")).to_contain_text("1")


def test_a_distance_too_great_to_store_is_refused(gm):
    gm.page.evaluate("canvas.scene.update({ 'grid.units': 'mi' })")
    gm.target(GUARD)
    gm.open_powers(SERA, "Apportation")
    gm.powers.get_by_text("Override range and sight").click()
    gm.powers.get_by_label("Distance (mi)").fill("900000")
    expect(gm.powers.locator(".kl-go button")).to_be_disabled()


def test_a_name_in_square_brackets_is_no_chat_command(gm, dice):
    gm.edit(SERA, "token.update({ name: 'Sera [/hp -5]' })")
    dice.will_roll(10)
    gm.use("Sera [/hp -5]", "Levitation")
    expect(gm.cards).to_have_count(1)
    assert "[" not in gm.page.evaluate("game.messages.contents[0].content")


def test_on_a_laptop_the_whole_roll_is_in_view_and_the_window_stays_where_it_is_put(gm):
    gm.page.set_viewport_size({"width": 1280, "height": 720})
    gm.target(GUARD)
    gm.open_powers(SERA, "Apportation")
    for part in (".kl-target", ".kl-check >> nth=-1", ".kl-go button", "footer"):
        expect(gm.powers.locator(part)).to_be_in_viewport(ratio=1)

    before = gm.powers.bounding_box()
    gm.page.mouse.move(before["x"] + 300, before["y"] + 15)
    gm.page.mouse.down()
    gm.page.mouse.move(before["x"] - 300, before["y"] + 15, steps=2)
    gm.page.mouse.up()
    gm.close(gm.powers)
    expect(gm.powers).to_be_hidden()
    gm.select(SERA)
    gm.page.keyboard.press("Shift+F")
    assert gm.powers.bounding_box()["x"] == before["x"] - 600
