"""The guard attacks at 14, and the Jedi has Dodge 8."""

from fractions import Fraction

import pytest

from kyberlink_rules.core.events import Asked
from tests.rules.table import Table, guard, jedi

SKILLS = {"force_sword": 14, "beam_weapons": 14, "brawling": 14}


def duel(settings=None, **changes):
    return Table(settings=settings, jedi=jedi(**changes), guard=guard(at=(1, 0), skills=SKILLS))


def strike(table, weapon="force_sword", *defence, roll=10, **fields):
    dice = {"guard": [roll], "jedi": list(defence)}
    return table.use("guard", "attack", "jedi", weapon=weapon, dice=dice, **fields)


def offered(table, weapon):
    (asked,) = strike(table, weapon, ask=True).of(Asked)
    return {option.choice: option.chance for option in asked.query.options}, asked.query.default


def test_the_question_gives_each_defence_its_odds_and_defaults_to_the_best():
    odds, default = offered(duel(skills={"force_sword": 16}, block=10), "force_sword")
    assert odds == {"dodge": 56 / 216, "parry": 135 / 216, "block": 0.5, "none": None}
    assert default == "parry"


def test_a_shot_can_only_be_dodged():
    odds, default = offered(duel(skills={"force_sword": 16}, block=10), "blaster")
    assert (list(odds), default) == (["dodge", "none"], "dodge")


def test_the_answer_goes_on_from_the_same_roll_to_hit():
    table = duel()
    strike(table, "blaster", ask=True)
    told = table.do("answer", question=table.questions[0].id, choice="dodge", dice={"jedi": [8]})
    assert [roll.total for roll in told.rolls()] == [10, 8]
    assert (told.worked, table.hp("jedi"), table.questions) == (False, 10, [])


def test_a_miss_asks_nothing():
    assert not strike(duel(), roll=15, ask=True).of(Asked)


def test_a_critical_hit_allows_no_defence():
    table = duel(dr=200)
    told = table.use("guard", "attack", "jedi", weapon="blaster", ask=True, dice={"guard": [4, 9]})
    assert (told.of(Asked), told.worked) == ([], True)


@pytest.mark.parametrize(("traits", "second"), [({}, 9), ({"trained_by_a_master": 1}, 11)])
def test_each_further_parry_is_harder_until_the_defenders_next_turn(traits, second):
    table = duel(skills={"force_sword": 20}, traits=traits)

    def parry():
        return strike(table, "force_sword", 3).against("jedi")[0]

    table.turn(1, 0, "guard")
    assert parry() == 13
    table.turn(1, 1, "jedi")
    assert parry() == 13
    table.turn(2, 0, "guard")
    assert parry() == second


@pytest.mark.parametrize(("skills", "level"), [({}, 6), ({"karate": 12}, 9)])
def test_bare_hands_parry_a_weapon_at_minus_three_without_karate_or_judo(skills, level):
    told = strike(duel(skills=skills), "force_sword", 3, answers={"defense": "parry"})
    assert told.against("jedi") == [level]


def test_there_is_one_block_a_turn():
    table = duel(block=12)
    assert strike(table, "fist", 3).against("jedi") == [12]
    assert "block" not in offered(table, "fist")[0]


def test_stun_and_posture_lower_a_defence_and_shock_does_not():
    table = duel(skills={"force_sword": 16})
    table.harm("jedi", 3)
    for status in ("stunned", "prone"):
        table.do("impose", target="jedi", status=status)
    assert strike(table, "force_sword", 3, answers={"defense": "parry"}).against("jedi") == [4]


def test_a_player_is_told_only_the_chance_of_their_own_roll():
    table = duel(skills={"force_sword": 10})
    mine = table.odds("jedi", "attack", "guard", by_player=True)
    assert (mine.chance, mine.partial, len(mine.checks)) == (Fraction(1, 2), True, 1)
    # 104 ordinary hits meet a parry of 10, and 4 critical ones meet nothing.
    assert table.odds("jedi", "attack", "guard").chance == Fraction(104 // 2 + 4, 216)


def test_a_table_may_have_defences_declared_before_the_attack_is_rolled():
    table = duel({"declare_defenses_first": True}, skills={"force_sword": 16})
    told = table.use("guard", "attack", "jedi", ask=True)
    assert (len(told.of(Asked)), told.rolls()) == (1, [])
    table.do("answer", question=table.questions[0].id, choice="parry", dice={"guard": [16]})
    assert strike(table, "force_sword", 3, answers={"defense": "parry"}).against("jedi") == [7]


BLADE = {"damage": "2d cut", "skill": "saber", "level": 20, "parry": 13}
CLAWS = {"damage": "1d cut", "skill": "brawling", "level": 20, "parry": 13, "natural": True}


@pytest.mark.parametrize(
    ("weapons", "levels"),
    [
        ({"swung": BLADE | {"mode_of": "saber"}, "thrust": BLADE | {"mode_of": "saber"}}, [13, 9]),
        ({"left": BLADE, "right": BLADE}, [13, 13]),
        ({"saber": BLADE | {"fencing": True}}, [13, 11]),
        ({"claws": CLAWS, "fist": CLAWS}, [10, 6]),
        ({"striker_tail": CLAWS}, [13, 9]),
    ],
    ids=["one sword", "two swords", "fencing", "claws are bare hands", "a Striker is a weapon"],
)
def test_two_parries_in_a_turn_with_a_sheets_own_weapons(weapons, levels):
    table = duel(weapons=weapons)
    parries = (strike(table, "force_sword", 3, answers={"defense": "parry"}) for _ in levels)
    assert [told.against("jedi")[0] for told in parries] == levels


def test_lightsaber_is_the_force_sword_skill():
    table = duel(skills={"lightsaber_short": 16})
    assert strike(table, "force_sword", 3, answers={"defense": "parry"}).against("jedi") == [11]
    assert table.skill("jedi", "attack", "guard", weapon="force_sword") == 16
