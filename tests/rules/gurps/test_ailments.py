import pytest

from kyberlink_rules.core.errors import NotAllowed
from tests.rules.table import Table, guard, jedi


def ailing(status, seconds=None, **changes):
    table = Table(jedi=jedi(**changes), guard=guard(at=(1, 0)))
    table.do("impose", target="jedi", status=status, seconds=seconds)
    return table


@pytest.mark.parametrize("seconds", [1, 5])
def test_suffocation_costs_one_fp_for_every_second_the_last_included(seconds):
    table = ailing("suffocating", seconds)
    table.wait(60)
    assert (table.fp("jedi"), table.statuses("jedi")) == (11 - seconds, {})


def test_in_combat_it_costs_one_fp_a_round():
    table = Table()
    for round in range(1, 6):
        table.turn(round, 0, "guard")
        if round == 1:
            table.do("impose", target="jedi", status="suffocating", seconds=3)
        table.turn(round, 1, "jedi")
        assert table.fp("jedi") == 11 - min(round - 1, 3)


def test_two_causes_cost_no_more_than_one():
    table = ailing("suffocating")
    table.do("impose", target="jedi", status="choking")
    table.wait(4)
    assert table.fp("jedi") == 7


def test_from_zero_fp_it_takes_will_each_second_and_then_costs_hp():
    table = ailing("suffocating", resources={"fp": 1})
    assert table.wait(4, jedi=[13, 14]).against("jedi") == [13, 13]
    assert ("unconscious" in table.statuses("jedi"), table.hp("jedi")) == (True, 7)


def test_four_minutes_kill_anyone():
    table = ailing("suffocating", fp=500)
    table.wait(239)
    assert "dead" not in table.statuses("jedi")
    table.wait(1)
    assert table.statuses("jedi") == {"dead": None}


@pytest.mark.parametrize("seconds", [None, 1, 5])
def test_a_droid_does_not_breathe(seconds):
    table = ailing("suffocating", seconds, kind="droid")
    table.wait(600)
    assert table.fp("jedi") == 11


def test_the_blinded_attack_at_minus_ten_and_defend_at_minus_four():
    table = ailing("blinded", dx=15, dodge=9)
    assert table.skill("jedi", "attack", "guard") == 5
    dice = {"guard": [10], "jedi": [5]}
    told = table.use("guard", "attack", "jedi", answers={"defense": "dodge"}, dice=dice)
    assert told.against("jedi") == [5]


def test_the_blinded_need_sense_force_to_find_a_subject():
    with pytest.raises(NotAllowed, match="cannot see"):
        ailing("blinded").odds("jedi", "confuse", {"sheet": {"name": "Far"}})
    table = ailing("blinded", skills={"sense_force": 12})
    assert table.skill("jedi", "confuse", {"sheet": {"name": "Far"}}) == 14


@pytest.mark.parametrize(("ht_roll", "mends"), [(11, True), (12, False)])
def test_only_a_temporary_crippling_ends_with_full_hp(ht_roll, mends):
    table = Table(guard=guard(at=(1, 0), st=17))
    dice = {"guard": [8, 5], "jedi": [8, ht_roll]}
    table.use("guard", "attack", "jedi", location="arm", answers={"defense": "none"}, dice=dice)
    table.do("adjust", actor="jedi", resource="hp", by=5)
    assert "crippled" in table.statuses("jedi")
    table.do("adjust", actor="jedi", resource="hp", by=1)
    assert ("crippled" not in table.statuses("jedi")) == mends


def test_a_perfect_trance_needs_no_air_for_as_long_as_it_lasts():
    table = Table(jedi=jedi(skills={"body_control": 18}))
    table.use("jedi", "body_control", mode="trance", dice={"jedi": [8]})
    table.do("impose", target="jedi", status="suffocating")
    table.wait(300 * 86_400)
    table.do("dismiss", target="jedi", status="trance")
    table.wait(2)
    assert table.fp("jedi") == 9
