import pytest

from kyberlink_rules.core.errors import NotAllowed
from tests.rules.table import Table, friend, guard, jedi

DAY = 24 * 3600


def ward(skills=None, patient=None, **changes):
    """The friend has 4 of 10 HP, and 250 rads."""
    usual = {"at": (0, 1), "resources": {"hp": 4, "rads": 250}}
    user = jedi(skills={"healing": 14} | (skills or {}), **changes)
    foe = guard(at=(1, 0), st=17, dx=14, resources={"hp": 5, "rads": 30})
    return Table(jedi=user, friend=friend(**usual | (patient or {})), guard=foe)


def heal(table, *dice, **options):
    return table.use("jedi", "healing", "friend", **options, dice={"jedi": list(dice)})


def skill(table, **options):
    return table.skill("jedi", "healing", "friend", **options)


def crippled(ht_roll=12):
    """A 6 HP blow to the arm. A failed HT roll makes it lasting, and a botched one permanent."""
    table = ward(patient={"resources": {}})
    dice = {"guard": [8, 5], "friend": [8, ht_roll]}
    table.use("guard", "attack", "friend", location="arm", answers={"defense": "none"}, dice=dice)
    return table


@pytest.mark.parametrize(("options", "healed"), [({"hp": 2}, 2), ({"hp": 9}, 6), ({}, 6)])
def test_each_fp_heals_one_hp_up_to_what_is_missing(options, healed):
    table = ward()
    assert table.odds("jedi", "healing", "friend", **options).costs == {"fp": healed}
    heal(table, 14, **options)
    assert (table.hp("friend"), table.fp("jedi")) == (4 + healed, 11 - healed)


@pytest.mark.parametrize(("effort", "healed"), [(False, 10), (True, 9)])
def test_with_no_amount_given_it_leaves_the_healer_one_fp(effort, healed):
    wounds, rays = (ward(patient={"resources": {"hp": -5, "rads": 250}}) for _ in range(2))
    heal(wounds, 10, extra_effort=effort)
    heal(rays, 10, mode="radiation", extra_effort=effort)
    assert (wounds.hp("friend"), wounds.fp("jedi")) == (healed - 5, 1)
    assert (rays.resource("friend", "rads"), rays.fp("jedi")) == (250 - 10 * healed, 1)


def test_with_no_target_the_user_heals_themselves():
    table = ward(resources={"hp": 7})
    table.use("jedi", "healing", dice={"jedi": [10]})
    assert (table.hp("jedi"), table.fp("jedi")) == (10, 8)


@pytest.mark.parametrize(
    ("options", "level"),
    [({"physiology": 4}, 10), ({"concentrate": "minute"}, 16), ({"concentrate": "hour"}, 18)],
)
def test_physiology_and_patience_count(options, level):
    assert skill(ward(), **options) == level


def test_an_unconscious_subject_and_the_dark_side_penalty_lower_it():
    table = ward(resources={"dark_side_penalty": 1})
    table.do("impose", target="friend", status="unconscious")
    assert skill(table) == 11


@pytest.mark.parametrize(("level", "turns"), [(14, 6), (18, 2), (25, 1)])
def test_it_takes_twenty_seconds_less_the_skill(level, turns):
    table = ward({"healing": level})
    table.turn(1, 0, "jedi")
    heal(table, *[10] * (turns == 1))
    for round in range(2, turns + 1):
        assert table.hp("friend") == 4
        table.turn(round, 0, "jedi", jedi=[10] * (round == turns))
    assert table.hp("friend") == 10


@pytest.mark.parametrize(
    ("patient", "options", "why"),
    [
        ({"at": (0, 2)}, {}, "too far"),
        ({"kind": "droid"}, {}, "living"),
        ({"side": "empire"}, {}, "willing"),
        ({"resources": {}}, {}, "unhurt"),
        ({"resources": {}}, {"mode": "radiation"}, "no rads"),
        ({}, {"mode": "affliction"}, "no such affliction"),
        ({}, {"mode": "crippling"}, "no crippled limb"),
    ],
)
def test_it_needs_a_living_willing_patient_within_reach(patient, options, why):
    with pytest.raises(NotAllowed, match=why):
        skill(ward(patient=patient), **options)


def test_a_helpless_enemy_need_not_agree():
    table = ward()
    table.do("impose", target="guard", status="paralyzed")
    assert table.skill("jedi", "healing", "guard") == 14


def test_a_stranger_is_asked_and_a_refusal_costs_nothing():
    table = ward(patient={"side": None})
    heal(table, ask=True)
    table.do("answer", question=table.questions[0].id, choice="resist")
    assert (table.hp("friend"), table.fp("jedi"), skill(table)) == (4, 11, 14)


def test_a_failure_costs_a_die_of_fp_and_the_next_try_is_a_repeated_attempt():
    table = ward()
    assert heal(table, 15, 4).notes == ["jedi's Healing fails."]
    assert heal(table, 13, hp=1).against("jedi") == [13]
    assert (table.fp("jedi"), table.hp("friend")) == (11 - 4 - 1 - 1, 5)


