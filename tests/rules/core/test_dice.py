from random import Random

import icepool
import pytest

from kyberlink_rules.core.errors import Invalid
from kyberlink_rules.core.rolling.dice import Impossible, PlainDice, Roller
from tests.rules.table import Table


def thrown(seed, times=30):
    roller = Roller(Random(seed), {})
    return [roller.throw("jedi", PlainDice(3))[0] for _ in range(times)]


def test_a_seed_gives_the_same_dice_every_time():
    assert thrown(7) == thrown(7)
    assert thrown(7) != thrown(8)


def test_thrown_dice_show_every_face_and_add_up():
    throws = thrown(1)
    assert {face for throw in throws for face in throw.faces} == {1, 2, 3, 4, 5, 6}
    assert all(len(throw.faces) == 3 and sum(throw.faces) == throw.entry for throw in throws)


@pytest.mark.parametrize(
    ("pool", "written"),
    [(PlainDice(3), "3d"), (PlainDice(2, 2), "2d+2"), (PlainDice(1, -3), "1d-3")],
)
def test_a_pool_is_written_as_gurps_writes_it(pool, written):
    assert str(pool) == written


def test_each_character_has_their_own_real_dice_in_order():
    roller = Roller(Random(0), {"jedi": [9, 4], "guard": [18]})
    order = ("jedi", "guard", "jedi")
    assert [roller.throw(who, PlainDice(3))[0].entry for who in order] == [9, 18, 4]


def test_an_entry_is_the_faces_before_any_adds():
    pool = PlainDice(2, 2)
    throw, _ = Roller(Random(0), {"jedi": [12]}).throw("jedi", pool)
    assert pool.total(throw) == 14


def test_missing_entries_are_rolled_and_spare_ones_ignored():
    told = Table(seed=1).use("jedi", "confuse", "guard", dice={"jedi": [9, 3, 3]})
    (typed,), (rolled,) = told.rolls("jedi"), told.rolls("guard")
    assert (typed.total, typed.faces) == (9, ())
    assert len(rolled.faces) == 3


@pytest.mark.parametrize("entry", [2, 19, 0, -3, {"success": 2}])
def test_three_dice_cannot_show(entry):
    with pytest.raises(Impossible, match=r"dice\.jedi"):
        Roller(Random(0), {"jedi": [entry]}).throw("jedi", PlainDice(3))


def test_an_impossible_entry_late_in_an_action_changes_nothing():
    table = Table()
    before = table.records()
    with pytest.raises(Invalid, match=r"dice\.guard"):
        table.use("jedi", "confuse", "guard", extra_effort=True, dice={"jedi": [9], "guard": [19]})
    assert table.records() == before


@pytest.mark.parametrize(("count", "adds"), [(1, 0), (1, -3), (2, 2), (3, 0), (7, -1)])
def test_the_ways_to_each_total_agree_with_icepool(count, adds):
    assert dict(PlainDice(count, adds).ways()) == dict((count @ icepool.d6 + adds).items())
