"""An attack by the game system's own button, as a GM and a player each see it."""

from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.seat import hearing

KESSA, SAEL, GANG = "Kessa Rhane", "Inquisitor Sael", "Yard Gang"
REFLECT = {"name": "Reflect", "type": "talent", "system": {"ranks": {"ranked": True, "current": 1}}}
SETBACK = "token.actor.system.skills.Cool.setback"


def shoot(seat, who, target):
    seat.target(target)
    seat.select(who)
    seat.page.evaluate("Math.random = () => 0.4")  # every good die shows a success, and no bad one
    seat.press("Attack with Blaster Pistol")


@pytest.mark.parametrize("game", ["ffg"])
def test_the_target_reacts_in_one_click_and_players_learn_no_secret(sit, gm):
    heard = []
    player = sit("player", prepare=hearing(heard)).shows("ready")
    asked, gm_asked = (seat.page.locator("#kyberlink-attacks") for seat in (player, gm))
    gm.page.evaluate(
        """async ([name, talent]) => void (await game.actors.getName(name)
             .createEmbeddedDocuments("Item", [talent]))""",
        [KESSA, REFLECT],
    )
    player.open_powers(KESSA, "Sense")
    player.powers.locator(".kl-options select").first.select_option("defense")
    expect(player.powers).to_contain_text("upgrade the difficulty")
    player.powers.get_by_text("React to an attack").click()
    expect(player.powers.get_by_role("button", name="Reflect")).to_be_visible()
    player.photograph("reaction-strip")
    player.go()
    player.sees_icons(KESSA, "Sense: defence")
    gm.settle()

    # Sense is told to whoever aims at her, and again under the attack.
    shoot(gm, GANG, KESSA)
    expect(gm.notices).to_contain_text(f"{KESSA}, Sense: ")
    expect(asked).to_contain_text(f"{GANG} attacks {KESSA}")
    for seat in (gm, player):
        expect(seat.page.locator(".kl-notes")).to_contain_text(f"Apply by hand: {KESSA}, Sense")
        seat.photograph("prompt")
    expect(gm_asked).to_be_hidden()
    asked.get_by_role("button", name="Reflect").click()
    expect(asked).to_be_hidden()
    expect(player.cards.filter(has_text="reflects 3 of it")).to_have_count(1)
    expect(player.pool(KESSA, "Strain")).to_have_value("3")
    player.photograph("reacted")

    # A blind roll at her, and her own shot at an NPC, are both for the GM alone.
    heard.clear()
    gm.page.get_by_label("Roll mode").select_option("Blind GM roll")
    gm.press("Attack with Blaster Pistol")
    expect(gm_asked).to_contain_text("no player was asked")
    expect(gm.page.locator(".kl-notes")).to_have_count(2)
    shoot(player, KESSA, SAEL)
    expect(gm_asked).to_contain_text(f"{KESSA} attacks {SAEL}")
    gm.photograph("gm-prompts")
    gm_asked.get_by_role("button", name="No reaction").last.click()
    expect(gm_asked).not_to_contain_text(SAEL)
    gm.page.evaluate("async () => void (await game.messages.find((one) => one.blind).delete())")
    expect(gm_asked).to_be_hidden()
    player.page.evaluate("async () => void (await ChatMessage.create({ content: 'Anyone?' }))")
    everything = "".join(heard)
    assert "Anyone?" in everything
    for secret in "Reflect", "Parry", "called", "Apply by hand":
        assert secret not in everything

    # The system's own status comes with its own penalty, and deleting it ends ours.
    token = gm.edit(KESSA, "token.uuid")
    form = {"impose.status": "disoriented", "impose.seconds": "60"}
    assert gm.ask(do="impose", token=token, form=form)["ok"]
    player.sees_icons(KESSA, "Sense: defence", "Disoriented")
    own = "token.actor.effects.find((one) => one.statuses.has('starwarsffg-disoriented'))"
    assert gm.edit(KESSA, f"{own}.getFlag('kyberlink', 'status')") == "disoriented"
    assert gm.edit(KESSA, SETBACK) == 1
    player.press("Delete Disoriented")
    expect(player.cards.filter(has_text="no longer disoriented")).to_be_visible()
    player.sees_icons(KESSA, "Sense: defence")
    granting_experience_ends_no_power_but_disabling_its_effect_does(gm)
    edit_mode_counts_only_while_it_has_effects_switched_off(gm)


def granting_experience_ends_no_power_but_disabling_its_effect_does(gm):
    """The system switches every effect off, one by one, and then on again."""
    own = "token.actor.effects.find((one) => one.getFlag('kyberlink', 'status'))"
    gm.page.clock.pause_at(datetime.now() + timedelta(seconds=10))
    for disabled in "true", "false":
        gm.edit(KESSA, f"{own}.update({{ disabled: {disabled} }})")
        gm.settle()
        gm.settle()
    gm.page.clock.run_for(3000)
    gm.settle()
    assert gm.edit(KESSA, "token.actor.system.stats.forcePool.value") == 1
    gm.edit(KESSA, f"{own}.update({{ disabled: true }})")
    gm.page.clock.run_for(3000)
    gm.page.clock.resume()
    expect(gm.pool(KESSA, "Committed")).to_have_value("0")


def edit_mode_counts_only_while_it_has_effects_switched_off(gm):
    editing = """import("/modules/kyberlink/scripts/report.js")
                   .then((report) => report.actorFact(token.actor, "").editing)"""
    gm.edit(KESSA, 'token.actor.setFlag("starwarsffg", "config", { editModeActor: game.user.id })')
    assert not gm.edit(KESSA, editing)  # as after a reload
    gm.edit(KESSA, "token.actor.appliedEffects.at(-1).update({ disabled: true })")
    assert gm.edit(KESSA, editing)
