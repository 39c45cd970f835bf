"""The general rules of the Force."""

import pytest

from kyberlink_rules.core.errors import Invalid, NotAllowed
from tests.rules.table import Table, crate, guard, jedi

FAILS = {"jedi": [16]}
RESISTED = {"jedi": [16], "guard": [10]}


class TestForceLevel:
    @pytest.mark.parametrize("level", [-5, -1, 0, 1, 5])
    def test_it_adds_to_a_force_skill_and_to_nothing_else(self, level):
        table = Table(settings={"force_level": level}, jedi=jedi(skills={"stealth": 12}))
        assert table.skill("jedi", "levitation") == 14 + level
        assert table.skill("jedi", "success_roll", skill="stealth") == 12

    @pytest.mark.parametrize(
        ("level", "aspect", "grip", "confuse"),
        [(2, "light", 14, 16), (2, "dark", 16, 16), (-2, "light", 12, 12)],
    )
    def test_an_aspected_area_gives_the_other_side_no_bonus(self, level, aspect, grip, confuse):
        table = Table(settings={"force_level": level, "aspect": aspect})
        assert table.skill("jedi", "force_grip", "guard") == grip
        assert table.skill("jedi", "confuse", "guard") == confuse

    def test_where_there_is_none_nothing_starts_and_what_was_maintained_is_lost(self):
        table = Table()
        table.use("jedi", "levitation", dice={"jedi": [10]})
        table.do("configure", table={"force_level": "none"}, dice={"jedi": [2]})
        assert (table.sustaining("jedi"), table.hp("jedi")) == ([], 8)
        with pytest.raises(NotAllowed, match="no Force here"):
            table.use("jedi", "levitation")


class TestExtraEffort:
    @pytest.mark.parametrize("roll", [10, 18])
    def test_it_is_three_for_one_fp_win_or_lose(self, roll):
        table = Table()
        told = table.use("jedi", "levitation", extra_effort=True, dice={"jedi": [roll]})
        assert (told.against("jedi"), table.fp("jedi")) == ([17], 10)

    def test_it_is_bought_once_a_roll(self):
        with pytest.raises(Invalid, match=r"options\.extra_effort"):
            Table().use("jedi", "levitation", extra_effort=2)

    def test_it_can_lift_a_hopeless_skill_to_three_or_more(self):
        table = Table(settings={"force_level": -5}, jedi=jedi(7))
        with pytest.raises(NotAllowed, match="at least 3"):
            table.use("jedi", "levitation")
        assert table.skill("jedi", "levitation", extra_effort=True) == 5


class TestWhoMayTry:
    def test_not_someone_without_the_skill(self):
        with pytest.raises(NotAllowed, match="does not know Confuse"):
            Table().use("guard", "confuse", "jedi")

    def test_a_listed_skill_needs_no_prerequisites(self):
        assert Table(guard=guard(skills={"confuse": 12})).skill("guard", "confuse", "jedi") == 12

    @pytest.mark.parametrize("status", ["stunned", "confused", "unconscious", "dead"])
    def test_not_someone_who_is(self, status):
        table = Table()
        table.do("impose", target="jedi", status=status)
        with pytest.raises(NotAllowed, match=f"cannot act: {status}"):
            table.use("jedi", "levitation")

    def test_not_someone_with_force_resistance(self):
        with pytest.raises(NotAllowed, match="Force Resistance"):
            Table(jedi=jedi(traits={"force_resistance": 1})).use("jedi", "levitation")

    def test_dark_side_penalty_touches_none_but_light_side_skills(self):
        table = Table(jedi=jedi(resources={"dark_side_penalty": 3}))
        assert table.skill("jedi", "levitation") == table.skill("jedi", "force_grip", "guard") == 14


