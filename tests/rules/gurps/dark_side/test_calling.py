import pytest

from kyberlink_rules.core.errors import NotAllowed
from tests.rules.table import Table, guard, jedi


def call(table, *dice):
    return table.use("jedi", "call_dark_side", dice={"jedi": list(dice)})


def test_it_is_will_less_the_penalty_and_a_failure_earns_the_point_too():
    table = Table(jedi=jedi(resources={"dark_side_penalty": 4}))
    assert call(table, 10).against("jedi") == [9]
    assert (table.resource("jedi", "dark_side_points"), table.statuses("jedi")) == (1, {})
    assert table.end_day(jedi=[10]).against("jedi") == [12]


def test_a_critical_failure_costs_one_hp_and_a_die_of_fp():
    table = Table()
    call(table, 18, 5)
    assert (table.hp("jedi"), table.fp("jedi")) == (9, 6)


def test_the_bonus_reaches_skills_attributes_attacks_and_defences_once():
    table = Table()
    call(table, 10)
    assert call(table, 10).against("jedi") == [16]
    assert table.skill("jedi", "levitation") == 17
    assert table.skill("jedi", "success_roll", skill="ht") == 14
    assert table.skill("jedi", "attack", "guard", weapon="blaster") == 11
    assert table.odds("guard", "attack", "jedi", weapon="blaster").checks[1].target == 11
    table.wait(1)
    assert table.skill("jedi", "levitation") == 14


def test_in_combat_it_lasts_to_the_end_of_the_callers_next_turn():
    table = Table()
    table.turn(1, 0, "jedi")
    call(table, 10)
    table.turn(1, 1, "guard")
    table.turn(2, 0, "jedi")
    assert table.skill("jedi", "levitation") == 17
    table.turn(2, 1, "guard")
    assert table.skill("jedi", "levitation") == 14


def test_it_needs_life_and_the_force_but_no_sensitivity():
    assert Table().skill("guard", "call_dark_side") == 10
    with pytest.raises(NotAllowed, match="living"):
        Table(guard=guard(kind="droid")).use("guard", "call_dark_side")
    with pytest.raises(NotAllowed, match="no Force"):
        call(Table(settings={"force_level": "none"}))


def test_it_is_no_help_against_the_dark_side_at_the_days_end():
    table = Table()
    call(table, 10)
    assert table.end_day(jedi=[10]).against("jedi") == [12]
