import pytest

from kyberlink_rules.core.errors import NotAllowed
from tests.rules.table import Table, crate, guard, jedi

NOTHING = ["jedi senses no source of power."]


def droid(*at, **changes):
    return guard(kind="droid", at=at, **changes)


def ship(walls=(), **cast):
    return Table(walls=walls, jedi=jedi(skills={"energy_sense": 14}), **cast)


def sense(table, roll, *known, **options):
    return table.use("jedi", "energy_sense", *known, **options, dice={"jedi": [roll]})


@pytest.mark.parametrize(("mode", "skill"), [("notice", 14), ("search", 17)])
def test_searching_is_plus_three_and_either_way_the_roll_is_secret(mode, skill):
    told = sense(ship(), 10, mode=mode)
    assert (told.against("jedi"), told.to_players.rolls()) == ([skill], [])


@pytest.mark.parametrize(("margin", "reach"), [(0, 2), (1, 3), (2, 5), (4, 10), (7, 30), (10, 100)])
def test_the_margin_sets_the_reach_by_the_size_column(margin, reach):
    found = f"jedi senses a moderate source of power to the east, about {reach} m away."
    assert sense(ship(droid=droid(reach, 0)), 14 - margin).to_players.notes == [found]
    assert not sense(ship(droid=droid(reach + 0.1, 0)), 14 - margin).to_players.events


@pytest.mark.parametrize(
    ("source", "told"),
    [
        (droid(0, -4, hp=9), "faint source of power to the north, about 4 m"),
        (droid(-3, 3, hp=30), "strong source of power to the southwest, about 4 m"),
        (droid(0, 0, 6), "moderate source of power above them, about 6 m"),
        (droid(1, 0, -6), "moderate source of power below them, about 6 m"),
        (crate(traits={"electrical": 1}), "moderate source of power to the east, about 1 m"),
    ],
)
def test_it_gives_strength_direction_and_distance(source, told):
    assert sense(ship(source=source), 10).to_players.notes == [f"jedi senses a {told} away."]


def test_it_finds_the_nearest_through_walls_but_names_it_only_to_the_gm():
    table = ship([(3, -9, 3, 9)], far=droid(8, 0), near=droid(5, 0))
    told = sense(table, 10)
    assert "That is near." in told.notes
    assert ["about 5 m" in note for note in told.to_players.notes] == [True]


def test_known_sources_are_left_out_and_so_are_those_without_power():
    table = ship(known=droid(1, 0), off=droid(2, 0), wreck=droid(3, 0), far=droid(8, 0))
    table.do("impose", target="off", status="powered_down")
    table.do("impose", target="wreck", status="destroyed")
    assert "That is far." in sense(table, 10, "known").notes


def test_a_failed_search_looks_like_an_empty_one_and_a_failed_notice_like_nothing():
    failed = sense(ship(droid=droid(1, 0)), 17, mode="search").to_players
    assert failed.events == sense(ship(), 10, mode="search").to_players.events
    assert failed.notes == NOTHING
    assert not sense(ship(droid=droid(1, 0)), 15).to_players.events


def test_the_gm_alone_hears_of_a_hidden_token():
    told = sense(ship(droid=droid(1, 0, hidden=True)), 10, mode="search")
    assert told.to_players.notes == NOTHING
    assert any("token is hidden" in note for note in told.notes)


@pytest.mark.parametrize(("mode", "skill"), [("notice", 14), ("search", 17)])
def test_it_is_never_a_repeated_attempt(mode, skill):
    table = ship()
    sense(table, 17, mode=mode)
    assert (sense(table, 10, mode=mode).against("jedi"), table.fp("jedi")) == ([skill], 11)


def test_only_a_search_takes_extra_effort():
    with pytest.raises(NotAllowed, match="passive"):
        sense(ship(), 10, extra_effort=True)
    assert ship().odds("jedi", "energy_sense", mode="search", extra_effort=True).costs == {"fp": 1}


def test_the_stunned_notice_but_cannot_search_and_the_confused_do_neither():
    table = ship()
    table.do("impose", target="jedi", status="stunned")
    assert sense(table, 10).worked
    with pytest.raises(NotAllowed, match="stunned"):
        sense(table, 10, mode="search")
    table.do("impose", target="jedi", status="confused")
    with pytest.raises(NotAllowed):
        sense(table, 10)


def test_an_npcs_search_is_unheard():
    table = ship(guard=guard(skills={"energy_sense": 14}), droid=droid(1, 0))
    told = table.use("guard", "energy_sense", mode="search", dice={"guard": [10]})
    assert not told.to_players.events
