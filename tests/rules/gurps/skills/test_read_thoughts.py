import pytest

from kyberlink_rules.core.errors import NotAllowed
from tests.rules.table import Table, guard, jedi

QUESTION = "What does jedi hear guard thinking?"


@pytest.fixture
def table():
    skills = {"read_thoughts": 14}
    return Table(jedi=jedi(skills=skills), guard=guard(skills=skills), droid=guard(kind="droid"))


def read(table, roll=9):
    return table.use("jedi", "read_thoughts", "guard", dice={"jedi": [roll], "guard": [8]})


@pytest.mark.parametrize(("metres", "skill"), [(2, 14), (5, 12), (11, 9), (100, 4)])
def test_it_takes_range_penalties(table, metres, skill):
    assert table.skill("jedi", "read_thoughts", "guard", distance=metres) == skill


def test_the_gm_alone_is_given_the_margin_of_victory_and_the_question(table):
    told = read(table)
    assert f"It works, by 3. {QUESTION}" in told.notes
    assert (told.to_players.notes, told.to_players.rolls("guard")) == ([], [])


def test_a_tie_goes_to_the_subject(table):
    assert read(table, 12).against("guard") == [10]
    assert table.sustaining("jedi") == []


def test_listening_takes_no_roll_until_the_minute_is_up(table):
    read(table)
    assert table.use("jedi", "read_thoughts", mode="listen").notes == [QUESTION]
    assert table.wait(60, jedi=[14]).against("jedi") == [13]
    with pytest.raises(NotAllowed, match="reached nobody"):
        table.use("jedi", "read_thoughts", mode="listen")


def test_a_droid_has_no_thoughts_to_read(table):
    with pytest.raises(NotAllowed, match="no living mind"):
        table.use("jedi", "read_thoughts", "droid")


def test_an_npc_reads_unheard_from_start_to_end(table):
    table.do("configure", table={"open_numbers": True})
    told = table.use("guard", "read_thoughts", "jedi", dice={"guard": [8], "jedi": [12]})
    assert not told.to_players.events
    assert not table.use("guard", "read_thoughts", mode="listen").to_players.events
    assert len(table.wait(120, guard=[10, 15]).to_players.events) == 1  # that time passes
    assert table.statuses("jedi") == {}
