import pytest

from kyberlink_rules.core.errors import NotAllowed
from tests.rules.table import Table, crate, guard, jedi

YEAR = 365


@pytest.fixture
def table():
    skills = {"object_read": 14}
    return Table(jedi=jedi(skills=skills), guard=guard(at=(1, 0), skills=skills), crate=crate())


def read(table, *target, roll=10, **options):
    return table.use("jedi", "object_read", *target, **options, dice={"jedi": [roll]})


def test_it_defaults_to_sense_force_minus_six():
    assert Table(jedi=jedi(skills={"sense_force": 14})).skill("jedi", "object_read") == 8


@pytest.mark.parametrize(
    ("days", "penalty"),
    [
        *[(0, 0), (0.5, 0), (1, 1), (10, 1), (11, 2), (100, 2), (101, 3), (3 * YEAR, 3)],
        *[(4 * YEAR, 4), (30 * YEAR, 4), (31 * YEAR, 5), (300 * YEAR, 5), (3000 * YEAR, 6)],
    ],
)
def test_the_penalty_for_age(table, days, penalty):
    assert table.skill("jedi", "object_read", "crate", days_ago=days) == 14 - penalty


@pytest.mark.parametrize(("time", "skill"), [("minute", 11), ("hour", 13)])
def test_longer_concentration_helps(table, time, skill):
    assert table.skill("jedi", "object_read", days_ago=100 * YEAR, concentrate=time) == skill


@pytest.mark.parametrize(("target", "named"), [(["crate"], "crate's past"), ([], "this place")])
def test_the_gm_is_given_the_margin_and_the_question(table, target, named):
    told = read(table, *target)
    assert told.notes[0].startswith("It works, by 4.")
    assert (named in told.notes[0], told.to_players.notes) == (True, [])


def test_a_failure_learns_nothing_and_the_next_try_is_a_repeated_attempt(table):
    assert read(table, "crate", roll=15).to_players.notes == ["jedi learns nothing."]
    assert (read(table, "crate").against("jedi"), table.fp("jedi")) == ([13], 10)


def test_it_takes_touch_and_something_inanimate(table):
    with pytest.raises(NotAllowed, match="too far"):
        read(table, "crate", distance=2)
    with pytest.raises(NotAllowed, match="objects and places"):
        read(table, "guard")
    table.do("impose", target="guard", status="dead")
    assert read(table, "guard").worked


@pytest.mark.parametrize("roll", [10, 11])
def test_a_strong_impression_is_a_secret_passive_roll_at_minus_four(table, roll):
    for _ in range(2):
        told = read(table, "crate", roll=roll, mode="impression")
        assert (told.against("jedi"), told.worked, told.to_players.events) == ([10], roll == 10, [])
    with pytest.raises(NotAllowed, match="passive"):
        read(table, mode="impression", extra_effort=True)


def test_an_npcs_reading_is_unheard(table):
    assert not table.use("guard", "object_read", "crate", dice={"guard": [15]}).to_players.events
