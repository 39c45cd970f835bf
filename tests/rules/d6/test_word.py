"""In D6 the Jedi's Force skills are at 4D. Version PI has the source's own figures."""

import pytest

from kyberlink_rules.core.errors import Forbidden, Invalid
from tests.rules.d6.pi.table import Table as PiTable
from tests.rules.d6.table import Table, friend, jedi
from tests.rules.words import ALLOW, forced, modifier, real, rulings


def control(table, word, **fields):
    return table.use("jedi", "check", skill="control", difficulty=15, word=word, **fields)


@pytest.mark.parametrize(
    ("typed", "pool"),
    [
        *[("+1D", "5D"), ("1d", "5D"), ("1d6 + 2", "5D+2"), ("−2D", "2D"), ("-1D+1", "2D+2")],
        *[("+2", "4D+2"), (2, "4D+2"), ("2 pips", "4D+2"), ("-1", "3D+2")],
    ],
)
def test_a_modifier_is_dice_and_pips(typed, pool):
    assert Table().pool("control", word=modifier(typed)) == pool


def test_a_modifier_reaches_each_roll_of_a_power_once():
    dice = {"jedi": [20, 20, 4, 6], "guard": [3, 10]}
    told = Table().use("jedi", "inflict_pain", "guard", word=modifier("+1D", "Fury"), dice=dice)
    assert told.to_players.shares("jedi")["GM: Fury"] == "+1D"
    # Two skills are two actions, at −1D each. The damage is no part of what decides it.
    assert told.pools("jedi")[:3] == ["4D", "4D", "4D"]
    assert "GM: Fury" not in repr(told.rolls("jedi")[2])


def test_a_modifier_to_resist_reaches_the_defence_and_its_question():
    table, word = Table(), modifier("+2D", "Cover", on="resistance")
    table.use("guard", "attack", "friend", word=word, ask=True)
    assert table.questions[0].query.options[0].label == "Dodge (5D)"
    dice = {"guard": [10], "friend": [20]}
    told = table.do("answer", question=table.questions[0].id, choice="dodge", dice=dice)
    assert (told.pools("guard"), told.pools("friend")) == (["4D"], ["5D"])


@pytest.mark.parametrize("typed", ["lots", "+31D", "1D+"])
def test_a_modifier_that_is_no_code_is_refused(typed):
    with pytest.raises(Invalid, match="dice and pips"):
        control(Table(), modifier(typed))


@pytest.mark.parametrize(
    ("typed", "total", "wild"),
    [
        ("3 4 6 2", 15, [3]),
        ("3462", 15, [3]),
        ("15", 15, []),
        ("6 6 2, 1 1 1", 17, [6, 6, 2]),
        ("4 6 2 w3", 15, [3]),
        ("1 1 1 wild 6 5", 14, [6, 5]),
        ("4 3w 6 2", 15, [3]),
        ("3 wild 4 6 2", 15, [3]),
        ("4, 3 wild, 6, 2", 15, [3]),
        ("4 6 2 3 (wild)", 15, [3]),
        ("4 6 2, wild die: 3", 15, [3]),
        ("4+6+2+W3 = 15", 15, [3]),
        ("4 1 2 6! 5", 18, [6, 5]),
    ],
)
def test_real_dice_begin_with_the_wild_die_unless_it_is_marked(typed, total, wild):
    (roll,) = control(Table(), real(jedi=typed)).rolls()
    assert (roll.total, roll.typed) == (total, True)
    assert [int(face.marks) for face in roll.drawn if face.colour == "red"] == wild


def test_a_real_wild_one_follows_the_tables_rule():
    removing = Table(settings={"wild_one": "removes"})
    assert control(removing, real(jedi="1 6 4 3")).value == 7


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("6 3 2 4", "the wild die shows 6. Roll it again"),
        ("3 2 4", "too few dice. It takes 4, and you typed 3"),
        ("6 2 4", "too few dice. It takes 4, and you typed 3"),
        ("3 2 4 1 1", "too many dice"),
        ("3", "4D cannot come to 3"),
        ("150", "4D cannot come to 150"),
        ("3 2 4 0", "1 to 6, and not 0"),
    ],
)
def test_dice_that_cannot_be_right_are_refused_with_the_reason(typed, message):
    with pytest.raises(Invalid, match=message):
        control(Table(), real(jedi=typed))


