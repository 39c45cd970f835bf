import pytest

from kyberlink_rules.core.errors import NotAllowed
from kyberlink_rules.core.places import space
from kyberlink_rules.core.records import Token, Wall
from kyberlink_rules.gurps.ranges import range_penalty
from tests.rules.table import Table, guard

WEST, EAST = (0, 0), (10, 0)


def wall(x, **kind):
    return Wall((x, -1, x, 1), **kind)


def token(x, y=0, **rest):
    return Token("token", "someone", "scene", x, y, **rest)


def test_distance_is_a_straight_line_that_includes_elevation():
    assert space.distance(token(0), token(3, 4, elevation=12)) == 13


def test_thirty_feet_converted_from_pixels_is_no_farther_than_ten_yards():
    a_foot = 0.1 / 0.3
    assert range_penalty(space.distance(token(0), token(30 * a_foot))).value == -4


def test_a_big_token_is_touched_at_its_edge():
    assert space.gap(token(0), token(2.5, size=3)) == 1.5


@pytest.mark.parametrize(
    ("walls", "seen"),
    [
        pytest.param([], True, id="open ground"),
        pytest.param([wall(5)], False, id="a wall between"),
        pytest.param([wall(11)], True, id="a wall behind the subject"),
        pytest.param([wall(-1)], True, id="a wall behind the eye"),
        pytest.param([Wall((5, 1, 5, 9))], True, id="past the end of a wall"),
        pytest.param([Wall((0, 1, 10, 1))], True, id="along a wall"),
        pytest.param([Wall((5, -1, 5, 0)), Wall((5, 0, 5, 1))], False, id="where two walls join"),
        pytest.param([wall(5, sight="clear")], True, id="glass"),
        pytest.param([wall(4, sight="limited")], True, id="into undergrowth"),
        pytest.param([wall(x, sight="limited") for x in (4, 6)], False, id="through undergrowth"),
        pytest.param([wall(1, clear_within=2)], True, id="at a window"),
        pytest.param([wall(5, clear_within=2)], False, id="far from a window"),
        pytest.param([Wall((5, 0, 5, 0))], True, id="a wall of no length"),
    ],
)
def test_sight(walls, seen):
    assert space.in_sight(walls, WEST, EAST) is seen


@pytest.mark.parametrize("side", ["left", "right"])
def test_a_one_way_wall_blocks_from_one_side_only(side):
    walls = [wall(5, side=side)]
    assert space.in_sight(walls, WEST, EAST) != space.in_sight(walls, EAST, WEST)


def test_travel_stops_short_of_the_nearest_solid_wall():
    walls = [wall(8), wall(2, solid=False), wall(5, sight="clear")]
    assert space.travel(walls, WEST, EAST, 0.5) == ((4.5, 0), True)
    assert space.travel(walls, WEST, (4, 0), 0.5) == ((4, 0), False)


def test_a_power_needs_sight_of_its_subject_unless_the_gm_grants_it():
    table = Table(walls=[(1, -1, 1, 1)])
    with pytest.raises(NotAllowed, match="cannot see guard"):
        table.odds("jedi", "confuse", "guard")
    assert table.skill("jedi", "confuse", "guard", sight=True) == 14


def test_the_gm_can_deny_sight_that_the_map_allows():
    with pytest.raises(NotAllowed, match="cannot see guard"):
        Table().odds("jedi", "confuse", "guard", sight=False)


def test_the_gms_distance_replaces_the_maps():
    table = Table(guard=guard(at=(30, 0)))
    assert table.skill("jedi", "confuse", "guard", touch=True, distance=1) == 16
