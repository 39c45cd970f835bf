"""The switches of Edge of the Empire, each both ways."""

import pytest

from tests.rules.ffg.table import Table, adept, agent, jedi, troopers

ALL_DARK = {"dark": 2}


def stress(table, actor="jedi", target="agent", shows=ALL_DARK):
    return table.roll(actor, "influence", target, shows=shows, most=1)


@pytest.mark.parametrize(
    ("settings", "left"), [({}, (1, 2)), ({"pips_flip_destiny": False}, (2, 1))]
)
def test_opposite_pips_flip_a_destiny_point_unless_the_table_says_not(settings, left):
    table = Table(jedi=jedi(influence={}), settings=settings)
    assert stress(table).worked
    assert (table.destiny, table.strain("jedi")) == (left, 1)


@pytest.mark.parametrize("flips", [True, False])
def test_pips_that_flip_nothing_need_no_destiny_point(flips):
    settings = {"destiny": {"light": 0}, "pips_flip_destiny": flips}
    assert stress(Table(jedi=jedi(influence={}), settings=settings)).worked is not flips


@pytest.mark.parametrize(
    ("settings", "conflict"), [({}, 0), ({"dark_pips_earn_conflict": True}, 2)]
)
def test_each_dark_pip_may_earn_conflict_and_the_question_says_so(settings, conflict):
    table = Table(jedi=jedi(influence={}), settings=settings)
    table.roll("jedi", "influence", "agent", shows={"dark": 2}, activations=2, ask=True)
    assert ("earns 2 Conflict" in table.query.options[-1].cost) == bool(conflict)
    table.answer(2)
    assert table.resource("jedi", "conflict") == conflict


def test_light_pips_earn_a_dark_side_user_no_conflict():
    settings = {"dark_pips_earn_conflict": True}
    table = Table(jedi=jedi(influence={}, dark_side=True), settings=settings)
    assert stress(table, shows={"light": 2}).worked
    assert table.resource("jedi", "conflict") == 0


@pytest.mark.parametrize(("settings", "wounds"), [({}, 0), ({"minions_use_pips": True}, 1)])
def test_minions_pay_for_opposite_pips_with_wounds_only_if_the_table_lets_them(settings, wounds):
    acolytes = troopers(at=(1, 1), force_rating=1, powers={"influence": {}})
    table = Table(acolytes=acolytes, agent=None, adept=adept(), settings=settings)
    assert stress(table, "acolytes", "jedi").worked == bool(wounds)
    assert table.wounds("acolytes") == wounds


@pytest.mark.parametrize(("settings", "conflict"), [({}, 0), ({"conflict_for_trying": True}, 1)])
def test_a_dark_power_that_fails_earns_conflict_only_if_the_table_says_so(settings, conflict):
    table = Table(jedi=jedi(heal_harm={}), agent=agent(), settings=settings)
    assert not table.roll("jedi", "heal_harm", "agent", shows=ALL_DARK, control="harm").worked
    assert table.resource("jedi", "conflict") == conflict
