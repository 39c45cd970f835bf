"""A play at the table in each of the games besides GURPS."""

import pytest
from playwright.sync_api import expect

from tests.browser.seat import flat

RECORD_WRITES = """() => {
  globalThis.written = [];
  for (const kind of ["Actor", "Item", "Token"])
    Hooks.on(`update${kind}`, ({ name }, change) => written.push([name, change]));
}"""
NEXT_THROWS = """(throws) => {
  const random = Math.random;
  Math.random = () => throws.shift() ?? random();
}"""


def writes(seat):
    """Every update since the last look, less its id and Kyberlink's number for the order."""
    seat.settle()
    return sorted(
        (name, path, value)
        for name, change in seat.page.evaluate("written.splice(0)")
        for path, value in flat(change).items()
        if path != "_id" and not path.startswith("flags.kyberlink.applied")
    )


@pytest.mark.parametrize("game", ["ffg"])
def test_star_wars_ffg_has_its_own_fields_written_and_its_own_attacks_met(gm, player, dice):
    kessa, sael = "Kessa Rhane", "Inquisitor Sael"
    gm.page.evaluate(RECORD_WRITES)
    # One light pip and one dark. Influence at short range takes two Force points.
    dice.faces += [8, 1]
    player.use(kessa, "Influence", "Yard Gang")
    tempting = player.question.get_by_role("button", name="Use 1 dark pip")
    expect(tempting).to_contain_text("1 strain")
    player.sees_points(light=3, dark=2)
    player.photograph("tempted")
    tempting.click()
    for seat in (player, gm):
        seat.sees_points(light=2, dark=3)
    expect(player.pool(kessa, "Strain")).to_have_value("1")
    expect(gm.pool("Yard Gang", "Wounds")).to_have_value("1")  # minions take strain as wounds
    gm.photograph("tempted")
    assert writes(gm) == [
        (kessa, "system.stats.strain.value", 1),
        ("Yard Gang", "system.stats.wounds.value", 1),
    ]

    # A committed die is on the sheet, and taking it off there ends the power.
    player.open_powers(kessa, "Sense")
    player.powers.get_by_role("combobox", name="Use").select_option("defense")
    expect(player.powers).to_contain_text("upgrade the difficulty")
    player.go()
    expect(player.pool(kessa, "Committed")).to_have_value("1")
    assert writes(gm) == [(kessa, "system.stats.forcePool.value", 1)]
    player.sees_icons(kessa, "Sense: defence")
    player.type_in(kessa, "Committed", 0)
    player.sees_icons(kessa)
    assert writes(gm) == [(kessa, "system.stats.forcePool.value", 0)]

    # Every die shows its fourth face: 6 successes and no failure, on top of the pistol's 6.
    player.target(sael)
    player.select(kessa)
    player.page.evaluate(NEXT_THROWS, [0.3, 0.3, 0.4, 0.4, 0.4])
    player.press("Attack with Blaster Pistol")
    expect(gm.page.locator("#chat-log")).to_contain_text("Damage: 6 + 6 = 12")
    reflect = gm.page.locator("#kyberlink-attacks").get_by_role("button", name="Reflect")
    expect(reflect).to_contain_text("3 strain")
    gm.photograph("under-attack")
    reflect.click()
    expect(gm.cards.filter(has_text="leaves 8 of the 12 damage")).to_be_visible()
    gm.photograph("reflected")
    gm.cards.get_by_role("button", name="Apply 4 wounds").click()
    expect(gm.pool(sael, "Wounds")).to_have_value("4")
    assert writes(gm) == [
        (sael, "system.stats.strain.value", 3),
        (sael, "system.stats.wounds.value", 4),
    ]


@pytest.mark.parametrize("game", ["d6"])
def test_a_power_is_kept_up_until_a_stun_drops_it(gm, dice):
    tavin = "Tavin Orrel"
    dice.will_roll(15, dice=5)  # Control 6D, less 1D for two actions, against Moderate
    dice.will_roll(8, dice=3)  # Sense 4D+2 likewise, against Easy
    gm.open_powers(tavin, "Lightsaber Combat")
    gm.powers.get_by_label("Keep it up").check()
    gm.go()
    gm.sees_icons(tavin, "Lightsaber Combat")
    gm.skip("+1 min")
    expect(gm.page.locator("#clock time")).to_have_text("00:01:00")
    gm.settle()
    gm.sees_icons(tavin, "Lightsaber Combat")

    gm.use("Trooper 1", "Attack", tavin)
    dice.will_roll(12, dice=3)  # to hit
    dice.will_roll(15, dice=5)  # damage
    dice.will_roll(13, dice=3)  # Strength: beaten by 2, which stuns
    gm.cards.get_by_role("button", name="No defence").click()
    gm.cards.get_by_role("button", name="Spend none").click()
    gm.sees_icons(tavin, "Stunned")
    expect(gm.pool(tavin, "Wounds")).to_have_value("Stunned")
    gm.photograph("stunned")


@pytest.mark.parametrize("game", ["d6_pi"])
def test_a_mind_trick_adds_half_of_persuasion_to_alter_and_marks_its_subject(gm, dice):
    dice.will_roll(7, dice=2)  # the sentry's Willpower
    dice.will_roll(12, dice=4)  # Persuasion
    dice.will_roll(10, dice=3)  # Alter
    gm.use("Ilo Marrec", "Mind Trick", "Sentry 1")
    expect(gm.cards.first).to_contain_text("= 16")
    expect(gm.cards.first).to_contain_text("margin is 9")
    gm.sees_icons("Sentry 1", "Mind-tricked")
    gm.sees_icons("Sentry 2")
    gm.photograph("mind-trick")
