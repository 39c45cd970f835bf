"""Master Oru uses every skill, through the one window that the server draws for all of them."""

from playwright.sync_api import expect

from kyberlink_rules.gurps.skills import SKILLS

MASTER = "Master Oru"
# The rest are used on the pupil, who stands within reach.
TARGETS = {"beast_rouser": "Ridge Cat", "beast_soother": "Ridge Cat", "object_read": "Cargo Crate"}
# Whatever the pupil is asked, the answer lets the skill through.
YIELDING = """button[data-args*='"none"'], button[data-args*='"allow"']"""


def test_every_skill_opens_and_resolves(gm, host, monkeypatch):
    monkeypatch.setattr(host.dice, "randint", lambda low, high: 3)
    gm.press("Temple Court")
    gm.select(MASTER)
    use = gm.powers.locator(".kl-go button")

    for skill in SKILLS:
        gm.edit(TARGETS.get(skill.id, "Pupil"), "token.object.setTarget(true)")
        gm.page.keyboard.press("Shift+F")
        gm.powers.locator(f"[name=power][value={skill.id}]").check()
        expect(use).to_have_text(f"Use {skill.name}")
        assert use.is_enabled(), gm.powers.locator(".kl-go").inner_text()
        gm.photograph(f"skill-{skill.id}")
        use.click()
        # In the chat or, where the players see nothing of it, in the GM's panel.
        title = gm.page.locator(f'.kl-began b:text-is("{skill.name}")')
        cards = gm.page.locator(".kl-card:not(.kl-undone)").filter(has=title)
        expect(cards).to_have_count(1)
        if gm.ask(do="questions")["html"]:
            cards.locator(YIELDING).click()
            expect(cards.locator(".kl-question")).to_have_count(0)
            expect(cards).to_have_count(1)
        outcome = cards.locator(".kl-rolled, .kl-note, .kl-changed, .kl-started")
        expect(outcome.first, skill.name).to_be_attached()
        expect(cards.locator(".kl-question")).to_have_count(0)
        if gm.screen.is_visible():
            gm.close(gm.screen)
        # Otherwise one skill's effects would bar or burden the next.
        assert gm.ask(do="undo")["ok"]

    expect(gm.powers).to_be_hidden()
    gm.settle()
    gm.sees_icons(MASTER)
    expect(gm.pool(MASTER, "FP")).to_have_value("11")
