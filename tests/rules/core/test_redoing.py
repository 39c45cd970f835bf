import pytest

from kyberlink_rules.core.errors import NotAllowed
from kyberlink_rules.core.records import Reversal
from kyberlink_rules.core.roster import Survey
from tests.rules.table import Table, crate

GRIP_FOR_2 = {"jedi": [10], "guard": [8]}
CONFUSION = {"jedi": [9], "guard": [8]}  # for three minutes
THROW = {"mode": "throw", "object": "crate", "ask": True, "dice": {"jedi": [10, 9, 4]}}


class D6Table(Table):
    ruleset = "d6"
    regulars = {"jedi": {"resources": {"force_points": 1}}, "guard": {"at": (2, 0)}}


class FfgTable(Table):
    ruleset = "ffg"
    regulars = {"jedi": {}}


def undone(table):
    """Takes back the latest action, and returns its seq."""
    seq = table.state.seq
    table.do("undo")
    return seq


def refuses(table, why, **fields):
    with pytest.raises(NotAllowed, match=why):
        table.do("redo", **fields)


def test_redo_gives_back_the_effect_the_cost_and_the_height_once():
    table = Table()
    table.use("jedi", "levitation", height=3, extra_effort=True, dice={"jedi": [10]})
    fp, seq = table.fp("jedi"), undone(table)
    assert fp < table.fp("jedi") == 11
    table.do("redo")
    assert (table.fp("jedi"), table.at("jedi")) == (fp, (0, 0, 3))
    assert table.sustaining("jedi") == ["levitation"]
    refuses(table, "stands already", seq=seq)
    refuses(table, "nothing to redo")


def test_redo_goes_forward_one_undo_at_a_time_and_what_it_put_back_is_the_next_to_undo():
    table = Table()
    table.harm("guard", 1)
    first = table.state.seq
    table.harm("guard", 2)
    table.do("undo", seq=first)
    table.do("undo")
    for command, hp in (("redo", 10), ("redo", 9), ("undo", 10)):
        table.do(command)
        assert table.hp("guard") == hp


def test_a_later_hit_and_a_hand_edit_stand_beside_the_hit_that_is_put_back():
    table = Table()
    table.harm("guard", 2)
    seq = undone(table)
    table.harm("guard", 3)
    table.do("harm", target="guard", amount=1, by_hand=True)
    table.do("redo", seq=seq)
    assert table.hp("guard") == 12 - 2 - 3 - 1


def test_a_token_that_has_been_moved_since_stays_there():
    table = Table()
    table.do("move", actor="jedi", to=(0, 3), walk=True)
    undone(table)
    table.move("jedi", 5, 5)
    table.do("redo")
    assert table.at("jedi") == (5, 5, 0)


def test_a_cure_stops_at_full_health():
    table = Table()
    table.do("harm", target="guard", amount=5, by_hand=True)
    table.do("adjust", actor="guard", resource="hp", by=4)
    table.do("undo", seq=(cure := table.state.seq))
    table.do("adjust", actor="guard", resource="hp", by=3)
    table.do("redo", seq=cure)
    assert table.hp("guard") == 12


def test_a_point_that_has_been_spent_since_is_not_spent_twice():
    table = D6Table()
    table.do("adjust", actor="jedi", resource="force_points", by=-1)
    table.do("undo", seq=table.state.seq)
    table.do("adjust", actor="jedi", resource="force_points", by=-1)
    refuses(table, "jedi has too few Force Points left")


def test_nor_is_a_destiny_point():
    table = FfgTable(settings={"destiny": {"light": 1, "dark": 0}})
    flip = {"destiny": {"light": 0, "dark": 1}}
    table.do("configure", table=flip)
    table.do("undo", seq=table.state.seq)
    table.do("configure", table=flip)
    refuses(table, "are left to spend")


def test_a_wound_level_is_not_put_back_over_a_later_one():
    table = D6Table()
    table.do("harm", target="guard", level="wounded_twice")
    undone(table)
    table.do("harm", target="guard", level="wounded")
    refuses(table, "guard has changed since")


def test_a_cascade_comes_back_whole_whichever_part_is_named():
    table = Table()
    table.turn(1, 0, "jedi")
    table.use("jedi", "force_grip", "guard", dice=GRIP_FOR_2)
    table.turn(2, 0, "jedi")
    squeeze = table.state.seq
    table.do("undo", cascade=True)
    table.do("redo", seq=squeeze)
    assert (table.hp("guard"), table.sustaining("jedi")) == (8, ["force_grip"])


