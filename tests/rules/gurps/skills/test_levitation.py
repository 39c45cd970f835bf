import pytest

from kyberlink_rules.core.errors import NotAllowed
from tests.rules.table import Table, jedi

SUCCEEDS = {"jedi": [8]}


def test_success_raises_the_token_until_it_is_released():
    table = Table()
    table.use("jedi", "levitation", height=3, dice=SUCCEEDS)
    assert (table.at("jedi"), table.statuses("jedi")) == ((0, 0, 3), {"levitating": None})
    assert table.release("jedi", "levitation").rolls() == []
    assert (table.at("jedi"), table.statuses("jedi"), table.hp("jedi")) == ((0, 0, 0), {}, 10)


def test_failure_leaves_the_user_on_the_ground():
    table = Table()
    table.use("jedi", "levitation", height=3, dice={"jedi": [15]})
    assert (table.at("jedi"), table.sustaining("jedi")) == ((0, 0, 0), [])


def test_losing_it_is_a_fall():
    table = Table()
    table.use("jedi", "levitation", height=5, dice=SUCCEEDS)
    assert table.harm("jedi", 1, jedi=[11, 4]).damage_dice() == ["2d"]
    assert (table.at("jedi"), table.hp("jedi")) == ((0, 0, 0), 5)


@pytest.mark.parametrize(
    ("skill", "level", "effort", "move"),
    [(14, 0, False, 7), (15, 0, False, 7), (14, 0, True, 7), (14, 4, False, 7), (14, -3, False, 5)],
)
def test_move_is_half_the_skill_and_only_a_weak_force_changes_it(skill, level, effort, move):
    table = Table(settings={"force_level": level}, jedi=jedi(skill))
    table.turn(1, 0, "jedi")
    table.use("jedi", "levitation", height=50, extra_effort=effort, dice=SUCCEEDS)
    assert table.at("jedi") == (0, 0, move)


def test_the_height_changes_without_a_roll_and_outside_combat_without_a_limit():
    table = Table()
    table.use("jedi", "levitation", dice=SUCCEEDS)
    assert table.use("jedi", "levitation", mode="move", height=50).rolls() == []
    assert table.at("jedi") == (0, 0, 50)
    with pytest.raises(NotAllowed, match="no Extra Effort"):
        table.use("jedi", "levitation", mode="move", extra_effort=True)


def test_in_combat_move_is_spent_and_comes_back_each_round():
    table = Table()
    table.turn(1, 0, "jedi")
    table.use("jedi", "levitation", height=4, dice=SUCCEEDS)
    with pytest.raises(NotAllowed, match="only 3 m more"):
        table.use("jedi", "levitation", mode="move", height=8)
    table.turn(2, 0, "jedi")
    table.use("jedi", "levitation", mode="move", height=11)
    assert table.at("jedi") == (0, 0, 11)


def test_it_adds_four_to_five_skills_and_not_to_aerobatics():
    mundane = ("acrobatics", "climbing", "jumping")
    helped = (*mundane, "flying_leap", "light_walk")
    table = Table(jedi=jedi(15, skills=dict.fromkeys((*helped, "aerobatics", "stealth"), 10)))
    table.use("jedi", "levitation", dice=SUCCEEDS)
    assert {table.skill("jedi", "success_roll", skill=skill) for skill in mundane} == {14}
    assert table.skill("jedi", "flying_leap") == table.skill("jedi", "light_walk") == 14
    assert {table.skill("jedi", "success_roll", skill=s) for s in ("aerobatics", "stealth")} == {10}


def test_it_lifts_only_its_user():
    with pytest.raises(NotAllowed, match="takes no target"):
        Table().use("jedi", "levitation", "guard")


def test_someone_on_the_ground_has_no_height_to_change():
    with pytest.raises(NotAllowed, match="holding nothing"):
        Table().use("jedi", "levitation", mode="move", height=2)
