"""What the module must get right by itself: writes that cross, a lost leader, and claimed turns."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_other_games import NEXT_THROWS, RECORD_WRITES, writes

TAVIN, VESHKA = "Tavin Orrel", "Adept Veshka"
LIGHT = "starwarsffg.dPoolLight"
UNFINISHED = f'game.settings.get("kyberlink", "counts")["{LIGHT}"].unfinished'
SPEND = {"do": "count", "args": {"common": "destiny.light", "by": -1}}


def agrees_on(seat, light):
    seat.settle()
    seat.sees_points(light=light, dark=2)
    seat.settle()
    seat.sees_points(light=light, dark=2)


@pytest.mark.parametrize("game", ["ffg"])
def test_a_point_spent_by_hand_as_we_spend_one_counts_too(gm):
    for lands in ("{}", "queueMicrotask(() => {})"):
        gm.page.evaluate('game.settings.set("starwarsffg", "dPoolLight", 5)')
        agrees_on(gm, 5)
        # Both writes take one from five, and Foundry keeps the later.
        edit = lands.format('game.settings.set("starwarsffg", "dPoolLight", 4)')
        gm.page.evaluate(
            f"""() => {{
              const hook = Hooks.on("preUpdateSetting", ({{ key }}) => {{
                if (key !== "{LIGHT}") return;
                Hooks.off("preUpdateSetting", hook);
                {edit};
              }});
            }}"""
        )
        assert gm.ask(id=lands, **SPEND)["ok"]
        agrees_on(gm, 3)


@pytest.mark.parametrize("game", ["ffg"])
@pytest.mark.parametrize("written", [False, True], ids=["before the write", "after it"])
def test_the_next_leader_finishes_a_flip_once(sit, written):
    cut = []

    def watch(socket):
        foundry = socket.connect_to_server()

        def from_tab(message):
            last = not cut and f'"key":"{LIGHT}"' in message
            if not cut and (written or not last):
                foundry.send(message)
            if last:
                cut.append(message)

        socket.on_message(from_tab)

    gm = sit("gm", prepare=lambda page: page.route_web_socket("**/practice/socket", watch))
    gm.shows("ready").settle()
    heir = sit("cogm").shows("ready")
    assert gm.ask(id="spend", **SPEND)["ok"]
    heir.page.wait_for_function(UNFINISHED)
    heir.sees_points(light=3 - written, dark=2)
    gm.page.close()
    heir.page.wait_for_function(f"!{UNFINISHED}")
    agrees_on(heir, 2)


@pytest.mark.parametrize("game", ["d6"])
def test_open_d6_has_its_own_fields_written_and_its_own_rolls_reached(gm, dice):
    gm.page.evaluate(RECORD_WRITES)
    a_dark_power_writes_a_wound_and_two_counts(gm, dice)
    a_guided_blade_reaches_the_systems_rolls_and_meets_its_attack(gm, dice)
    a_stun_that_is_typed_drops_the_power_and_takes_one_die(gm)
    of_two_wound_levels_that_cross_the_worse_stands(gm)


def a_dark_power_writes_a_wound_and_two_counts(gm, dice):
    dice.will_roll(24, dice=5)  # Control 6D, less 1D, against Difficult and 2 for sight
    dice.will_roll(4, dice=2)  # the trooper's Perception
    dice.will_roll(15, dice=3)  # Alter 4D, likewise
    dice.will_roll(10, dice=2)  # damage
    dice.will_roll(5, dice=2)  # Strength: beaten by 5, which wounds
    dice.faces.append(3)  # the fall die
    gm.use(VESHKA, "Force Lightning", "Trooper 2")
    gm.sees_icons("Trooper 2", "Wounded", "Prone")
    assert writes(gm) == [
        (VESHKA, "system.characterpoints.value", 11),  # the consumed earn one with each dark point
        (VESHKA, "system.custom1.value", "8"),
        ("Trooper", "system.wounds.value", 1),  # an NPC's table has no stunned level
    ]


def a_guided_blade_reaches_the_systems_rolls_and_meets_its_attack(gm, dice):
    dice.will_roll(15, dice=5)
    dice.will_roll(8, dice=3)
    gm.target("Trooper 2")  # which lets it go
    gm.open_powers(TAVIN, "Lightsaber Combat")
    gm.go()
    gm.sees_icons(TAVIN, "Lightsaber Combat")
    expect(gm.page.locator("#sheet .scores")).to_contain_text("Dex2D+1")
    assert gm.edit(TAVIN, "token.actor.system.customeffects.skills.Lightsaber") == 14
    gm.press("Attack with Lightsaber")
    # Lightsaber 6D and Sense 4D+2, less 1D for the power.
    last = "game.messages.contents.at(-1)"
    gm.page.wait_for_function(f"{last}.flags.od6s")
    assert "8d6[Base]+1dw[Wild]+2" in gm.page.evaluate(f"{last}.toObject().rolls[0]")

    gm.target(TAVIN)
    gm.select("Trooper 1")
    gm.page.evaluate(NEXT_THROWS, [0.7] * 3)  # three fives
    gm.press("Attack with Blaster Rifle")
    parry = gm.page.locator("#kyberlink-attacks").get_by_role("button", name="Parry").first
    expect(parry).to_be_visible()
    gm.photograph("d6-under-attack")
    dice.will_roll(14, dice=9)
    parry.click()
    expect(gm.cards.filter(has_text=f"{TAVIN} is not hit")).to_contain_text("16")
    gm.photograph("d6-parried")
    assert writes(gm) == []


def a_stun_that_is_typed_drops_the_power_and_takes_one_die(gm):
    gm.pool(TAVIN, "Wounds").select_option("Stunned")
    gm.sees_icons(TAVIN, "Stunned")
    expect(gm.page.locator("#sheet .scores")).to_contain_text("Dex3D+1")
    gm.open_powers(TAVIN, "Enhance Attribute")
    expect(gm.powers.locator(".kl-check").first).to_contain_text("5D")
    gm.close(gm.powers)
    gm.skip("+1 min")
    expect(gm.pool(TAVIN, "Wounds")).to_have_value("Healthy")
    gm.sees_icons(TAVIN)
    gm.settle()
    assert gm.edit(TAVIN, "token.actor.system.stuns.current") == 0


def of_two_wound_levels_that_cross_the_worse_stands(gm):
    uuid = gm.edit(TAVIN, "token.uuid")
    level = f'canvas.scene.tokens.find((t) => t.name === "{TAVIN}").actor.system.wounds.value'
    for lands, typed, worse in [("{}", 3, 3), ("queueMicrotask(() => {})", 1, 2)]:
        gm.edit(TAVIN, 'token.actor.update({ "system.wounds.value": 0 })')
        gm.settle()
        edit = lands.format(f'token.actor.update({{ "system.wounds.value": {typed} }})')
        gm.edit(TAVIN, f'Hooks.once("preUpdateActor", () => void {edit})')
        assert gm.ask(id=lands, do="injure", token=uuid, form={"injure.level": "wounded"})["ok"]
        gm.settle()
        gm.page.wait_for_function(f"{level} === {worse}")
        gm.settle()
        assert gm.page.evaluate(level) == worse
