import pytest

from kyberlink_rules.core.errors import NotAllowed
from tests.rules.table import Table, crate, friend, guard, jedi


def forge(walls=(), **cast):
    user = jedi(skills={"control_temperature": 14})
    return Table(walls=walls, **{"jedi": user, "crate": crate()} | cast)


def heat(table, target="crate", roll=10, **options):
    dice = {"jedi": [roll]} | ({"guard": [10]} if target == "guard" else {})
    return table.use("jedi", "control_temperature", target, **options, dice=dice)


def feverish(**options):
    """A margin of 4 moves the guard's 80 kg by half a degree a turn: 2° after this."""
    table = forge()
    heat(table, "guard", **options)
    table.wait(3)
    return table


def test_range_is_no_obstacle_but_hidden_gestures_are():
    table = forge(crate=crate(at=(300, 0)))
    assert table.skill("jedi", "control_temperature", "crate") == 14
    assert table.skill("jedi", "control_temperature", "crate", gestures=False) == 12


@pytest.mark.parametrize(
    ("mode", "roll", "first", "tenth"),
    [("heat", 10, 24, 42), ("cool", 10, 20, 2), ("heat", 14, 22.5, 27), ("heat", 13, 22.5, 27)],
)
def test_each_turn_is_ten_degrees_a_point_shared_among_the_kilograms(mode, roll, first, tenth):
    table = forge()
    assert heat(table, roll=roll, mode=mode).notes == [f"crate is at {first}°."]
    table.wait(9)
    assert f"crate is left at {tenth}°." in table.release("jedi", "control_temperature").notes


@pytest.mark.parametrize(
    ("options", "end"), [({"mode": "cool"}, "-273"), ({"until": 60}, "60"), ({}, "5,526")]
)
def test_it_needs_no_more_rolls_and_stops_where_it_is_told_or_must(options, end):
    table = forge()
    heat(table, **options)
    assert table.wait(100_000).notes == [f"crate is at {end}°."]


def test_it_cannot_heat_to_a_lower_temperature():
    with pytest.raises(NotAllowed, match="above"):
        heat(forge(), until=10)


@pytest.mark.parametrize(
    ("material", "degrees", "status"),
    [
        ("paper", 232, "burning"),
        ("wood", 288, "burning"),
        ("ice", 0, "destroyed"),
        ("lead", 325, "destroyed"),
        ("copper", 1082, "destroyed"),
        ("iron", 1530, "destroyed"),
        ("duranium", 2668, "destroyed"),
    ],
)
def test_things_burn_and_melt_at_the_listed_temperatures(material, degrees, status):
    table = forge(crate=crate(weight_kg=40))  # a degree a turn
    heat(table, material=material, **{"from": -10})
    table.wait(degrees + 8)
    assert status not in table.statuses("crate")
    table.wait(1)
    assert status in table.statuses("crate")


@pytest.mark.parametrize(
    ("material", "mode", "degrees", "change"),
    [
        ("water", "heat", 100, "boils"),
        ("water", "cool", 0, "freezes"),
        ("metal", "heat", 300, "is broiling hot"),
    ],
)
def test_water_and_metal_are_reported(material, mode, degrees, change):
    table = forge()
    heat(table, material=material, mode=mode)
    assert table.wait(200).notes[:2] == [f"crate is at {degrees}°.", f"crate {change}."]


def test_something_without_a_token_is_given_by_weight():
    told = forge().use("jedi", "control_temperature", weight_kg=1, dice={"jedi": [10]})
    assert told.notes[0].endswith("1 kg object is at 62°.")


@pytest.mark.parametrize(("roll", "kept"), [(10, True), (11, False)])
def test_losing_sight_takes_a_roll_at_minus_three(roll, kept):
    table = forge(walls=[(5, -1, 5, 1)])
    heat(table)
    assert table.move("crate", 6, 0, jedi=[roll]).against("jedi") == [10]  # with upkeep
    assert ("heated" in table.statuses("crate")) == kept


def test_the_living_resist_with_will_and_a_new_try_is_a_repeated_attempt():
    table = forge()
    assert heat(table, "guard", roll=14).against("guard") == [10]
    assert table.statuses("guard") == {}
    assert (heat(table, "guard").against("jedi"), table.fp("jedi")) == ([13], 10)


@pytest.mark.parametrize("subject", [friend(), guard(kind="droid")])
def test_a_willing_friend_or_a_droid_does_not_resist(subject):
    assert heat(forge(other=subject), "other").rolls("other") == []


@pytest.mark.parametrize("mode", ["heat", "cool"])
def test_beyond_two_degrees_it_is_ht_plus_three_less_one_for_each_half_degree(mode):
    table = feverish(mode=mode)
    told = table.wait(3, guard=[12, 13, 13])
    assert (told.against("guard"), table.fp("guard")) == ([12, 11, 10], 10 - 2 - 3)
    assert told.to_players.rolls() == []


def test_just_beyond_two_degrees_there_is_no_penalty_and_a_held_fever_goes_on():
    assert feverish(until=39.2).wait(3, guard=[9, 9, 9]).against("guard") == [13] * 3


def test_a_critical_failure_is_a_coma():
    table = feverish()
    table.wait(5, guard=[18])
    assert {"coma", "prone"} <= set(table.statuses("guard"))


def test_an_attack_by_the_user_breaks_it_off():
    table = forge()
    heat(table)
    table.use("jedi", "attack", "guard", weapon="blaster", dice={"jedi": [15]})
    assert table.statuses("crate") == {}


def test_on_an_enemy_it_is_an_attack_even_if_it_fails():
    table = forge()
    table.do("impose", target="guard", status="confused")
    heat(table, "guard", roll=15)
    assert table.statuses("guard") == {}


def test_body_control_stands_in_for_ht():
    table = forge(guard=guard(skills={"body_control": 15}))
    heat(table, "guard")
    assert table.wait(4, guard=[9]).against("guard") == [17]
