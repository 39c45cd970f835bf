import pytest

from kyberlink_rules.core.errors import NotAllowed
from tests.rules.table import Table, friend, guard, jedi

MADE = {"jedi": [10]}


def yard(skill=12, skills=None, foe=None, walls=(), **changes):
    """Move 5 jumps 7 feet far and 20 inches high: at skill 12, 14 m and 3.3 m."""
    user = jedi(skills={"flying_leap": skill} | (skills or {}), **changes)
    return Table(jedi=user, guard=foe or guard(at=(10, 0)), friend=friend(), walls=walls)


def slam(table, mine, theirs, defense="none"):
    dice = {"jedi": [10, *mine], "guard": theirs}
    answers = {"defense": defense}
    return table.use("jedi", "flying_leap", "guard", mode="slam", answers=answers, dice=dice)


@pytest.mark.parametrize(
    ("skills", "options", "metres"),
    [
        ({}, {}, 14),
        ({"flying_leap": 13}, {}, 14),
        ({}, {"extra_effort": True}, 7 / 3 * 7),
        ({}, {"run_up": 2}, 22),
        ({}, {"run_up": 50}, 28),
        ({"jumping": 14}, {}, 22),
        ({}, {"metres": 5}, 5),
    ],
)
def test_the_usual_jump_is_multiplied_by_half_the_effective_skill(skills, options, metres):
    table = yard(skills=skills)
    table.use("jedi", "flying_leap", direction="north", **options, dice=MADE)
    assert table.at("jedi") == pytest.approx((0, -metres, 0), abs=0.01)


@pytest.mark.parametrize(("skill", "move"), [(12, 5), (30, 7)])
def test_move_in_the_air_is_the_greater_of_ground_move_and_a_fifth_of_the_jump(skill, move):
    assert f"at Move {move}." in yard(skill).odds("jedi", "flying_leap").notes[0]


def test_it_stops_beside_its_target_or_at_a_wall():
    free, walled = yard(), yard(walls=[(4, -1, 4, 1)])
    for table in (free, walled):
        table.use("jedi", "flying_leap", "guard", dice=MADE)
    assert (free.at("jedi"), walled.at("jedi")) == ((9, 0, 0), (3.5, 0, 0))


@pytest.mark.parametrize(("height", "reached"), [(3.3, 3.3), (3.4, 0)])
def test_a_ledge_must_be_within_the_high_jump(height, reached):
    table = yard()
    assert bool(table.odds("jedi", "flying_leap", height=height).chance) == bool(reached)
    assert table.use("jedi", "flying_leap", height=height, dice=MADE).worked == bool(reached)
    assert table.at("jedi") == (0, 0, reached)


def test_a_failure_goes_nowhere_and_makes_the_next_a_repeated_attempt():
    table = yard()
    table.use("jedi", "flying_leap", "guard", dice={"jedi": [13]})
    assert (table.at("jedi"), table.skill("jedi", "flying_leap")) == ((0, 0, 0), 11)


@pytest.mark.parametrize("options", [{}, {"height": 9}])
def test_the_limits_of_an_npcs_leap_are_not_heard(options):
    told = yard(npc=True).use("jedi", "flying_leap", **options, dice=MADE)
    assert not any(letter.isdigit() for note in told.to_players.notes for letter in note)


def test_levitation_helps_but_someone_elses_hold_prevents_it():
    table = yard(foe=jedi(at=(2, 0), side="empire", npc=True))
    table.use("jedi", "levitation", dice=MADE)
    assert table.skill("jedi", "flying_leap") == 12 + 4 - 1
    table.release("jedi", "levitation")
    table.use("guard", "apportation", "jedi", dice={"guard": [5], "jedi": [15]})
    with pytest.raises(NotAllowed, match="held in the air"):
        table.odds("jedi", "flying_leap")


def test_nobody_leaps_on_a_crippled_leg():
    table = yard(foe=guard(at=(1, 0), st=17, dx=14), st=20, hp=10)
    dice = {"guard": [8, 5], "jedi": [8, 8]}
    table.use("guard", "attack", "jedi", location="leg", answers={"defense": "none"}, dice=dice)
    with pytest.raises(NotAllowed, match="useless leg"):
        table.odds("jedi", "flying_leap")


def test_a_slam_is_figured_at_the_jumping_move():
    table = yard(30, foe=guard(at=(10, 0), hp=30), hp=40)
    told = slam(table, [12, 3], [4])
    assert told.damage_dice() == ["3d", "2d"]
    assert (table.at("jedi"), table.hp("guard"), table.hp("jedi")) == ((9, 0, 0), 27, 36)


@pytest.mark.parametrize(
    ("mine", "theirs", "prone"),
    [
        (6, [3], ["guard"]),
        (5, [3, 11], ["guard"]),
        (5, [3, 10], []),
        (4, [4], []),
        (3, [3], ["jedi"]),
    ],
    ids=["twice as much", "as much, and off balance", "as much", "less", "half"],
)
def test_the_damage_decides_who_falls(mine, theirs, prone):
    table = yard()  # the user deals 1d−2, and takes 1d−1
    slam(table, [12, mine], theirs)
    assert [who for who in ("jedi", "guard") if "prone" in table.statuses(who)] == prone


def test_a_slams_own_shock_does_not_weaken_the_foes_stance():
    table = yard(foe=guard(at=(10, 0), skills={"immovable_stance": 12}))
    assert slam(table, [12, 6], [2, 12]).against("guard") == [12]
    assert "prone" not in table.statuses("guard")


@pytest.mark.parametrize(("mine", "theirs"), [([13], []), ([12], [8])], ids=["a miss", "a dodge"])
def test_a_slam_must_hit(mine, theirs):
    table = yard()
    assert not slam(table, mine, theirs, "dodge").worked
    assert (table.at("jedi"), table.hp("guard")) == ((9, 0, 0), 12)


@pytest.mark.parametrize("at", [(16, 0), (2, 0, 6)], ids=["too far", "too high"])
def test_a_slam_falls_short_of_a_foe(at):
    table = yard(foe=guard(at=at))
    assert table.odds("jedi", "flying_leap", "guard", mode="slam").chance == 0
    assert not slam(table, [], []).worked


def test_a_players_slam_does_not_show_the_npcs_hp():
    assert slam(yard(), [12, 4], [4]).to_players.damage_dice() == ["1d-2"]


@pytest.mark.parametrize(
    ("height", "dice", "damage"), [(20, [12], []), (50, [12, 2], ["2d"]), (10, [13, 3], ["3d"])]
)
def test_success_takes_twice_the_skill_off_a_falls_speed(height, dice, damage):
    table = yard(at=(0, 0, height))
    told = table.use("jedi", "flying_leap", mode="fall", height=height, dice={"jedi": dice})
    assert (told.damage_dice(), table.at("jedi")) == (damage, (0, 0, 0))


def test_it_is_rolled_by_itself_when_levitation_is_lost():
    table = yard()
    table.use("jedi", "levitation", height=10, dice=MADE)
    assert table.harm("jedi", 1, jedi=[11, 10]).damage_dice() == []
    assert (table.hp("jedi"), table.at("jedi")) == (9, (0, 0, 0))


def test_someone_stunned_just_falls():
    table = yard()
    table.use("jedi", "levitation", height=10, dice=MADE)
    told = table.do("impose", target="jedi", status="stunned", dice={"jedi": [11, 3]})
    assert (told.against("jedi"), told.damage_dice()) == ([10], ["3d"])
