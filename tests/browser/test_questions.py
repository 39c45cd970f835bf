"""A defence is a question to the token's owner."""

from functools import partial

import pytest
from playwright.sync_api import expect

from kyberlink_server.app import create_app
from tests.server.stopwatch import Stopwatch

SERA, GUARD = "Sera Voln", "Guard 1"


@pytest.fixture(autouse=True)
def stopwatch(monkeypatch):
    stopwatch = Stopwatch()
    monkeypatch.setattr("tests.host.create_app", partial(create_app, sleep=stopwatch.sleep))
    return stopwatch


def shoot(gm, dice):
    dice.will_roll(10)  # Beam Weapons 12, at two yards
    gm.use(GUARD, "Attack", SERA)


def test_a_player_deflects_a_blaster_bolt_from_the_card(gm, player, dice):
    shoot(gm, dice)
    # Deflect Energy 15, less 1 for 3d: 196 throws of 216. Dodge 9: 81 of them.
    choices = [
        "Dodge 38%",
        "Deflect Energy default 91%",
        "Deflect Energy with Extra Effort, 1 FP 98%",
        "No defence",
    ]
    expect(player.cards.first.get_by_role("button")).to_have_text(choices)
    expect(player.question.locator(".kl-question button")).to_have_text(choices)
    expect(gm.cards.first.locator(".kl-default")).to_contain_text("Deflect Energy")
    expect(gm.question).to_be_hidden()
    player.photograph("question")

    dice.will_roll(14)
    player.cards.first.locator(".kl-default").click()
    expect(player.cards.last).to_contain_text("14 against 14")
    expect(player.cards.last).to_contain_text("Sera Voln deflects it")
    expect(player.question).to_be_hidden()
    expect(player.cards).to_have_count(1)  # the answer's card takes the question's place
    expect(player.cards.get_by_role("button")).to_have_count(0)
    expect(player.pool(SERA, "HP")).to_have_value("11")
    player.photograph("deflected")

    # The guard's defence is the GM's to choose, and is put to the GM.
    gm.edit(GUARD, "token.update({ x: token.x - canvas.scene.grid.size })")
    dice.will_roll(10)
    player.use(SERA, "Attack", GUARD)
    expect(gm.question).to_contain_text("A force sword is about to hit Guard 1")
    gm.photograph("npc-question")
    expect(player.cards.last).to_contain_text("Waiting for the GM")
    expect(player.question).to_be_hidden()
    asked = gm.question.locator(".kl-question").get_attribute("data-question")
    refused = player.ask(do="answer", args={"question": asked, "choice": "none"})
    assert refused["error"]["code"] == "not_allowed"
    dice.will_roll(8)
    gm.question.get_by_role("button", name="Dodge").click()
    expect(player.cards.last).to_contain_text("Guard 1 dodges")
    expect(player.page.get_by_text("Waiting for the GM…")).to_have_count(0)


def test_the_gm_answers_for_an_absent_player(gm, dice):
    shoot(gm, dice)
    gm.indicator.click()
    expect(gm.screen.locator(".kl-default")).to_contain_text("Deflect Energy")
    gm.photograph("gm-question")
    dice.will_roll(10, 4)  # Dodge 9 fails, and she wears no armour
    gm.screen.get_by_role("button", name="Dodge").click()
    expect(gm.pool(SERA, "HP")).to_have_value("7")
    expect(gm.page.locator(".kl-question")).to_have_count(0)


def test_the_time_limit_waits_out_a_pause_and_a_latecomer_is_asked(gm, sit, dice, stopwatch):
    gm.open_tab("Table")
    gm.screen.get_by_label("Time to answer").select_option("15 s")
    gm.close(gm.screen)
    shoot(gm, dice)
    expect(gm.cards.first).to_contain_text("after 15 s")
    stopwatch.run_on_the_servers_thread(5)
    gm.press("Pause")
    gm.page.wait_for_function("game.paused")
    gm.settle()
    stopwatch.run_on_the_servers_thread(60)
    player = sit("player")
    expect(player.question).to_contain_text("after 15 s")
    player.photograph("paused")

    gm.press("Pause")
    gm.page.wait_for_function("!game.paused")
    gm.settle()
    dice.will_roll(12)
    stopwatch.run_on_the_servers_thread(10)
    expect(player.cards.last).to_contain_text("Sera Voln deflects it")
    expect(player.cards.last).to_contain_text("Time ran out")
    expect(player.question).to_be_hidden()
