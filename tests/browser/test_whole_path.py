"""From a click on the map to an icon on it, for a GM and a player, in Foundry 13 and 14."""

import json
import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.seat import flat
from tests.server.game_aid_actors import knight

SAMPLES = os.environ.get("KYBERLINK_SAMPLES")
SERA = "Sera Voln"

in_both = pytest.mark.parametrize("foundry", [13, 14])


def watch_writes(gm, name):
    """Returns a function that gives each update of the actor since, and what differs in all."""
    gm.settle()
    gm.edit(
        name,
        """void (window.writes = [], Hooks.on("preUpdateActor", (actor, change) =>
             void (actor === token.actor && window.writes.push(structuredClone(change)))))""",
    )

    def stored():
        return less_ids(
            gm.edit(name, "(({ system, items }) => ({ system, items }))(token.actor.toObject())")
        )

    def written():
        gm.settle()
        after = stored()
        updates = [less_ids(change) for change in gm.page.evaluate("window.writes.splice(0)")]
        paths = before.keys() | after.keys()
        return updates, {
            path: after.get(path) for path in paths if before.get(path) != after.get(path)
        }

    before = stored()
    return written


def less_ids(data):
    return {path: value for path, value in flat(data).items() if "_id" not in path.split(".")}


def numbered(gm, name, number):
    uuid = gm.edit(name, "token.actorLink ? token.actor.uuid : token.uuid")
    return {"flags.kyberlink.applied.of": uuid, "flags.kyberlink.applied.number": number}


@pytest.mark.parametrize(
    ("foundry", "real_io"),
    [(13, True), (14, False)],
    ids=["13, socket.io-client", "14, own client"],
)
def test_confuse_shows_costs_fatigue_and_expires(gm, player, dice):
    written = watch_writes(gm, SERA)
    player.target("Guard 1")
    player.open_powers(SERA, "Confuse")
    player.powers.get_by_label("Extra Effort").check()
    expect(player.powers).to_contain_text("Costs 1 FP")
    player.photograph("dialog")
    # 15 + 3 is capped at 16. Made by 4 against Will 10 made by 2: two minutes.
    dice.will_roll(12, 8)
    player.go()

    for seat in gm, player:
        seat.sees_icons("Guard 1", "Confused")
        seat.sees_icons("Guard 2")
        expect(seat.cards.first.locator(".kl-die").nth(0)).to_have_text("4")
        expect(seat.cards.first).to_contain_text("12 against 16")
        expect(seat.pool(SERA, "FP")).to_have_value("11")
        seat.photograph("confuse")
    paid = {"system.FP.value": 11}
    assert written() == ([paid | numbered(gm, SERA, 1)], paid)

    gm.page.evaluate("game.time.advance(119)")
    gm.settle()
    gm.sees_icons("Guard 1", "Confused")
    gm.skip("+1 s")
    for seat in gm, player:
        seat.sees_icons("Guard 1")
        expect(seat.cards).to_have_count(2)
        seat.photograph("confuse-expired")

    player.type_in(SERA, "FP", 6)
    player.open_powers(SERA)
    expect(player.powers.locator(".kl-pool").filter(has_text="FP")).to_contain_text("6")


@in_both
def test_force_shout_stuns_those_who_lose_and_an_actor_of_1_0_counts_damage(gm, player, dice):
    # Sera makes 14 by 4. Maruk, 5 m off, makes Will 13 + 2 by 6. Guard 1, at 2 m, makes 11 by 1.
    # The two other guards and the droid follow.
    dice.will_roll(10, 9, 10, 5, 5, 5)
    player.use(SERA, "Force Shout")

    for seat in gm, player:
        seat.sees_icons("Guard 1", "Stunned", "Deafened")
        seat.sees_icons("Adept Maruk")
        seat.photograph("shout")

    gm.page.evaluate("game.time.advance(3)")
    player.sees_icons("Guard 1", "Deafened")

    ilo = knight()["name"]
    gm.drop("ilo.json", json.dumps(knight()).encode(), on="Guard 2")
    expect(gm.pool(ilo, "HP lost")).to_have_value("2")
    written = watch_writes(gm, ilo)
    # Force Grip 15 made by 5, against Will 14 made by 2.
    dice.will_roll(10, 12)
    gm.use("Adept Maruk", "Force Grip", ilo)
    gm.sees_icons(ilo, "Gripped", "Shock 3")
    lost = {"system.HP.damage": 5}
    assert written() == ([lost | numbered(gm, ilo, 1)], lost)
    gm.type_in(ilo, "HP lost", 1)
    gm.open_powers(ilo)
    expect(gm.powers.locator(".kl-pool").filter(has_text="HP")).to_contain_text("10")
    expect(gm.page.get_by_role("button", name="Attack with")).to_have_count(2)
    gm.photograph("layout-1-0")


