"""What the Force does to rolls that are made outside Kyberlink. Amounts are in pips."""

import pytest

from tests.rules.d6.table import Table, guard, jedi, sith


def bearings(table, who="jedi"):
    play = table.play
    return {(one.label, one.on, one.amount) for one in play.game.bearings(play, who)}


def reminders(table, who="jedi"):
    return [one.reminder for one in table.play.game.bearings(table.play, who)]


def test_lightsaber_combat_adds_sense_offers_control_and_costs_a_die():
    table = Table(jedi=jedi({"sense": "4D+2", "control": "5D"}))
    assert bearings(table) == set()
    table.cast("lightsaber_combat", rolls=[20, 20], keep_up=True)
    assert bearings(table) == {
        ("Powers kept up", "rolls", -3),
        ("Lightsaber Combat", "lightsaber", 14),
        ("Lightsaber Combat", "words", 15),
    }
    table.do("release", actor="jedi", power="lightsaber_combat")
    assert bearings(table) == set()


def test_a_power_costs_its_die_from_the_round_after_it_is_raised():
    table = Table()
    table.do("turn", combat="c", round=1, index=0, actor="jedi")
    table.cast("danger_sense", rolls=[20], keep_up=True)
    assert bearings(table) == {("Danger Sense", "foreseen", 0)}
    table.do("turn", combat="c", round=2, index=0, actor="jedi")
    assert ("Powers kept up", "rolls", -3) in bearings(table)


def test_a_force_point_doubles_the_sense_that_guides_a_blade():
    table = Table()
    table.cast("lightsaber_combat", rolls=[20, 20], keep_up=True)
    table.use("jedi", "force_point")
    assert {("Force Point", "doubling", 0), ("Lightsaber Combat", "lightsaber", 24)} < bearings(
        table
    )


@pytest.mark.parametrize(
    ("power", "options", "bearing"),
    [
        ("concentration", {}, ("Concentration", "rolls", 12)),
        ("combat_sense", {}, ("Combat Sense", "fighting", 2)),
        ("enhance_attribute", {"attribute": "strength"}, ("Enhance Attribute", "strength", 3)),
    ],
)
def test_a_power_that_needs_no_upkeep(power, options, bearing):
    table = Table()
    table.cast(power, rolls=[18], **options)
    assert bearings(table) == {bearing}


def test_controlled_pain_gives_the_wounds_dice_back_from_the_next_round():
    table = Table()
    table.hurt("jedi", "wounded_twice")
    table.cast("control_pain", rolls=[10], keep_up=True)
    assert "injuries" not in {on for _, on, _ in bearings(table)}
    table.do("wait", seconds=5)
    assert ("Control Pain", "injuries", 6) in bearings(table)


def test_an_npcs_covert_power_bears_on_nothing_and_an_open_one_gives_no_figure():
    table = Table(sith=sith({"sense": "7D", "control": "6D"}))
    table.use("sith", "danger_sense", keep_up=True, dice={"sith": [30]})
    assert bearings(table, "sith") == set()
    table.use("sith", "lightsaber_combat", keep_up=True, dice={"sith": [20, 20]})
    assert reminders(table, "sith") == [
        "−1D to skill and attribute rolls",
        "adds Sense to lightsaber attacks and parries",
        "add up to Control to the blade's damage",
    ]


@pytest.mark.parametrize(
    ("counted", "stuns", "pool", "owed"),
    [
        (0, 1, "3D", -3),
        (1, 1, "3D", None),
        (2, 1, "2D", None),
        (1, 0, "3D", None),
        (1, 2, "2D", -3),
    ],
)
def test_a_stun_that_the_sheet_counts_too_takes_one_die(counted, stuns, pool, owed):
    table = Table(jedi=jedi(stun_dice=counted))
    for _ in range(stuns):
        table.hurt("jedi", "stunned")
    assert table.pool("dodge") == pool
    assert bearings(table) == ({("Stuns", "stuns", owed)} if owed else set())


@pytest.mark.parametrize(
    ("modifiers", "pool", "share"),
    [
        ({"dexterity": -3}, "3D", "−1D"),
        ({"dexterity": -1}, "3D+2", "−1D+2"),
        ({"dexterity": -3, "Blaster": 7}, "5D+1", "+1D+1"),
    ],
)
def test_armour_changes_an_attributes_skills_under_its_own_label(modifiers, pool, share):
    table = Table(guard=guard(pip_modifiers=modifiers))
    (check,) = table.odds("guard", "check", skill="blaster").checks
    assert (check.pool, check.shares[1].label, check.shares[1].dice) == (
        pool,
        "Gear and effects",
        share,
    )
    assert table.pool("strength", "guard") == "2D"
