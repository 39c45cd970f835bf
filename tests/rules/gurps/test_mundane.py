import pytest

from kyberlink_rules.core.errors import Invalid, NotAllowed
from tests.rules.table import Table, jedi


def test_an_ordinary_skill_is_rolled_at_its_level_and_never_as_a_repeated_attempt():
    table = Table(jedi=jedi(skills={"Stealth": 13}))
    for _ in range(2):
        (roll,) = table.use("jedi", "success_roll", skill="stealth", dice={"jedi": [15]}).rolls()
        assert (roll.check.target, roll.verdict, table.fp("jedi")) == (13, "failure by 2", 11)


@pytest.mark.parametrize("skill", ["confuse", "cooking"])
def test_neither_a_force_skill_nor_an_unlisted_one_is_on_offer(skill):
    with pytest.raises(Invalid, match=r"options\.skill"):
        Table().use("jedi", "success_roll", skill=skill)


def test_someone_stunned_may_roll_an_attribute_but_no_skill():
    table = Table(jedi=jedi(skills={"stealth": 13}))
    table.do("impose", target="jedi", status="stunned")
    assert table.skill("jedi", "success_roll", skill="ht") == 11
    with pytest.raises(NotAllowed, match="stunned"):
        table.use("jedi", "success_roll", skill="stealth")


@pytest.mark.parametrize(
    ("advantage", "level"),
    [
        ("danger_sense", 14),
        ("intuition", 12),
        ("empathy", 12),
        ("animal_empathy", 12),
        ("plant_empathy", 12),
    ],
)
def test_force_sensitive_includes_five_advantages_which_the_gm_rolls(advantage, level):
    table = Table(jedi=jedi(per=14))
    told = table.use("jedi", "success_roll", skill=advantage, dice={"jedi": [10]})
    assert (told.against("jedi"), told.to_players.rolls()) == ([level], [])
    with pytest.raises(Invalid, match=r"options\.skill"):
        table.use("guard", "success_roll", skill=advantage)


def test_darkness_hinders_vision_and_not_hearing():
    table = Table(settings={"darkness": 3})
    assert [table.skill("jedi", "success_roll", skill=s) for s in ("vision", "hearing")] == [9, 12]


def test_natural_recovery_is_one_ht_roll_a_day_for_one_hp():
    table = Table(jedi=jedi(resources={"hp": 7}))
    assert table.use("jedi", "natural_recovery", dice={"jedi": [11]}).against("jedi") == [11]
    with pytest.raises(NotAllowed, match="today"):
        table.use("jedi", "natural_recovery")
    table.end_day()
    table.use("jedi", "natural_recovery", dice={"jedi": [12]})
    assert table.hp("jedi") == 8
