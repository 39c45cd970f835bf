import pytest

from kyberlink_rules.core.errors import NotAllowed
from kyberlink_rules.core.events import Offered
from tests.rules.table import Table, guard, jedi


def court(skill=14, **cast):
    return Table(**{"jedi": jedi(skills={"control_other": skill}), "second": guard()} | cast)


def control(table, who="guard", roll=9, resists=8):
    return table.use("jedi", "control_other", who, dice={"jedi": [roll], who: [resists]})


@pytest.fixture
def enslaved():
    """Won by 3."""
    table = court()
    control(table)
    return table


@pytest.mark.parametrize(
    ("metres", "options", "skill"),
    [
        (2, {}, 14),
        (3, {}, 13),
        (10, {}, 10),
        (1, {"touch": True}, 16),
        (10, {"concentrate": "minute"}, 12),
        (10, {"concentrate": "hour"}, 14),
    ],
)
def test_modifiers(metres, options, skill):
    table = court(guard=guard(at=(metres, 0)))
    assert table.skill("jedi", "control_other", "guard", **options) == skill


def test_it_takes_one_living_mind_in_sight():
    table = court(droid=guard(kind="droid"))
    for targets, fields in (
        (["droid"], {}),
        (["guard", "second"], {}),
        (["guard"], {"sight": False}),
    ):
        with pytest.raises(NotAllowed):
            table.odds("jedi", "control_other", *targets, **fields)


def test_each_slave_is_minus_one_besides_upkeep_even_while_it_only_lingers(enslaved):
    assert enslaved.skill("jedi", "control_other", "second") == 12
    enslaved.release("jedi", "control_other")
    assert enslaved.skill("jedi", "control_other", "second") == 13


def test_it_needs_no_further_roll_and_lingers_a_minute_per_point_of_victory(enslaved):
    enslaved.wait(3600)
    assert enslaved.statuses("guard") == {"controlled": None}
    enslaved.release("jedi", "control_other")
    assert enslaved.statuses("guard") == {"controlled": 180}
    enslaved.wait(180)
    assert enslaved.statuses("guard") == {}


def test_an_attack_interrupts_the_concentration(enslaved):
    enslaved.use("jedi", "attack", "second", weapon="blaster", dice={"jedi": [15]})
    assert (enslaved.sustaining("jedi"), enslaved.statuses("guard")) == ([], {"controlled": 180})


def test_the_slave_may_attack_his_old_friends_but_not_his_master(enslaved):
    assert enslaved.odds("guard", "attack", "second", weapon="blaster").chance
    with pytest.raises(NotAllowed, match="cannot turn on"):
        enslaved.use("guard", "attack", "jedi", weapon="blaster")


def test_the_slave_is_on_his_masters_side(enslaved):
    odds = enslaved.odds("jedi", "apportation", "guard")
    assert [check.actor for check in odds.checks] == ["jedi"]


def test_setting_free_leaves_nothing_and_is_not_weighed_as_evil(enslaved):
    told = enslaved.use("jedi", "control_other", mode="free")
    assert (enslaved.statuses("guard"), enslaved.sustaining("jedi"), told.of(Offered)) == (
        {},
        [],
        [],
    )


# The master is at 13, with upkeep, and the slave at 10.
CONTESTS = [(10, 6, False), (10, 7, True), (15, 13, True), (16, 11, False)]


@pytest.mark.parametrize(("master", "slave", "holds"), CONTESTS)
def test_when_the_master_is_knocked_out_the_better_margin_breaks_free(
    enslaved, master, slave, holds
):
    dice = {"jedi": [master], "guard": [slave]}
    told = enslaved.do("impose", target="jedi", status="unconscious", dice=dice)
    assert (told.against("jedi"), told.against("guard")) == ([13], [10])
    assert enslaved.statuses("guard") == ({"controlled": 180} if holds else {})
    assert told.to_players.rolls("guard") == []


@pytest.mark.parametrize(("master", "slave", "holds"), CONTESTS[:3])
def test_an_order_against_his_principles_is_a_new_free_contest(enslaved, master, slave, holds):
    dice = {"jedi": [master], "guard": [slave]}
    told = enslaved.use("jedi", "control_other", mode="order", dice=dice)
    assert (told.against("jedi"), enslaved.fp("jedi")) == ([13], 11)
    assert enslaved.statuses("guard") == ({"controlled": None} if holds else {})


@pytest.mark.parametrize(("will", "skill"), [(10, 16), (18, 18)])
def test_the_rule_of_16_caps_the_contest_to_keep_control_and_hides_the_slaves_will(will, skill):
    table = court(20, guard=guard(will=will))
    control(table, roll=7, resists=15)
    dice = {"jedi": [7], "guard": [15]}
    told = table.do("impose", target="jedi", status="unconscious", dice=dice)
    assert (told.against("jedi"), told.to_players.against("jedi")) == ([skill], [16])


def test_a_stun_calls_for_the_contest_as_well_as_will_minus_three(enslaved):
    dice = {"jedi": [9, 9], "guard": [10]}
    told = enslaved.do("impose", target="jedi", status="stunned", seconds=2, dice=dice)
    assert sorted(told.against("jedi")) == [10, 13]
    assert enslaved.statuses("guard") == {"controlled": None}


def test_control_that_an_injury_shakes_loose_lingers(enslaved):
    enslaved.harm("jedi", 1, jedi=[11])
    assert enslaved.statuses("guard") == {"controlled": 180}


def test_after_a_loss_the_next_try_is_a_repeated_attempt():
    table = court()
    control(table, roll=12)
    assert control(table).against("jedi") == [13]
    assert table.fp("jedi") == 10


def test_a_critical_failure_frees_everyone_and_bars_that_subject_for_a_day(enslaved):
    control(enslaved, "second", roll=17)
    assert (enslaved.statuses("guard"), enslaved.sustaining("jedi")) == ({}, [])
    enslaved.wait(86_399)
    assert enslaved.skill("jedi", "control_other", "guard") == 14
    with pytest.raises(NotAllowed, match="critical failure"):
        enslaved.odds("jedi", "control_other", "second")
    enslaved.wait(1)
    assert enslaved.skill("jedi", "control_other", "second") == 14


@pytest.mark.parametrize("mode", ["order", "free"])
def test_only_a_slave_is_ordered_or_freed(enslaved, mode):
    with pytest.raises(NotAllowed, match="controls"):
        enslaved.use("jedi", "control_other", "second", mode=mode)


def test_a_slave_who_fails_by_less_than_his_master_refuses_the_order(enslaved):
    enslaved.use("jedi", "control_other", mode="order", dice={"jedi": [16], "guard": [11]})
    assert enslaved.statuses("guard") == {}


def test_after_a_stun_will_minus_three_comes_before_the_contest(enslaved):
    dice = {"jedi": [9, 9], "guard": [10]}
    told = enslaved.do("impose", target="jedi", status="stunned", seconds=2, dice=dice)
    assert told.against("jedi") == [10, 13]
