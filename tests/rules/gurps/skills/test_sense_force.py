import pytest

from kyberlink_rules.core.errors import NotAllowed
from tests.rules.table import Table, guard, jedi

SENSITIVE = {"force_sensitive": 1}


def temple(settings=None, **subject):
    return Table(settings=settings, jedi=jedi(skills={"sense_force": 14}), guard=guard(**subject))


def sense(table, roll, *targets, **options):
    return table.use("jedi", "sense_force", *targets, **options, dice={"jedi": [roll]})


@pytest.mark.parametrize(
    ("skill", "strength"), [(11, "faint"), (12, "moderate"), (15, "moderate"), (16, "strong")]
)
def test_a_presence_is_as_strong_as_its_best_force_skill(skill, strength):
    table = temple(at=(10, 0), traits=SENSITIVE, skills={"confuse": skill, "stealth": 20})
    assert sense(table, 10).to_players.notes == [
        f"jedi senses a {strength} presence in the Force to the east, about 10 m away."
    ]
    assert not sense(table, 11).to_players.events


def test_ordinary_people_in_an_ordinary_place_go_unremarked():
    assert not sense(temple(), 10).to_players.events


@pytest.mark.parametrize(
    ("settings", "how"),
    [
        ({"force_level": 2}, "strong (+2)"),
        ({"force_level": -3}, "weak (-3)"),
        ({"force_level": 2, "aspect": "dark"}, "strong (+2), and leans to the dark"),
        ({"force_level": 1, "aspect": "light"}, "strong (+1), and leans to the light"),
    ],
)
def test_it_tells_the_force_level_and_its_aspect(settings, how):
    told = sense(temple(settings), 10)
    assert told.to_players.notes == [f"jedi feels that the Force here is {how}."]


def test_the_players_cannot_tell_a_failed_search_from_an_empty_one():
    failed, empty = (sense(temple(), roll, mode="search") for roll in (18, 10))
    assert (empty.against("jedi"), empty.to_players.rolls()) == ([17], [])
    assert failed.to_players.events == empty.to_players.events


@pytest.mark.parametrize(
    ("traits", "skill", "aura"),
    [
        ({}, 14, "not Force Sensitive"),
        (SENSITIVE | {"dark_side_penalty": 4}, 14, "Force Sensitive, Dark Side Penalty 4"),
        ({"force_resistance": 2}, 12, "not Force Sensitive, Force Resistance 2"),
        ({"force_susceptibility": 1}, 15, "not Force Sensitive, Force Susceptibility 1"),
    ],
)
def test_an_aura_shows_the_force_traits_that_the_odds_do_not(traits, skill, aura):
    table = temple(traits=traits)
    assert table.skill("jedi", "sense_force", "guard", mode="aura", by_player=True) == 14
    told = sense(table, 10, "guard", mode="aura")
    assert (told.against("jedi"), told.to_players.rolls()) == ([skill], [])
    assert told.to_players.notes == [f"jedi reads guard's aura: {aura}."]


def test_a_failed_reading_shows_nothing():
    told = sense(temple(traits=SENSITIVE), 15, "guard", mode="aura")
    assert told.to_players.notes == ["jedi makes nothing of guard's aura."]


@pytest.mark.parametrize(("kind", "sight"), [("droid", True), ("person", False)])
def test_an_aura_takes_someone_alive_and_in_sight(kind, sight):
    with pytest.raises(NotAllowed):
        sense(temple(kind=kind), 10, "guard", mode="aura", sight=sight)


def test_an_npc_reads_an_aura_unheard():
    table = temple(skills={"sense_force": 14})
    told = table.use("guard", "sense_force", "jedi", mode="aura", dice={"guard": [10]})
    assert (len(told.notes), told.to_players.events) == (1, [])
