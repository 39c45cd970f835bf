"""Every word in the windows and the cards can be read, in the light theme and in the dark."""

from playwright.sync_api import expect

SET_THEME = """(applications) =>
  game.settings.set("core", "uiConfig", { colorScheme: { applications, interface: "dark" } })"""
# WCAG 2's contrast ratio. The browser does the blending, layer by layer as on the page.
TOO_FAINT = """() => {
  const brush = () => new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  function painted([style, ...inner], ink) {
    const layer = brush();
    layer.fillStyle = style ? style.backgroundColor : ink;
    layer.fillRect(0, 0, 1, 1);
    if (!style) return layer;
    layer.globalAlpha = inner[0]?.opacity ?? 1;
    layer.drawImage(painted(inner, ink).canvas, 0, 0);
    return layer;
  }
  function luminance(styles, ink) {
    const linear = (c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
    const [r, g, b] = [...painted(styles, ink).getImageData(0, 0, 1, 1).data].map((c) => c / 255);
    return 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b);
  }
  const faint = new Set();
  let measured = 0;
  for (const one of document.querySelectorAll(".kl-page *, .kl-card *")) {
    const words = [...one.childNodes].find((node) => node.nodeType === 3 && node.data.trim());
    if (!words || !one.checkVisibility() || one.closest(":disabled")) continue;
    const styles = [];
    for (let at = one; !at.matches("body, #chat-log"); at = at.parentElement)
      styles.unshift(getComputedStyle(at));
    const [a, b] = [styles.at(-1).color, "transparent"].map((ink) => luminance(styles, ink) + 0.05);
    const ratio = Math.max(a / b, b / a);
    const where = `${one.parentElement.className} > ${one.localName}.${one.className}`;
    if (ratio < 4.5) faint.add(`${where}: ${ratio.toFixed(1)}`);
    measured += 1;
  }
  return { faint: [...faint], measured };
}"""


def test_text_has_a_contrast_of_at_least_four_and_a_half_in_both_themes(gm, dice):
    faint = set()

    def measure(name):
        for theme in "light", "dark":
            gm.page.evaluate(SET_THEME, theme)
            found = gm.page.evaluate(TOO_FAINT)
            assert found["measured"] > 20
            faint.update(f"{theme}: {one}" for one in found["faint"])
            gm.photograph(f"theme-{name}-{theme}")

    gm.page.add_style_tag(content="* { transition: none !important }")
    dice.will_roll(10, 9)
    gm.use("Sera Voln", "Confuse", "Guard 1")
    dice.will_roll(16)
    gm.use("Sera Voln", "Levitation")
    gm.cards.last.get_by_role("button", name="Undo").click()
    expect(gm.page.locator(".kl-card.kl-undone")).to_be_visible()
    gm.open_powers("Sera Voln", "Confuse")
    measure("powers")
    gm.close(gm.powers)

    dice.will_roll(6)
    gm.use("Guard 2", "Attack", "Sera Voln")
    gm.open_sheet("Sera Voln")
    measure("sheet")
    gm.close(gm.sheet)

    gm.indicator.click()
    expect(gm.screen).to_be_visible()
    for tab in gm.screen.locator("[name=tab]").all():
        tab.check()
        id = tab.get_attribute("value")
        expect(gm.screen.locator(".kl-tab")).to_have_attribute("name", f"tab.{id}")
        measure(id)
    assert not faint, "\n".join(sorted(faint))
