"""The sheet check. Every attribute is 12."""

import pytest

from kyberlink_rules.gurps import GURPS
from kyberlink_rules.gurps.skills import SKILLS
from tests.rules.table import Table, friend

TRAINED = {"force_sensitive": 1, "trained_by_a_master": 1}
BY_ID = {skill.id: skill for skill in SKILLS}


def check(skills=None, traits=TRAINED, **sheet):
    scores = dict.fromkeys(("st", "dx", "iq", "ht"), 12)
    table = Table(jedi=friend(skills=skills or {}, traits=traits, **scores | sheet))
    return GURPS.check_sheet(table.play, "jedi")


def test_the_five_traits_have_their_costs():
    traits = {
        "force_sensitive": 1,
        "force_talent": 2,
        "dark_side_penalty": 3,
        "force_susceptibility": 4,
    }
    checked = check(traits=traits)
    assert list(checked.costs.values()) == [100, 30, -12, -9]
    assert not checked.problems
    assert any("20%" in note for note in checked.notes)
    assert check(traits={"force_resistance": 4}).costs == {"Force Resistance": 12}
    assert sum(check(traits={"dark_side_penalty": 10}).costs.values()) == -31


@pytest.mark.parametrize(
    ("sheet", "problem"),
    [
        ({"traits": {"force_sensitive": 1, "force_resistance": 1}}, "with Force Sensitive"),
        (
            {"traits": {"force_susceptibility": 1, "force_resistance": 1}},
            "with Force Susceptibility",
        ),
        ({"traits": {"force_talent": 1}}, "Force Talent needs Force Sensitive"),
        ({"traits": {"force_susceptibility": 6}}, "stops at 5"),
        ({"traits": {"dark_side_penalty": 11}}, "stops at 10"),
        ({"iq": 5}, "sapient"),
        (
            {"traits": {"trained_by_a_master": 1}, "skills": {"meditation": 12}},
            "need Force Sensitive",
        ),
        ({"traits": {"force_sensitive": 1}, "skills": {"meditation": 12}}, "Trained By A Master"),
        ({"skills": {"meditation": 8}}, "2 below"),
        ({"techniques": {"blind_shot": 1}}, "needs Blind Fighting"),
        (
            {"techniques": {"blind_shot": 4}, "skills": {"blind_fighting": 12, "combat_sense": 12}},
            "at most 3",
        ),
    ],
)
def test_a_limit_or_an_exclusion_is_reported(sheet, problem):
    (found,) = check(**sheet).problems
    assert problem in found


def test_a_skill_with_a_default_can_be_self_taught():
    assert not check({"body_control": 12}, {"force_sensitive": 1}).problems


@pytest.mark.parametrize(
    ("skill", "points"),
    [
        ("meditation", {10: 1, 11: 2, 12: 4, 15: 16}),
        ("hold_breath", {11: 1, 14: 8}),
        ("life_extension", {9: 1, 12: 8}),
    ],
)
def test_a_skills_cost_follows_its_difficulty(skill, points):
    assert {level: check({skill: level}).costs[BY_ID[skill].name] for level in points} == points


def test_force_talent_makes_a_level_cheaper_and_a_default_is_free():
    assert check({"meditation": 15}, TRAINED | {"force_talent": 3}).costs["Meditation"] == 4
    assert check({"meditation": 17, "body_control": 12}).costs["Body Control"] == 0


# The least that the supplement asks for, and the skills that ask it. A star is any other skill.
NEEDS = {
    "": "body_control combat_sense meditation sense_force",
    "sense_force": "beast_rouser beast_soother blind_fighting breaking_blow energy_sense false_aura"
    " force_strike object_read send_thoughts read_thoughts",
    "combat_sense": "blind_fighting",
    "send_thoughts": "confuse mindlink suggest",
    "energy_sense": "control_energy",
    "send_thoughts suggest": "control_other hallucination",
    "apportation": "deflect_missile flying_leap force_grip immovable_stance light_walk",
    "body_control": "force_shout healing hold_breath immovable_stance life_extension"
    " steal_vitality",
    "sense_force meditation": "harmony",
    "suggest": "insignificance",
    "flying_leap light_walk apportation": "levitation",
    "body_control sense_force": "magnify_senses",
    "force_strike steal_vitality": "malacia",
    "* *": "apportation",
    "* * *": "control_temperature imbue_crystal",
    "control_energy * * * * * *": "deflect_energy",
    "body_control * * *": "doppleganger",
    "* * * * * * * * * *": "force_alchemy",
    "sense_force * * * *": "force_suppression",
    "force_grip malacia beast_rouser": "force_lightning",
}
ANY = (
    "confuse harmony healing hold_breath levitation light_walk meditation mindlink suggest malacia"
)


def unmet(skill, known, **sheet):
    problems = check(dict.fromkeys([skill, *known], 12), **sheet).problems
    return [problem for problem in problems if problem.startswith(f"{BY_ID[skill].name} needs")]


@pytest.mark.parametrize(
    ("skill", "needs"),
    [(skill, needs) for needs, skills in NEEDS.items() for skill in skills.split()],
)
def test_every_prerequisite_is_needed_and_they_are_enough(skill, needs):
    spare = iter(ANY.split())
    known = [next(spare) if id == "*" else id for id in needs.split()]
    assert not unmet(skill, known)
    assert all(unmet(skill, set(known) - {id}) for id in known)


def test_that_table_has_every_skill():
    assert {skill for skills in NEEDS.values() for skill in skills.split()} == set(BY_ID)


@pytest.mark.parametrize("skill", ["control_other", "force_alchemy", "harmony"])
def test_three_skills_need_iq_twelve(skill):
    assert unmet(skill, set(BY_ID), iq=11) == [f"{BY_ID[skill].name} needs IQ 12."]


def test_the_sides_and_attributes_are_those_of_the_supplement_and_the_rulings():
    def having(field, value):
        return " ".join(sorted(id for id, skill in BY_ID.items() if getattr(skill, field) == value))

    assert having("side", "light") == "harmony healing meditation"
    assert having("side", "dark") == (
        "beast_rouser control_other force_alchemy force_grip force_lightning malacia steal_vitality"
    )
    assert (
        having("based_on", "per")
        == "blind_fighting combat_sense energy_sense object_read sense_force"
    )
    assert (
        having("based_on", "dx")
        == "deflect_energy deflect_missile flying_leap immovable_stance light_walk"
    )
    assert having("based_on", "ht") == "body_control hold_breath life_extension"


@pytest.mark.parametrize(
    ("skill", "parent", "level"),
    [
        ("body_control", "meditation", 11),
        ("deflect_missile", "apportation", 11),
        ("force_grip", "apportation", 12),
        ("imbue_crystal", "force_alchemy", 13),
        ("object_read", "sense_force", 10),
    ],
)
def test_a_default_takes_force_sensitive(skill, parent, level):
    for traits, expected in ((TRAINED, level), ({}, None)):
        table = Table(jedi=friend(skills={parent: 16}, traits=traits))
        assert BY_ID[skill].level(table.play.character("jedi")) == expected


@pytest.mark.parametrize(
    ("written", "spoken", "targets"),
    [("Doppelganger", "doppelganger", ()), ("Move Object", "move_object", ("guard",))],
)
def test_the_usual_spellings_work_on_a_sheet_and_in_a_command(written, spoken, targets):
    table = Table(jedi=friend(skills={written: 16}))
    assert table.odds("jedi", spoken, *targets).checks[0].base == 16
