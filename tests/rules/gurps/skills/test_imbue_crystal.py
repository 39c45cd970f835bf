import pytest

from kyberlink_rules.core.errors import NotAllowed
from tests.rules.table import Table, jedi

SKILLS = {"imbue_crystal": 17, "technics_lightsaber": 13, "force_sword": 14}


def workshop(skills=SKILLS, **changes):
    return Table(jedi=jedi(skills=skills, **changes))


def imbue(table, *dice, **options):
    return table.use("jedi", "imbue_crystal", **options, dice={"jedi": list(dice)})


def damage(table, weapon="force_sword"):
    return table.odds("jedi", "attack", "guard", weapon=weapon).notes[0].split()[3]


def test_it_defaults_to_force_alchemy_minus_three_and_technics_to_iq_minus_five():
    checks = workshop({"force_alchemy": 15}).odds("jedi", "imbue_crystal").checks
    assert [check.target for check in checks] == [12, 7]


def test_each_point_of_bonus_is_minus_one_and_adds_to_the_sword_alone():
    table = workshop()
    assert imbue(table, 14, 13, bonus=3).against("jedi") == [14, 13]
    assert (damage(table), damage(table, "blaster")) == ("8d+3", "3d")


@pytest.mark.parametrize(
    ("id", "type", "skill", "dice"),
    [
        ("green_lightsaber", "burn", "green_lightsaber", "7d+2"),
        ("shoto", "burn", "lightsaber_short", "7d+2"),
        ("club", "cr", "force_sword", "7d"),
    ],
)
def test_a_sheets_own_lightsaber_takes_the_crystal(id, type, skill, dice):
    table = workshop(weapons={id: {"damage": f"7d {type}", "skill": skill, "reach": 2}})
    imbue(table, 10, 10, bonus=2)
    assert damage(table, id) == dice


@pytest.mark.parametrize("dice", [[17], [10, 14]], ids=["Imbue Crystal", "Technics"])
def test_either_failure_wastes_the_work_and_a_new_try_starts_afresh(dice):
    table = workshop()
    told = imbue(table, *dice)
    assert (told.worked, table.statuses("jedi")) == (False, {})
    assert told.notes == ["jedi's crystal does not work. The materials are lost."]
    assert table.skill("jedi", "imbue_crystal") == 17


def test_a_new_crystal_replaces_the_old_but_a_failure_does_not():
    table = workshop()
    imbue(table, 10, 10, bonus=3)
    imbue(table, 17, bonus=5)
    assert damage(table) == "8d+3"
    imbue(table, 10, 10, bonus=1)
    assert damage(table) == "8d+1"


def days_until_done(table, days):
    for _ in range(days - 1):
        assert table.end_day().rolls() == []
    return table.end_day(jedi=[10, 10])


@pytest.mark.parametrize(("skill", "days"), [(14, 6), (19, 1), (25, 1)])
def test_it_takes_twenty_days_less_the_skill_and_is_rolled_on_the_last(skill, days):
    table = workshop(SKILLS | {"imbue_crystal": skill})
    imbue(table, mode="begin", bonus=2)
    assert days_until_done(table, days).against("jedi") == [skill - 2, 13]
    assert (table.statuses("jedi"), damage(table)) == ({"crystal": None}, "8d+2")


@pytest.mark.parametrize("why", ["skipped", "unconscious", "fighting"])
def test_a_missed_day_takes_two_to_make_up(why):
    table = workshop()
    imbue(table, mode="begin")
    if why == "skipped":
        imbue(table, mode="skip")
    elif why == "unconscious":
        table.do("impose", target="jedi", status=why)
    else:
        table.turn(1, 0, "jedi")
    table.end_day()
    table.do("end_combat", combat="fight")
    if why == "unconscious":
        table.do("dismiss", target="jedi", status=why)
    assert days_until_done(table, 4).against("jedi") == [17, 13]


@pytest.mark.parametrize("mode", ["imbue", "begin"])
def test_it_is_one_crystal_at_a_time_and_never_in_a_fight(mode):
    busy, fighting = workshop(), workshop()
    imbue(busy, mode="begin")
    fighting.turn(1, 0, "jedi")
    for table, why in ((busy, "already"), (fighting, "in a fight")):
        with pytest.raises(NotAllowed, match=why):
            imbue(table, mode=mode)


@pytest.mark.parametrize(
    ("options", "why"),
    [({"mode": "begin", "bonus": 15}, "below 3"), ({"mode": "skip"}, "not at work")],
)
def test_hopeless_work_is_not_begun_and_no_work_is_not_skipped(options, why):
    with pytest.raises(NotAllowed, match=why):
        imbue(workshop(), **options)


def test_the_days_that_an_npc_needs_are_not_heard():
    table = Table(guard=jedi(skills=SKILLS, at=(2, 0), npc=True))
    table.use("guard", "imbue_crystal", mode="begin")
    assert table.end_day().to_players.notes == ["The day ends."]


def test_work_that_the_gm_has_hidden_goes_on_untold():
    table = workshop()
    imbue(table, mode="begin")
    (work,) = table.play.effects_on("jedi")
    table.do("hide_effect", effect=work.id)
    told = table.end_day()
    assert "jedi has done 1 of 3 days' work on the crystal." in told.notes
    assert told.to_players.notes == ["The day ends."]
