"""What happens around an open question must not change a roll that has been made."""

from random import Random

import pytest

from kyberlink_rules.core import effects
from kyberlink_rules.core.errors import NotAllowed
from kyberlink_rules.core.roster import Survey
from kyberlink_rules.core.undo.history import Depends
from tests.rules.table import Table, friend, guard, jedi

ARMED = guard(at=(1, 0), skills={"force_sword": 12, "beam_weapons": 12})


def under_fire(weapon="blaster", **cast):
    table = Table(**{"jedi": jedi(hp=100), "guard": ARMED} | cast)
    table.use("guard", "attack", "jedi", weapon=weapon, ask=True, dice={"guard": [11]})
    return table


def answer(table, choice, **dice):
    return table.do("answer", question=table.questions[0].id, choice=choice, dice=dice, ask=True)


def test_dragging_the_token_away_does_not_take_back_a_hit():
    table = under_fire("force_sword")
    table.move("jedi", -9, 0)
    answer(table, "none", guard=[20])
    assert (table.hp("jedi"), table.at("jedi")) == (80, (-9, 0, 0))


def test_shock_since_does_not_turn_a_hit_into_a_miss():
    table = under_fire()
    table.harm("guard", 3)
    assert answer(table, "none", guard=[9]).against("guard") == [12]
    assert table.hp("jedi") == 91


def test_nor_a_lift_into_a_failure():
    table = Table()
    dice = {"jedi": [14, 8]}
    table.use("jedi", "apportation", "guard", mode="throw", weight_kg=1, ask=True, dice=dice)
    table.harm("jedi", 3)
    assert answer(table, "none", jedi=[3]).worked


def test_a_roll_that_has_become_due_since_gets_dice_of_its_own():
    table = under_fire()
    table.do("adjust", actor="guard", resource="fp", by=-10)
    told = answer(table, "none", guard=[5, 9])
    assert [(roll.total, roll.replayed) for roll in told.rolls()] == [
        (5, False),
        (11, True),
        (9, False),
    ]


def test_deleting_someone_who_was_only_asked_to_step_in_lets_the_hit_land():
    table = under_fire(friend=friend(skills={"deflect_energy": 14}))
    answer(table, "none")
    assert table.questions[0].query.who == "friend"
    table.rng = Random(1)
    table.send(Survey(departed=("friend",)))
    assert 82 <= table.hp("jedi") <= 97
    assert table.questions == []


def healing_a_stranger(**skills):
    stranger = friend(at=(0, 1), side=None, resources={"hp": 5})
    table = Table(jedi=jedi(skills={"healing": 18, **skills}), friend=stranger)
    table.turn(1, 0, "guard")
    table.use("jedi", "healing", "friend", hp=2, ask=True)
    return table


def test_a_finished_concentration_asks_once_however_long_the_wait():
    table = healing_a_stranger()
    table.wait(600)
    assert len(table.questions) == 1


def test_a_question_within_a_turn_keeps_none_of_the_turns_other_dice():
    table = healing_a_stranger(combat_sense=10)
    table.turn(2, 0, "jedi", jedi=[15])
    assert table.questions[0].thrown == {}
    assert [roll.total for roll in answer(table, "allow", jedi=[9]).rolls()] == [9]


def test_a_plain_undo_takes_back_the_action_that_a_turn_completed():
    table = Table(jedi=jedi(skills={"meditation": 18}))
    table.turn(1, 0, "jedi")
    table.use("jedi", "meditation")
    table.use("guard", "success_roll", dice={"guard": [10]})
    table.turn(2, 0, "jedi", jedi=[10])
    table.do("undo")
    assert list(table.statuses("jedi")) == ["concentrating"]


def test_an_unseen_action_lapses_unseen():
    table = Table(guard=guard(skills={"hallucination": 14}), ally=guard(at=(3, 0)))
    table.use("guard", "hallucination", "ally", ask=True)
    table.do("impose", target="guard", status="stunned")
    told = answer(table, "allow")
    assert (len(told.notes), told.to_players.events) == (2, [])


def test_passing_out_in_a_covert_skill_is_plain_to_see():
    table = Table(guard=guard(skills={"read_thoughts": 14}, resources={"fp": 0}))
    told = table.use("guard", "read_thoughts", "jedi", dice={"guard": [16]})
    assert list(effects.statuses(table.play, "guard", public=True)) == ["unconscious"]
    assert len(told.to_players.events) == 1


def test_a_refusal_that_rests_on_a_secret_does_not_tell_it():
    table = Table(guard=guard(traits={"force_resistance": 13}))
    with pytest.raises(NotAllowed, match=r"^Something prevents that"):
        table.use("jedi", "confuse", "guard", by_player=True)


def test_an_effect_that_is_tied_to_another_is_never_left_without_it():
    table = Table(jedi=jedi(skills={"insignificance": 14}), guard=guard(at=(1, 0)))
    table.use("jedi", "insignificance", dice={"jedi": [10]})
    first = table.state.seq
    table.use("jedi", "insignificance", "guard", mode="grab")
    with pytest.raises(Depends):
        table.do("undo", seq=first)
    table.do("undo", seq=first, cascade=True)
    assert table.statuses("guard") == {}
