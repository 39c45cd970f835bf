"""The GM's word, typed into the powers window key by key."""

from playwright.sync_api import expect


def test_the_gm_overrules_a_refusal_and_types_in_a_modifier_and_real_dice(gm, dice):
    gm.edit("Sera Voln", "token.actor.toggleStatusEffect('stun')")
    gm.target("Guard 1")
    gm.open_powers("Sera Voln", "Confuse")
    box, chance = gm.powers.get_by_label, gm.powers.locator(".kl-chance")
    expect(box("Modifier", exact=True)).to_be_hidden()
    box("Overrule").check()
    expect(chance).to_have_text("84%")

    gm.powers.get_by_text("GM's word").click()
    box("Modifier", exact=True).press_sequentially("-2")
    box("Reason").first.press_sequentially("Alarms blaring")
    expect(chance).to_have_text("68%")
    # The refusal of half-typed dice neither moves their box nor takes the keyboard from it.
    faces = box("Sera Voln: Confuse")
    place = faces.bounding_box()
    faces.press_sequentially("3, 4")
    expect(gm.powers.get_by_text("too few dice")).to_be_in_viewport()
    assert faces.bounding_box() == place
    gm.page.keyboard.type(", 2")
    expect(chance).to_be_in_viewport()
    gm.photograph("gms-word")
    dice.will_roll(12)
    gm.go()

    for told in ("overrules a refusal", "real dice", "9 against 13", "GM: Alarms blaring"):
        expect(gm.cards.last).to_contain_text(told)
