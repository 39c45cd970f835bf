import pytest

from kyberlink_rules.core.errors import NotAllowed
from tests.rules.table import Table, friend, guard, jedi

WIN = {"jedi": [9], "guard": [8]}


def beast(**changes):
    return guard(**{"kind": "beast", "iq": 4, "will": 10, "at": (1, 0)} | changes)


def den(**cast):
    skills = {"beast_rouser": 14, "beast_soother": 14}
    cast = {"jedi": jedi(skills=skills), "guard": beast(), "pal": friend(skills=skills)} | cast
    return Table(**cast)


def soothed(**cast):
    table = den(**cast)
    table.use("jedi", "beast_soother", "guard", dice=WIN)
    return table


def test_it_lasts_for_good_with_no_upkeep_and_outlasts_its_user():
    table = soothed()
    assert (table.sustaining("jedi"), table.skill("jedi", "confuse", "pal")) == ([], 14)
    table.do("impose", target="jedi", status="unconscious")
    table.wait(1_000_000)
    assert table.statuses("guard") == {"soothed": None}


def test_a_tie_goes_to_the_beast():
    table = den()
    told = table.use("jedi", "beast_soother", "guard", dice={"jedi": [12], "guard": [8]})
    assert (told.against("jedi"), told.against("guard"), table.statuses("guard")) == (
        [14],
        [10],
        {},
    )


def test_hidden_gestures_are_minus_two_and_each_extra_animal_minus_one():
    table = den(second=beast(), third=beast())
    assert table.skill("jedi", "beast_soother", "guard", gestures=False) == 12
    assert table.skill("jedi", "beast_soother", "guard", "second", "third") == 12


def test_the_very_good_reaction_is_for_the_soother_alone():
    table = soothed()
    assert table.use("guard", "reaction_roll", "jedi").notes[0].endswith("is very good.")
    told = table.use("guard", "reaction_roll", "pal", dice={"guard": [10]})
    assert told.notes[0].endswith("is neutral.")


def test_a_soothed_beast_attacks_nobody():
    with pytest.raises(NotAllowed, match="attacks nobody"):
        soothed().use("guard", "attack", "pal", weapon="blaster")


def test_an_injury_or_even_a_miss_disturbs_it():
    hurt, missed = soothed(), soothed()
    hurt.harm("guard", 1)
    missed.use("jedi", "attack", "guard", weapon="fist", dice={"jedi": [16]})
    assert "soothed" not in hurt.statuses("guard") | missed.statuses("guard")


def test_soothing_ends_a_rage():
    table = den()
    table.use("jedi", "beast_rouser", "guard", dice=WIN)
    table.use("jedi", "beast_soother", "guard", dice=WIN)
    assert table.statuses("guard") == {"soothed": None}


@pytest.mark.parametrize(("roll", "mounted"), [(11, True), (12, False)])
def test_riding_is_another_roll_at_minus_three_and_no_repeated_attempt(roll, mounted):
    table = soothed()
    told = table.use("jedi", "beast_soother", "guard", mode="ride", dice={"jedi": [roll]})
    assert (told.against("jedi"), table.fp("jedi")) == ([11], 11)
    assert ("mount" in table.statuses("guard")) == mounted


def test_a_mount_stops_being_one_with_its_soothing():
    table = soothed()
    table.use("jedi", "beast_soother", "guard", mode="ride", dice={"jedi": [10]})
    table.do("dismiss", target="guard", status="soothed")
    assert table.statuses("guard") == {}


def test_only_its_own_soother_rides_it():
    with pytest.raises(NotAllowed, match="must soothe"):
        soothed(guard=beast(at=(0, 1))).odds("pal", "beast_soother", "guard", mode="ride")


def test_a_mount_carries_ten_times_its_basic_lift():
    # ST 9 carries 162 lb, or 73 kg, and ST 8 carries 58 kg.
    assert soothed(guard=beast(st=9)).skill("jedi", "beast_soother", "guard", mode="ride") == 11
    with pytest.raises(NotAllowed, match="cannot carry"):
        soothed(guard=beast(st=8)).odds("jedi", "beast_soother", "guard", mode="ride")
