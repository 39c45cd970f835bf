"""Every word in the windows and the cards can be read, in the light theme and in the dark."""

from playwright.sync_api import expect

SET_THEME = """(applications) =>
  game.settings.set("core", "uiConfig", { colorScheme: { applications, interface: "dark" } })"""
# WCAG 2's contrast ratio, of the colours that come of laying each element over its parents.
TOO_FAINT = """() => {
  const rgba = (colour) => {
    const [r, g, b, alpha = 1] = colour.match(/[0-9.]+/g).map(Number);
    return [[r, g, b].map((c) => (colour.startsWith("rgb") ? c / 255 : c)), alpha];
  };
  const over = (under, [colour, alpha]) => under.map((c, n) => c + alpha * (colour[n] - c));
  function painted(under, [style, ...inner], ink) {
    if (!style) return over(under, rgba(ink));
    const whole = painted(over(under, rgba(style.backgroundColor)), inner, ink);
    return over(under, [whole, Number(style.opacity)]);
  }
  function luminance(styles, ink) {
    const linear = (c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
    const [r, g, b] = painted([0, 0, 0], styles, ink).map(linear);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  }
  const CLEAR = "rgba(0, 0, 0, 0)";
  const faint = new Set();
  let measured = 0;
  for (const one of document.querySelectorAll(".kl-page *, .kl-card *")) {
    const words = [...one.childNodes].find((node) => node.nodeType === 3 && node.data.trim());
    if (!words || !one.checkVisibility() || one.closest(":disabled")) continue;
    const styles = [];
    for (let at = one; !at.matches("body, #chat-log"); at = at.parentElement)
      styles.unshift(getComputedStyle(at));
    const [a, b] = [styles.at(-1).color, CLEAR].map((ink) => luminance(styles, ink) + 0.05);
    const ratio = Math.max(a / b, b / a);
    const where = `${one.parentElement.className} > ${one.localName}.${one.className}`;
    if (!(ratio >= 4.5)) faint.add(`${where}: ${ratio.toFixed(1)}`);
    measured += 1;
  }
  return { faint: [...faint], measured };
}"""


def test_text_has_a_contrast_of_at_least_four_and_a_half_in_both_themes(gm, dice):
    faint = set()

    def measure():
        for theme in "light", "dark":
            gm.page.evaluate(SET_THEME, theme)
            found = gm.page.evaluate(TOO_FAINT)
            assert found["measured"] > 20
            faint.update(f"{theme}: {one}" for one in found["faint"])

    gm.page.add_style_tag(content="* { transition: none !important }")
    dice.will_roll(10, 9)
    gm.use("Sera Voln", "Confuse", "Guard 1")
    gm.sees_icons("Guard 1", "Confused")
    gm.cards.last.get_by_role("button", name="Undo").click()
    expect(gm.page.locator(".kl-card.kl-undone")).to_be_visible()
    dice.will_roll(10, 9)
    gm.use("Sera Voln", "Confuse")
    gm.open_powers("Sera Voln", "Confuse")
    measure()
    gm.close(gm.powers)

    dice.will_roll(6)
    gm.use("Guard 2", "Attack", "Sera Voln")
    gm.open_sheet("Sera Voln")
    measure()
    gm.close(gm.sheet)

    gm.page.keyboard.press("Shift+N")
    expect(gm.page.locator("#kyberlink-npcs")).to_be_visible()
    gm.page.keyboard.press("Shift+G")
    expect(gm.screen).to_be_visible()
    for tab in gm.screen.locator("[name=tab]").all():
        tab.check()
        id = tab.get_attribute("value")
        expect(gm.screen.locator(".kl-tab")).to_have_attribute("name", f"tab.{id}")
        measure()
    assert not faint, "\n".join(sorted(faint))
