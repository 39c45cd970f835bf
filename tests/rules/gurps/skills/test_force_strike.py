from fractions import Fraction

import pytest

from kyberlink_rules.core.errors import NotAllowed
from tests.rules.table import Table, guard, jedi

HIT = {"defense": "none"}


def bout(foe=None, **changes):
    """Karate 18, and a punch of 1d−3."""
    user = jedi(skills={"force_strike": 14, "karate": 18}, **changes)
    return Table(jedi=user, guard=guard(**{"at": (1, 0)} | (foe or {})))


def strike(table, mine, theirs=(), **options):
    dice = {"jedi": mine, "guard": list(theirs)}
    return table.use("jedi", "force_strike", "guard", **options, answers=HIT, dice=dice)


def struck(location):
    """A victory by 3, after a hit in the game system."""
    table = bout()
    strike(table, [11], [10], mode="after_hit", location=location)
    return table


@pytest.mark.parametrize(
    ("location", "to_hit"),
    {"torso": 16, "arm": 14, "leg": 14, "vitals": 13, "hand": 12, "face": 11, "skull": 9}.items(),
)
def test_the_punch_is_at_minus_two_besides_the_location(location, to_hit):
    assert bout().skill("jedi", "force_strike", "guard", location=location) == to_hit


def test_a_point_through_dr_brings_a_quick_contest_against_ht():
    table = bout({"dr": 2, "ht": 12})
    told = strike(table, [10, 6, 9], [10], physiology=2)
    assert (told.against("jedi"), told.against("guard")) == ([16, 12], [12])
    assert (table.hp("guard"), table.statuses("guard")["suffocating"]) == (11, 1)


@pytest.mark.parametrize("mine", [[17], [10, 5]], ids=["a miss", "a blow that DR stops"])
def test_nothing_is_rolled_or_paid_after(mine):
    table = bout({"dr": 2})
    assert not strike(table, mine, extra_effort=True).worked
    assert (table.fp("jedi"), table.statuses("guard")) == (11, {})


def test_a_tie_leaves_only_the_punch_and_the_next_is_a_repeated_attempt():
    table = bout()
    strike(table, [10, 4, 14], [10])
    assert (table.hp("guard"), list(table.statuses("guard"))) == (11, ["shock"])
    assert strike(table, [10, 4, 14], [10]).against("jedi") == [16, 13]
    assert table.fp("jedi") == 10


@pytest.mark.parametrize(
    ("location", "status", "seconds"),
    [
        *((limb, "limb_paralyzed", 15) for limb in ("arm", "hand", "leg", "foot")),
        ("torso", "suffocating", 3),
        ("vitals", "suffocating", 3),
        ("face", "stunned", 3),
        ("skull", "blinded", 6),
    ],
)
def test_each_location_disables_for_its_time_and_then_until_a_roll(location, status, seconds):
    table = bout({"iq": 8})
    strike(table, [11], [10], mode="after_hit", location=location)
    assert table.statuses("guard")[status] == seconds
    assert table.wait(seconds - 1).rolls() == []
    recovery = 8 if location == "face" else 10
    assert table.wait(1, guard=[recovery + 1]).against("guard") == [recovery]
    assert table.statuses("guard")[status] is None
    table.wait(1, guard=[recovery])
    assert status not in table.statuses("guard")


@pytest.mark.parametrize(("rolls", "fp"), [([10], 7), ([11, 10], 6)])
def test_every_second_without_breath_costs_one_fp(rolls, fp):
    table = struck("torso")
    table.wait(60, guard=rolls)
    assert table.fp("guard") == fp


def test_a_paralyzed_arm_drops_its_weapon_and_a_leg_gives_way():
    table = struck("arm")
    assert "disarmed" in table.statuses("guard")
    assert table.skill("guard", "attack", "jedi", weapon="fist") == 6
    assert "prone" in struck("leg").statuses("guard")


def test_the_stunned_cannot_act_and_the_blinded_cannot_aim():
    with pytest.raises(NotAllowed, match="stunned"):
        struck("face").odds("guard", "attack", "jedi")
    with pytest.raises(NotAllowed, match="would be at 0"):
        struck("skull").odds("guard", "attack", "jedi")


@pytest.mark.parametrize(("technique", "skill"), [(0, 8), (2, 10), (6, 11)])
def test_a_lethal_strike_is_at_minus_six_and_half_can_be_bought_off(technique, skill):
    table = bout(techniques={"lethal_force_strike": technique})
    assert strike(table, [10, 4, 16], mode="lethal").against("jedi") == [16, skill]


@pytest.mark.parametrize(
    ("location", "rolled", "theirs", "injury"),
    [("torso", 8, [], 4), ("arm", 8, [], 4), ("vitals", 8, [5], 6), ("torso", 9, [], 2)],
)
def test_it_doubles_what_gets_through_or_triples_it_in_the_vitals(location, rolled, theirs, injury):
    table = bout({"dr": 1})
    strike(table, [10, 6, rolled], theirs, mode="lethal", location=location)
    assert table.hp("guard") == 12 - injury


def test_a_failed_lethal_strike_does_not_call_its_victim_unaffected():
    assert strike(bout(), [10, 6, 9], mode="lethal").notes == [
        "jedi's blow is only an ordinary one."
    ]


@pytest.mark.parametrize(("location", "extra"), [("torso", 2), ("vitals", 4), ("skull", 0)])
def test_after_a_hit_in_the_game_system_it_adds_only_the_difference(location, extra):
    table = bout()
    strike(table, [8], mode="lethal_after_hit", location=location, damage=2)
    assert table.hp("guard") == 12 - extra


def test_the_skull_keeps_its_own_multiplier():
    table = bout()
    strike(table, [9, 6, 8], [5], mode="lethal", location="skull")
    assert table.hp("guard") == 8


def test_the_odds_are_those_of_hitting_getting_through_and_the_roll():
    odds = bout({"dr": 1}).odds("jedi", "force_strike", "guard", mode="lethal", answers=HIT)
    assert odds.chance == Fraction(212, 216) * Fraction(2, 6) * Fraction(56, 216)


def test_a_player_learns_nothing_of_an_npcs_dr_ht_or_margin():
    soft, hard = bout(), bout({"dr": 2, "ht": 14})
    odds = [table.odds("jedi", "force_strike", "guard", by_player=True) for table in (soft, hard)]
    assert odds[0] == odds[1]
    close, wide = (strike(bout(), [8], [n], mode="after_hit").to_players for n in (8, 14))
    assert close.events == wide.events


@pytest.mark.parametrize(
    ("foe", "why"), [({"kind": "droid"}, "living"), ({"at": (2, 0)}, "too far")]
)
def test_it_needs_a_living_victim_within_reach(foe, why):
    with pytest.raises(NotAllowed, match=why):
        bout(foe).odds("jedi", "force_strike", "guard")
