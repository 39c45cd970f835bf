"""What the GM does to the world reaches the rules."""

import pytest
from playwright.sync_api import expect

SERA, MARUK, GUARD = "Sera Voln", "Adept Maruk", "Guard 1"


@pytest.fixture
def gripped(gm, dice):
    dice.will_roll(10, 6)  # made by 5 against made by 4: 1 of his 11 HP a second
    gm.use(MARUK, "Force Grip", GUARD)
    gm.sees_icons(GUARD, "Gripped", "Shock 1")


@pytest.fixture
def about_to_fall(gm, dice):
    """Sera floats a yard up. She will fail her next Will roll and her landing, which costs 2 HP."""
    dice.will_roll(10)
    gm.use(SERA, "Levitation")
    gm.sees_height(SERA, "+1 yd")
    dice.will_roll(12, 16)
    dice.will_roll(2, dice=1)


def is_let_go(gm):
    gm.settle()
    gm.skip("+1 s")
    gm.settle()
    gm.sees_icons(GUARD)
    expect(gm.pool(GUARD, "HP")).to_have_value("10")


def test_the_user_can_release_it(gm, gripped):
    gm.open_powers(MARUK)
    gm.press("Release")
    expect(gm.powers).not_to_contain_text("Maintaining")
    gm.page.keyboard.press("Escape")
    is_let_go(gm)


def test_dragging_the_victim_behind_a_wall_asks_for_a_roll(gm, gripped, dice):
    gm.open_the_door()
    dice.will_roll(13)
    gm.drag(GUARD, right=5, down=-2)
    expect(gm.cards.last).to_contain_text("13 against 12")
    is_let_go(gm)


def test_a_leap_moves_the_token_and_stops_at_a_wall(gm, dice):
    gm.target(GUARD)
    gm.open_powers(SERA, "Flying Leap")
    gm.powers.get_by_label("Use it with no target").check()
    expect(gm.powers.locator(".kl-target")).to_have_count(0)
    gm.powers.get_by_label("Direction").select_option("West")
    # Move 6 jumps 3 yards, and skill 14 makes that 21. The hangar's wall is four squares off.
    expect(gm.powers).to_contain_text("Up to 21.0 m far")
    dice.will_roll(10)
    gm.go()
    expect(gm.cards.first).to_contain_text("leaps 4 m and stops at a wall")
    gm.settle()
    assert gm.edit(SERA, "[token._source.x, token._source.y]") == [0, 700]


def test_the_game_systems_own_stun_counts_and_gets_no_second_icon(gm):
    gm.edit(SERA, "token.actor.toggleStatusEffect('stun')")
    gm.open_powers(SERA, "Levitation")
    expect(gm.powers.locator(".kl-refusal")).to_contain_text("stunned")
    expect(gm.token(SERA).locator(".effects img")).to_have_count(1)
    gm.edit(SERA, "token.actor.toggleStatusEffect('stun')")
    expect(gm.powers.locator(".kl-go button")).to_be_enabled()


def test_a_corrected_typo_takes_back_the_fall(gm, about_to_fall):
    gm.type_in(SERA, "HP", 10)
    expect(gm.pool(SERA, "HP")).to_have_value("8")

    gm.press("It was a correction")
    gm.sees_height(SERA, "+1 yd")
    gm.sees_icons(SERA, "Levitating")
    expect(gm.pool(SERA, "HP")).to_have_value("10")


def test_the_gms_own_stun_outlasts_a_shouts(gm, dice):
    dice.will_roll(10, 3, 10, 3, 3, 3)  # only Guard 1 loses, by 3
    gm.use(SERA, "Force Shout")
    gm.sees_icons(GUARD, "Stunned", "Deafened")
    gm.edit(GUARD, "token.actor.toggleStatusEffect('mentalstun')")
    gm.settle()
    gm.page.evaluate("game.time.advance(5)")
    gm.settle()
    assert gm.edit(GUARD, "token.actor.statuses.has('mentalstun')")


def test_undo_passes_over_a_status_set_by_hand(gm, gripped):
    gm.edit("Guard 2", "token.actor.toggleStatusEffect('dead')")
    gm.indicator.click()
    gm.press("Undo Adept Maruk's Force Grip")
    gm.sees_icons(GUARD)
    gm.sees_icons("Guard 2", "Dead")


def test_a_character_whom_the_game_system_calls_tired_still_acts(gm, dice):
    gm.edit(SERA, "token.actor.toggleStatusEffect('exhausted')")
    assert gm.edit(SERA, "token.actor.system.attributes.ST.import") == 5.5
    dice.will_roll(10)
    gm.use(SERA, "Levitation")
    gm.sees_height(SERA, "+1 yd")


def test_walls_and_sight_keep_to_their_level(gm):
    gm.target("Guard 3")
    gm.open_powers(SERA, "Confuse")
    target = gm.powers.locator(".kl-target")
    expect(target).to_contain_text("out of sight")
    gm.edit(SERA, "canvas.scene.walls.find((wall) => wall.door).update({ levels: ['upstairs'] })")
    expect(target).to_contain_text("in sight")
    gm.edit("Guard 3", "token.update({ level: 'cellar' })")
    expect(target).to_contain_text("out of sight")


def test_an_undo_names_everything_that_goes_with_it(gm, gripped):
    gm.skip("+1 s")
    expect(gm.pool(GUARD, "HP")).to_have_value("9")
    gm.page.evaluate("game.time.advance(2)")
    expect(gm.pool(GUARD, "HP")).to_have_value("7")
    gm.cards.first.get_by_role("button", name="Undo").click()
    expect(gm.page.locator("#kyberlink-confirm li")).to_have_text(
        ["a wait of 1 s", "a wait of 2 s"]
    )
    gm.press("Undo them all")
    gm.sees_icons(GUARD)
    expect(gm.pool(GUARD, "HP")).to_have_value("11")


def test_a_correction_that_comes_after_retyping_asks_and_stays_on_offer(gm, about_to_fall):
    gm.type_in(SERA, "HP", 1)
    expect(gm.pool(SERA, "HP")).to_have_value("-1")
    gm.type_in(SERA, "HP", 10)

    gm.press("It was a correction")
    expect(gm.page.locator("#kyberlink-confirm")).to_contain_text("an edit of Sera Voln's sheet")
    expect(gm.cards.get_by_role("button", name="It was a correction")).to_be_visible()
    gm.press("Undo them all")
    gm.sees_height(SERA, "+1 yd")
    expect(gm.pool(SERA, "HP")).to_have_value("1")
