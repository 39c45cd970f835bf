"""Adding a character to the practice table, and putting the encounter back."""

import json

import pytest
from playwright.sync_api import expect


@pytest.fixture
def export(gm):
    actor = gm.edit("Adept Maruk", "token.actor.toObject()")
    return json.dumps(actor | {"name": "Zoë <b>Kast</b>"}, ensure_ascii=False, indent=2)


def test_an_export_saved_again_in_notepad_becomes_a_token_that_can_act(gm, export, dice):
    gm.drop("zoe.json", export.replace("\n", "\r\n").encode("utf-8-sig"), on="Guard 2")
    dice.will_roll(10, 6)
    gm.use("Zoë <b>Kast</b>", "Force Grip", "Guard 1")
    expect(gm.cards.first).to_contain_text("Zoë <b>Kast</b> → Guard 1")


def test_a_file_that_is_no_export_names_the_cause_and_adds_nothing(gm, export):
    tokens = gm.page.locator("[data-token-name]")
    before = tokens.count()
    files = {
        "ansi.json": (export.encode("cp1252"), "not UTF-8"),
        "cut.json": (export[:500].encode(), "JSON"),
        "sheet.xml": (b"<character/>", "not an actor export"),
        "item.json": (b'{"name": "Blaster", "type": "equipment", "system": {}}', "actor"),
        "huge.json": (b"{" + b" " * 4_000_000, "larger than 4 MB"),
    }
    for name, (content, cause) in files.items():
        gm.drop(name, content, on="Guard 2")
        expect(gm.notices.get_by_text(name)).to_contain_text(cause)
    expect(tokens).to_have_count(before)


def test_a_reset_forgets_effects_and_earlier_attempts(gm, dice):
    dice.will_roll(10, 8, 10, 8)
    gm.page.on("dialog", lambda dialog: dialog.accept())
    gm.use("Sera Voln", "Confuse", "Guard 1")
    gm.sees_icons("Guard 1", "Confused")
    with gm.page.expect_navigation():
        gm.press("Reset the table")
    gm.shows("ready").sees_icons("Guard 1")
    expect(gm.cards).to_have_count(0)
    gm.use("Sera Voln", "Confuse", "Guard 1")
    expect(gm.cards.first).to_contain_text("10 against 15")


def test_an_old_link_is_sent_to_the_newest_one_and_not_to_the_first(browser, host):
    with browser.new_page() as page:
        page.goto(host.link("replaced"))
        expect(page.locator("#gate")).to_contain_text("the newest link in Kyberlink's window")
