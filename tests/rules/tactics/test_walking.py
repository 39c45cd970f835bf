import math
from itertools import pairwise
from random import Random

import pytest
from msgspec import structs

from kyberlink_rules.core.places import space
from kyberlink_rules.core.places.space import TOUCH
from kyberlink_rules.core.records import Scene, Token, Wall
from kyberlink_rules.tactics import paths, walking
from tests.rules.table import Table, guard, jedi


class Yard(Table):
    """The guard walks, and the Jedi is his foe."""

    def __init__(self, start, goal, *walls, others=(), **scene):
        crowd = {f"other{n}": guard(at=at) for n, at in enumerate(others)}
        super().__init__(guard=guard(at=start), jedi=jedi(at=goal), **crowd)
        id = self.token("guard").scene
        built = tuple(wall if isinstance(wall, Wall) else Wall(wall) for wall in walls)
        self.state.apply({(Scene, id): Scene(id, built, **scene)})

    def alter(self, id, **changes):
        self.state.apply({(Token, id): structs.replace(self.token(id), **changes)})

    def approach(self, reach=TOUCH):
        return walking.approach(self.play, self.token("guard"), self.token("jedi"), reach)

    def part(self, metres):
        return walking.part_of(self.play, self.token("guard"), self.approach(), metres)

    def retreat(self, metres, foes=("jedi",)):
        return walking.retreat(self.play, self.token("guard"), [*map(self.token, foes)], metres)

    def walk(self, route):
        """The rules refuse a leg that goes through a wall."""
        legs = pairwise([self.at("guard")[:2], *route.points])
        assert route.metres == pytest.approx(sum(math.dist(*leg) for leg in legs), abs=0.01)
        for point in route.points:
            self.do("move", actor="guard", to=point, walk=True)
        return self.at("guard")[:2]

    @property
    def gap(self):
        return space.gap(self.token("guard"), self.token("jedi"))


def box(left, top, right, bottom):
    corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
    return [(*one, *other) for one, other in pairwise(corners)]


def dungeon(rooms, seed):
    """Rooms of 6 m, walled metre by metre. Each has a door to the west or to the north."""
    rng, walls = Random(seed), []
    for x in range(0, 6 * rooms + 1, 6):
        for y in range(0, 6 * rooms + 1, 6):
            inside = max(x, y) < 6 * rooms and (x or y)
            door = inside and ("west" if not y or (x and rng.random() < 0.5) else "north")
            gap = rng.randrange(6)
            for n in range(6):
                if y < 6 * rooms and (door, n) != ("west", gap):
                    walls.append((x, y + n, x, y + n + 1))
                if x < 6 * rooms and (door, n) != ("north", gap):
                    walls.append((x + n, y, x + n + 1, y))
    return walls


def test_in_the_open_it_goes_straight_and_no_further_than_it_must():
    yard = Yard((0, 0), (6, 8))
    route = yard.approach()
    assert len(route.points) == 1
    assert route.metres == pytest.approx(10 - TOUCH, abs=0.01)
    yard.walk(route)
    assert yard.gap <= TOUCH
    assert yard.approach() == walking.NOWHERE


def test_it_rounds_the_nearer_end_of_a_wall():
    yard = Yard((0, 0), (8, 0), (4, -3, 4, 9))
    route = yard.approach()
    assert 5 + 5 - TOUCH <= route.metres <= 10
    assert route.points[0][1] < -3
    yard.walk(route)
    assert yard.gap <= TOUCH


def test_a_neighbour_behind_a_wall_is_not_in_reach():
    yard = Yard((0, 0), (1, 0), (0.5, -4, 0.5, 4))
    assert yard.walk(yard.approach())[0] > 0.5


@pytest.mark.parametrize(("width", "passes"), [(0.6, True), (0.1, False), (0, False)])
def test_a_narrow_door_is_a_way_and_a_crack_is_not(width, passes):
    room = [*box(0, 0, 6, 6)[1:], (0, 0, 2.6, 0), (2.6 + width, 0, 6, 0)]
    assert bool(Yard((5, 5), (9, 5), *room).approach()) is passes


