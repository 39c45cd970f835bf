"""Healing at 17 takes three seconds, and Meditation at 17 three without moving."""

import pytest

from kyberlink_rules.core.errors import NotAllowed
from kyberlink_rules.core.events import Asked
from kyberlink_rules.core.records import Effect
from tests.rules.table import Table, friend, guard, jedi

SKILLS = {"healing": 17, "meditation": 17, "malacia": 14}


def healer(patient=None, **cast):
    patient = patient or friend(at=(0, 1), resources={"hp": 5})
    table = Table(jedi=jedi(skills=SKILLS), friend=patient, **cast)
    table.turn(1, 0, "jedi")
    return table


def healing(**cast):
    table = healer(**cast)
    told = table.use("jedi", "healing", "friend", hp=3, ask=True)
    assert (told.rolls(), told.worked, table.fp("jedi")) == ([], None, 11)
    return table


def progress(table):
    return [effect.progress for effect in table.state.all(Effect) if effect.progress]


def test_it_advances_on_the_users_turns_and_is_rolled_on_the_last():
    table = healing()
    table.turn(1, 1, "guard")
    table.turn(2, 0, "guard")
    assert (progress(table), table.statuses("jedi")) == ([(1, 3)], {"concentrating": None})
    table.turn(2, 1, "jedi")
    assert progress(table) == [(2, 3)]
    assert table.turn(3, 0, "jedi", jedi=[10]).against("jedi") == [17]
    assert (table.hp("friend"), table.fp("jedi"), table.statuses("jedi")) == (8, 8, {})


def test_outside_combat_it_resolves_at_once_and_takes_no_time():
    table = Table(jedi=jedi(skills=SKILLS))
    assert table.use("jedi", "meditation", concentrate="hour", dice={"jedi": [10]}).worked
    assert table.now == 0


def test_the_preview_says_how_many_turns():
    notes = healer().odds("jedi", "malacia", "guard", concentrate="minute").notes
    assert "Takes 60 turns of concentration, counting this one." in notes


@pytest.mark.parametrize("by_hand", [False, True])
@pytest.mark.parametrize(("roll", "left"), [(10, [(1, 3)]), (11, [])])
def test_an_injury_calls_for_will_minus_three(roll, left, by_hand):
    table = healing()
    told = table.do("harm", target="jedi", amount=1, by_hand=by_hand, dice={"jedi": [roll]})
    assert (told.against("jedi"), progress(table)) == ([10], left)


def test_so_does_a_defence():
    table = healing()
    told = table.use(
        "guard", "attack", "jedi", weapon="blaster", dice={"guard": [6], "jedi": [8, 11]}
    )
    assert (told.against("jedi"), progress(table)) == ([8, 10], [])


@pytest.mark.parametrize("status", ["stunned", "unconscious", "confused", "dazed"])
def test_being_unable_to_act_breaks_it_without_a_roll(status):
    table = healing()
    table.do("impose", target="jedi", status=status)
    assert progress(table) == []


def test_another_action_abandons_it():
    table = healing()
    table.use("jedi", "levitation", dice={"jedi": [10]})
    assert progress(table) == []


def test_a_step_each_turn_is_allowed_and_more_is_not():
    table = healing()
    table.move("jedi", 1, 1)
    table.turn(2, 0, "jedi")
    table.move("jedi", 1, 2)
    assert progress(table) == [(2, 3)]
    table.move("jedi", 1, 3)
    assert progress(table) == []


def test_meditation_allows_no_step():
    table = healer()
    table.use("jedi", "meditation")
    table.move("jedi", 1, 0)
    assert progress(table) == []


def test_it_lapses_at_no_cost_if_the_subject_has_gone():
    table = healing()
    table.move("friend", 0, 9)
    table.turn(2, 0, "jedi")
    assert "jedi's action lapses, and costs nothing." in table.turn(3, 0, "jedi").notes
    assert (table.fp("jedi"), table.statuses("jedi")) == (11, {})


def test_it_finishes_when_the_combat_ends():
    table = healing()
    table.do("end_combat", combat="fight", dice={"jedi": [10]})
    assert (table.hp("friend"), progress(table)) == (8, [])


def test_a_question_at_its_end_does_not_cost_the_concentration():
    table = healing(patient=friend(at=(0, 1), side=None, resources={"hp": 5}))
    table.turn(2, 0, "jedi")
    (asked,) = table.turn(3, 0, "jedi").of(Asked)
    table.do("answer", question=asked.question, choice="allow", dice={"jedi": [10]})
    assert (table.hp("friend"), progress(table)) == (8, [])


def test_undoing_its_end_gives_back_the_last_turn():
    table = healing()
    table.turn(2, 0, "jedi")
    table.turn(3, 0, "jedi", jedi=[10])
    table.do("undo", seq=table.state.seq)
    assert (table.hp("friend"), table.fp("jedi"), progress(table)) == (5, 11, [(2, 3)])


def test_what_could_not_be_tried_is_refused_before_any_turn_is_spent():
    with pytest.raises(NotAllowed, match="too far"):
        healer(friend(at=(0, 5), resources={"hp": 5})).use("jedi", "healing", "friend")


def test_players_are_not_told_how_long_an_npc_needs():
    table = healer(guard=guard(skills=SKILLS))
    told = table.use("guard", "meditation")
    assert (told.notes, told.to_players.notes) == (["guard needs 2 more turns."], [])
