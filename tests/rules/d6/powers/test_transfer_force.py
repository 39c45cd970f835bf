import pytest

from kyberlink_rules.core.errors import NotAllowed
from kyberlink_rules.core.time.timeline import DAY
from tests.rules.d6.table import Table, guard


def dying(who="friend", **cast):
    table = Table(**cast)
    table.hurt(who, "mortally_wounded")
    return table


def test_the_patient_lives_for_six_weeks_and_then_the_rolls_resume():
    table = dying()
    assert table.cast("transfer_force", "friend", relationship="friends", rolls=[15, 15]).against(
        "jedi"
    ) == [15, 15]
    assert table.wait(42 * DAY).rolls() == []
    assert table.wait(5, friend=[7]).against("friend") == [1]


def test_its_force_point_comes_back_when_the_adventure_ends():
    table = dying()
    table.cast("transfer_force", "friend", rolls=[30, 15])
    assert table.points()[0] == 1
    table.do("end_adventure")
    table.do("end_adventure")
    assert table.points()[0] == 2


def test_the_patient_must_be_willing_and_mortally_wounded():
    with pytest.raises(NotAllowed, match="not mortally wounded"):
        Table().needs("transfer_force", "friend")
    with pytest.raises(NotAllowed, match="willing"):
        dying("guard", guard=guard(at=(1, 0))).needs("transfer_force", "guard")
