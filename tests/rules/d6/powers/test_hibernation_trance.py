import pytest

from kyberlink_rules.core.errors import NotAllowed
from kyberlink_rules.core.time.timeline import DAY
from tests.rules.d6.table import Table, jedi


def test_it_is_difficult_and_leaves_the_user_helpless_until_released():
    table = Table()
    assert table.cast("hibernation_trance", keep_up=True, rolls=[20]).against("jedi") == [20]
    with pytest.raises(NotAllowed, match="hibernating"):
        table.pool("dodge")
    table.release("jedi", "hibernation_trance")
    assert table.pool("dodge") == "4D"


@pytest.mark.parametrize(("wet", "days"), [(False, 7), (True, 30)])
def test_the_gm_is_told_when_the_water_runs_out(wet, days):
    table = Table()
    table.cast("hibernation_trance", wet=wet, keep_up=True, rolls=[20])
    assert table.wait(days * DAY - 1).notes == []
    assert "without water" in table.wait(1).notes[0]


def test_the_user_seems_dead():
    table = Table(friend=jedi(at=(0, 1)))
    table.cast("hibernation_trance", keep_up=True, rolls=[20])
    assert "seems dead" in table.use("friend", "life_sense", "jedi", dice={"friend": [25]}).notes[0]
