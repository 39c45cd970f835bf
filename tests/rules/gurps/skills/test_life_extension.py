import pytest

from kyberlink_rules.core import effects
from kyberlink_rules.core.errors import NotAllowed
from tests.rules.table import Table, jedi

YEAR = 365 * 24 * 3600


@pytest.fixture
def table():
    return Table(jedi=jedi(skills={"life_extension": 12}))


def test_it_is_rolled_as_each_year_begins_with_a_running_total(table):
    assert table.wait(YEAR - 1).rolls() == []
    told = table.wait(2 * YEAR + 1, jedi=[12, 13, 10])
    assert told.against("jedi") == [12, 12, 12]
    assert told.notes == [
        "jedi does not age this year. Years spared so far: 1.",
        "jedi ages normally this year. Years spared so far: 1.",
        "jedi does not age this year. Years spared so far: 2.",
    ]


@pytest.mark.parametrize(("rolled", "spared"), [(4, 5), (18, 0)])
def test_a_critical_result_settles_five_years(table, rolled, spared):
    assert (
        table.wait(YEAR, jedi=[rolled])
        .notes[0]
        .endswith(f"five years. Years spared so far: {spared}.")
    )
    assert table.wait(5 * YEAR - 1).rolls() == []
    assert ("ageless" in table.statuses("jedi")) == bool(spared)
    assert table.wait(1, jedi=[10]).against("jedi") == [12]


def test_the_first_year_is_rolled_by_hand_and_only_once(table):
    table.use("jedi", "life_extension", dice={"jedi": [13]})
    with pytest.raises(NotAllowed, match="settled"):
        table.use("jedi", "life_extension")


@pytest.mark.parametrize("rolled", [4, 12, 13, 18])
def test_the_player_learns_nothing(table, rolled):
    assert table.use("jedi", "life_extension", dice={"jedi": [rolled]}).to_players.events == []
    assert effects.statuses(table.play, "jedi", public=True) == {}
    assert len(table.wait(5 * YEAR, jedi=[4]).to_players.events) == 1  # that time passes


def test_it_takes_no_extra_effort(table):
    with pytest.raises(NotAllowed, match="passive"):
        table.use("jedi", "life_extension", extra_effort=True)


def test_the_dead_do_not_roll(table):
    table.do("impose", target="jedi", status="dead")
    assert table.wait(YEAR).rolls() == []
