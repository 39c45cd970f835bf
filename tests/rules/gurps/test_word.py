"""The Jedi's Force skills are at 14. The guard has Will 10, Dodge 8 and 12 HP."""

from fractions import Fraction

import pytest

from kyberlink_rules.core.errors import Forbidden, Invalid, NotAllowed
from kyberlink_rules.core.events import Began, Ruled
from tests.rules.table import Table, crate, friend, guard, jedi
from tests.rules.words import ALLOW, forced, modifier, real, rulings

WALL = [(1, -5, 1, 5)]


def confuse(table, word, **fields):
    return table.use("jedi", "confuse", "guard", word=word, **fields)


def shooter(**more):
    return Table(jedi=jedi(skills={"beam_weapons": 12}), **more)


def shoot(table, word, **fields):
    return table.use("jedi", "attack", "guard", weapon="blaster", word=word, **fields)


@pytest.mark.parametrize("typed", [-4, "-4", "−4", " - 4 ", "–4"])
def test_a_modifier_is_in_the_odds_and_on_the_roll_under_its_reason(typed):
    table, word = Table(), modifier(typed, "Smoke")
    assert table.odds("jedi", "levitation", word=word).chance == Fraction(1, 2)
    told = table.use("jedi", "levitation", word=word, dice={"jedi": [11]})
    assert (told.to_players.modifiers("jedi"), told.worked) == ({"GM: Smoke": -4}, False)
    assert rulings(told) == ["The GM modifies jedi's roll: −4 (Smoke)."]


def test_a_modifier_to_resist_reaches_a_contest_and_every_defence():
    told = confuse(Table(), modifier(3, on="resistance"), dice={"jedi": [9], "guard": [8]})
    assert (told.against("jedi"), told.against("guard"), told.worked) == ([14], [13], False)
    table = shooter()
    shoot(table, modifier(2, on="resistance"), dice={"jedi": [9]}, ask=True)
    assert table.questions[0].query.options[0].chance == 0.5  # Dodge 10


def test_a_modifier_serves_one_use_and_not_the_rolls_to_keep_it_up():
    table, dice = Table(jedi=jedi(skills={"read_thoughts": 14})), {"jedi": [8], "guard": [12]}
    told = table.use("jedi", "read_thoughts", "guard", word=modifier(-4), dice=dice)
    assert told.against("jedi") == [10]
    assert table.wait(60, jedi=[8]).against("jedi") == [13]  # −1 for what is maintained


def test_a_secret_modifier_is_kept_from_the_players():
    told = confuse(Table(seed=1), modifier(-3, "Ysalamir", secret=True))
    assert told.against("jedi") == [11]
    assert told.to_players.against("jedi") == [14]
    assert "Ysalamir" not in repr(told.to_players.events)


@pytest.mark.parametrize(
    ("word", "message"),
    [
        (modifier("2d"), "whole number"),
        (modifier(31), "whole number"),
        (modifier(2, on="resistance"), "nobody rolls against this"),
    ],
)
def test_a_modifier_that_would_do_nothing_is_refused(word, message):
    with pytest.raises(Invalid, match=message):
        Table().use("jedi", "levitation", word=word)


@pytest.mark.parametrize(
    "typed", ["3 4 6", "3,4,6", "3, 4 and 6", "346", "3+4+6", "3+4+6 = 13", " 13 ", "[3] [4] [6]"]
)
def test_real_dice_are_read_as_people_type_them(typed):
    (roll,) = Table().use("jedi", "levitation", word=real(jedi=typed)).rolls()
    assert (roll.total, roll.typed, roll.verdict) == (13, True, "success by 1")
    assert roll.faces == (() if typed == " 13 " else (3, 4, 6))


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("3 4", "too few dice. It takes 3, and you typed 2"),
        ("3 4 6 1", "too many dice. It takes 3, and you typed 4"),
        ("3 4 7", "a die shows 1 to 6, and not 7"),
        ("19", "come to 3 to 18, not 19"),
        ("2", "come to 3 to 18, not 2"),
        ("3+4+6=14", "come to 13, and not to 14"),
        ("thirteen", "Type whole numbers"),
        ("-5", "Type whole numbers"),
        (["9", "9"], "no roll for"),
    ],
)
def test_dice_that_cannot_be_right_are_refused_with_the_reason(typed, message):
    with pytest.raises(Invalid, match=message):
        Table().use("jedi", "levitation", word=real(jedi=typed))


def test_real_dice_hold_across_a_question_and_are_checked_before_it():
    table = shooter()
    with pytest.raises(Invalid, match="jedi's Damage: too few"):
        shoot(table, real(jedi=["9", "1 1"]), ask=True)
    shoot(table, real(jedi=["3 3 3", "1 1 2"], guard="4 4 4"), ask=True)
    told = table.do("answer", question=table.questions[0].id, choice="dodge")
    assert [roll.total for roll in told.rolls()] == [9, 12, 4]
    assert (table.hp("guard"), len(rulings(told))) == (8, 3)


def test_a_defence_is_asked_for_only_after_the_attack_has_hit():
    table = shooter()
    told = shoot(table, real(jedi="16"), ask=True)
    assert (told.worked, table.questions) == (False, [])
    told = shoot(table, real(jedi=["9", "12"]), ask=True)
    assert ([roll.total for roll in told.rolls()], len(table.questions)) == ([9], 1)
    assert rulings(told) == ["Real dice for jedi's Beam Weapons: 9."]


def test_a_reaction_roll_takes_real_dice_and_a_modifier():
    told = Table().use("guard", "reaction_roll", "jedi", word=real(guard="3 4 4") | modifier(2))
    assert told.notes[-1] == "guard's reaction to jedi is good."


