import pytest

from kyberlink_rules.gurps.ranges import long_distance_penalty, range_penalty
from kyberlink_rules.gurps.rolls import Result, victory


@pytest.mark.parametrize(
    ("skill", "total", "verdict"),
    [
        (12, 12, "success by 0"),
        (12, 9, "success by 3"),
        (12, 13, "failure by 1"),
        (3, 4, "critical success"),
        (10, 4, "critical success by 6"),
        (14, 5, "success by 9"),
        (15, 5, "critical success by 10"),
        (15, 6, "success by 9"),
        (16, 6, "critical success by 10"),
        (25, 7, "success by 18"),
        (20, 16, "success by 4"),
        (20, 17, "failure"),
        (16, 17, "failure by 1"),
        (15, 17, "critical failure by 2"),
        (20, 18, "critical failure"),
        (6, 15, "failure by 9"),
        (6, 16, "critical failure by 10"),
    ],
)
def test_a_success_roll(skill, total, verdict):
    assert Result(skill, total).verdict == verdict


@pytest.mark.parametrize(
    ("user", "subject", "margin"),
    [
        pytest.param((14, 9), (10, 8), 3, id="both succeed"),
        pytest.param((14, 9), (10, 13), 8, id="the subject's failure adds"),
        pytest.param((14, 12), (10, 8), 0, id="a tie goes to the subject"),
        pytest.param((14, 12), (10, 5), 0, id="the subject does better"),
        pytest.param((14, 15), (10, 18), 0, id="the user must succeed"),
        pytest.param((18, 17), (10, 18), 0, id="17 fails at any skill"),
        pytest.param((8, 4), (14, 9), 0, id="the user's critical is only a margin"),
        pytest.param((16, 7), (10, 3), 2, id="so is the subject's"),
    ],
)
def test_a_quick_contest(user, subject, margin):
    assert victory(Result(*user), Result(*subject)) == margin


@pytest.mark.parametrize(
    ("penalty", "metres"), list(enumerate([2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200]))
)
def test_the_range_table_rounds_up_to_its_next_step(penalty, metres):
    assert range_penalty(metres).value == -penalty
    assert range_penalty(metres + 0.1).value == -penalty - 1
    assert range_penalty(metres * 10).value == -penalty - 6


@pytest.mark.parametrize(
    ("metres", "penalty"),
    [
        (200, 0),
        (201, -1),
        (880, -1),
        (1760, -2),
        (1761, -3),
        (176_000, -6),
        (1_760_000, -8),
        (1_760_001, -10),
        (2e7, -12),
    ],
)
def test_the_long_distance_modifiers(metres, penalty):
    assert long_distance_penalty(metres).value == penalty
