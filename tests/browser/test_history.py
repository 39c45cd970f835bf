"""The History tab, redo, the export, and the Rolls on a card's message."""

import pytest
from playwright.sync_api import expect

SERA, MARUK, GUARD = "Sera Voln", "Adept Maruk", "Guard 1"
# What Dice So Nice reads from each new message, in every browser.
WATCH_DICE = """() => {
  globalThis.thrown = [];
  Hooks.on("createChatMessage", ({ rolls }) => {
    for (const die of rolls.flatMap((roll) => roll.dice))
      thrown.push([die.constructor.name, die.faces, die.results.map((one) => one.result)]);
  });
}"""


def exported(gm, button):
    with gm.page.expect_download() as download:
        gm.press(button)
    return download.value.path().read_text(encoding="utf-8")


def test_an_action_is_undone_and_after_a_reload_redone_without_new_dice(gm, player, dice):
    player.page.evaluate(WATCH_DICE)
    dice.will_roll(10)
    player.use(SERA, "Levitation")
    player.sees_height(SERA, "+1 yd")
    dice.will_roll(10, 6)
    gm.use(MARUK, "Force Grip", GUARD)
    gm.sees_icons(GUARD, "Gripped", "Shock 1")
    gm.open_tab("History")
    gm.press(f"Undo: {SERA} uses Levitation.")
    player.sees_height(SERA, "")
    player.sees_icons(SERA)
    expect(player.cards.first).to_contain_text("Taken back by the GM")
    expect(player.cards.get_by_role("button")).to_have_count(0)
    gm.photograph("history")

    gm.reload().cards.first.get_by_role("button", name="Redo").click()
    player.sees_height(SERA, "+1 yd")
    player.sees_icons(SERA, "Levitating")
    expect(player.cards.first).not_to_contain_text("Taken back")
    expect(player.cards).to_have_count(2)
    # Only Sera's roll, and only once: Maruk's and the guard's are the GM's.
    assert player.page.evaluate("thrown") == [["GurpsDie", 6, [4, 3, 3]]]

    gm.open_tab("History")
    whole = exported(gm, "Export all, with secrets")
    public = exported(gm, "Export for the players")
    for words, shared in ((f"{SERA} rolls Levitation", True), (f"{MARUK} rolls", False)):
        assert (words in whole, words in public) == (True, shared)


@pytest.mark.parametrize("game", ["ffg"])
def test_destiny_goes_back_and_forth_and_force_dice_are_the_systems_own(gm, dice):
    gm.page.evaluate(WATCH_DICE)
    dice.faces += [8, 1]  # one light pip and one dark
    gm.use("Kessa Rhane", "Influence", "Yard Gang")
    gm.cards.get_by_role("button", name="Use 1 dark pip").click()
    gm.sees_points(light=2, dark=3)
    gm.press("Undo")
    gm.sees_points(light=3, dark=2)
    gm.type_in("Kessa Rhane", "Strain", 4)
    gm.settle()
    gm.press("Redo")
    gm.sees_points(light=2, dark=3)
    expect(gm.pool("Kessa Rhane", "Strain")).to_have_value("5")

    # Dice that the world cannot read are left off the message, and the card still comes.
    gm.page.evaluate("delete CONFIG.Dice.terms.f")
    dice.faces += [10, 10]
    gm.use("Kessa Rhane", "Influence")  # the gang is still targeted
    expect(gm.cards).to_have_count(2)
    assert gm.page.evaluate("thrown") == [["ForceDie", 12, [8, 1]]]