def test_what_builds_on_an_undone_action_waits_for_it():
    table = Table()
    table.use("jedi", "levitation", dice={"jedi": [10]})
    table.release("jedi", "levitation")
    release = undone(table)
    table.do("undo")
    refuses(table, "builds on jedi's Levitation, so redo that first", seq=release)


def test_a_second_attempt_in_its_place_is_named():
    table = Table()
    table.use("jedi", "confuse", "guard", dice=CONFUSION)
    undone(table)
    table.use("jedi", "confuse", "guard", dice={"jedi": [16], "guard": [8]})
    refuses(table, "clashes with jedi's Confuse, which has happened since")


def test_an_effect_keeps_its_own_end_and_does_not_come_back_after_it():
    table = Table()
    table.do("impose", target="guard", status="blinded", seconds=60)
    seq = undone(table)
    table.wait(45)
    table.do("redo")
    assert table.statuses("guard") == {"blinded": 15}
    table.do("undo", seq=seq)
    table.wait(15)
    refuses(table, "the clock have moved on")


def test_a_hold_that_has_missed_a_turn_does_not_come_back():
    table = Table()
    table.turn(1, 0, "jedi")
    table.use("jedi", "force_grip", "guard", dice=GRIP_FOR_2)
    undone(table)
    table.turn(2, 0, "jedi")
    refuses(table, "the turns or the clock have moved on")


def test_a_hold_does_not_come_back_after_a_hit_that_might_have_broken_it():
    table = Table()
    table.use("jedi", "levitation", dice={"jedi": [10]})
    undone(table)
    table.harm("jedi", 2)
    refuses(table, "jedi has changed since")


def test_a_hold_does_not_come_back_through_a_wall():
    table = Table(walls=[(5, -3, 5, 3)])
    table.use("jedi", "force_grip", "guard", dice=GRIP_FOR_2)
    undone(table)
    table.move("guard", 7, 0)
    refuses(table, "would not hold where the tokens now stand")
    table.move("guard", 3, 0)
    table.do("redo")
    assert table.sustaining("jedi") == ["force_grip"]


def test_a_hold_that_the_gm_allowed_through_a_wall_comes_back():
    table = Table(walls=[(1, -3, 1, 3)])
    table.use("jedi", "force_grip", "guard", sight=True, dice=GRIP_FOR_2)
    undone(table)
    table.do("redo")
    assert table.sustaining("jedi") == ["force_grip"]


def test_a_hold_does_not_come_back_in_a_void():
    table = Table()
    table.use("jedi", "levitation", dice={"jedi": [10]})
    undone(table)
    table.do("add_zone", at="jedi", radius=1, level="none")
    refuses(table, "would not hold")


def test_a_wait_does_not_jump_over_what_has_begun_since():
    table = Table()
    table.wait(600)
    undone(table)
    table.do("impose", target="guard", status="blinded", seconds=60)
    refuses(table, "would have ended in that time")


def test_nothing_comes_back_for_someone_who_has_left():
    table = Table()
    table.harm("guard", 2)
    undone(table)
    table.send(Survey(departed=("guard",)))
    refuses(table, "a token in it has been deleted")


def test_a_question_comes_back_open_with_the_dice_that_it_had():
    table = Table(crate=crate())
    table.use("jedi", "apportation", "guard", **THROW)
    asked = table.questions
    undone(table)
    table.do("redo")
    assert table.questions == asked
    table.do("answer", question=asked[0].id, choice="none")
    assert table.hp("guard") == 8


def test_a_question_does_not_come_back_once_it_would_have_taken_its_default():
    table = Table(crate=crate())
    table.use("jedi", "apportation", "guard", **THROW)
    undone(table)
    table.wait(1)
    refuses(table, "moved on")


def test_the_end_of_a_scene_closes_what_was_undone_in_it():
    table = Table()
    table.harm("guard", 2)
    seq = undone(table)
    table.do("end_scene")
    refuses(table, "in an earlier scene", seq=seq)


def test_what_is_kept_for_redo_does_not_grow_without_end():
    table = Table()
    for _ in range(150):
        table.wait(1)
        table.do("undo")
    assert len(table.state.all(Reversal)) == 100