def test_dice_for_one_defence_serve_for_another_and_spare_ones_are_noted():
    table = Table(guard=guard(at=(1, 0), skills={"force_sword": 14}))
    dice = [("jedi", "", "9"), ("guard", "Parry with force sword", "6"), ("jedi", "Damage", "2")]
    word = {"dice": [{"who": who, "roll": roll, "shown": shown} for who, roll, shown in dice]}
    table.use("jedi", "attack", "guard", weapon="fist", word=word, ask=True)
    told = table.do("answer", question=table.questions[0].id, choice="dodge")
    assert (told.rolls("guard")[0].label, told.rolls("guard")[0].total) == ("Dodge", 6)
    assert rulings(told)[-1] == "jedi's real dice (2) were not needed."


def test_a_forced_success_has_its_margin_and_its_cost_and_no_dice():
    table, word = Table(), forced("success", 3)
    assert table.odds("jedi", "confuse", "guard", word=word).chance == 1
    told = confuse(table, word, extra_effort=True)
    assert (table.statuses("guard"), table.fp("jedi"), told.rolls()) == ({"confused": 180}, 10, [])
    assert rulings(told.to_players) == [
        "jedi does not roll Confuse. The GM decides: success, by 3."
    ]


def test_a_forced_failure_counts_as_an_attempt():
    table = Table()
    assert confuse(table, forced("failure")).worked is False
    assert (table.statuses("guard"), table.skill("jedi", "confuse", "guard")) == ({}, 13)


def test_a_forced_critical_failure_has_its_consequences():
    table = Table()
    table.use("jedi", "call_dark_side", word=forced("critical_failure") | real(jedi="4"))
    assert (table.hp("jedi"), table.fp("jedi")) == (9, 7)


def test_a_forced_hit_asks_for_no_defence_and_still_rolls_its_damage():
    table = shooter()
    told = shoot(table, forced("success"), dice={"jedi": [4]}, ask=True)
    assert (table.questions, told.damage_dice(), table.hp("guard")) == ([], ["3d"], 8)


def test_a_forced_failure_does_not_fail_the_roll_to_stay_conscious():
    table = Table(jedi=jedi(resources={"fp": 0}))
    told = confuse(table, forced("failure"), dice={"jedi": [8]})
    assert [roll.label for roll in told.rolls()] == ["Will to act with no FP left"]
    assert "unconscious" not in table.statuses("jedi")


def test_the_players_learn_nothing_of_the_word_on_an_npc_or_on_a_secret_roll():
    table = Table(guard=guard(skills={"levitation": 12}))
    told = table.use("guard", "levitation", word=forced("success") | modifier(2, "Plot"))
    assert (len(rulings(told)), rulings(told.to_players)) == (2, [])
    told = table.use("jedi", "reaction_roll", "guard", word=forced("failure"))
    assert (told.worked, rulings(told.to_players)) == (False, [])


def test_the_word_waits_for_the_end_of_concentration():
    table = Table(jedi=jedi(skills={"malacia": 14}))
    table.turn(1, 0, "jedi")
    told = table.use("jedi", "malacia", "guard", word=forced("success"), concentrate="minute")
    assert rulings(told) == ["The GM has decided the outcome ahead: success."]
    assert table.statuses("guard") == {}
    for round in range(2, 61):
        told = table.turn(round, 0, "jedi")
    assert rulings(told)[0] == "jedi does not roll Malacia. The GM decides: success."
    assert list(table.statuses("guard").values()) == [60]


def test_each_refusal_is_overruled_by_itself_and_the_players_hear_no_reason():
    table, unseen = Table(walls=WALL, friend=friend(at=(2, 2))), "jedi cannot see guard."
    table.do("impose", target="jedi", status="stunned")
    with pytest.raises(Forbidden, match="cannot act"):
        confuse(table, {"overrule": [unseen]})
    told = confuse(table, ALLOW, dice={"jedi": [9], "guard": [8]})
    assert isinstance(told.events[0], Began)
    assert [one.values["why"] for one in told.events[1:3]] == ["jedi cannot act: stunned.", unseen]
    assert rulings(told.to_players) == ["The GM allows it."]
    assert table.statuses("guard") == {"confused": 180}


def test_a_skill_that_is_not_known_is_rolled_at_a_hard_skills_default():
    table = Table(jedi=jedi(iq=13, skills={"confuse": 0}))
    assert confuse(table, ALLOW, dice={"jedi": [9], "guard": [8]}).against("jedi") == [7]


def test_what_is_allowed_in_a_void_is_not_ended_by_it():
    table = Table(settings={"force_level": "none"})
    table.use("jedi", "levitation", word=ALLOW, dice={"jedi": [9]})
    table.move("guard", 3, 0)
    assert table.sustaining("jedi") == ["levitation"]


@pytest.mark.parametrize(
    ("power", "targets"), [("confuse", []), ("levitation", ["crate"]), ("natural_recovery", [])]
)
def test_what_could_not_be_carried_out_cannot_be_overruled(power, targets):
    with pytest.raises(NotAllowed) as refused:
        Table(crate=crate()).use("jedi", power, *targets, word=ALLOW)
    assert not isinstance(refused.value, Forbidden)


@pytest.mark.parametrize("word", [ALLOW, modifier(5), real(jedi="3"), forced("success")])
@pytest.mark.parametrize("do", ["use", "odds"])
def test_a_player_has_no_such_word(do, word):
    with pytest.raises(NotAllowed, match="only the GM"):
        Table().do(do, actor="jedi", power="levitation", word=word, by_player=True)


def test_the_word_does_not_stick():
    table = Table(seed=1)
    table.use("jedi", "levitation", word=forced("failure") | modifier(5))
    told = table.use("jedi", "confuse", "guard")
    assert (told.against("jedi"), told.of(Ruled)) == ([14], [])
