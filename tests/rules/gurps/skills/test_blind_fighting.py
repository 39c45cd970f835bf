from fractions import Fraction

import pytest

from kyberlink_rules.core.errors import NotAllowed
from tests.rules.table import Table, guard, jedi

SKILLS = {"blind_fighting": 12, "force_sword": 16, "beam_weapons": 16}
SWORD, BLASTER = {"weapon": "force_sword"}, {"weapon": "blaster"}


def fight(darkness=10, **changes):
    user = jedi(**{"skills": SKILLS} | changes)
    return Table(settings={"darkness": darkness}, jedi=user, guard=guard(at=(1, 0), dx=14))


def swing(table, *dice, **options):
    """The last roll, at 17, always misses."""
    told = table.use("jedi", "attack", "guard", **SWORD | options, dice={"jedi": [*dice, 17]})
    return told.against("jedi")


def punched(table, *dice):
    dice = {"guard": [10, 1], "jedi": list(dice)}
    return table.use(
        "guard", "attack", "jedi", invisible="user", answers={"defense": "dodge"}, dice=dice
    )


@pytest.mark.parametrize(
    ("darkness", "changes", "options", "penalty"),
    [
        (3, {}, {}, 3),
        (10, {}, {}, 10),
        (0, {"traits": {"force_sensitive": 1, "blindness": 1}}, {}, 10),
        (0, {}, {"invisible": "target"}, 6),
    ],
    ids=["gloom", "total darkness", "blindness", "an invisible foe"],
)
def test_each_attack_rolls_it_and_success_lifts_the_penalty(darkness, changes, options, penalty):
    table = fight(darkness, **changes)
    assert swing(table, 12, **options) == [12, 16]
    assert swing(table, 13, **options) == [12, 16 - penalty]
    assert swing(table, 13, **options) == [12, 16 - penalty]
    assert table.fp("jedi") == 11


def test_it_sees_past_a_passing_blindness():
    table = fight(0)
    table.do("impose", target="jedi", status="blinded")
    assert swing(table, 12) == [12, 16]


def test_it_is_not_rolled_in_good_light():
    assert swing(fight(0)) == [16]


@pytest.mark.parametrize(
    ("darkness", "invisible", "skill"), [(10, "nobody", 12), (0, "target", 12), (9, "nobody", 14)]
)
def test_a_hit_location_is_a_further_minus_two_only_unseen(darkness, invisible, skill):
    assert swing(fight(darkness), 12, location="arm", invisible=invisible) == [12, skill]


@pytest.mark.parametrize(("technique", "skill"), [(0, 10), (2, 12), (3, 13), (6, 13)])
def test_a_blind_shot_is_at_minus_six_and_half_can_be_bought_off(technique, skill):
    assert swing(fight(techniques={"blind_shot": technique}), 12, **BLASTER) == [12, skill]


def test_a_blind_shot_is_not_tried_where_the_darkness_is_milder():
    assert swing(fight(4), **BLASTER) == [12]


@pytest.mark.parametrize(("rolled", "dodge"), [(12, 8), (13, 4)])
def test_success_lifts_the_minus_four_to_defend(rolled, dodge):
    assert punched(fight(0), rolled, 12).against("jedi") == [12, dodge]


def test_used_by_itself_it_covers_one_attack():
    table = fight()
    table.use("jedi", "blind_fighting", dice={"jedi": [12]})
    assert table.statuses("jedi") == {"sensing_foes": None}
    assert swing(table) == [16]
    assert swing(table, 13) == [12, 6]


def test_used_by_itself_it_waits_for_a_roll_that_needs_it():
    table = fight(0)
    table.use("jedi", "blind_fighting", dice={"jedi": [12]})
    swing(table)
    assert punched(table, 12).against("jedi") == [8]
    assert table.statuses("jedi") == {}


def test_the_odds_weigh_both_outcomes():
    odds = fight().odds("jedi", "attack", "guard", **SWORD, answers={"defense": "none"})
    assert odds.chance == Fraction(160 * 212 + 56 * 20, 216**2)


def test_without_it_a_poor_swordsman_cannot_attack_blind():
    with pytest.raises(NotAllowed, match="at least 3"):
        fight(skills={"force_sword": 12}).odds("jedi", "attack", "guard", **SWORD)


def test_an_npcs_roll_is_not_heard():
    dice = {"jedi": [12, 17]}
    told = fight(npc=True).use("jedi", "attack", "guard", **SWORD, dice=dice)
    assert told.to_players.rolls() == []
