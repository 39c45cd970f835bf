import pytest

from kyberlink_rules.gurps.falling import collision_dice
from tests.rules.table import Table, jedi


def aloft(height, settings=None, **sheet):
    table = Table(seed=1, settings=settings, jedi=jedi(**sheet))
    table.use("jedi", "levitation", height=height, dice={"jedi": [10]})
    return table


def drop(table, *dice):
    return table.do("impose", target="jedi", status="stunned", dice={"jedi": [11, *dice]})


@pytest.mark.parametrize(
    ("metres", "velocity"), [(1, 5), (5, 10), (10, 15), (20, 21), (50, 33), (100, 46), (900, 60)]
)
def test_at_100_hp_a_soft_landing_is_a_die_for_each_metre_a_second(metres, velocity):
    told = drop(aloft(metres, {"soft_ground": True}, hp=100))
    assert told.damage_dice() == [f"{velocity}d"]


@pytest.mark.parametrize(
    ("hp", "velocity", "dice"),
    [
        (2000, 15_000, "10000d"),
        (5, 5, "1d-3"),
        (2, 13, "1d-2"),
        (10, 5, "1d-2"),
        (10, 6, "1d-1"),
        (10, 10, "1d"),
        (10, 14, "1d"),
        (10, 15, "2d"),
        (10, 25, "3d"),
    ],
)
def test_collision_dice_are_hp_times_velocity_over_100(hp, velocity, dice):
    assert str(collision_dice(hp, velocity)) == dice


def test_the_ground_is_hard_unless_the_table_says_otherwise():
    table = aloft(5)
    assert drop(table, 4).damage_dice() == ["2d"]
    assert (table.hp("jedi"), table.at("jedi")) == (6, (0, 0, 0))


@pytest.mark.parametrize(("dr", "hp"), [(3, 9), (9, 10)])
def test_armour_counts_against_a_fall(dr, hp):
    table = aloft(5, dr=dr)
    drop(table, 4)
    assert table.hp("jedi") == hp


def test_crushing_damage_may_come_to_nothing():
    table = aloft(1, {"soft_ground": True})
    assert drop(table, 1).damage_dice() == ["1d-2"]
    assert table.hp("jedi") == 10


def test_a_fall_ends_on_the_balcony_from_which_the_flight_began():
    table = aloft(5, at=(0, 0, 30))
    assert table.at("jedi") == (0, 0, 35)
    assert drop(table, 2).damage_dice() == ["2d"]
    assert table.at("jedi") == (0, 0, 30)


def test_a_height_changed_on_the_map_is_the_height_of_the_fall():
    table = aloft(1)
    table.move("jedi", 0, 0, 10)
    assert drop(table, 3).damage_dice() == ["3d"]


def test_nobody_falls_from_the_ground():
    assert drop(aloft(0)).damage_dice() == []


def test_someone_held_twice_falls_only_with_the_last_hold():
    table = Table(master=jedi(at=(1, 0)))
    table.use("jedi", "levitation", height=5, dice={"jedi": [10]})
    table.use("master", "apportation", "jedi", dice={"master": [10]})
    table.harm("jedi", 1, jedi=[11])
    assert (table.sustaining("jedi"), table.at("jedi")) == ([], (0, 0, 5))
    assert table.harm("master", 1, master=[11], jedi=[2]).damage_dice() == ["2d"]
    assert table.at("jedi") == (0, 0, 0)
