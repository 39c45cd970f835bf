"""Adding fights up."""

import pytest

from kyberlink_rules.tactics.fight import Ending
from kyberlink_rules.tactics.forecast import Forecast, wilson


# The ends are the roots in p of (count/runs − p)² = 1.96² p (1 − p) / runs.
@pytest.mark.parametrize(
    ("count", "runs", "low", "high"),
    [
        (81, 263, 0.2553, 0.3662),
        (15, 148, 0.0624, 0.1605),
        (0, 20, 0, 0.1611),
        (1, 29, 0.0061, 0.1718),
    ],
)
def test_the_interval_is_wilsons(count, runs, low, high):
    assert wilson(count, runs) == pytest.approx((count / runs, low, high), abs=5e-5)
    assert wilson(runs - count, runs)[1:] == pytest.approx((1 - high, 1 - low), abs=5e-5)
    assert wilson(count, runs).margin == pytest.approx(high - count / runs, abs=5e-5)


def test_with_no_fights_any_chance_is_possible():
    assert wilson(0, 0) == (0, 0, 1)


def test_gains_and_losses_cancel_and_a_side_that_never_won_is_listed():
    forecast = Forecast({"sera": "rebels", "guard": "empire"})
    for ending in (
        Ending("rebels", 2, {"guard": "down"}, {"sera": {"fp": -3, "hp": 2}}, {"pool.light": -1}),
        Ending("rebels", 3, {"guard": "fled"}, {"sera": {"fp": -2, "hp": -2}}, {}),
        Ending("rebels", 3, {"guard": "down"}, {}, {"pool.light": -1}),
        Ending(None, 40, {}, {"sera": {"fp": -1}}, {}),
    ):
        forecast.add(ending)
    assert (forecast.runs, forecast.wins, forecast.draws) == (4, {"rebels": 3, "empire": 0}, 1)
    assert forecast.fates == {"sera": {}, "guard": {"down": 2, "fled": 1}}
    assert forecast.averaged(forecast.changes["sera"]) == {"fp": -1.5}
    assert forecast.averaged(forecast.commons) == {"pool.light": -0.5}
    assert [forecast.rounds_within(percent) for percent in (25, 26, 75, 76)] == [2, 3, 3, 40]