@pytest.mark.parametrize("physician", [0, 14])
def test_a_critical_failure_also_does_a_die_of_damage_through_dr(physician):
    table = ward({"physician": physician}, {"dr": 5})
    assert "jedi's Healing goes badly wrong." in heal(table, 18, 2, 3).notes
    assert (table.fp("jedi"), table.hp("friend")) == (9, 1)


def test_physician_fifteen_softens_only_the_days_first_critical_failure():
    table = ward({"physician": 15})
    heal(table, 18, 1)
    assert table.hp("friend") == 4
    heal(table, 18, 1, 2)
    assert table.hp("friend") == 2
    table.wait(DAY)
    assert heal(table, 18, 1).damage_dice() == ["1d"]


def test_one_hp_stops_bleeding():
    table = ward()
    table.do("impose", target="friend", status="bleeding")
    heal(table, 10, hp=1)
    assert table.statuses("friend") == {}


def test_successes_of_a_kind_on_a_subject_add_up_until_a_day_after_the_last():
    table = ward(resources={"hp": 9})
    heal(table, 10, hp=1)
    table.wait(DAY - 1)
    assert heal(table, 10, hp=1).against("jedi") == [11]
    assert (skill(table, mode="radiation"), table.skill("jedi", "healing")) == (14, 14)
    table.wait(DAY - 1)
    assert skill(table) == 8
    table.wait(1)
    assert skill(table) == 14


@pytest.mark.parametrize(("rolled", "repaired"), [(8, True), (9, False)])
def test_healing_all_of_a_lasting_crippling_brings_a_roll_at_minus_six(rolled, repaired):
    table = crippled()
    assert heal(table, 10, rolled, extra_effort=True).against("jedi") == [17, 8]
    assert ("crippled" not in table.statuses("friend")) == repaired


def test_a_limb_that_is_only_partly_healed_gets_no_roll():
    table = crippled()
    assert heal(table, 10, hp=5).against("jedi") == [14]
    with pytest.raises(NotAllowed, match="Heal all"):
        skill(table, mode="crippling")


def test_the_roll_for_a_limb_may_be_tried_again_as_a_repeated_attempt():
    table = crippled()
    heal(table, 10, 9)
    assert heal(table, 7, mode="crippling").against("jedi") == [7]
    assert ("crippled" in table.statuses("friend"), table.fp("jedi")) == (False, 4)


def test_a_permanent_crippling_is_beyond_it():
    table = crippled(ht_roll=18)
    heal(table, 10)
    with pytest.raises(NotAllowed, match="permanent"):
        skill(table, mode="crippling")


@pytest.mark.parametrize(("rads", "fp"), [(10, 1), (30, 3), (31, 4)])
def test_each_fp_sheds_ten_rads(rads, fp):
    table = ward()
    heal(table, 10, mode="radiation", rads=rads)
    assert (table.resource("friend", "rads"), table.fp("jedi")) == (250 - rads, 11 - fp)


@pytest.mark.parametrize(("modifier", "fp"), [(1, 1), (0, 1), (-1, 2), (-4, 8)])
def test_a_disease_costs_twice_its_penalty(modifier, fp):
    table = ward()
    table.do("impose", target="friend", status="diseased")
    assert heal(table, 9, mode="disease", modifier=modifier).against("jedi") == [14 + modifier]
    assert (table.statuses("friend"), table.fp("jedi")) == ({}, 11 - fp)


@pytest.mark.parametrize(
    ("status", "penalty"),
    {"severe_pain": 0, "terrible_pain": 1, "blinded": 1, "agony": 2, "paralyzed": 3}.items(),
)
def test_an_affliction_is_minus_one_for_each_full_fifty_percent(status, penalty):
    table = ward()
    table.do("impose", target="friend", status=status, seconds=60)
    told = heal(table, 9, mode="affliction", affliction=status)
    assert (told.against("jedi"), table.fp("jedi")) == ([14 - penalty], 11 - max(1, 2 * penalty))
    assert set(table.statuses("friend")) <= {"prone"}


def test_the_worst_affliction_is_cured_first_and_alone():
    table = ward()
    for status in ("tipsy", "dazed"):
        table.do("impose", target="friend", status=status)
    heal(table, 9, mode="affliction")
    assert table.statuses("friend") == {"tipsy": None}


def test_the_gm_gives_the_worth_of_any_other_affliction():
    table = ward()
    assert heal(table, 9, mode="affliction", percent=149).against("jedi") == [12]
    assert table.fp("jedi") == 7


@pytest.mark.parametrize("mode", ["injury", "radiation"])
def test_a_players_odds_do_not_measure_an_npcs_hurts(mode):
    odds = ward().odds("jedi", "healing", "guard", mode=mode, willing=True, by_player=True)
    assert odds.costs == {"fp": 10}
    assert any("up to" in note for note in odds.notes)
