"""NPCs' turns, suggested and automatic. No test here minds which action ranks first."""

import asyncio
from functools import partial

import pytest
from playwright.sync_api import expect

from kyberlink_server.app import create_app
from tests.browser.seat import hearing

SERA, GUARDS = "Sera Voln", ("Guard 1", "Guard 2")
MOST_ROUNDS = 8


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    app = partial(create_app, sleep=lambda seconds: asyncio.sleep(seconds / 20))
    monkeypatch.setattr("tests.host.create_app", app)


@pytest.fixture
def every_die(host):
    def every_die(face):
        host.dice.randint = lambda low, high: face

    every_die(3)  # a guard hits on 9, and Sera deflects it
    return every_die


def leave_only_two_guards(gm):
    for name in ("Adept Maruk", "Guard 3", "Loader Droid"):
        gm.edit(name, "token.delete()")
    gm.begin_combat()


def stands_on(seat, round, name):
    expect(seat.page.locator("#tracker .status")).to_have_text(f"Round {round}{name}")


def defend_until_round(player, round):
    """Returns how often the player was asked."""
    mine = player.page.locator("#tracker .status", has_text=f"Round {round}{SERA}")
    question, asked = player.question.locator(".kl-question"), 0
    while True:
        expect(mine.or_(question)).to_be_visible()
        if mine.is_visible():
            return asked
        id = question.get_attribute("data-question")
        expect(question).to_contain_text(f"about to hit {SERA}")
        question.locator(".kl-default").click()
        expect(player.page.locator(f'[data-question="{id}"]')).to_have_count(0)
        asked += 1


def step_beside(player, name):
    taken = player.page.evaluate("canvas.scene.tokens.map(({ _source: { x, y } }) => [x, y])")
    x, y = player.edit(name, "[token._source.x, token._source.y]")
    x, y = next(at for at in ([x - 100, y], [x, y + 100], [x, y - 100]) if at not in taken)
    player.edit(SERA, f"token.move({{ x: {x}, y: {y} }})")
    arrived = "(token) => token.x === token._source.x && token.y === token._source.y"
    player.page.wait_for_function(f"canvas.scene.tokens.contents.every({arrived})")


def test_a_whole_fight_on_automatic_against_a_player_who_is_asked_to_defend(gm, sit, every_die):
    heard = []
    player = sit("player", prepare=hearing(heard)).shows("ready")
    leave_only_two_guards(gm)
    gm.page.keyboard.press("Shift+N")
    modes = gm.page.get_by_label("How all are played")
    modes.focus()
    modes.dispatch_event("pointerdown")
    modes.select_option("Automatic")
    expect(modes).not_to_be_focused()  # or Foundry would ignore the key that pauses
    expect(gm.turn).to_contain_text("Waiting for the player")

    # From here on the GM touches nothing.
    round, asked = 1, 0
    while asked < len(GUARDS):
        round += 1
        assert round < MOST_ROUNDS
        player.press("Next turn")
        asked += defend_until_round(player, round)
    expect(player.pool(SERA, "HP")).to_have_value("11")
    gm.photograph("automatic")

    for guard in GUARDS:
        every_die(5)  # Force Sword 15 just hits, and a guard's Dodge and HT fail by far
        step_beside(player, guard)
        player.use(SERA, "Attack", guard)
        expect(player.token(guard).get_by_alt_text("Dead", exact=True)).to_be_visible()
        every_die(3)
        player.press("Next turn")
        if guard != GUARDS[-1]:
            defend_until_round(player, round := round + 1)
    expect(gm.turn).to_contain_text("Only one side is still fighting")
    expect(gm.question).to_be_hidden()
    gm.photograph("fight-over")

    reasons = gm.page.locator("#kyberlink-npcs .kl-reason").all_inner_texts()
    assert any(SERA in reason for reason in reasons)
    assert any("deflects" in str(frame) for frame in heard)
    assert [reason for reason in reasons if any(reason in str(frame) for frame in heard)] == []
    expect(player.turn).to_be_hidden()


def test_a_click_or_a_key_plays_a_suggestion_and_one_more_takes_it_back(gm, sit, every_die):
    every_die(6)  # everything misses, so nobody is asked
    leave_only_two_guards(gm)
    gm.press("Next turn")
    choices = gm.turn.locator(".kl-choice")
    attack = choices.filter(has_text=f"on {SERA}").first
    expect(attack).to_contain_text("%")
    gm.photograph("suggestions")
    attack.click()
    stands_on(gm, 1, GUARDS[1])
    expect(gm.cards.last).to_contain_text(f"{GUARDS[0]} → {SERA}")

    gm.press("Undo turn")
    stands_on(gm, 1, GUARDS[0])
    expect(gm.cards.last).to_contain_text("Taken back")
    expect(gm.turn.locator(".window-title")).to_have_text(f"{GUARDS[0]}, round 1")
    chosen = choices.nth(1).locator(".kl-title").text_content()
    gm.page.keyboard.press("Shift+2")
    stands_on(gm, 1, GUARDS[1])
    expect(gm.turn.locator(".kl-played .kl-title").first).to_have_text(chosen)

    other = sit("gm").shows("ready")
    expect(other.turn.locator(".kl-choice").first).to_be_visible()
    other.page.keyboard.press("Shift+P")
    expect(gm.turn).to_contain_text("You paused it")


def test_a_turn_that_the_tracker_comes_back_to_is_not_played_again(gm, player, every_die):
    every_die(6)
    leave_only_two_guards(gm)
    gm.page.keyboard.press("Shift+N")
    gm.page.get_by_label("How all are played").select_option("Automatic")
    player.press("Next turn")
    stands_on(player, 2, SERA)
    shots = player.cards.filter(has_text=f"→ {SERA}")
    expect(shots).to_have_count(len(GUARDS))
    gm.turns(-2)
    expect(gm.turn).to_contain_text("This turn is over")
    gm.turns(2)
    stands_on(player, 2, SERA)
    expect(shots).to_have_count(len(GUARDS))


@pytest.mark.parametrize("game", ["ffg"])
def test_one_key_claims_a_slot_and_plays_it(gm, host):
    host.dice.randint = lambda low, high: low
    gm.begin_combat()
    gm.press("Next turn")
    expect(gm.turn).to_contain_text("Or give this slot to")
    gm.page.keyboard.press("Shift+1")
    expect(gm.turn.locator(".window-title")).to_have_text("Inquisitor Sael, round 1")
    expect(gm.turn.locator(".kl-played")).to_contain_text("Yard Gang")
    gm.turn.get_by_role("button", name="Patrol", exact=True).click()
    stands_on(gm, 1, "Patrol")
