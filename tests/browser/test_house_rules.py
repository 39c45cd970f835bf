"""A GM loads house rules, and a player uses one of their powers."""

from pathlib import Path

from playwright.sync_api import expect

# Sera has it by default, and nobody resists it.
MARK = """
[[power]]
name = "Force Mark"
summary = "Light a foe up for <b>everyone</b>."
defaults_to = "Confuse"
default_penalty = 0
aim = "minds"
blocks = [{ block = "modifier", value = 5 }, { block = "grant", seconds = 30 }]
status = { name = "Marked", defenses = -2 }

[[power]]
name = "Force Slip"
aim = "seen"
blocks = ["gesturs", "heal"]
"""


def test_the_gm_changes_the_example_and_a_player_uses_the_new_power(gm, player, dice):
    gm.open_tab("House rules")
    gm.photograph("no-house-rules")
    with gm.page.expect_download() as saved:
        gm.press("Save the example")
    assert saved.value.suggested_filename == "house-rules.toml"
    text = Path(saved.value.path()).read_text("utf-8")
    text = text.replace("# apportation_scale = 1", "apportation_scale = 100") + MARK

    page = gm.screen.locator(".kl-page")
    gm.drop("ours.toml", text.replace('"Force Mark"', "“Force Mark”").encode(), on=page)
    expect(gm.screen).to_contain_text("not curly ones")
    gm.photograph("refused-house-rules")
    gm.drop("ours.toml", text.replace("\n", "\r\n").encode("utf-16"), on=page)
    expect(gm.screen).to_contain_text('Force Slip, blocks: "gesturs" is unknown')
    expect(gm.screen).to_contain_text("for <b>everyone</b>")
    gm.photograph("house-rules")

    player.target("Guard 1")
    player.open_powers("Sera Voln", "Force Mark")
    expect(player.powers.locator(".kl-chance")).to_have_text("98%")
    player.photograph("homebrew-dialog")
    dice.will_roll(10)
    player.go()
    for seat in (gm, player):
        seat.sees_icons("Guard 1", "Marked")
    player.photograph("homebrew-icon")

    gm.press("Remove…")
    gm.photograph("removing-house-rules")
    gm.press("Remove")
    player.sees_icons("Guard 1")
    expect(player.cards.last).to_be_visible()
    expect(gm.screen).to_contain_text("with no house rules")