def test_a_window_stops_a_blow_but_not_a_shot():
    yard = Yard((0, 0), (1, 0), Wall((0.5, -4, 0.5, 4), sight="clear"))
    assert yard.approach(30) == walking.NOWHERE
    assert yard.approach().metres > 6


def test_a_curtain_is_walked_through_for_a_shot():
    yard = Yard((0, 0), (20, 0), Wall((3, -30, 3, 30), solid=False))
    route = yard.approach(30)
    assert 3 < yard.walk(route)[0] <= route.metres < 4.5


def test_a_shooter_goes_only_as_far_as_the_corner():
    yard = Yard((0, 0), (20, 0), (2, -2, 2, 9))
    route = yard.approach(50)
    yard.walk(route)
    assert route.metres < 4
    assert yard.play.sees(yard.token("guard"), yard.token("jedi"))


def test_a_ledge_is_passed_one_way():
    ledge = [Wall((4, -5, 4, 5), sight="clear", side=side) for side in ("left", "right")]
    yards = [Yard((0, 0), (8, 0), wall) for wall in ledge]
    assert sorted(yard.approach().metres > 10 for yard in yards) == [False, True]
    for yard in yards:
        yard.walk(yard.approach())


def test_another_floor_has_its_own_walls_and_cannot_be_walked_to():
    yard = Yard((0, 0), (8, 0), Wall((4, -5, 4, 5), levels=("attic",)))
    assert len(yard.approach().points) == 1
    yard.alter("jedi", level="attic")
    assert yard.approach() is None


def test_height_counts_toward_reach():
    yard = Yard((0, 0), (20, 0, 3))
    assert yard.approach() is None
    assert yard.approach(5).metres == pytest.approx(20 - 4, abs=0.01)


@pytest.mark.parametrize("cell", [0, 1])
def test_it_stands_beside_whoever_has_the_nearest_spot(cell):
    yard = Yard((0.5, 0.5), (8.5, 0.5), others=[(7.5, 0.5)], cell=cell)
    assert math.dist(yard.walk(yard.approach()), (7.5, 0.5)) >= 0.98
    assert yard.gap <= TOUCH


