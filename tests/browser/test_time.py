"""Foundry's clocks go back as well as forward. Force Grip, at 1 HP a second, shows what counted."""

import pytest
from playwright.sync_api import expect

MARUK, GUARD = "Adept Maruk", "Guard 1"


@pytest.fixture(autouse=True)
def gripped(gm, dice):
    dice.will_roll(10, 6)  # made by 5 against made by 4
    gm.use(MARUK, "Force Grip", GUARD)
    expect(gm.pool(GUARD, "HP")).to_have_value("10")


def advance(gm, *steps):
    for seconds in steps:
        gm.page.evaluate(f"game.time.advance({seconds})")
        gm.settle()


def test_a_step_back_and_forward_counts_once(gm):
    advance(gm, 2, -2, 2, 1)
    expect(gm.pool(GUARD, "HP")).to_have_value("7")


def test_a_new_date_does_not_stop_the_clock(gm):
    advance(gm, -86_400, 2)
    expect(gm.pool(GUARD, "HP")).to_have_value("8")


def test_a_combat_left_behind_on_another_scene_does_not_hold_the_clock(gm, dice):
    dice.will_roll(15)  # Sera's Combat Sense
    gm.begin_combat()
    advance(gm, 2)
    expect(gm.pool(GUARD, "HP")).to_have_value("10")
    gm.press("Landing Platform")
    expect(gm.token("Sentry")).to_be_visible()
    advance(gm, 2)
    gm.press("Hangar Bay")
    expect(gm.pool(GUARD, "HP")).to_have_value("8")
