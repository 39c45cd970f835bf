import pytest

from kyberlink_rules.core.errors import NotAllowed
from tests.rules.table import Table, jedi

HOUR = 3600
SKILLS = {"meditation": 14, "force_sword": 14, "stealth": 12}
FOCUS = {"mode": "improve_concentration", "skill": "force_sword"}


def retreat(**changes):
    foe = jedi(at=(2, 0), side="empire", npc=True, skills={"meditation": 14})
    return Table(jedi=jedi(skills=SKILLS, **changes), guard=foe)


def meditate(table, rolled=10, **options):
    return table.use("jedi", "meditation", **options, dice={"jedi": [rolled]})


def roll_at(table, skill):
    return table.odds("jedi", "success_roll", skill=skill).checks[0].target


@pytest.mark.parametrize(
    ("mode", "skill"),
    {"improve_concentration": 14, "rest": 14, "increase_will": 12, "negate_pain": 10}.items(),
)
def test_each_use_has_its_penalty_and_patience_and_the_dark_side_count(mode, skill):
    table = retreat(resources={"dark_side_penalty": 1})
    waits = ("briefly", "minute", "hour")
    levels = [table.skill("jedi", "meditation", mode=mode, concentrate=time) for time in waits]
    assert levels == [skill - 1, skill + 1, skill + 3]


def test_it_takes_twenty_seconds_less_the_skill():
    table = retreat()
    for round in range(1, 6):
        table.turn(round, 0, "jedi")
        if round == 1:
            table.use("jedi", "meditation")
    assert table.turn(6, 0, "jedi", jedi=[10]).against("jedi") == [12]


def test_even_a_step_spoils_the_start():
    table = retreat()
    table.turn(1, 0, "jedi")
    table.use("jedi", "meditation")
    table.move("jedi", 0, 1)
    assert table.statuses("jedi") == {}


def test_trying_again_is_a_repeated_attempt():
    table = retreat()
    meditate(table, 13)
    assert (meditate(table).against("jedi"), table.fp("jedi")) == ([11], 10)


@pytest.mark.parametrize(("rolled", "bonus"), [(12, 2), (4, 5)])
def test_will_rises_for_an_hour_against_torture_and_mental_attack_only(rolled, bonus):
    table = retreat()
    assert meditate(table, rolled, mode="increase_will").notes == [f"jedi has +{bonus} Will."]
    table.wait(HOUR - 1)
    assert table.odds("guard", "confuse", "jedi").checks[1].target == 13 + bonus
    assert (roll_at(table, "resolve"), table.skill("jedi", "call_dark_side")) == (13 + bonus, 13)
    table.wait(1)
    assert roll_at(table, "resolve") == 13


def test_meditating_twice_does_not_add_up():
    table = retreat()
    meditate(table)
    meditate(table)
    assert (roll_at(table, "resolve"), table.sustaining("jedi")) == (15, [])


@pytest.mark.parametrize(("rolled", "bonus"), [(14, 2), (4, 3)])
def test_one_skill_gains_while_iq_per_and_other_skills_lose_two(rolled, bonus):
    table = retreat()
    assert meditate(table, rolled, **FOCUS).notes == [f"jedi has +{bonus} to Force Sword."]
    assert table.skill("jedi", "attack", "guard", weapon="force_sword") == 14 + bonus
    assert table.skill("jedi", "confuse", "guard") == 12
    others = {"stealth": 10, "iq": 10, "per": 10, "vision": 10, "dx": 12, "ht": 11, "will": 13}
    assert {skill: roll_at(table, skill) for skill in others} == others
    table.wait(HOUR)
    assert roll_at(table, "stealth") == 12


def test_the_focus_may_be_on_a_force_skill():
    table = retreat()
    meditate(table, **FOCUS | {"skill": "confuse"})
    assert table.skill("jedi", "confuse", "guard") == 16


def test_low_hp_and_fp_halve_nothing_for_an_hour():
    table = retreat(resources={"hp": 3, "fp": 3})

    def dodge_and_st():
        odds = table.odds("guard", "attack", "jedi", weapon="blaster")
        return odds.checks[1].target, roll_at(table, "st")

    meditate(table, mode="negate_pain")
    assert (dodge_and_st(), table.hp("jedi"), table.fp("jedi")) == ((8, 10), 3, 3)
    table.wait(HOUR)
    assert dodge_and_st() == (2, 5)


@pytest.mark.parametrize(("rolled", "hours", "left"), [(11, 2, 4), (10, 3, 0), (14, 2, 10)])
def test_each_hour_of_rest_is_worth_the_margin_in_hours_of_sleep(rolled, hours, left):
    table = retreat(resources={"missed_sleep": 10})
    meditate(table, rolled, mode="rest", hours=hours)
    with pytest.raises(NotAllowed, match="meditating"):
        table.odds("jedi", "confuse", "guard")
    table.wait(hours * HOUR)
    assert (table.resource("jedi", "missed_sleep"), table.statuses("jedi")) == (left, {})


def test_an_interrupted_rest_counts_as_far_as_it_got():
    table = retreat(resources={"missed_sleep": 10})
    meditate(table, mode="rest", hours=8)
    table.wait(HOUR // 2)
    table.harm("jedi", 1)
    assert table.resource("jedi", "missed_sleep") == 8


@pytest.mark.parametrize("mode", ["increase_will", "improve_concentration", "rest"])
def test_how_well_an_npc_meditated_is_not_heard(mode):
    plain, critical = (
        retreat().use("guard", "meditation", mode=mode, dice={"guard": [n]}) for n in (10, 4)
    )
    assert plain.to_players.events == critical.to_players.events
