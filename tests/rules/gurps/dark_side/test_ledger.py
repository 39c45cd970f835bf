"""The Jedi has Will 13."""

import pytest

from kyberlink_rules.core.errors import NotAllowed
from tests.rules.table import Table, jedi


def tempted(points, penalty=0):
    table = Table(jedi=jedi(resources={"dark_side_penalty": penalty, "dark_side_points": 20}))
    table.do("adjust", actor="jedi", resource="dark_side_points", by=points)
    return table


@pytest.mark.parametrize(("roll", "levels"), [(5, 0), (6, 1), (15, 1), (16, 2)])
def test_failure_gives_a_level_for_each_ten_points_or_part(roll, levels):
    table = tempted(8)
    assert table.end_day(jedi=[roll]).against("jedi") == [5]
    assert table.resource("jedi", "dark_side_penalty") == levels


def test_only_that_days_points_count_however_long_the_day():
    table = tempted(2)
    table.wait(3 * 86_400)
    assert table.end_day(jedi=[10]).against("jedi") == [11]
    assert table.end_day().rolls() == []
    assert table.resource("jedi", "dark_side_points") == 22


def test_a_point_that_the_gm_takes_back_calls_for_no_roll():
    table = tempted(1)
    table.do("adjust", actor="jedi", resource="dark_side_points", by=-1)
    assert table.end_day().rolls() == []


def test_the_penalty_stops_at_ten_which_is_full_corruption():
    table = tempted(8, penalty=9)
    told = table.end_day(jedi=[16])
    assert table.resource("jedi", "dark_side_penalty") == 10
    assert "corrupted" in table.statuses("jedi")
    assert "virtuous" in told.notes[-1]
    with pytest.raises(NotAllowed, match="stops at 10"):
        table.do("adjust", actor="jedi", resource="dark_side_penalty", by=1)
    table.do("adjust", actor="jedi", resource="dark_side_penalty", by=-1)
    assert table.statuses("jedi") == {}


def test_someone_who_arrives_wholly_corrupted_shows_it():
    table = Table(jedi=jedi(traits={"Dark Side Penalty": 10}))
    assert table.resource("jedi", "dark_side_penalty") == 10
    assert table.statuses("jedi") == {"corrupted": None}


@pytest.mark.parametrize(("roll", "lost"), [(11, 0), (14, 15)])
def test_the_corrupted_roll_at_plus_ten_and_lose_five_points_for_each_of_failure(roll, lost):
    table = tempted(12, penalty=10)
    assert table.end_day(jedi=[roll]).against("jedi") == [11]
    assert table.resource("jedi", "forfeited_points") == lost


def test_the_penalty_lowers_light_side_skills_alone():
    light = ("harmony", "meditation", "healing")
    hurt = {"dark_side_penalty": 3, "hp": 5}
    table = Table(jedi=jedi(skills=dict.fromkeys(light, 14), resources=hurt))
    assert [table.skill("jedi", id) for id in (*light, "levitation")] == [11, 9, 11, 14]


def test_an_npcs_reckoning_is_the_gms_secret():
    table = Table()
    table.do("adjust", actor="guard", resource="dark_side_points", by=1)
    told = table.end_day(guard=[15])
    assert table.resource("guard", "dark_side_penalty") == 1
    assert [event.about for event in told.to_players.events] == [()]