def test_real_dice_hold_across_the_question_about_character_points():
    table = Table(jedi=jedi(resources={"character_points": 2}))
    control(table, real(jedi="3 4 5 2"), ask=True)
    told = table.do("answer", question=table.questions[0].id, choice=2, dice={"jedi": [2]})
    assert (told.value, told.worked, table.resource("jedi", "character_points")) == (16, True, 1)


def test_dice_for_a_defence_of_another_size_are_noted_and_rolled_afresh():
    table = Table(seed=1)
    table.use("jedi", "lightsaber_combat", keep_up=True, word=forced("success"))
    (expected,) = [c for c in table.odds("guard", "attack", "jedi").checks if c.actor == "jedi"]
    ones = " ".join("1" * int(expected.pool[0]))
    word = {"dice": [{"who": "jedi", "roll": expected.label, "shown": ones}]}
    table.use("guard", "attack", "jedi", word=word, ask=True)
    told = table.do("answer", question=table.questions[0].id, choice="dodge")
    assert not told.rolls("jedi")[0].typed
    assert "do not fit Dodge" in rulings(told)[0]


def test_a_forced_failure_offers_no_character_points_and_still_earns_the_dark_side_point():
    table = Table(jedi=jedi(resources={"character_points": 2}))
    told = table.use(
        "jedi", "inflict_pain", "guard", word=forced("failure"), ask=True, dice={"jedi": [6]}
    )
    assert (told.worked, table.questions) == (False, [])
    assert table.resource("jedi", "dark_side_points") == 1


def test_a_forced_hit_takes_no_defence_and_rolls_damage_against_strength():
    table = Table()
    word = forced("success") | real(guard="16", friend="10")
    told = table.use("guard", "attack", "friend", word=word, ask=True)
    assert ([roll.total for roll in told.rolls()], told.worked) == ([16, 10], True)
    assert "wounded" in table.statuses("friend")


def test_the_game_has_no_critical_outcomes_and_no_outcome_without_a_roll():
    with pytest.raises(Invalid, match=r"word\.outcome"):
        control(Table(), forced("critical_success"))
    with pytest.raises(Invalid, match="no roll decides this"):
        Table().use("jedi", "force_point", word=forced("failure"))


def test_a_shot_that_is_allowed_beyond_long_range_is_very_difficult():
    table = Table(friend=friend(at=(5, 500)))
    fields = {"actor": "guard", "answers": {"defense": "none"}, "word": ALLOW}
    assert table.needs("attack", "friend", **fields) == [30]


def test_a_force_point_that_is_not_there_doubles_the_roll_and_leaves_no_debt():
    table = Table(jedi=jedi(resources={"force_points": 0}))
    with pytest.raises(Forbidden, match="no Force Point"):
        control(table, {}, force_point=True)
    told = control(table, ALLOW, force_point=True, dice={"jedi": [20]})
    assert (told.pools("jedi"), table.resource("jedi", "force_points")) == (["8D"], 0)


def test_someone_without_the_skill_rolls_the_dice_that_the_gm_gives_them():
    word = ALLOW | modifier("3D")
    assert Table().odds("friend", "concentration", word=word).checks[0].pool == "2D"  # of 2 actions


def test_in_version_pi_a_modifier_goes_to_the_roll_that_counts_in_full():
    word = modifier("+1D") | real(jedi=["3 3 3 3", "4 2 2 2"])
    told = PiTable().use("jedi", "check", skill="persuasion", force="alter", word=word)
    assert (told.pools("jedi"), told.value) == (["4D", "4D"], 12 // 2 + 10)


def test_in_version_pi_a_forced_outcome_has_its_margin_over_the_difficulty():
    options = {"skill": "persuasion", "force": "alter", "difficulty": 30}
    told = PiTable().use("jedi", "check", word=forced("success", 4), **options)
    assert (told.rolls(), told.value, told.worked) == ([], 34, True)


def test_in_version_pi_lightning_goes_through_a_wall_if_the_gm_says_so():
    table = PiTable(walls=[(1, -5, 1, 5)])
    table.use("jedi", "lightning", "guard", word=ALLOW | forced("success") | real(guard="24"))
    assert "stunned" in table.statuses("guard")
