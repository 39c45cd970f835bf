from random import Random

import pytest

from tests.rules.d6.table import Table, friend, guard, jedi


def rich(**cast):
    return Table(**{"jedi": jedi(resources={"character_points": 10})} | cast)


def short(table, roll=12, **options):
    return table.cast("check", **{"skill": "dodge"} | options, rolls=[roll], ask=True)


def test_a_roll_that_falls_short_asks_with_each_options_chance():
    table = rich()
    short(table)
    assert "has 12 on Dodge, and needs 3 more" in table.query.prompt
    assert [(o.choice, o.chance) for o in table.query.options] == [(0, 0), (1, 4 / 6), (2, 35 / 36)]


def test_a_roll_that_lacks_1_is_offered_just_one_die():
    table = rich()
    short(table, 14)
    assert [(o.label, o.cost) for o in table.query.options[1:]] == [("Add 1D", "1 Character Point")]
    table.answer(table.query.options[1].choice, jedi=[1])
    assert table.points()[1] == 9


def test_nobody_is_asked_after_a_success_or_with_no_points():
    for table, roll in ((rich(), 15), (Table(), 12)):
        short(table, roll)
        assert table.questions == []


def test_dice_are_bought_one_at_a_time_and_only_as_far_as_needed():
    table = rich()
    short(table)
    told = table.answer(2, jedi=[3])
    assert (told.worked, told.value, table.points()[1]) == (True, 15, 9)


def test_the_points_are_spent_even_if_they_are_not_enough():
    table = rich()
    short(table)
    assert table.answer(2, jedi=[1, 1]).worked is False
    assert table.points()[1] == 8


def test_a_points_die_explodes_and_its_one_is_just_one():
    class Loaded(Random):
        def randint(self, a, b):
            return faces.pop(0)

    table, faces = rich(settings={"wild_one": "removes"}), [1, 6, 4]
    table.rng = Loaded()
    told = table.cast("check", skill="dodge", rolls=[4], answers={"character_points": 5})
    assert (told.value, table.points()[1]) == (15, 8)


def test_by_default_none_is_spent():
    table = rich()
    assert not table.cast("check", skill="dodge", rolls=[12]).worked
    assert table.points()[1] == 10


def test_a_specialisation_and_a_dodge_take_five():
    special = jedi(specializations={"con": {"lies": "4D"}}, resources={"character_points": 10})
    table, shot = Table(jedi=special), rich()
    short(table, skill="con_lies")
    dice = {"guard": [20], "jedi": [9]}
    shot.use("guard", "attack", "jedi", answers={"defense": "dodge"}, dice=dice, ask=True)
    assert table.query.options[-1].choice == shot.query.options[-1].choice == 5


def test_a_player_is_not_told_how_far_an_npcs_roll_is_ahead():
    table = rich()
    rolls = {"jedi": [5], "guard": [11]}
    table.cast("check", "guard", skill="con", resist="perception", rolls=rolls, ask=True)
    assert "is not enough" in table.query.prompt
    assert {option.chance for option in table.query.options} == {None}
    assert table.answer(2, jedi=[3, 5]).to_players.rolls()[-1].verdict == "making 13: success"


def test_both_sides_of_a_contest_may_spend_in_turn():
    table = rich(friend=friend(resources={"character_points": 2}))
    rolls = {"jedi": [10, 3], "friend": [9, 2, 4]}
    answers = {"character_points": 1, "resisting_points": 2}
    told = table.cast("check", "friend", skill="con", resist="con", rolls=rolls, answers=answers)
    assert (told.worked, table.points()[1], table.points("friend")[1]) == (False, 9, 0)


def test_up_to_five_may_lessen_damage():
    table = rich()
    dice = {"guard": [20, 18], "jedi": [9]}
    table.use(
        "guard",
        "attack",
        "jedi",
        answers={"defense": "none", "absorb": "none"},
        dice=dice,
        ask=True,
    )
    assert "incapacitated" in table.query.notes[0]
    assert table.query.options[-1].choice == 5
    table.answer(2, jedi=[2, 4])
    assert (table.has("jedi"), table.points()[1]) == ({"stunned"}, 8)


def test_up_to_two_may_be_added_to_damage_that_would_do_nothing():
    table = rich()
    dice = {"jedi": [10, 8], "guard": [9]}
    table.use(
        "jedi",
        "attack",
        "guard",
        weapon="blaster",
        answers={"defense": "none"},
        dice=dice,
        ask=True,
    )
    assert table.query.options[-1].choice == 2
    table.answer(2, jedi=[5])
    assert "wounded" in table.has("guard")


def test_of_several_sure_answers_only_one_is_offered():
    table = Table(
        jedi=jedi(specializations={"con": {"lies": "4D"}}, resources={"character_points": 9})
    )
    short(table, 13, skill="con_lies")
    assert [(o.choice, o.chance) for o in table.query.options] == [(0, 0), (1, 5 / 6), (5, 1)]


def test_none_is_spent_on_damage_to_oneself():
    table = Table(jedi=jedi(resources={"character_points": 5}), guard=guard(at=(1, 0)))
    answers = {"defense": "none", "character_points": 1}
    told = table.cast("attack", "guard", answers=answers, rolls=[5, 1, 8, 9])
    assert told.notes[-1] == "jedi is unhurt."
    assert table.points()[1] == 4


def shot(damage, strength, *, ask=True, defended=True, **options):
    table = Table(jedi=jedi(powers=[], resources={"character_points": 3}), seed=1)
    dice = {"guard": [20, damage], "jedi": [strength]}
    answers = {"defense": "none"} if defended else {}
    table.use("guard", "attack", "jedi", dice=dice, answers=answers, ask=ask, **options)
    return table


def test_against_damage_the_chances_are_those_of_the_next_milder_result():
    query = shot(25, 7).questions[0].query  # 18 over kills, and 15 over does not
    assert "needs 3 more to be only mortally wounded" in query.prompt
    assert query.options[1].chance == pytest.approx(4 / 6)


def test_silence_promises_no_more_points_than_are_sure_to_reach_the_milder_result():
    table = Table(jedi=jedi(powers=[], resources={"character_points": 10}))
    dice = {"guard": [20, 24], "jedi": [7]}  # 17 over kills, and each die adds at least 1
    table.use("guard", "attack", "jedi", dice=dice, answers={"defense": "none"}, ask=True)
    assert (table.query.default, table.query.options[-1].choice) == (2, 5)


def test_stun_damage_threatens_no_more_than_a_knockout():
    query = shot(25, 7, stun=True).questions[0].query
    assert ("the result is knocked out" in query.notes[0], query.default) == (True, 0)


def test_a_player_who_is_too_slow_to_answer_spends_points_to_live_and_a_script_spends_none():
    slow = shot(25, 7)
    slow.wait(1)
    assert (slow.resource("jedi", "character_points"), "dead" in slow.has("jedi")) == (0, False)
    unasked = shot(25, 7, defended=False)
    unasked.do("answer", question=unasked.questions[0].id, choice="none")
    assert unasked.resource("jedi", "character_points") == 0
    scripted = shot(25, 7, ask=False)
    assert (scripted.resource("jedi", "character_points"), scripted.has("jedi")) == (3, {"dead"})
    assert shot(12, 7).questions[0].query.default == 0  # a mere wound


def test_a_player_who_may_not_know_the_figure_is_told_what_they_do_know():
    table = Table(jedi=jedi(resources={"character_points": 3}))
    table.cast("telekinesis", "guard", ask=True, rolls={"jedi": [9], "guard": [7]})
    assert "It takes at least 8 more." in table.questions[0].query.notes  # Moderate, in sight