@pytest.mark.parametrize("cell", [0, 1])
def test_someone_who_is_surrounded_cannot_be_reached(cell):
    ring = [(8.5 + x, 0.5 + y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
    assert Yard((0.5, 0.5), (8.5, 0.5), others=ring, cell=cell).approach() is None


@pytest.mark.parametrize(("squares", "centre"), [(1, 0.5), (2, 0), (3, 0.5)])
@pytest.mark.parametrize("cell", [0.9144, 1.524, 3])
def test_it_stops_on_the_grid(cell, squares, centre):
    wall = (10 * cell, -4 * cell, 10 * cell, 4 * cell)
    yard = Yard((centre * cell, centre * cell), (15.5 * cell, 0.5 * cell), wall, cell=cell)
    yard.alter("guard", size=squares * cell)
    yard.alter("jedi", size=cell)
    for route in (lambda: yard.part(5.3 * cell), yard.approach):
        for metres in yard.walk(route()):
            assert metres / cell - centre == pytest.approx(round(metres / cell - centre), abs=1e-4)
    assert yard.gap <= TOUCH


def test_part_of_a_way_follows_its_bends():
    yard = Yard((0, 0), (8, 0), (4, -3, 4, 9))
    part = yard.part(7)
    assert part.metres == pytest.approx(7, abs=0.01)
    assert yard.walk(part)[0] > 4


@pytest.mark.parametrize("cell", [0, 1])
def test_a_step_goes_round_a_friend_in_front(cell):
    yard = Yard((0.5, 0.5), (9.5, 0.5), others=[(1.5, 0.5)], cell=cell)
    part = yard.part(1.5)
    assert part.metres <= 1.51
    assert math.dist(yard.walk(part), (1.5, 0.5)) >= 0.98
    assert yard.gap < 8.5


def test_a_retreat_in_the_open_is_straight_away():
    yard = Yard((0, 0), (3, 4))
    assert yard.walk(yard.retreat(5)) == pytest.approx((-3, -4), abs=0.01)


def test_between_two_foes_it_leaves_sideways():
    yard = Yard((0, 0), (2, 0), others=[(-4, 0)])
    x, y = yard.walk(yard.retreat(10, ["jedi", "other0"]))
    assert abs(x) < 2 < 9 < abs(y)


def test_it_flees_by_the_door_and_not_into_the_corner():
    room = [*box(0, 0, 10, 10)[1:], (0, 0, 6, 0), (7, 0, 10, 0)]
    yard = Yard((6, 4), (3, 2), *room)
    assert yard.walk(yard.retreat(8))[1] < 0


@pytest.mark.parametrize("cell", [0, 1])
def test_the_edge_of_the_map_is_as_good_as_a_wall(cell):
    scene = {"cell": cell, "bounds": (0, 0, 20, 20)}
    yard = Yard((1.5, 8.5), (5.5, 8.5), **scene)
    assert all(0 < metres < 20 for metres in yard.walk(yard.retreat(8)))
    assert yard.gap > 5
    assert Yard((1.5, 1.5), (5.5, 1.5), (3, 0, 3, 20), **scene).approach() is None
    yard = Yard((-4.5, 1.5), (5.5, 1.5), (3, 0, 3, 9), **scene)
    assert yard.walk(yard.approach())[0] > 3


@pytest.mark.parametrize(("width", "foe"), [(2, (3, 1)), (8, (15, 1))])
def test_cornered_it_does_not_run_past_its_foe(width, foe):
    yard = Yard((0.5, width - 0.5), foe, *box(0, 0, 60, width))
    assert yard.retreat(40) is None


@pytest.mark.parametrize("cell", [0, 1])
def test_turn_by_turn_it_crosses_a_dungeon(cell):
    yard = Yard((20.5, 2.5), (3.5, 21.5), *dungeon(4, seed=cell), cell=cell)
    for _ in range(math.ceil(yard.approach().metres / 5)):
        yard.walk(yard.part(6))
    assert yard.approach() == walking.NOWHERE


def test_a_hopeless_search_of_a_big_dungeon_is_bounded_and_done_once(monkeypatch):
    walls = dungeon(13, seed=1)
    assert len(walls) > 2000
    yard = Yard((2.5, 2.5), (38.5, 38.5), *walls, *box(37, 37, 40, 40), cell=1)
    looks, real = [], paths._is_clear
    monkeypatch.setattr(paths, "_is_clear", lambda *leg: looks.append(len(leg[0])) or real(*leg))
    assert yard.approach() is None
    assert len(looks) < 12 * walking.MOST_PLACES
    assert max(looks) < 200
    looks.clear()
    assert yard.approach() is None
    assert len(looks) < 100


@pytest.mark.parametrize("seed", range(40))
def test_among_any_walls_every_walk_is_legal(seed):
    rng = Random(seed)
    cell = seed % 2

    def spot():
        return rng.randint(0, 14) + 0.5, rng.randint(0, 14) + 0.5

    ends = [(*spot(), *spot()) for _ in range(3)]
    ends += [tuple(rng.uniform(0, 15) for _ in range(4)) for _ in range(seed % 9)]
    others = [spot() for _ in range(12)]
    yard = Yard((-2.5, 7.5), (17.5, 7.5), *ends, others=others, cell=cell)
    for route, most in [(lambda: yard.part(7), 7)] * 2 + [(lambda: yard.retreat(4), 4)]:
        if (found := route()) and found.points:
            assert found.metres <= most + 0.01
            end = yard.walk(found)
            assert all(math.dist(end, at) >= 0.98 for at in others)
    yard.walk(yard.approach())
    assert yard.gap <= TOUCH


def test_a_way_that_was_found_before_gives_way_to_whoever_now_stands_at_its_end():
    def end(*others):
        return Yard((0.5, 0.5), (8.5, 0.5), others=others, cell=1).approach().points[-1]

    assert end() == (7.5, 0.5)
    assert end((7.5, 0.5)) != (7.5, 0.5)
    assert end() == (7.5, 0.5)
