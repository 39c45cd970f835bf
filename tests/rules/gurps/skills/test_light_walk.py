import pytest

from kyberlink_rules.core.errors import NotAllowed
from tests.rules.table import Table, jedi


def trail(skill=15):
    tracker = jedi(skills={"tracking": 14}, at=(2, 0), side="empire", npc=True)
    return Table(jedi=jedi(skills={"light_walk": skill, "stealth": 12}), guard=tracker)


def walking(rolled=8, skill=15, **options):
    table = trail(skill)
    table.use("jedi", "light_walk", **options, dice={"jedi": [rolled]})
    return table


@pytest.mark.parametrize(("move", "pace"), [(1, 0), (2, 2), (3, 5), (9, 5)])
@pytest.mark.parametrize(
    ("surface", "penalty"), {"ground": 0, "thin_ice": 0, "rice_paper": 3, "calm_water": 5}.items()
)
def test_the_surface_and_the_pace_add_up(surface, penalty, move, pace):
    assert trail().skill("jedi", "light_walk", surface=surface, move=move) == 15 - penalty - pace


@pytest.mark.parametrize(("skill", "stealth"), [(15, 14), (14, 13)])
def test_it_adds_two_to_stealth_less_any_upkeep(skill, stealth):
    table = walking(skill=skill)
    assert table.skill("jedi", "success_roll", skill="stealth") == stealth
    table.release("jedi", "light_walk")
    assert table.skill("jedi", "success_roll", skill="stealth") == 12


@pytest.mark.parametrize("by_scent", [False, True])
def test_tracking_fails_unless_it_goes_by_more_than_sight(by_scent):
    options = {"skill": "tracking", "by_scent": by_scent}
    told = walking().use("guard", "success_roll", "jedi", **options, dice={"guard": [5]})
    assert (told.against("guard"), told.worked) == ([14], by_scent)


@pytest.mark.parametrize(("surface", "statuses"), [("ground", []), ("thin_ice", ["prone"])])
def test_a_failure_on_a_fragile_surface_is_a_fall(surface, statuses):
    table = trail()
    told = table.use("jedi", "light_walk", surface=surface, dice={"jedi": [16]})
    assert list(table.statuses("jedi")) == statuses
    assert "Nothing happens." not in told.notes


def test_it_is_rolled_each_minute_as_it_began_and_losing_it_is_a_fall():
    table = walking(surface="water", move=2)
    assert table.wait(120, jedi=[8, 9]).against("jedi") == [8, 8]
    assert (table.statuses("jedi"), table.sustaining("jedi")) == ({"prone": None}, [])


def test_releasing_it_is_no_fall():
    table = walking(surface="water")
    table.release("jedi", "light_walk")
    assert table.statuses("jedi") == {}


def test_levitation_helps_but_someone_elses_hold_prevents_it():
    table = trail()
    table.use("jedi", "levitation", dice={"jedi": [10]})
    assert table.skill("jedi", "light_walk") == 15 + 4 - 1
    table.release("jedi", "levitation")
    table.use("guard", "apportation", "jedi", dice={"guard": [5], "jedi": [15]})
    with pytest.raises(NotAllowed, match="held in the air"):
        table.odds("jedi", "light_walk")
