"""Playing with no mouse, and with few clicks."""

import pytest
from playwright.sync_api import expect

SERA, GUARD = "Sera Voln", "Guard 1"
# Foundry takes its keys from the window.
LISTEN = "globalThis.leaked = []; addEventListener('keydown', ({ key }) => leaked.push(key))"
COUNT_CLICKS = "globalThis.clicks = 0; addEventListener('pointerdown', () => clicks++, true)"


def keys(seat, *pressed):
    for key in pressed:
        seat.page.keyboard.press(key)


def tab_to(seat, control):
    for _ in range(12):
        keys(seat, "Tab")
        if control.evaluate("(control) => control.matches(':focus')"):
            return
    raise AssertionError(f"Tab never reaches {control}.")


def test_a_power_is_played_and_a_question_answered_with_no_mouse(gm, player, dice):
    player.token(GUARD).get_by_role("button").press("Enter")
    player.token(SERA).press("Enter")
    search, use = player.powers.get_by_label("Find a power"), player.powers.locator(".kl-go button")
    keys(player, "Shift+F")
    expect(search).to_be_focused()
    keys(player, "Escape")
    expect(player.powers).to_be_hidden()
    expect(player.token(SERA)).to_be_focused()

    keys(player, "Shift+F")
    expect(use).to_have_text("Use Apportation")
    expect(search).to_be_focused()
    player.page.evaluate(LISTEN)
    keys(player, "ArrowDown")
    second = player.powers.get_by_role("radio").nth(1)
    expect(second).to_be_checked()
    expect(second).to_be_focused()
    expect(second.locator("..")).to_have_css("outline-style", "solid")
    player.page.keyboard.type("zz")
    keys(player, "Enter")  # on no power at all
    expect(player.powers).to_contain_text("No power has that name")
    keys(player, "Backspace", "Backspace", "c", "o", "n", "f")
    expect(use).to_have_text("Use Confuse")
    gestures = player.powers.get_by_label("Hand gestures")
    tab_to(player, gestures)
    keys(player, "Space")
    expect(gestures).not_to_be_checked()
    gm.edit(GUARD, "token.update({ x: token.x + canvas.scene.grid.size })")
    expect(player.powers.locator(".kl-target")).to_contain_text("3 yd")
    expect(gestures).to_be_focused()
    keys(player, "Tab", "1", "ArrowLeft", "Delete", "Shift+Tab")
    dice.will_roll(10, 9)
    keys(player, "Enter")
    expect(player.cards.last).to_contain_text("10 against 13")
    expect(player.token(SERA)).to_be_focused()

    dice.will_roll(6)
    gm.use("Guard 2", "Attack", SERA)
    expect(player.question.locator(".kl-page")).to_be_focused()
    keys(player, "Enter", "Space", "1")  # meant for the map, a moment too late
    keys(player, "Escape")
    assert player.page.evaluate("leaked") == []
    keys(player, "Shift+K")
    expect(player.question.locator(".kl-page")).to_be_focused()
    keys(player, "ArrowUp", "ArrowDown", "ArrowDown")
    expect(player.question.locator(".kl-default")).to_be_focused()
    player.photograph("answering-by-key")
    dice.will_roll(10)
    keys(player, "Enter")
    expect(player.cards.last).to_contain_text("Sera Voln deflects it")
    expect(player.token(SERA)).to_be_focused()

    # A question leaves alone someone who is typing.
    player.page.get_by_label("Chat message").focus()
    dice.will_roll(6)
    gm.open_powers("Guard 2", "Attack")
    gm.go()
    expect(player.question).to_be_visible()
    expect(player.page.get_by_label("Chat message")).to_be_focused()

    keys(gm, "Shift+G")
    tabs = gm.screen.locator(".kl-tabs").get_by_role("radio")
    expect(tabs.and_(gm.page.locator(":checked"))).to_be_focused()
    tabs.first.check()
    keys(gm, "ArrowRight")
    expect(gm.screen.locator(".kl-tab")).to_have_attribute(
        "name", f"tab.{tabs.nth(1).get_attribute('value')}"
    )
    expect(tabs.nth(1)).to_be_focused()
    keys(gm, "Shift+N")  # Kyberlink's own keys still work
    expect(gm.page.locator("#kyberlink-npcs:focus-within")).to_be_visible()
    keys(gm, "Escape")
    expect(gm.page.locator("#kyberlink-npcs")).to_be_hidden()
    expect(gm.screen).to_be_visible()


def test_the_focus_follows_its_button_and_never_lands_on_another(gm):
    def shows(*rows):
        html = "".join(f'<button data-do="end" data-args="{n}">{n}</button>' for n in rows)
        panel = "(await import('/modules/kyberlink/scripts/panel.js'))"
        page = "async () => ({ ok: true, html: globalThis.html })"
        gm.page.evaluate("(html) => (globalThis.html = html)", html)
        gm.page.evaluate(f"async () => {panel}.openPanel({{ do: 'rows' }}, {page})")

    window = gm.page.locator("#kyberlink-rows")
    shows(1, 2, 3)
    keys(gm, "Tab", "Tab")
    shows(2, 3)
    expect(window.get_by_role("button", name="2")).to_be_focused()
    shows(3)
    expect(window.locator(".kl-page")).to_be_focused()


@pytest.mark.parametrize(
    ("game", "hero", "power", "foe"),
    [
        ("gurps", SERA, "Confuse", GUARD),
        ("ffg", "Kessa Rhane", "Influence", "Yard Gang"),
        ("d6", "Tavin Orrel", "Affect Mind", "Trooper 1"),
        ("d6_pi", "Ilo Marrec", "Mind Trick", "Sentry 1"),
    ],
)
def test_a_common_power_is_rolled_within_three_clicks(gm, host, hero, power, foe):
    host.dice.faces += [3] * 30
    gm.select(hero)
    gm.target(foe)
    gm.page.evaluate(COUNT_CLICKS)
    gm.press("Force powers")
    listed = gm.powers.get_by_role("radio", name=power)
    expect(listed).to_be_in_viewport()
    listed.click()
    gm.powers.get_by_role("button", name=f"Use {power}").click()
    expect(gm.cards.first).to_contain_text(f"{hero} → {foe}")
    assert gm.page.evaluate("clicks") <= 3
