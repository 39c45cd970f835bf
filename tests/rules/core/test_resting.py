import pytest

from kyberlink_rules.core.errors import Invalid, NotAllowed
from kyberlink_rules.core.time.timeline import DAY, HOUR
from tests.rules.d6 import table as d6
from tests.rules.d6.pi.table import Table as Pi
from tests.rules.ffg import table as ffg
from tests.rules.table import Table, guard, jedi


def rest(table, seconds, **fields):
    return table.do("rest", seconds=seconds, **fields)


@pytest.mark.parametrize(("seconds", "fp"), [(599, 2), (600, 3), (HOUR, 8), (8 * HOUR, 11)])
def test_gurps_gives_back_a_point_of_fatigue_for_every_ten_minutes(seconds, fp):
    table = Table(jedi=jedi(resources={"fp": 2, "hp": 5, "missed_sleep": 3}))
    rest(table, seconds)
    assert (table.fp("jedi"), table.hp("jedi"), table.now) == (fp, 5, seconds)
    assert table.resource("jedi", "missed_sleep") == max(0, 3 - seconds // HOUR)


def test_each_full_day_brings_a_roll_to_heal_and_ends_a_day():
    table = Table(jedi=jedi(resources={"hp": 5}))
    table.do("adjust", actor="jedi", resource="dark_side_points", by=1)
    told = rest(table, 2 * DAY + HOUR, dice={"jedi": [11, 12, 12]})
    assert (told.against("jedi"), table.hp("jedi")) == ([11, 12, 11], 6)  # HT, Will − 1, HT


def test_only_the_named_and_the_living_recover_but_time_passes_for_all():
    tired = {"resources": {"fp": 1}}
    table = Table(jedi=jedi(**tired), guard=guard(**tired), corpse=guard(**tired))
    table.do("impose", target="corpse", status="dead")
    table.do("impose", target="guard", status="blinded", seconds=60)
    rest(table, 600, who=["jedi", "corpse"])
    assert [table.fp(who) for who in ("jedi", "guard", "corpse")] == [2, 1, 1]
    assert "blinded" not in table.statuses("guard")


def test_time_that_has_passed_already_does_not_pass_again():
    table = Table(jedi=jedi(resources={"fp": 1}))
    table.do("impose", target="jedi", status="blinded", seconds=60)
    rest(table, 600, passed=True)
    assert (table.fp("jedi"), table.now, table.statuses("jedi")["blinded"]) == (2, 0, 60)


def test_undo_takes_back_the_whole_rest():
    table = Table(jedi=jedi(resources={"fp": 1}))
    table.do("impose", target="jedi", status="blinded", seconds=60)
    rest(table, HOUR)
    table.do("undo")
    assert (table.fp("jedi"), table.now, table.statuses("jedi")["blinded"]) == (1, 0, 60)


def test_nobody_rests_in_a_combat_nor_past_the_limit():
    table = Table()
    with pytest.raises(Invalid, match="seconds"):
        rest(table, 61 * DAY)
    with pytest.raises(Invalid, match="who"):
        rest(table, 60, who=["nobody"])
    table.turn(1, 0, "guard")
    with pytest.raises(NotAllowed, match="combat"):
        rest(table, 60)


@pytest.mark.parametrize(
    ("hours", "wounds", "strain"), [(7, 5, 4), (8, 4, 0), (24, 4, 0), (32, 3, 0), (72, 2, 0)]
)
def test_ffg_heals_a_wound_and_all_strain_each_night(hours, wounds, strain):
    hurt = ffg.jedi(resources={"wounds": 5, "strain": 4})
    table = ffg.Table(jedi=hurt, troopers=ffg.troopers(resources={"wounds": 6}))
    rest(table, hours * HOUR)
    assert (table.wounds("jedi"), table.strain("jedi")) == (wounds, strain)
    assert table.wounds("troopers") == 6


@pytest.mark.parametrize(("days", "reminders"), [(6, 0), (7, 1), (14, 2)])
def test_ffg_reminds_of_a_critical_injurys_check_after_each_week(days, reminders):
    told = rest(ffg.Table(jedi=ffg.jedi(resources={"critical_injuries": 1})), days * DAY)
    assert sum("Resilience" in note for note in told.notes) == reminders


@pytest.mark.parametrize("kind", [d6.Table, Pi])
@pytest.mark.parametrize(
    ("level", "days", "rolls", "left"),
    [
        ("wounded", 2, [], {"wounded"}),
        ("wounded", 3, [7], set()),
        ("wounded", 3, [4], {"wounded_twice"}),
        ("wounded_twice", 6, [7, 7], set()),
        ("incapacitated", 13, [], {"incapacitated"}),
        ("incapacitated", 17, [9, 7], {"wounded"}),
    ],
)
def test_d6_rolls_strength_after_each_wounds_own_days(kind, level, days, rolls, left):
    table = kind()
    table.do(
        "impose", target="jedi", status=level, dice={"jedi": [30] * (level == "incapacitated")}
    )
    rest(table, days * DAY, dice={"jedi": rolls})
    assert table.statuses("jedi").keys() - {"unconscious", "prone"} == left


def test_d6_clears_the_tally_of_stuns_in_a_minute():
    table = d6.Table()
    for _ in range(2):
        table.hurt("jedi", "stunned")
    rest(table, 60)
    table.hurt("jedi", "stunned")  # a third would have knocked out Strength 3D
    assert table.has("jedi") == {"stunned"}


def test_a_rest_ends_the_scene():
    table = Pi()
    table.use("jedi", "hold_breath", dice={"jedi": [10, 10]})
    rest(table, 1)
    assert table.statuses("jedi") == {}