class TestRepeatedAttempts:
    def test_each_failure_costs_the_next_try_an_fp_and_a_further_minus_one(self):
        table = Table()
        tries = [table.use("jedi", "levitation", dice=FAILS).against("jedi") for _ in range(4)]
        assert (tries, table.fp("jedi")) == ([[14], [13], [12], [11]], 8)

    def test_they_stop_below_skill_three(self):
        table = Table(jedi=jedi(4))
        table.use("jedi", "levitation", dice=FAILS)
        table.use("jedi", "levitation", dice=FAILS)
        with pytest.raises(NotAllowed, match="at least 3"):
            table.use("jedi", "levitation")
        assert table.fp("jedi") == 10

    def test_the_five_minutes_run_from_the_latest_attempt(self):
        table = Table()
        table.use("jedi", "levitation", dice=FAILS)
        table.wait(200)
        table.use("jedi", "levitation", dice=FAILS)
        table.wait(299)
        assert table.skill("jedi", "levitation") == 12
        table.wait(1)
        assert (table.skill("jedi", "levitation"), table.odds("jedi", "levitation").costs) == (
            14,
            {},
        )

    def test_a_first_success_leaves_no_mark(self):
        table = Table()
        table.use("jedi", "levitation", dice={"jedi": [10]})
        table.release("jedi", "levitation")
        assert (table.skill("jedi", "levitation"), table.odds("jedi", "levitation").costs) == (
            14,
            {},
        )

    def test_after_a_repeat_succeeds_the_penalty_stays_but_neither_grows_nor_costs(self):
        table = Table()
        table.use("jedi", "levitation", dice=FAILS)
        table.use("jedi", "levitation", dice={"jedi": [10]})
        table.release("jedi", "levitation")
        tries = [table.use("jedi", "levitation", dice=FAILS).against("jedi") for _ in range(2)]
        assert (tries, table.fp("jedi")) == ([[13], [13]], 10)

    def test_a_quick_contest_on_one_subject_always_counts_even_after_a_win(self):
        table = Table()
        dice = {"jedi": [8], "guard": [10]}
        tries = [table.use("jedi", "confuse", "guard", dice=dice).against("jedi") for _ in range(3)]
        assert (tries, table.fp("jedi")) == ([[14], [13], [12]], 9)

    def test_another_person_skill_or_user_is_another_feat(self):
        table = Table(guard=guard(name="Guard"), twin=guard(name="Guard"), master=jedi())
        table.use("jedi", "confuse", "guard", dice=RESISTED)
        assert table.skill("jedi", "confuse", "twin") == 14
        assert table.skill("jedi", "force_grip", "guard") == 14
        assert table.skill("master", "confuse", "guard") == 14

    def test_like_objects_are_one_subject(self):
        table = Table(one=crate(name="Crate 1"), two=crate(name="Crate 2"), keg=crate(name="Keg"))
        table.use("jedi", "apportation", "one", dice=FAILS)
        assert table.skill("jedi", "apportation", "two") == 11
        assert table.skill("jedi", "apportation", "keg") == 12

    def test_several_subjects_take_the_worst_count_and_one_fp(self):
        table = Table(twin=guard())
        for _ in range(2):
            table.use("jedi", "confuse", "guard", dice=RESISTED)
        table.use("jedi", "confuse", "twin", dice={"jedi": [16], "twin": [10]})
        preview = table.odds("jedi", "confuse", "guard", "twin")
        assert (preview.checks[0].target, preview.costs) == (14 - 1 - 2, {"fp": 1})


class TestResistanceAndSusceptibility:
    @pytest.mark.parametrize(
        ("traits", "skill", "will"),
        [
            ({"force_resistance": 2}, 8, 12),
            ({"force_susceptibility": 2}, 12, 8),
            ({"force_susceptibility": 7}, 15, 5),
        ],
    )
    def test_they_count_on_both_sides(self, traits, skill, will):
        table = Table(jedi=jedi(10), guard=guard(traits=traits))
        told = table.use("jedi", "confuse", "guard", dice=RESISTED)
        assert (told.against("jedi"), told.against("guard")) == ([skill], [will])

    def test_using_a_skill_on_someone_reveals_their_level(self):
        table = Table(guard=guard(traits={"force_resistance": 2}))
        heard = table.use("jedi", "confuse", "guard", dice=RESISTED).to_players
        assert heard.modifiers("jedi") == {"Subject's Force Resistance": -2}

    def test_among_several_subjects_they_shield_only_their_owner(self):
        table = Table(guard=guard(traits={"force_resistance": 2}), twin=guard())
        dice = {"jedi": [8], "guard": [10], "twin": [10]}
        table.use("jedi", "confuse", "guard", "twin", dice=dice)
        assert table.statuses("guard") == {"confused": 60}  # 11 − 8 against 12 − 10
        assert table.statuses("twin") == {"confused": 300}  # 13 − 8 against 10 − 10


@pytest.mark.parametrize(("will", "skill"), [(10, 16), (16, 16), (18, 18), (22, 20)])
def test_the_rule_of_16_caps_a_resisted_skill(will, skill):
    table = Table(jedi=jedi(20), guard=guard(will=will), crate=crate())
    assert table.use("jedi", "force_grip", "guard", dice={"jedi": [17], "guard": [10]}).against(
        "jedi"
    ) == [skill]
    assert table.skill("jedi", "force_grip", "crate") == 20


def test_a_skill_with_no_roll_still_tells_its_user_of_force_resistance():
    table = Table(
        jedi=jedi(skills={"force_lightning": 14}), guard=guard(traits={"force_resistance": 2})
    )
    told = table.use("jedi", "force_lightning", "guard", dice={"jedi": [15]})
    assert "guard has Force Resistance 2." in told.to_players.notes


def test_the_gm_is_told_when_a_contest_was_a_tie():
    told = Table().use("jedi", "confuse", "guard", dice={"jedi": [13], "guard": [9]})
    assert "A tie goes to guard." in set(told.notes) - set(told.to_players.notes)
