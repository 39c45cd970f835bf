"""Force dice by place, and what a void does to committed ones."""

import pytest

from kyberlink_rules.core.errors import NotAllowed
from tests.rules.ffg.table import Table, adept, crate, jedi


def force_dice(table, who="jedi", **how):
    return table.pool(who, "move", "crate", **how)["force"]


@pytest.mark.parametrize(
    ("rating", "level", "dice"),
    [(2, 1, 3), (2, 3, 3), (2, 4, 4), (3, -1, 2), (3, -3, 2), (3, -4, 1), (2, -5, 1), (1, -5, 1)],
)
def test_three_levels_or_part_make_a_die_and_the_last_is_never_taken(rating, level, dice):
    table = Table(jedi=jedi(rating, move={}), crate=crate())
    table.do("add_zone", level=level)
    assert force_dice(table) == dice


@pytest.mark.parametrize(("aspect", "dice"), [("light", [3, 2]), ("dark", [2, 3])])
def test_an_aspect_helps_the_users_of_its_side(aspect, dice):
    table = Table(jedi=jedi(move={}), agent=adept(move={}), crate=crate())
    table.do("add_zone", level=2, aspect=aspect)
    assert [force_dice(table, who) for who in ("jedi", "agent")] == dice


def test_a_strong_place_gives_nothing_to_one_who_has_no_die_free():
    table = Table(jedi=jedi(1, move={}), crate=crate())
    table.do("add_zone", level=5)
    table.adjust("jedi", "committed", 1)
    with pytest.raises(NotAllowed, match="no Force dice"):
        force_dice(table)


def test_a_secret_zone_is_in_the_roll_and_not_in_what_players_are_told():
    table = Table(jedi=jedi(move={}), crate=crate())
    table.do("add_zone", level=2, secret=True)
    assert (force_dice(table), force_dice(table, by_player=True)) == (3, 2)
    told = table.roll("jedi", "move", "crate", shows={"light": 3})
    assert "Secretly strong" in told.shares("jedi")
    assert "Secretly" not in repr(told.to_players.events)


def test_a_void_gives_committed_dice_back_and_allows_no_power():
    table = Table(jedi=jedi(sense={"defense": 1}, move={}), crate=crate())
    table.use("jedi", "sense", control="defense")
    table.do("add_zone", at=[0, 5], radius=1, level="none")
    assert table.committed("jedi") == 1
    table.move("jedi", 0, 5)
    assert (table.committed("jedi"), table.sustaining("jedi")) == (0, [])
    with pytest.raises(NotAllowed, match="no Force here"):
        force_dice(table)


@pytest.mark.parametrize("who", ["jedi", "crate"])
def test_what_is_held_up_drops_when_either_end_is_in_a_void(who):
    table = Table(jedi=jedi(move={}), crate=crate(), seed=1)
    table.roll("jedi", "move", "crate", height=4, shows={"light": 2})
    assert table.at("crate") == (3, 0, 4)
    table.do("add_zone", at=who, radius=0.5, level="none")
    assert table.at("crate") == (3, 0, 0)
    with pytest.raises(NotAllowed, match=r"no Force here|cannot reach"):
        force_dice(table)
