import pytest

from kyberlink_rules.core.errors import NotAllowed
from tests.rules.table import Table, jedi


def penitent(penalty=2, **changes):
    table = Table(jedi=jedi(resources={"dark_side_penalty": penalty}, **changes))
    table.use("jedi", "renounce_dark_side")
    return table


def days(table, *rolls):
    for roll in rolls:
        table.end_day(jedi=[roll])
    return table.resource("jedi", "dark_side_penalty")


@pytest.mark.parametrize(("will", "against"), [(13, 11), (15, 13), (19, 13)])
def test_the_roll_is_will_less_the_penalty_and_at_most_thirteen(will, against):
    assert penitent(will=will).end_day(jedi=[10]).against("jedi") == [against]


def test_each_level_takes_three_successes_in_a_row_and_it_ends_with_the_last():
    table = penitent()
    assert days(table, 10, 10, 15, 10, 10) == 2
    assert days(table, 10) == 1
    assert days(table, 10, 10) == 1
    assert days(table, 10) == 0
    assert "renouncing" not in table.statuses("jedi")


def recover(table):
    return table.use("jedi", "natural_recovery", dice={"jedi": [10]})


def test_hp_lost_to_it_do_not_heal_until_a_level_is_removed():
    table = penitent()
    days(table, 15)
    with pytest.raises(NotAllowed, match="do not heal yet"):
        recover(table)
    days(table, 10, 10, 10)
    recover(table)
    assert table.hp("jedi") == 10


def test_other_wounds_heal_meanwhile_and_all_do_once_it_is_abandoned():
    table = penitent()
    table.harm("jedi", 1)
    days(table, 15)
    recover(table)
    days(table, 10)
    table.do("dismiss", target="jedi", status="renouncing")
    recover(table)
    assert table.hp("jedi") == 10


@pytest.mark.parametrize("power", ["levitation", "call_dark_side"])
def test_using_the_force_abandons_it_even_on_a_failure(power):
    table = penitent()
    table.use("jedi", power, dice={"jedi": [15]})
    assert "renouncing" not in table.statuses("jedi")


def test_passive_skills_lie_idle():
    assert penitent(skills={"combat_sense": 14}).turn(1, 0, "jedi").rolls() == []


def test_there_must_be_something_to_renounce():
    with pytest.raises(NotAllowed, match="no Dark Side Penalty"):
        penitent(0)


def test_hp_that_were_healed_some_other_way_no_longer_count():
    table = penitent()
    days(table, 15)
    table.do("adjust", actor="jedi", resource="hp", by=1)
    table.harm("jedi", 1)
    assert recover(table).worked