@in_both
def test_levitation_raises_the_token_and_an_injury_drops_it(gm, player, dice):
    player.open_powers(SERA, "Levitation")
    player.powers.get_by_role("textbox", name="Height").fill("5")
    dice.will_roll(10)
    player.go()
    for seat in gm, player:
        seat.sees_height(SERA, "+5 yd")
        seat.sees_icons(SERA, "Levitating")
        seat.photograph("levitating")

    # With the system's own buttons, and a 3 on every die: upkeep counts, and a bolt is deflected.
    for seat in gm, player:
        seat.page.evaluate("{ const real = Math.random; Math.random = () => 0.34 + real() / 10; }")
    player.select(SERA)
    player.press("Attack with Force Sword")
    attack = gm.page.locator("#chat-log .roll-message")
    expect(attack).to_contain_text("-1 Maintaining LevitationNew Target: (14)")
    gm.target(SERA)
    gm.select("Guard 1")
    gm.press("Attack with Blaster")
    deflect = player.page.locator('[data-do="meet_attack"]').first
    expect(deflect).to_contain_text("Deflect Energy")
    player.photograph("shot-at")
    dice.will_roll(13)  # 15, less 1 for 3d and 1 for upkeep
    deflect.click()
    expect(gm.cards.filter(has_text="deflects it")).to_contain_text("13 against 13")

    # Will 14 − 3 fails on 12, and Flying Leap on 16. Five yards on to hard ground is 2d for 11 HP.
    dice.will_roll(12, 16)
    dice.will_roll(3, dice=2)
    gm.type_in(SERA, "HP", 10)
    for seat in gm, player:
        seat.sees_height(SERA, "")
        expect(seat.pool(SERA, "HP")).to_have_value("7")
        expect(seat.token(SERA).get_by_alt_text("Levitating")).to_have_count(0)
        seat.photograph("dropped")


def test_a_reload_shows_the_same_map(gm, player, dice):
    dice.will_roll(10, 8, 10)
    player.use(SERA, "Confuse", "Guard 1")
    player.use(SERA, "Levitation")
    player.sees_height(SERA, "+1 yd")

    for seat in gm, player:
        seat.reload()
    gm.settle()
    for seat in gm, player:
        seat.sees_icons("Guard 1", "Confused")
        seat.sees_icons(SERA, "Levitating")
        seat.sees_height(SERA, "+1 yd")
        expect(seat.cards).to_have_count(2)
        seat.photograph("reloaded")

    gm.page.evaluate("game.time.advance(180)")
    player.sees_icons("Guard 1")


@in_both
@pytest.mark.skipif(not SAMPLES, reason="KYBERLINK_SAMPLES names no folder of real exports")
def test_a_real_export_resists_with_its_will_and_loses_its_hit_points(gm, dice):
    export = Path(SAMPLES, "foundry-gurps-v13-alice-wozniak.json")
    gm.drop(export.name, export.read_bytes(), on="Guard 2")
    alice = "Alice Wozniak"
    expect(gm.pool(alice, "HP")).to_have_value("17")

    # Force Grip 15 made by 5, against Will 11 made by 2.
    dice.will_roll(10, 9)
    gm.use("Adept Maruk", "Force Grip", alice)
    expect(gm.cards.first).to_contain_text("9 against 11")
    expect(gm.pool(alice, "HP")).to_have_value("14")
    gm.skip("+1 s")
    expect(gm.pool(alice, "HP")).to_have_value("11")
    gm.photograph("real-export")
