import pytest

from kyberlink_rules.core.errors import NotAllowed
from tests.rules.table import Table, guard, jedi


def adept(skill=14, **changes):
    skills = {"body_control": skill, "energy_sense": 14, "control_other": 15}
    return Table(jedi=jedi(skills=skills, **changes), guard=guard(skills={"diagnosis": 12}))


def entranced(roll=10, **options):
    table = adept()
    table.use("jedi", "body_control", mode="trance", **options, dice={"jedi": [roll]})
    return table


def test_it_defaults_to_meditation_minus_five():
    table = Table(jedi=jedi(skills={"meditation": 14}))
    assert table.skill("jedi", "body_control", mode="trance") == 9


@pytest.mark.parametrize(("roll", "fp"), [(14, 6), (15, 5)])
def test_a_success_regains_one_fp_after_two_minutes(roll, fp):
    table = adept(resources={"fp": 5})
    table.use("jedi", "body_control", dice={"jedi": [roll]})
    table.wait(119)
    assert table.fp("jedi") == 5
    table.wait(1)
    assert table.fp("jedi") == fp


def test_one_fp_is_on_its_way_at_a_time_and_none_beyond_the_maximum():
    table = adept(resources={"fp": 10})
    table.use("jedi", "body_control", dice={"jedi": [10]})
    with pytest.raises(NotAllowed, match="still regaining"):
        table.use("jedi", "body_control")
    table.do("adjust", actor="jedi", resource="fp", by=1)
    table.wait(120)
    assert table.fp("jedi") == 11
    with pytest.raises(NotAllowed, match="all their FP"):
        table.use("jedi", "body_control")


def test_entering_the_trance_takes_twenty_seconds_less_the_skill():
    table = adept(18)
    table.turn(1, 0, "jedi")
    table.use("jedi", "body_control", mode="trance")
    assert "trance" not in table.statuses("jedi")
    table.turn(2, 0, "jedi", jedi=[10])
    assert table.statuses("jedi") == {"trance": None}


@pytest.mark.parametrize(("roll", "air", "times"), [(14, 100, 1), (10, 60, 5), (3, 0, 12)])
def test_each_point_of_margin_saves_a_tenth_of_the_air_and_stretches_rations(roll, air, times):
    told = adept().use("jedi", "body_control", mode="trance", dice={"jedi": [roll]})
    assert f"{air}% of the usual air, and lasts {times}×" in told.to_players.notes[0]


@pytest.mark.parametrize(("roll", "fp"), [(14, 1), (10, 5), (4, 11)])
def test_the_trance_slows_ten_seconds_of_suffocation(roll, fp):
    table = entranced(roll)
    table.do("impose", target="jedi", status="suffocating")
    table.wait(10)
    assert table.fp("jedi") == fp


@pytest.mark.parametrize(("power", "targets"), [("confuse", ["guard"]), ("energy_sense", [])])
def test_someone_in_the_trance_neither_acts_nor_senses(power, targets):
    with pytest.raises(NotAllowed, match="trance"):
        entranced().use("jedi", power, *targets)


def test_someone_in_the_trance_does_not_defend():
    odds = entranced().odds("guard", "attack", "jedi", weapon="blaster")
    assert [check.actor for check in odds.checks] == ["guard"]


def test_an_injury_or_the_alarm_wakes_them():
    hurt, timed = entranced(), entranced(hours=1.1)
    hurt.wait(100_000)
    assert hurt.statuses("jedi") == {"trance": None}
    hurt.harm("jedi", 1)
    assert "trance" not in hurt.statuses("jedi")
    assert timed.statuses("jedi") == {"trance": 3960}


def test_the_trance_releases_what_takes_concentration():
    table = adept()
    table.use("jedi", "control_other", "guard", dice={"jedi": [12], "guard": [10]})
    table.use("jedi", "body_control", mode="trance", dice={"jedi": [10]})
    assert (table.sustaining("jedi"), table.statuses("guard")) == ([], {"controlled": 180})


@pytest.mark.parametrize(("roll", "finding"), [(7, "is alive"), (8, "no sign of life")])
def test_diagnosis_must_win_a_quick_contest_to_find_life(roll, finding):
    dice = {"guard": [roll], "jedi": [10]}
    told = entranced().use("guard", "success_roll", "jedi", skill="diagnosis", dice=dice)
    assert (told.against("guard"), told.against("jedi")) == ([12], [14])
    assert finding in told.notes[0]


def test_an_npc_who_feigns_death_is_not_given_away():
    table = Table(
        jedi=jedi(skills={"diagnosis": 12}),
        guard=guard(skills={"body_control": 14}, resources={"fp": 5}),
        settings={"open_numbers": True},
    )
    told = [
        table.use("guard", "body_control", dice={"guard": [10]}),
        table.use("guard", "body_control", mode="trance", dice={"guard": [10]}),
    ]
    assert not [event for one in told for event in one.to_players.events]
    assert len(table.wait(120).to_players.events) == 1  # that time passes
    odds = table.odds("jedi", "success_roll", "guard", skill="diagnosis", by_player=True)
    assert [check.actor for check in odds.checks] == ["jedi"]
    dice = {"jedi": [10], "guard": [10]}
    heard = table.use("jedi", "success_roll", "guard", skill="diagnosis", dice=dice).to_players
    assert (heard.rolls("guard"), heard.notes) == ([], [])


def test_a_known_poison_is_flushed_in_2d_minutes_by_a_roll_with_its_modifier():
    table = adept()
    with pytest.raises(NotAllowed, match="no poison"):
        table.use("jedi", "body_control", mode="flush")
    table.do("impose", target="jedi", status="poisoned")
    told = table.use("jedi", "body_control", mode="flush", poison=-4, dice={"jedi": [10, 7]})
    assert (told.against("jedi"), told.damage_dice()) == ([10], ["2d"])
    table.wait(419)
    assert "poisoned" in table.statuses("jedi")
    table.wait(1)
    assert table.statuses("jedi") == {}


@pytest.mark.parametrize(("skill", "rolled"), [(14, 14), (9, 11)])
def test_the_higher_of_it_and_ht_is_rolled_to_heal_and_endure_but_not_to_resist(skill, rolled):
    table = adept(skill, resources={"hp": 8})
    assert table.skill("jedi", "natural_recovery") == rolled
    for roll, target in (("endurance", rolled), ("ht", 11)):
        told = table.use("jedi", "success_roll", skill=roll, dice={"jedi": [10]})
        assert told.against("jedi") == [target]


@pytest.mark.parametrize("sense", ["per", "vision", "hearing", "danger_sense"])
def test_someone_in_the_trance_makes_no_sense_roll(sense):
    with pytest.raises(NotAllowed, match="trance"):
        entranced().odds("jedi", "success_roll", skill=sense)
