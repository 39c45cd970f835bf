import pytest

from kyberlink_rules.core.errors import NotAllowed
from tests.rules.table import Table, friend, guard, jedi


@pytest.fixture
def table():
    user = jedi(skills={"suggest": 14})
    return Table(jedi=user, guard=guard(at=(1, 0)), second=guard(at=(300, 0)), pal=friend())


def suggest(table, roll=9, **options):
    return table.use("jedi", "suggest", "guard", **options, dice={"jedi": [roll], "guard": [8]})


@pytest.mark.parametrize(
    ("targets", "options", "skill"),
    [
        (["second"], {}, 14),
        (["guard"], {"touch": True}, 16),
        (["guard"], {"gestures": False}, 12),
        (["guard", "second"], {}, 13),
    ],
)
def test_its_modifiers_are_those_of_confuse(table, targets, options, skill):
    assert table.skill("jedi", "suggest", *targets, **options) == skill


def test_it_is_followed_for_a_minute_per_point_of_victory(table):
    assert "jedi to guard: “Move along”" in suggest(table, words="Move along").to_players.notes
    assert (table.statuses("guard"), table.sustaining("jedi")) == ({"suggested": 180}, [])
    assert table.odds("guard", "attack", "jedi", weapon="blaster").chance


def test_a_tie_goes_to_the_subject(table):
    assert suggest(table, 12).against("guard") == [10]
    assert table.statuses("guard") == {}


@pytest.mark.parametrize("target", ["jedi", "pal"])
def test_one_who_is_told_to_leave_them_alone_cannot_attack_the_users_side(table, target):
    suggest(table, peace=True)
    with pytest.raises(NotAllowed, match="talked into"):
        table.use("guard", "attack", target, weapon="blaster")
    assert table.odds("guard", "attack", "second", weapon="blaster", distance=2).chance
    table.wait(180)
    assert table.odds("guard", "attack", target, weapon="blaster").chance


def test_an_injury_ends_it(table):
    suggest(table)
    table.harm("guard", 1)
    assert "suggested" not in table.statuses("guard")


def test_droids_are_immune():
    table = Table(jedi=jedi(skills={"suggest": 14}), guard=guard(kind="droid"))
    with pytest.raises(NotAllowed, match="no living mind"):
        suggest(table)
