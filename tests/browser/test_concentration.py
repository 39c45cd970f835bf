"""A skill that takes 20 seconds less its level, followed on the token through a combat."""

import pytest
from playwright.sync_api import expect

SERA, MARUK = "Sera Voln", "Adept Maruk"
SENSES_NOTHING = 15  # Sera's Combat Sense is rolled as each of her turns begins


@pytest.fixture(autouse=True)
def in_combat(gm, dice):
    dice.will_roll(SENSES_NOTHING)
    gm.begin_combat()


def next_round(gm):
    """Skips to the same combatant's next turn."""
    gm.page.evaluate("async () => void (await game.combat.update({round: game.combat.round + 1}))")
    gm.settle()


def shows(seat, name, words, eighths):
    seat.sees_icons(name, words)
    picture = seat.token(name).get_by_alt_text(words)
    expect(picture).to_have_attribute("src", f"modules/kyberlink/icons/concentrating-{eighths}.svg")


def test_progress_shows_an_injury_breaks_it_and_a_second_try_finishes(gm, dice):
    gm.use(SERA, "Meditation")  # level 14
    shows(gm, SERA, "Concentrating 1/6", 1)
    first = gm.edit(SERA, "token.actor.effects.contents[0].id")
    for _ in range(2):
        dice.will_roll(SENSES_NOTHING)
        next_round(gm)
    shows(gm, SERA, "Concentrating 3/6", 4)
    assert gm.edit(SERA, "token.actor.effects.contents[0].id") == first
    # The passive rolls have called no attention to themselves, and are there to be looked up.
    expect(gm.notices).to_be_empty()
    expect(gm.screen).to_be_hidden()
    gm.open_tab("Secrets")
    expect(gm.screen.locator(".kl-card")).to_contain_text(["Combat Sense"] * 3)
    gm.close(gm.screen)
    gm.open_powers(SERA)
    expect(gm.powers.locator(".kl-chip")).to_contain_text("Concentrating 3/6")
    gm.photograph("concentrating")
    gm.close(gm.powers)

    dice.will_roll(12)  # Will 14 − 3
    gm.type_in(SERA, "HP", 10)
    gm.sees_icons(SERA)
    expect(gm.cards.last).to_contain_text("stops concentrating")

    gm.use(SERA, "Meditation")
    for _ in range(4):
        dice.will_roll(SENSES_NOTHING)
        next_round(gm)
    shows(gm, SERA, "Concentrating 5/6", 6)
    dice.will_roll(10, SENSES_NOTHING)
    next_round(gm)
    expect(gm.cards.last).to_contain_text("10 against 12")  # Increase Will is at −2
    gm.sees_icons(SERA, "Resolute")


def test_an_npcs_ring_has_no_numbers(gm):
    gm.turns(1)
    gm.use(MARUK, "Meditation")  # level 13, so seven turns
    next_round(gm)
    shows(gm, MARUK, "Concentrating", 2)
    gm.open_powers(MARUK)
    expect(gm.powers.locator(".kl-chip")).to_contain_text("Concentrating 2/7")
