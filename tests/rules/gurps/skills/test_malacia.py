import pytest

from kyberlink_rules.core.errors import NotAllowed
from kyberlink_rules.core.events import Offered, Started
from tests.rules.table import Table, guard, jedi

IRRITATING = {"tipsy": 0, "coughing": 1, "drunk": 1, "moderate_pain": 1, "nauseated": 2}
IRRITATING |= {"drowsy": 2, "severe_pain": 2, "terrible_pain": 3}
INCAPACITATING = {"daze": 3, "retching": 3, "agony": 5, "choking": 5, "ecstasy": 5, "seizure": 5}
INCAPACITATING |= {"paralysis": 8, "sleep": 8, "unconsciousness": 10}
PENALTIES = IRRITATING | INCAPACITATING | {"coma": 13, "heart_attack": 15}
STATUS = {"daze": "dazed", "paralysis": "paralyzed", "sleep": "asleep"}
STATUS |= {"unconsciousness": "unconscious"}


def lair(skill=14, foe=None, **changes):
    user = jedi(skills={"malacia": skill}, **changes)
    return Table(jedi=user, guard=guard(**{"at": (1, 0)} | (foe or {})))


def afflict(table, condition, theirs=10):
    dice = {"jedi": [10], "guard": [theirs]}
    return table.use("jedi", "malacia", "guard", condition=condition, dice=dice)


def afflicted(condition):
    """A victory by 2, over someone with the FP to outlast two minutes' choking."""
    table = lair(13 + PENALTIES[condition], {"fp": 200})
    told = afflict(table, condition)
    assert (told.against("jedi"), told.against("guard")) == ([12], [10])
    return table


@pytest.mark.parametrize("condition", IRRITATING)
def test_an_irritating_condition_lasts_a_minute_per_point_and_then_just_ends(condition):
    table = afflicted(condition)
    assert (table.statuses("guard"), table.sustaining("jedi")) == ({condition: 120}, [])
    table.wait(120)
    assert table.statuses("guard") == {}


@pytest.mark.parametrize("condition", INCAPACITATING)
def test_an_incapacitating_one_then_stuns_until_an_ht_roll(condition):
    table, status = afflicted(condition), STATUS.get(condition, condition)
    assert table.statuses("guard")[status] == 120
    table.wait(120, guard=[3] * (condition == "seizure"))
    assert set(table.statuses("guard")) - {"prone"} == {"stunned"}
    assert table.wait(5, guard=[11, 10]).against("guard") == [10, 10]
    assert set(table.statuses("guard")) <= {"prone"}


@pytest.mark.parametrize(("condition", "seconds"), [("coma", None), ("heart_attack", 200)])
def test_a_mortal_one_fells_its_victim_and_keeps_its_own_time(condition, seconds):
    statuses = afflicted(condition).statuses("guard")
    assert (statuses[condition], "prone" in statuses) == (seconds, True)


@pytest.mark.parametrize(
    ("options", "metres", "skill"),
    [
        ({}, 0.9, 14),
        ({}, 5.9, 9),
        ({"gestures": False}, 1, 11),
        ({"concentrate": "minute"}, 1, 15),
        ({"concentrate": "hour"}, 3, 15),
    ],
)
def test_range_gestures_and_patience_count(options, metres, skill):
    assert lair(foe={"at": (metres, 0)}).skill("jedi", "malacia", "guard", **options) == skill


@pytest.mark.parametrize(
    ("condition", "levels", "penalty"),
    [("coughing", 1, 0), ("daze", 9, 1), ("agony", 1, 4), ("agony", 9, 2), ("heart_attack", 9, 7)],
)
def test_a_technique_buys_off_half_of_one_penalty_rounded_up(condition, levels, penalty):
    table = lair(techniques={f"malacia_{condition}": levels})
    assert table.skill("jedi", "malacia", "guard", condition=condition) == 13 - penalty
    assert table.skill("jedi", "malacia", "guard", condition="seizure") == 8


def test_a_tie_fails_and_any_other_condition_is_then_a_repeated_attempt():
    table = lair()
    afflict(table, "tipsy", theirs=7)
    assert table.statuses("guard") == {}
    assert (afflict(table, "drunk").against("jedi"), table.fp("jedi")) == ([11], 10)


@pytest.mark.parametrize(
    ("foe", "condition", "why"),
    [({"kind": "droid"}, "tipsy", "living"), ({}, "coma", "at least 3")],
)
def test_it_needs_a_living_subject_and_a_skill_of_three(foe, condition, why):
    with pytest.raises(NotAllowed, match=why):
        afflict(lair(foe=foe), condition)


def test_the_players_hear_neither_the_npcs_roll_nor_the_duration_nor_the_gms_offer():
    told = afflict(lair(), "tipsy")
    heard = told.to_players
    assert (heard.rolls("guard"), heard.of(Offered), len(told.of(Offered))) == ([], [], 1)
    assert [started.seconds for started in heard.of(Started)] == [None]
