import pytest

from kyberlink_rules.core.errors import NotAllowed
from kyberlink_rules.core.events import Ended
from tests.rules.table import Table, guard, jedi

HALF_A_DAY = 12 * 3600
SKILLS = {"brawling": 12, "stealth": 12, "research": 12, "hiking": 12}


def suffering(status, seconds=None, **changes):
    table = Table(jedi=jedi(skills=SKILLS, **changes), guard=guard(at=(1, 0)))
    table.do("impose", target="jedi", status=status, seconds=seconds)
    return table


def penalty(table, skill):
    (check,) = table.odds("jedi", "success_roll", skill=skill).checks
    return check.base - check.target


def dodge(table):
    checks = table.odds("guard", "attack", "jedi", answers={"defense": "dodge"}).checks
    return next((check.target for check in checks if check.actor == "jedi"), None)


@pytest.mark.parametrize(
    ("status", "dx", "iq", "ht_skill", "ht", "defence"),
    [
        ("tipsy", 1, 1, 0, 0, 0),
        ("drunk", 2, 2, 0, 0, 0),
        ("coughing", 3, 1, 0, 0, 0),
        ("drowsy", 2, 2, 0, 0, 0),
        ("nauseated", 2, 2, 2, 2, 1),
        ("moderate_pain", 2, 2, 2, 0, 0),
        ("severe_pain", 4, 4, 4, 0, 0),
        ("terrible_pain", 6, 6, 6, 0, 0),
        ("retching", 5, 5, 0, 0, 4),
    ],
)
def test_what_each_takes_off_a_roll(status, dx, iq, ht_skill, ht, defence):
    table = suffering(status)
    expected = {"dx": dx, "iq": iq, "research": iq, "hiking": ht_skill, "ht": ht, "will": ht}
    assert {skill: penalty(table, skill) for skill in expected} == expected
    assert (table.skill("jedi", "attack", "guard"), dodge(table)) == (12 - dx, 8 - defence)
    if status != "retching":
        assert table.skill("jedi", "confuse", "guard") == 14 - iq


@pytest.mark.parametrize(("trait", "lost"), [("high_pain_threshold", 2), ("low_pain_threshold", 8)])
def test_a_pain_threshold_halves_or_doubles_pain(trait, lost):
    assert penalty(suffering("severe_pain", traits={trait: 1}), "dx") == lost


def test_the_same_condition_twice_is_no_worse():
    table = suffering("drunk")
    table.do("impose", target="jedi", status="drunk")
    assert penalty(table, "dx") == 2


def test_coughing_bars_stealth():
    with pytest.raises(NotAllowed, match="Coughing"):
        penalty(suffering("coughing"), "stealth")


def test_retching_lowers_per_and_bars_concentration():
    table = suffering("retching")
    assert penalty(table, "per") == 5
    with pytest.raises(NotAllowed, match="cannot concentrate"):
        table.odds("jedi", "confuse", "guard")


@pytest.mark.parametrize(
    ("status", "falls", "defence"),
    [
        *((status, False, 4) for status in ("dazed", "choking")),
        *((status, True, 1) for status in ("agony", "ecstasy", "seizure")),
        ("paralyzed", False, None),
        *((status, True, None) for status in ("asleep", "unconscious", "coma", "heart_attack")),
    ],
)
def test_the_incapacitated_cannot_act_and_defend_badly_if_at_all(status, falls, defence):
    table = suffering(status, 60)
    assert ("prone" in table.statuses("jedi"), dodge(table)) == (falls, defence)
    for power in ("attack", "confuse"):
        with pytest.raises(NotAllowed, match="cannot act"):
            table.odds("jedi", power, "guard")


@pytest.mark.parametrize(
    ("status", "seconds", "dice", "fp"),
    [
        ("retching", 180, [], 1),
        ("agony", 120, [], 2),
        ("ecstasy", 121, [], 3),
        ("seizure", 60, [4], 4),
        ("choking", 5, [], 5),
        ("dazed", 60, [], 0),
    ],
)
def test_what_each_costs_in_fp(status, seconds, dice, fp):
    table = suffering(status, seconds)
    table.wait(seconds, jedi=dice)
    assert (table.fp("jedi"), "stunned" in table.statuses("jedi")) == (11 - fp, True)


@pytest.mark.parametrize(("endured", "fp"), [(0, 0), (130, 3)])
def test_agony_that_is_lifted_costs_only_the_time_endured_and_leaves_no_stun(endured, fp):
    table = suffering("agony", 600)
    table.wait(endured)
    table.do("dismiss", target="jedi", status="agony")
    assert (table.fp("jedi"), list(table.statuses("jedi"))) == (11 - fp, ["prone"])


@pytest.mark.parametrize(
    ("status", "ends"),
    [("dazed", True), ("asleep", True), ("unconscious", False), ("agony", False)],
)
def test_an_injury_ends_a_daze_or_sleep_with_no_stun(status, ends):
    table = suffering(status, 60)
    table.harm("jedi", 1)
    assert set(table.statuses("jedi")) & {status, "stunned"} == (set() if ends else {status})


@pytest.mark.parametrize(
    ("status", "dice", "kept"),
    [("drunk", [], True), ("dazed", [10], True), ("retching", [11], False), ("asleep", [], False)],
)
def test_being_incapacitated_tests_what_the_victim_maintains(status, dice, kept):
    table = Table()
    table.use("jedi", "levitation", height=0, dice={"jedi": [10]})
    table.do("impose", target="jedi", status=status, dice={"jedi": dice})
    assert bool(table.sustaining("jedi")) == kept


@pytest.mark.parametrize(
    ("rolls", "outcome"), [([11], set()), ([12, 5, 11], {"coma"}), ([12, 11, 12], {"dead"})]
)
def test_a_coma_allows_one_roll_to_wake_and_then_only_rolls_to_live(rolls, outcome):
    table = suffering("coma")
    assert table.wait(HALF_A_DAY - 1).rolls() == []
    table.wait(2 * HALF_A_DAY + 1, jedi=rolls)
    assert set(table.statuses("jedi")) - {"prone"} == outcome


def test_a_heart_attack_takes_all_fp_and_kills_in_a_third_of_ht_minutes():
    table = suffering("heart_attack")
    assert (table.fp("jedi"), table.hp("jedi")) == (-11, 10)
    table.wait(219)
    assert "dead" not in table.statuses("jedi")
    told = table.wait(1)
    assert ("dead" in table.statuses("jedi"), told.of(Ended)) == (True, [])


def test_someone_resuscitated_lives_but_is_unconscious():
    table = suffering("heart_attack")
    table.do("dismiss", target="jedi", status="heart_attack")
    table.wait(600)
    assert set(table.statuses("jedi")) == {"unconscious", "prone", "tired"}
