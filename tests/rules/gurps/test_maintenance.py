"""Continuing effects."""

import pytest

from kyberlink_rules.core.game import Manual
from kyberlink_rules.gurps.aims import Self
from kyberlink_rules.gurps.conditions import GurpsCondition
from kyberlink_rules.gurps.durations import Maintain
from kyberlink_rules.gurps.game import Gurps
from kyberlink_rules.gurps.modifiers import Gestures
from kyberlink_rules.gurps.skill import Mode, Skill
from kyberlink_rules.gurps.skills import SKILLS
from tests.rules.table import Table, crate, jedi


def maintaining_two(skill=14, **table_fields):
    table = Table(jedi=jedi(skill, skills={"swimming": 12}), crate=crate(), **table_fields)
    table.use("jedi", "levitation", height=0, dice={"jedi": [5]})
    table.use("jedi", "apportation", "crate", height=0, dice={"jedi": [5]})
    return table


def test_each_effect_is_minus_one_to_dx_iq_and_skills_but_not_to_other_attributes():
    table = maintaining_two()
    rolls = {"dx": 10, "iq": 10, "swimming": 10, "st": 10, "ht": 11, "will": 13, "per": 12}
    assert {roll: table.skill("jedi", "success_roll", skill=roll) for roll in rolls} == rolls
    assert table.skill("jedi", "confuse", "guard") == 12


@pytest.mark.parametrize(("skill", "level", "dx"), [(15, 0, 12), (14, 1, 12), (15, -1, 10)])
def test_skill_plus_force_level_of_15_carries_no_upkeep(skill, level, dx):
    table = maintaining_two(skill, settings={"force_level": level})
    assert table.skill("jedi", "success_roll", skill="dx") == dx


def test_extra_effort_does_not_count_toward_that_15():
    table = Table()
    table.use("jedi", "levitation", extra_effort=True, dice={"jedi": [10]})
    assert table.skill("jedi", "success_roll", skill="dx") == 11


def test_an_injury_calls_for_will_minus_3_for_each_effect_whatever_the_shock():
    table = maintaining_two()
    assert table.harm("jedi", 2, jedi=[10, 10]).against("jedi") == [10, 10]
    assert table.harm("jedi", 1, jedi=[11, 10]).against("jedi") == [10, 10]
    assert table.sustaining("jedi") == ["apportation"]


def test_an_injury_of_nothing_calls_for_none():
    assert maintaining_two().harm("jedi", 0).rolls() == []


def test_an_injury_that_also_stuns_calls_for_it_once_and_first():
    table = maintaining_two()
    told = table.harm("jedi", 6, jedi=[10, 10, 12])
    assert [roll.label for roll in told.rolls()] == [
        "Will to keep Levitation",
        "Will to keep Apportation",
        "HT against knockdown",
    ]
    assert "stunned" in table.statuses("jedi")
    assert len(table.sustaining("jedi")) == 2


@pytest.mark.parametrize(
    "command",
    [{"do": "impose", "status": "stunned"}, {"do": "harm", "amount": 1, "by_hand": True}],
    ids=["a stun", "damage entered on the sheet"],
)
def test_so_does(command):
    table = maintaining_two()
    table.do(**command, target="jedi", dice={"jedi": [10, 11]})
    assert table.sustaining("jedi") == ["levitation"]


@pytest.mark.parametrize("status", ["unconscious", "dead"])
def test_everything_stops_without_a_roll_when_the_user_is(status):
    table = maintaining_two()
    table.do("impose", target="jedi", status=status)
    assert (table.sustaining("jedi"), table.statuses("crate")) == ([], {})


def test_restarting_a_lost_effect_is_a_repeated_attempt():
    table = Table()
    table.use("jedi", "levitation", height=0, dice={"jedi": [10]})
    table.harm("jedi", 1, jedi=[11])
    table.wait(1)
    told = table.use("jedi", "levitation", dice={"jedi": [10]})
    assert (told.against("jedi"), table.fp("jedi")) == ([13], 10)


def test_a_skill_that_needs_no_further_rolls_skips_the_one_each_minute():
    table = maintaining_two()
    assert table.wait(3600).rolls() == []
    assert len(table.sustaining("jedi")) == 2


def test_any_other_rolls_each_minute_as_it_began_with_upkeep_but_no_extra_effort():
    blocks = (Gestures(), Maintain(GurpsCondition("humming")))
    hum = Skill("hum", "Hum", "", (Mode("hum", "Hum", Self(), blocks),), Manual(""))
    table = Table(jedi=jedi(skills={"hum": 14}), games={"gurps": Gurps([*SKILLS, hum])})
    table.use("jedi", "hum", gestures=False, extra_effort=True, dice={"jedi": [10]})
    table.use("jedi", "levitation", dice={"jedi": [10]})
    assert table.wait(59).rolls() == []
    assert table.wait(1, jedi=[10]).against("jedi") == [14 - 2 - 2]
    table.wait(600, jedi=[10, 11])
    assert table.sustaining("jedi") == ["levitation"]
