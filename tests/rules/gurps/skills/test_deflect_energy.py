import pytest

from kyberlink_rules.core.errors import NotAllowed
from tests.rules.table import Table, friend, guard, jedi

SLUG = {"slug": {"damage": "2d pi", "skill": "guns", "default": 0, "range": [100, 900]}}


def firefight(settings=None, walls=(), weapons=None, **changes):
    foe = guard(skills={"beam_weapons": 14, "force_sword": 14}, weapons=weapons or {})
    user = jedi(skills={"deflect_energy": 14, "blind_fighting": 12}, **changes)
    return Table(settings=settings, walls=walls, jedi=user, guard=foe, friend=friend(at=(0, 5)))


def deflect(table, *targets, rolled=10, **options):
    return table.use("jedi", "deflect_energy", *targets, **options, dice={"jedi": [rolled]})


def shoot(table, rolled, *damage, **answers):
    dice = {"guard": [10, *damage], "jedi": [rolled]}
    return table.use("guard", "attack", "jedi", weapon="blaster", answers=answers, dice=dice)


def offered(table, weapon):
    table.use("guard", "attack", "jedi", weapon=weapon, ask=True, dice={"guard": [10]})
    return [option.choice for option in table.questions[0].query.options]


@pytest.mark.parametrize(("dice", "skill"), [(1, 14), (2, 13), (3, 13), (4, 12), (9, 10)])
def test_it_rolls_the_full_skill_at_minus_one_for_each_two_dice(dice, skill):
    assert firefight().skill("jedi", "deflect_energy", damage_dice=dice) == skill


@pytest.mark.parametrize(
    ("options", "skill"), [({"gestures": False}, 12), ({"extra_effort": True}, 17)]
)
def test_gestures_and_extra_effort_count(options, skill):
    assert firefight().skill("jedi", "deflect_energy", **options) == skill


def test_each_use_is_minus_one_until_the_next_turn_but_no_repeated_attempt():
    table = firefight()
    table.turn(1, 0, "guard")
    assert deflect(table, rolled=15).against("jedi") == [14]
    assert shoot(table, 10).against("jedi") == [12]
    assert deflect(table).against("jedi") == [12]
    table.turn(1, 1, "jedi")
    assert (table.skill("jedi", "deflect_energy"), table.fp("jedi")) == (14, 11)


@pytest.mark.parametrize(("status", "skill"), [("stunned", 10), ("prone", 11), ("blinded", 10)])
def test_what_hinders_a_parry_hinders_it(status, skill):
    table = firefight()
    table.do("impose", target="jedi", status=status)
    assert table.skill("jedi", "deflect_energy") == skill


def test_combat_reflexes_help_and_shock_does_not_hinder():
    table = firefight(traits={"force_sensitive": 1, "combat_reflexes": 1})
    table.harm("jedi", 3)
    assert table.skill("jedi", "deflect_energy") == 15


def test_it_may_be_tried_below_three_but_not_unconscious():
    table = firefight()
    assert deflect(table, damage_dice=30, rolled=4).worked
    table.do("impose", target="jedi", status="unconscious")
    with pytest.raises(NotAllowed, match="no state"):
        deflect(table)


def test_blind_fighting_beforehand_covers_one_use_in_the_dark():
    table = firefight({"darkness": 10})
    table.use("jedi", "blind_fighting", dice={"jedi": [12]})
    assert [deflect(table).against("jedi") for _ in range(2)] == [[14], [9]]


def test_protecting_someone_takes_range_penalties_and_sight():
    assert firefight().skill("jedi", "deflect_energy", "friend") == 12
    with pytest.raises(NotAllowed, match="cannot see"):
        deflect(firefight(walls=[(-1, 3, 1, 3)]), "friend")


def test_the_owner_is_asked_with_odds_and_it_is_the_default():
    table = firefight()
    assert offered(table, "blaster") == [
        "dodge",
        "deflect_energy",
        "deflect_energy_with_effort",
        "none",
    ]
    (question,) = table.questions
    assert (question.query.who, question.query.default) == ("jedi", "deflect_energy")
    assert question.query.options[1].chance == pytest.approx(181 / 216)
    table.do("answer", question=question.id, choice="deflect_energy", dice={"jedi": [13]})
    assert table.hp("jedi") == 10


def test_a_failure_lets_the_bolt_through():
    table = firefight()
    shoot(table, 14, 4)
    assert table.hp("jedi") == 6


def test_extra_effort_in_answer_to_a_shot_costs_one_fp():
    table = firefight()
    assert shoot(table, 16, defense="deflect_energy_with_effort").against("jedi") == [16]
    assert (table.hp("jedi"), table.fp("jedi")) == (10, 10)


def test_it_is_no_use_against_a_blade_or_a_bullet():
    assert "deflect_energy" not in offered(firefight(), "force_sword")
    assert "deflect_energy" not in offered(firefight(weapons=SLUG), "slug")


def test_the_user_is_asked_to_cover_a_friend_whose_defence_fails():
    table = firefight()
    dice = {"guard": [10], "friend": [12]}
    answers = {"defense": "dodge"}
    table.use("guard", "attack", "friend", weapon="blaster", ask=True, answers=answers, dice=dice)
    (question,) = table.questions
    assert (question.query.who, question.query.default) == ("jedi", "none")
    told = table.do("answer", question=question.id, choice="deflect_energy", dice={"jedi": [11]})
    assert (told.against("jedi"), table.hp("friend")) == ([11], 10)


def test_a_players_odds_leave_out_an_npcs_deflection():
    table = Table(guard=guard(traits={"force_sensitive": 1}, skills={"deflect_energy": 18}))
    shot = {"weapon": "blaster", "by_player": True}
    assert table.odds("jedi", "attack", "guard", **shot) == Table().odds(
        "jedi", "attack", "guard", **shot
    )
