"""Playing on without Kyberlink, and opening a world from a backup, with the real module."""

from playwright.sync_api import expect

SERA, MARUK, GUARD = "Sera Voln", "Adept Maruk", "Guard 1"
# The practice table has the same server as Kyberlink, so only the way to Kyberlink is cut.
CUTTABLE = """window.WebSocket = class extends WebSocket {
  constructor(url, ...rest) {
    super(sessionStorage.away ? url.replace("/socket.io/", "/nothing/") : url, ...rest);
    if (url.includes("/socket.io/")) window.wire = this;
  }
};"""


def test_the_group_plays_on_through_a_reload_and_the_gm_ticks_what_counts(sit, dice):
    gm = sit("gm", prepare=lambda page: page.add_init_script(CUTTABLE))
    gm.shows("ready")
    player = sit("player").shows("ready")
    dice.will_roll(10, 6, 10)  # made by 5 against made by 4: 1 of his 11 HP a second
    gm.use(MARUK, "Force Grip", GUARD)
    player.use(SERA, "Levitation")
    player.sees_height(SERA, "+1 yd")

    gm.page.evaluate("sessionStorage.away = true; wire.close()")
    gm.shows("stopped")
    player.shows("away").type_in(SERA, "HP", 8)
    gm.page.reload()
    gm.shows("stopped")
    for _ in range(3):
        gm.skip("+1 s")
    expect(gm.page.get_by_text("00:00:03")).to_be_visible()

    gm.page.evaluate("delete sessionStorage.away")
    window = gm.page.locator("#kyberlink-interruption")
    expect(window).to_contain_text("3 seconds of Force Grip")
    gm.photograph("missed")
    window.get_by_label("Will to keep Levitation").uncheck()
    gm.press("Apply what is ticked")
    expect(window).to_be_hidden()
    expect(gm.pool(GUARD, "HP")).to_have_value("7")
    expect(player.shows("ready").pool(SERA, "HP")).to_have_value("8")
    expect(player.cards.last).to_contain_text("Kyberlink is back")


def test_a_restored_world_is_asked_about_before_its_sheets_change(gm, sit, dice):
    dice.will_roll(10, 4)  # made by 5 against made by 6, so that he resists
    gm.use(MARUK, "Force Grip", GUARD)
    expect(gm.cards).to_have_count(1)
    mark = gm.edit(GUARD, 'game.settings.get("kyberlink", "mark")')
    dice.will_roll(10, 8)  # made by 5 against made by 2
    gm.use(MARUK, "Force Grip", "Guard 2")
    expect(gm.pool("Guard 2", "HP")).to_have_value("8")
    gm.settle()
    gm.page.close()

    backup = sit("gm", "&unpaired").shows("unpaired")
    backup.edit("Guard 2", 'token.actor.update({ "system.HP.value": 11 })')
    backup.edit("Guard 2", "Promise.all(token.actor.effects.map((one) => one.delete()))")
    backup.edit(GUARD, f'game.settings.set("kyberlink", "mark", "{mark}")')
    backup.page.close()

    gm = sit("gm")
    window = gm.page.locator("#kyberlink-interruption")
    expect(window.get_by_role("row", name="HP")).to_have_text("Guard 2 HP 11 8")
    gm.photograph("restored")
    assert gm.edit("Guard 2", "token.actor.system.HP.value") == 11
    gm.press("Use Kyberlink's figures")
    expect(gm.pool("Guard 2", "HP")).to_have_value("8")
    gm.sees_icons("Guard 2", "Gripped", "Shock 3")
