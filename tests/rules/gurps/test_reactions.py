from fractions import Fraction

import pytest

from kyberlink_rules.core.errors import NotAllowed
from tests.rules.table import Table, jedi


@pytest.mark.parametrize(
    ("rolls", "reaction"),
    [
        ((3,), "very bad"),
        ((4, 6), "bad"),
        ((7, 9), "poor"),
        ((10, 12), "neutral"),
        ((13, 15), "good"),
        ((16, 18), "very good"),
    ],
)
def test_the_reaction_table(rolls, reaction):
    for roll in rolls:
        told = Table().use("guard", "reaction_roll", "jedi", dice={"guard": [roll]})
        assert told.notes == [f"guard's reaction to jedi is {reaction}."]


@pytest.mark.parametrize(
    ("looks", "roll", "reaction"),
    [
        ("Hideous", 4, "disastrous"),
        ("Hideous", 5, "very bad"),
        ("Horrific", 3, "disastrous"),
        ("Attractive", 18, "excellent"),
        ("Appearance (Beautiful)", 9, "good"),
        ("Handsome", 8, "neutral"),
        ("Very Beautiful", 10, "very good"),
        ("Transcendent", 18, "excellent"),
    ],
)
def test_appearance_is_added(looks, roll, reaction):
    table = Table(jedi=jedi(traits={looks: 1}))
    told = table.use("guard", "reaction_roll", "jedi", dice={"guard": [roll]})
    assert told.notes == [f"guard's reaction to jedi is {reaction}."]


def test_the_odds_are_those_of_thirteen_or_more():
    assert Table().odds("guard", "reaction_roll", "jedi").chance == Fraction(56, 216)


def test_the_players_hear_nothing_even_with_open_numbers():
    table = Table(settings={"open_numbers": True})
    assert not table.use("guard", "reaction_roll", "jedi", dice={"guard": [10]}).to_players.events


def test_it_takes_one_other_character_and_someone_awake_to_react():
    table = Table()
    for targets in ([], ["guard"]):
        with pytest.raises(NotAllowed, match="target"):
            table.use("guard", "reaction_roll", *targets)
    table.do("impose", target="guard", status="unconscious")
    with pytest.raises(NotAllowed, match="cannot act"):
        table.use("guard", "reaction_roll", "jedi")
