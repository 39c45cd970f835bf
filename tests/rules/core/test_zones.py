"""Where a zone reaches, and at what level. The Jedi's Levitation of 14 shows it."""

import pytest

from kyberlink_rules.core.errors import Invalid, NotAllowed
from kyberlink_rules.core.places.marking import MOST_ZONES
from kyberlink_rules.core.places.outlines import depth, shrunk
from kyberlink_rules.core.records import Region, Scene, Token, Zone
from kyberlink_rules.core.roster import Survey
from tests.rules.table import Table


def square(left, top, side):
    return (left, top), (left + side, top), (left + side, top + side), (left, top + side)


def level_at(table, *place):
    table.move("jedi", *place)
    return table.skill("jedi", "levitation") - 14


def draw(table, *outlines, name="Shrine", **more):
    scene = Scene(table.token("jedi").scene, regions=(Region("shrine", name, outlines, **more),))
    return table.send(Survey(scenes=(scene,)))


@pytest.mark.parametrize("sign", [1, -1])
def test_a_circle_fades_in_even_steps_and_is_still_1_at_its_edge(sign):
    table = Table()
    table.do("add_zone", at=[0, 0], radius=10, level=5 * sign)
    away = {0: 5, 1.9: 5, 2: 4, 4: 3, 6: 2, 8: 1, 9.9: 1, 10: 0}
    assert {x: sign * level_at(table, x, 0) for x in away} == away


def test_an_outline_fades_toward_each_of_its_edges_unless_it_is_told_not_to():
    table = Table()
    table.do("add_zone", outline=[(-20, -4), (20, -4), (20, 4), (-20, 4)], level=4, name="Hall")
    places = {(0, 0): 4, (10, 0): 2, (0, 2): 2, (-10, -3): 1, (19, 0): 1, (21, 0): 0, (0, 5): 0}
    assert {place: level_at(table, *place) for place in places} == places
    table.do("change_zone", zone="Hall", fades=False)
    assert [level_at(table, x, 0) for x in (19, 21)] == [4, 0]


def test_a_hole_is_outside_and_each_piece_has_a_centre_of_its_own():
    shape = square(0, 0, 20), square(4, 4, 12), square(8, 8, 4), square(30, 0, 10)
    depths = {(2, 10): 0.2, (6, 10): None, (10, 10): 1, (11, 10): 0.5, (35, 5): 1, (25, 5): None}
    assert {place: depth(shape, *place) for place in depths} == pytest.approx(depths)
    assert list(shrunk(shape, 0.5)) == [square(5, 5, 10), square(9, 9, 2), square(32.5, 2.5, 5)]


def test_a_token_in_line_with_a_corner_is_on_the_right_side_of_it():
    diamond = (((0, -4), (4, 0), (0, 4), (-4, 0)),)
    assert [depth(diamond, x, 0) for x in (-5, -2, 2, 5)] == [None, 0.5, 0.5, None]
    assert depth(diamond, -1, 4) is None


def test_levels_add_up_to_at_most_5_either_way_and_a_void_outweighs_them():
    table = Table(settings={"force_level": 1})
    table.do("add_zone", level=2)
    table.do("add_zone", at=[10, 0], radius=2, level=4)
    table.do("add_zone", at=[20, 0], radius=2, level=-5)
    assert [level_at(table, x, 0) for x in (0, 10, 20)] == [3, 5, -2]
    table.do("add_zone", at=[20, 0], radius=1, level="none")
    with pytest.raises(NotAllowed, match="no Force here"):
        level_at(table, 20, 0)


def test_a_scene_has_one_mark_which_stays_on_that_scene():
    table = Table()
    table.do("add_zone", level=2)
    table.do("add_zone", level=-1)
    assert level_at(table, 500, 500) == -1
    table.send(Survey((Scene("moon"),), (Token("jedi", "jedi", "moon", 0, 0),)))
    assert level_at(table, 0, 0) == 0


@pytest.mark.parametrize(
    ("heights", "inside"),
    [
        ({"bottom": 1, "top": 3}, [1, 2, 3]),
        ({"bottom": 1, "top": 3, "open_top": True}, [1, 2]),
        ({"bottom": 2, "top": 2, "open_top": True}, [2]),
        ({"top": 0}, [0]),
        ({"levels": ("cellar",)}, []),
    ],
)
def test_a_region_holds_only_those_at_its_heights_and_on_its_floors(heights, inside):
    table = Table()
    draw(table, square(-5, -5, 10), **heights)
    table.do("add_zone", region="shrine", level=1)
    assert [height for height in range(5) if level_at(table, 0, 0, height)] == inside


def test_a_region_is_known_by_its_present_name():
    table = Table()
    draw(table, square(-5, -5, 10))
    table.do("add_zone", region="shrine", level=1)
    draw(table, square(-5, -5, 10), name="Crypt")
    table.do("remove_zone", zone="Crypt")
    assert level_at(table, 0, 0) == 0


@pytest.mark.parametrize(
    ("fields", "error", "why"),
    [
        ({"level": 6}, Invalid, "level"),
        ({"at": "jedi"}, Invalid, "both"),
        ({"at": "jedi", "radius": 0}, Invalid, "radius"),
        ({"at": "jedi", "radius": 1, "region": "shrine"}, Invalid, "only one"),
        ({"outline": [(0, 0), (1, 1)]}, Invalid, "three corners"),
        ({"holes": [square(0, 0, 1)]}, Invalid, "holes"),
        ({"bottom": 2, "top": 1}, Invalid, "above"),
        ({"region": "shrine", "name": "Crypt"}, Invalid, "its own"),
        ({"region": "shrine"}, NotAllowed, "no such Region"),
        ({"scene": "moon"}, NotAllowed, "no such scene"),
    ],
)
def test_a_bad_mark_is_refused(fields, error, why):
    with pytest.raises(error, match=why):
        Table().do("add_zone", **{"level": 1} | fields)


def test_a_full_table_takes_no_new_zone_but_lets_a_mark_be_replaced():
    table = Table()
    table.do("add_zone", level=1)
    table.state.apply({(Zone, str(n)): Zone(str(n), "Far", "moon") for n in range(1, MOST_ZONES)})
    with pytest.raises(NotAllowed, match="at most 200"):
        table.do("add_zone", at="jedi", radius=1, level=1)
    table.do("add_zone", level=3)
    assert level_at(table, 0, 0) == 3
