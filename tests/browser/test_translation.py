"""One card, read in two languages."""

from playwright.sync_api import expect

from kyberlink_server.module_files import manifest
from tests.pseudo_language import filled_in, pseudo

SERA, GUARD = "Sera Voln", "Guard 1"
MARKUP = "<img src=x onerror=alert(1)>"


def test_a_gm_in_english_and_a_player_in_another_language(gm, sit, dice, tmp_path):
    language = filled_in(tmp_path / "kyberlink-xx")
    language["KYBERLINK.added"] = [["Find a power", MARKUP]]
    del language["KYBERLINK.own"]

    def install(page):
        """The practice table loads one module, so the language joins its manifest."""
        fields = manifest("")
        fields["languages"].append({"lang": "xx", "name": "Pseudo", "path": "xx.json"})
        page.route("**/modules/kyberlink/module.json", lambda route: route.fulfill(json=fields))
        page.route("**/modules/kyberlink/xx.json", lambda route: route.fulfill(json=language))
        page.add_init_script("""localStorage.setItem("core.language", '"xx"')""")

    player = sit("player", prepare=install).shows("ready")
    expect(player.indicator).to_contain_text(pseudo("Ready") + "Your effects")
    player.target(GUARD)
    player.token(SERA).click(button="right")
    player.page.get_by_label(pseudo("Use the Force")).click()
    player.powers.get_by_role("radio", name=pseudo("Confuse")).check()
    expect(player.powers.locator(".kl-go")).to_contain_text(pseudo("Use Confuse"))
    expect(player.powers.locator("[name=filter]")).to_have_attribute("placeholder", MARKUP)
    expect(player.powers.locator(".window-title")).to_have_text(f"{SERA}: {pseudo('the Force')}")
    player.photograph("translated-window")
    dice.will_roll(6, 17)
    player.go()

    expect(gm.cards.last).to_contain_text("Confuse")
    expect(gm.cards.last).to_contain_text("Undo")
    expect(player.cards.last).to_contain_text(pseudo("Confuse"))
    expect(player.cards.last).to_contain_text(f"{SERA} → {GUARD}")
    expect(player.cards.last).to_contain_text(f"{GUARD} {pseudo('is confused')}")
    stored = "game.messages.contents.at(-1).content"
    assert f"{GUARD} is confused" in player.page.evaluate(stored)
    player.photograph("translated-card")

    notify = "import('/modules/kyberlink/scripts/common.js').then((m) => m.notify('warn', text))"
    player.page.evaluate(f"(text) => {notify}", "Only the GM can do that.")
    expect(player.notices).to_contain_text(pseudo("Only the GM can do that."))
