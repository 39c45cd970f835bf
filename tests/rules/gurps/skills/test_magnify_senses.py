import pytest

from kyberlink_rules.core.errors import NotAllowed
from tests.rules.table import Table, jedi

SENSES = ["vision", "hearing", "smell", "touch", "other_sense"]


@pytest.fixture
def table():
    return Table(jedi=jedi(skills={"magnify_senses": 13, "stealth": 12}))


def magnify(table, rolled=10, **options):
    return table.use("jedi", "magnify_senses", **options, dice={"jedi": [rolled]})


def roll_at(table, skill, **options):
    return table.skill("jedi", "success_roll", skill=skill, **options)


@pytest.mark.parametrize("sense", SENSES)
def test_only_the_chosen_sense_gains_half_the_skill(table, sense):
    magnify(table, sense=sense)
    assert {s: roll_at(table, s) for s in SENSES} == dict.fromkeys(SENSES, 12) | {sense: 18}


@pytest.mark.parametrize(
    ("options", "bonus"),
    [({"concentrate": "minute"}, 7), ({"concentrate": "hour"}, 8), ({"extra_effort": True}, 8)],
)
def test_it_is_the_effective_skill_that_counts(table, options, bonus):
    assert magnify(table, **options).notes == [f"jedi has +{bonus} to vision."]
    assert roll_at(table, "vision") == 12 + bonus


@pytest.mark.parametrize(("aid", "level"), [(4, 18), (8, 20)])
def test_equipment_does_not_add_to_it(table, aid, level):
    magnify(table)
    assert roll_at(table, "vision", aid=aid) == level


def test_it_needs_no_further_rolls_but_carries_upkeep_and_can_be_lost(table):
    magnify(table)
    assert table.wait(3600).rolls() == []
    assert roll_at(table, "stealth") == 11
    table.harm("jedi", 1, jedi=[11])
    assert table.sustaining("jedi") == []


def test_it_is_one_sense_at_a_time(table):
    magnify(table)
    with pytest.raises(NotAllowed, match="already"):
        magnify(table, sense="hearing")


def test_trying_again_is_a_repeated_attempt(table):
    magnify(table, 14)
    assert (magnify(table).against("jedi"), table.fp("jedi")) == ([12], 10)


def test_an_npcs_use_goes_unheard():
    table = Table(guard=jedi(skills={"magnify_senses": 13}, at=(2, 0), npc=True))
    assert table.use("guard", "magnify_senses", dice={"guard": [10]}).to_players.events == []
