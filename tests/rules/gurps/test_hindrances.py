import pytest

from tests.rules.table import Table, guard, jedi

SABRE = {"damage": "8d (5) burn", "skill": "sabre", "level": 16, "parry": 12, "reach": 2}
KICK = {"damage": "1d cr", "skill": "brawling", "level": 11, "parry": 0, "natural": True}


def duel(*statuses, weapons=None, **changes):
    own = weapons or {"sabre": SABRE, "kick": KICK}
    user = jedi(skills={"confuse": 14}, weapons=own, dodge=9, **changes)
    table = Table(jedi=user, guard=guard(at=(1, 0), skills={"force_sword": 14}))
    for status in statuses:
        table.do("impose", target="jedi", status=status)
    return table


def defence(table, choice):
    dice = {"guard": [10], "jedi": [3]}
    told = table.use("guard", "attack", "jedi", answers={"defense": choice}, dice=dice)
    return told.against("jedi")[0]


@pytest.mark.parametrize(
    ("status", "attack", "dodge", "confuse"),
    [
        ("crouching", 14, 9, 14),
        ("kneeling", 14, 7, 14),
        ("sitting", 14, 7, 14),
        ("crawling", 12, 6, 14),
        ("grappled", 12, 9, 14),
        ("euphoria", 13, 9, 11),
        ("pain_5", 11, 9, 9),
        ("shock_2", 14, 9, 12),
        ("reeling", 16, 5, 14),
        ("tired", 16, 5, 14),
    ],
)
def test_what_each_hinders(status, attack, dodge, confuse):
    table = duel(status)
    assert table.skill("jedi", "attack", "guard", weapon="sabre") == attack
    assert table.skill("jedi", "confuse", "guard") == confuse
    assert defence(table, "dodge") == dodge


def test_shock_from_both_sides_adds_up_to_no_more_than_four():
    table = duel("shock_3")
    table.harm("jedi", 3)
    assert table.skill("jedi", "confuse", "guard") == 10


def test_reeling_by_the_gms_word_and_by_low_hp_halves_dodge_once():
    assert defence(duel("reeling", resources={"hp": 1}), "dodge") == 5


def test_a_weapons_own_parry_has_combat_reflexes_in_it_already():
    assert defence(duel(traits={"combat_reflexes": 1}), "parry") == 12


def test_nobody_is_disarmed_of_a_kick():
    assert duel("disarmed").skill("jedi", "attack", "guard", weapon="kick") == 11


def test_someone_with_nothing_that_parries_is_offered_no_parry():
    table = duel(weapons={"fist": KICK})
    table.use("guard", "attack", "jedi", ask=True, dice={"guard": [10]})
    assert [option.choice for option in table.questions[0].query.options] == ["dodge", "none"]
