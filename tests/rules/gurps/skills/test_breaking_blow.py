import pytest

from kyberlink_rules import GAMES
from tests.rules.table import Table, crate, friend, guard, jedi

HIT = {"defense": "none"}


def dojo(foe=None, **changes):
    """ST 17 punches for 1d+1."""
    user = jedi(skills={"breaking_blow": 14, "force_sword": 14}, st=17, hp=10, **changes)
    return Table(jedi=user, guard=foe or guard(at=(1, 0), dr=5, st=20), friend=friend())


def prepare(table, rolled):
    return table.use("jedi", "breaking_blow", turns=30, dice={"jedi": [rolled]})


def punch(table, die, *theirs, **options):
    dice = {"jedi": [8, die], "guard": list(theirs)}
    return table.use("jedi", "attack", "guard", weapon="fist", **options, answers=HIT, dice=dice)


@pytest.mark.parametrize(
    ("turns", "penalty"),
    {0: 10, 1: 5, 2: 4, 3: 4, 4: 3, 7: 3, 8: 2, 14: 2, 15: 1, 29: 1, 30: 0, 99: 0}.items(),
)
def test_concentration_eases_the_penalty(turns, penalty):
    assert dojo().skill("jedi", "breaking_blow", turns=turns) == 14 - penalty


@pytest.mark.parametrize(
    ("material", "penalty"),
    {
        "flesh": 0,
        "wood": 1,
        "plastic": 1,
        "brick": 3,
        "stone": 3,
        "metal": 5,
        "composite": 5,
    }.items(),
)
def test_harder_materials_are_harder(material, penalty):
    assert dojo().skill("jedi", "breaking_blow", turns=30, material=material) == 14 - penalty


@pytest.mark.parametrize(
    ("rolled", "dr"), [(14, 1), (15, 5), (18, 10)], ids=["success", "failure", "critical failure"]
)
def test_it_costs_one_fp_and_sets_the_next_punchs_armour_divisor(rolled, dr):
    table = dojo()
    prepare(table, rolled)
    punch(table, 5)
    assert (table.fp("jedi"), table.hp("guard")) == (10, 12 - max(0, 6 - dr))
    assert table.statuses("jedi") == {}


def test_a_kick_is_a_barehanded_attack_too():
    table = dojo(weapons={"kick": {"damage": "1d+2 cr", "skill": "karate", "natural": True}})
    prepare(table, 14)
    assert table.odds("jedi", "attack", "guard", weapon="kick").notes[0].endswith("1d+2 (5) cr.")


def test_after_a_critical_failure_even_bare_skin_has_dr_one():
    table = dojo(guard(at=(1, 0)))
    prepare(table, 18)
    punch(table, 3)
    assert table.hp("guard") == 9


def test_a_player_cannot_just_drop_a_critical_failure():
    assert not GAMES["gurps"].statuses["breaking_blow"].voluntary


@pytest.mark.parametrize("weapon", ["fist", "force_sword"])
def test_any_attack_uses_it_up_even_a_miss(weapon):
    table = dojo()
    prepare(table, 10)
    table.use("jedi", "attack", "guard", weapon=weapon, dice={"jedi": [16]})
    assert table.statuses("jedi") == {}


def test_it_does_nothing_to_a_weapon():
    table = dojo()
    prepare(table, 18)
    assert "8d (5) burn" in table.odds("jedi", "attack", "guard", weapon="force_sword").notes[0]


def test_trying_again_is_a_repeated_attempt():
    table = dojo()
    assert prepare(table, 15).notes == ["jedi finds no weak spot."]
    assert prepare(table, 10).against("jedi") == [13]
    assert table.fp("jedi") == 8


@pytest.mark.parametrize(
    ("rolls", "damage"), [((10, 15), "1d+1 cr"), ((18, 15), "(0.5)"), ((18, 10), "(5)")]
)
def test_a_later_failure_spoils_a_success_and_only_a_success_undoes_a_botch(rolls, damage):
    table = dojo()
    for rolled in rolls:
        prepare(table, rolled)
    assert damage in table.odds("jedi", "attack", "guard", weapon="fist").notes[0]


@pytest.mark.parametrize(("rolled", "destroyed"), [(10, False), (11, True)])
def test_an_object_is_brittle_and_may_shatter(rolled, destroyed):
    table = dojo(crate(hp=3))
    prepare(table, 10)
    punch(table, 5, rolled)
    assert ("destroyed" in table.statuses("guard")) == destroyed


def test_a_device_is_not_homogenous():
    table = dojo(crate(hp=3, traits={"electrical": 1}))
    prepare(table, 10)
    assert punch(table, 5).rolls("guard") == []


def test_a_homogenous_foes_crippled_limb_breaks_off():
    table = dojo(guard(at=(1, 0), traits={"homogenous": 1}))
    prepare(table, 10)
    punch(table, 6, 8, 8, location="arm")
    assert "maimed" in table.statuses("guard")


def test_in_combat_the_turns_are_really_spent():
    table = dojo()
    table.turn(1, 0, "jedi")
    assert table.use("jedi", "breaking_blow", turns=2).rolls() == []
    assert table.fp("jedi") == 11
    assert table.turn(2, 0, "jedi", jedi=[10]).against("jedi") == [10]
    assert (table.fp("jedi"), table.statuses("jedi")) == (10, {"breaking_blow": None})


def test_an_npcs_critical_failure_looks_like_a_success():
    good, bad = (prepare(dojo(npc=True), rolled).to_players.events for rolled in (10, 18))
    assert good == bad
