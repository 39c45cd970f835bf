"""One roll, one cost, one effect and one card, whatever the tabs and the network do."""

from functools import partial

import pytest
from playwright.sync_api import expect

SERA, MARUK, GUARD = "Sera Voln", "Adept Maruk", "Guard 1"


def confuse_with_effort(seat, dice):
    seat.target(GUARD)
    seat.open_powers(SERA, "Confuse")
    seat.powers.get_by_label("Extra Effort").check()
    expect(seat.powers).to_contain_text("Costs 1 FP")
    dice.will_roll(12, 8)
    seat.go()


def happened_once(seat):
    seat.sees_icons(GUARD, "Confused")
    expect(seat.cards).to_have_count(1)
    expect(seat.pool(SERA, "FP")).to_have_value("11")


@pytest.mark.parametrize("second", ["cogm", "gm"], ids=["two GMs", "two tabs"])
def test_another_tab_takes_over_and_repeats_nothing(gm, player, sit, dice, second):
    heir = sit(second).shows("ready")
    confuse_with_effort(player, dice)
    happened_once(heir)

    gm.page.close()
    heir.settle()
    happened_once(heir)
    dice.will_roll(10)
    player.use(SERA, "Levitation")
    heir.skip("+5 min")
    player.sees_icons(GUARD)
    player.sees_icons(SERA, "Levitating")


def test_a_reply_lost_with_its_socket_gives_the_same_roll(sit, dice):
    cut = []

    def watch(socket):
        server = socket.connect_to_server()

        def from_server(message):
            # The roll's own reply is the only empty acknowledgement.
            if message.endswith('[{"ok":true}]') and not cut:
                cut.append(message)
                server.close()
                socket.close()
            else:
                socket.send(message)

        server.on_message(from_server)

    gm = sit("gm", prepare=lambda page: page.route_web_socket("**/socket.io/**", watch))
    gm.shows("ready")
    player = sit("player").shows("ready")
    confuse_with_effort(player, dice)
    gm.shows("ready").settle()
    assert cut
    for seat in gm, player:
        happened_once(seat)
        expect(seat.overlay(GUARD)).to_be_attached()


def test_a_double_click_is_one_use(gm, dice):
    gm.target(GUARD)
    gm.open_powers(SERA, "Confuse")
    dice.will_roll(10, 8)
    gm.powers.locator(".kl-go button").evaluate("(button) => { button.click(); button.click(); }")
    expect(gm.powers).to_be_hidden()
    gm.settle()
    expect(gm.cards).to_have_count(1)
    expect(gm.notices).to_be_empty()


def test_a_double_click_or_a_held_key_is_one_press_however_soon_it_is_answered(gm, dice):
    confuse_with_effort(gm, dice)
    happened_once(gm)
    taken_back = gm.page.locator("#chat-log .kl-undone")
    gm.cards.last.get_by_role("button", name="Undo").click()
    redo = gm.cards.last.get_by_role("button", name="Redo")
    redo.dispatch_event("click", {"detail": 2})
    gm.settle()
    expect(taken_back).to_have_count(1)

    redo.click()
    expect(taken_back).to_have_count(0)
    gm.page.keyboard.press("Shift+G")
    undo = gm.page.locator("#kyberlink-gm_screen footer [data-do=undo]")
    undo.dispatch_event("click", {"detail": 2})
    gm.page.keyboard.down("Enter")
    undo.focus()
    gm.page.keyboard.down("Enter")  # it has been held, so this is a repeat
    gm.settle()
    expect(taken_back).to_have_count(0)


@pytest.mark.parametrize("lands", ["first", "second"])
@pytest.mark.parametrize(("victim", "will", "hp"), [(GUARD, 10, 11), (SERA, 14, 11)])
def test_a_hand_edit_that_crosses_a_powers_damage_counts_too(gm, dice, lands, victim, will, hp):
    # Both writes are worked out from the same sheet, and Foundry keeps the later one.
    edit = f'token.actor.update({{ "system.HP.value": {hp - 2} }})'
    timed = edit if lands == "first" else f"queueMicrotask(() => {edit})"
    gm.edit(victim, f'Hooks.once("preUpdateActor", () => void {timed})')
    dice.will_roll(10, will - 2)  # made by 5 against made by 2
    gm.use(MARUK, "Force Grip", victim)
    expect(gm.pool(victim, "HP")).to_have_value(str(hp - 2 - 3))
    gm.settle()
    expect(gm.pool(victim, "HP")).to_have_value(str(hp - 2 - 3))
    expect(gm.cards).to_have_count(1)


def test_a_players_edit_that_lands_after_a_powers_damage_counts_too(gm, sit, dice):
    held = []

    def delay(socket):
        foundry = socket.connect_to_server()
        socket.on_message(
            lambda sent: (
                held.append(partial(foundry.send, sent)) if "HP" in sent else foundry.send(sent)
            )
        )

    player = sit("player", prepare=lambda page: page.route_web_socket("**/practice/socket", delay))
    player.shows("ready").type_in(SERA, "HP", 9)
    dice.will_roll(10, 12)  # made by 5 against made by 2
    gm.use(MARUK, "Force Grip", SERA)
    expect(gm.pool(SERA, "HP")).to_have_value("8")
    held.pop()()
    for seat in gm, player:
        expect(seat.pool(SERA, "HP")).to_have_value("6")
    gm.settle()
    assert gm.edit(SERA, "token.actor.system.HP.value") == 6


def test_undo_gives_back_the_fatigue_and_takes_the_icon(gm, player, dice):
    confuse_with_effort(player, dice)
    happened_once(gm)
    expect(player.cards.get_by_role("button")).to_have_count(0)
    gm.press("Undo")
    player.sees_icons(GUARD)
    expect(player.pool(SERA, "FP")).to_have_value("12")
    expect(player.cards).to_contain_text(["Taken back by the GM"])
