"""What reaches a player's browser at all, on the screen or not, and what it may ask for."""

import pytest
from playwright.sync_api import expect

from tests.browser.seat import hearing

SERA, MARUK, GUARD = "Sera Voln", "Adept Maruk", "Guard 1"


@pytest.fixture
def heard():
    return []


@pytest.fixture
def player(sit, gm, heard):
    seat = sit("player", prepare=hearing(heard)).shows("ready")
    heard.clear()
    return seat


def test_an_npcs_will_roll_and_margin_stay_with_the_gm(gm, player, dice, heard):
    player.target(MARUK)
    player.open_powers(SERA, "Confuse")
    expect(player.powers).to_contain_text("to make your own roll")
    dice.will_roll(8, 11)
    player.go()
    expect(gm.cards.first).to_contain_text("11 against 13")
    expect(gm.cards.first).to_contain_text("5 min")
    expect(gm.cards.first).to_contain_text("Adept Maruk loses the contest")
    player.sees_icons(MARUK, "Confused")

    everything = "".join(heard)
    assert "against 15" in everything
    for secret in "Will", "against 13", "5 min", "success by 2", "contest":
        assert secret not in everything


@pytest.mark.parametrize("hidden", [[MARUK, GUARD], [GUARD]], ids=["both", "the victim"])
def test_a_power_on_a_hidden_token_leaves_no_trace_until_it_is_revealed(
    gm, player, dice, heard, hidden
):
    for name in hidden:
        gm.edit(name, "token.update({ hidden: true })")
    dice.will_roll(10, 6)
    gm.use(MARUK, "Force Grip", GUARD)
    expect(gm.screen.locator(".kl-card")).to_contain_text("Force Grip")
    gm.settle()
    gm.photograph("unseen")
    player.page.evaluate("ChatMessage.create({ content: 'Anyone there?' })")

    everything = "".join(heard).casefold()
    assert "anyone there?" in everything
    for secret in "grip", "shock", "kl-card":
        assert secret not in everything
    gm.edit(GUARD, "token.update({ hidden: false })")
    player.sees_icons(GUARD, "Gripped", "Shock 1")


def test_an_npcs_covert_skill_leaves_nothing_in_the_victims_browser(gm, player, dice, heard):
    gm.target(SERA)
    gm.open_powers(MARUK, "Hallucination")
    gm.powers.get_by_label("What they perceive").fill("A <b>rancor</b> at the door")
    dice.will_roll(6, 15)
    gm.go()
    expect(gm.screen.locator(".kl-card")).to_contain_text("A <b>rancor</b> at the door")
    gm.close(gm.screen)
    gm.settle()
    player.open_powers(SERA)
    expect(player.powers.locator(".kl-chip")).to_have_count(0)
    everything = "".join(heard).casefold()
    assert "force sheet" in everything
    for secret in "hallucinat", "rancor", "kl-card", "activeeffect":
        assert secret not in everything

    # With no icon to miss, the reports that followed have not ended it.
    gm.open_powers(MARUK)
    expect(gm.powers.locator(".kl-secret")).to_contain_text("Maintaining Hallucination (secret)")
    gm.close(gm.powers)
    gm.open_powers(SERA)
    expect(gm.powers.locator(".kl-secret")).to_contain_text("Hallucinating (secret)")
    gm.photograph("secret-effect")


def test_a_player_cannot_ask_for_what_is_the_gms(gm, player, dice):
    dice.will_roll(10, 8)
    player.use(SERA, "Confuse", GUARD)
    card = player.cards.first.get_attribute("data-card")
    sera, maruk, guard = (gm.edit(name, "token.uuid") for name in (SERA, MARUK, GUARD))
    forbidden = [
        {"do": "gm_screen", "player": None},
        {"do": "card", "args": {"card": card}},
        {"do": "undo"},
        {"do": "configure"},
        {"do": "end_day"},
        {"do": "remove_zone", "args": {"zone": "any"}},
        {"do": "adjust", "token": sera, "form": {"adjust.resource": "rads"}},
        {"do": "impose", "token": sera, "form": {"impose.status": "prone"}},
        {"do": "offer", "args": {"card": card, "offer": 0}},
        {"do": "set_value", "token": sera, "args": {"path": "st"}, "form": {"value.st": "30"}},
        {"do": "force_sheet", "token": maruk},
        {"do": "explain_unit", "args": {"unit": "yd"}, "form": {"unit.yd": "9"}},
        {"do": "powers", "token": maruk},
        {"do": "use", "token": maruk, "targets": [sera], "form": {"power": "force_grip"}},
        {"do": "dismiss", "token": guard, "args": {"status": "confused"}},
        {"do": "dismiss", "token": sera, "args": {"status": "stunned"}},
        {
            "do": "use",
            "token": sera,
            "targets": [gm.edit("Guard 3", "token.uuid")],
            "form": {"power": "confuse", "gm.sight": "yes"},
        },
    ]
    for request in forbidden:
        assert player.ask(**request)["error"]["code"] == "not_allowed", request


def test_a_refusal_does_not_name_a_hidden_target(gm, player):
    gm.edit(GUARD, "token.update({ hidden: true })")
    sera, guard = (gm.edit(name, "token.uuid") for name in (SERA, GUARD))
    reply = player.ask(do="use", token=sera, targets=[guard], form={"power": "confuse"})
    assert reply["error"]["message"] == "Sera Voln can see nobody like that."
