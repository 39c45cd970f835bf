import pytest

from kyberlink_rules.core.errors import NotAllowed
from kyberlink_rules.core.events import Offered
from tests.rules.table import Table, guard, jedi


def feast(hp=5, **foe):
    user = jedi(skills={"steal_vitality": 14}, resources={"hp": hp})
    return Table(jedi=user, guard=guard(**{"at": (1, 0), "dr": 10} | foe))


def steal(table, mine):
    return table.use("jedi", "steal_vitality", "guard", dice={"jedi": [mine], "guard": [10]})


@pytest.mark.parametrize(("margin", "regained"), [(0, 0), (2, 0), (3, 1), (6, 2)])
def test_the_subject_loses_the_margin_through_dr_and_the_user_regains_a_third(margin, regained):
    table = feast()
    told = steal(table, 14 - margin)
    assert (told.against("jedi"), told.against("guard")) == ([14], [10])
    assert (table.hp("guard"), table.hp("jedi")) == (12 - margin, 5 + regained)


def test_nothing_is_gained_beyond_full_hp():
    table = feast(hp=9)
    steal(table, 8)
    assert table.hp("jedi") == 10


def test_even_after_a_win_the_next_is_a_repeated_attempt():
    table = feast()
    steal(table, 12)
    assert (steal(table, 12).against("jedi"), table.fp("jedi")) == ([13], 10)


def test_even_a_failure_is_an_attack():
    table = feast()
    table.do("impose", target="guard", status="confused")
    steal(table, 15)
    assert table.statuses("guard") == {}


@pytest.mark.parametrize(
    ("foe", "why"), [({"at": (2, 0)}, "too far"), ({"kind": "droid"}, "living")]
)
def test_it_needs_a_living_subject_to_touch(foe, why):
    with pytest.raises(NotAllowed, match=why):
        steal(feast(**foe), 10)


def test_only_the_gm_hears_the_npcs_roll_and_the_offer_of_a_dark_side_point():
    told = steal(feast(), 12)
    assert len(told.of(Offered)) == 1
    assert (told.to_players.of(Offered), told.to_players.rolls("guard")) == ([], [])
