import pytest

from kyberlink_rules.core.errors import NotAllowed
from kyberlink_rules.core.events import Offered
from tests.rules.table import Table, crate, friend, guard, jedi


@pytest.fixture
def table():
    user = jedi(skills={"force_alchemy": 14})
    return Table(jedi=user, guard=guard(at=(1, 0)), pal=friend(at=(0, 1)), crate=crate())


def alter(table, *target, **options):
    return table.use("jedi", "force_alchemy", *target, **options, dice={"jedi": [8]})


def test_the_gm_is_given_the_margin_and_nothing_is_invented(table):
    told = alter(table, "crate", difficulty=4)
    assert (told.against("jedi"), table.statuses("crate")) == ([10], {})
    assert told.notes[0].startswith("It works, by 2.")
    assert (told.to_players.notes, len(told.of(Offered))) == ([], 1)


@pytest.mark.parametrize("option", ["difficulty", "dr", "damage", "docility"])
def test_only_the_gm_sets_its_numbers(table, option):
    with pytest.raises(NotAllowed, match="only the GM"):
        alter(table, "crate", by_player=True, **{option: 1})


def test_it_needs_touch(table):
    with pytest.raises(NotAllowed, match="too far"):
        alter(table, "crate", distance=2)


def test_an_enemy_resists_with_will_and_a_friend_is_asked(table):
    table.use("jedi", "force_alchemy", "guard", dr=1, dice={"jedi": [10], "guard": [6]})
    assert table.statuses("guard") == {}
    alter(table, "pal", ask=True)
    assert [question.query.who for question in table.questions] == ["pal"]


def test_dr_is_for_good_and_stops_damage(table):
    alter(table, "crate", dr=3)
    table.wait(1_000_000)
    table.use("jedi", "attack", "crate", weapon="fist", dice={"jedi": [10, 6]})  # 1d−3
    assert (table.hp("crate"), table.sustaining("jedi")) == (10, [])


def test_damage_reaches_the_subjects_attacks(table):
    alter(table, damage=2)
    odds = table.odds("jedi", "attack", "guard", weapon="force_sword")
    assert "A hit does 8d+2 (5) burn." in odds.notes


def test_docility_lowers_will_against_the_force_and_alterations_add_up(table):
    for docility, will in ((2, 8), (1, 7)):
        alter(table, "pal", docility=docility)
        assert table.odds("jedi", "confuse", "pal").checks[1].target == will
