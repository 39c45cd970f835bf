import pytest

from kyberlink_rules.core.errors import NotAllowed
from kyberlink_rules.core.time.timeline import DAY
from tests.rules.d6.table import Table


def hurt(level):
    table = Table()
    table.hurt("jedi", level, by_hand=True)
    return table


def test_the_wound_sets_the_difficulty():
    levels = ("wounded", "wounded_twice", "incapacitated", "mortally_wounded")
    assert [hurt(level).needs("accelerate_healing")[0] for level in levels] == [10, 10, 15, 20]


def test_it_gives_two_healing_rolls_at_plus_2_twelve_hours_apart():
    table = hurt("wounded_twice")
    table.cast("accelerate_healing", rolls=[10])
    assert table.wait(DAY // 2 - 1).rolls() == []
    assert table.wait(1, jedi=[5]).pools("jedi") == ["3D+2"]
    assert table.has("jedi") == {"wounded", "healing_fast"}
    assert len(table.wait(9 * DAY, jedi=[4]).rolls()) == 1
    assert table.has("jedi") == {"wounded"}


@pytest.mark.parametrize("new_day", [{"do": "end_day"}, {"do": "wait", "seconds": DAY}])
def test_it_can_be_tried_once_a_day(new_day):
    table = hurt("wounded")
    table.cast("accelerate_healing", rolls=[9])
    with pytest.raises(NotAllowed, match="once a day"):
        table.needs("accelerate_healing")
    table.do(**new_day)
    assert table.needs("accelerate_healing") == [10]


def test_the_unhurt_have_nothing_to_heal():
    with pytest.raises(NotAllowed, match="no wound"):
        Table().needs("accelerate_healing")
