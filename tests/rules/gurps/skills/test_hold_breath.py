import pytest

from tests.rules.table import Table, jedi


def holding(rolled):
    table = Table(jedi=jedi(skills={"hold_breath": 14}))
    table.use("jedi", "hold_breath", dice={"jedi": [rolled]})
    return table


def test_it_lasts_a_minute_per_point_and_is_neither_paid_for_nor_maintained():
    table = holding(10)
    assert table.statuses("jedi") == {"holding_breath": 240}
    assert (table.fp("jedi"), table.sustaining("jedi")) == (11, [])


@pytest.mark.parametrize(("rolled", "next_try"), [(14, 14), (15, 13)], ids=["no margin", "failure"])
def test_nothing_comes_of(rolled, next_try):
    table = holding(rolled)
    assert (table.statuses("jedi"), table.skill("jedi", "hold_breath")) == ({}, next_try)


@pytest.mark.parametrize("status", ["suffocating", "choking"])
@pytest.mark.parametrize("delay", [0, 59, 100])
def test_it_only_delays_suffocation(status, delay):
    table = holding(12)
    table.wait(delay)
    table.do("impose", target="jedi", status=status)
    table.wait(120 - delay)
    assert table.fp("jedi") == 11
    table.wait(3)
    assert table.fp("jedi") == 8


def test_an_injury_neither_ends_it_nor_lowers_an_ht_skill():
    table = holding(10)
    table.harm("jedi", 3)
    assert (table.statuses("jedi")["holding_breath"], table.skill("jedi", "hold_breath")) == (
        240,
        14,
    )
