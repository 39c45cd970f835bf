import pytest

from tests.rules.table import Table, crate, friend, guard, jedi

SLUG = {"slug": {"damage": "4d pi", "skill": "guns", "range": [100, 900]}}
LEARNED = {"deflect_missile": 14, "deflect_energy": 14}


def firefight(skills=LEARNED):
    foe = jedi(
        skills={"guns": 14, "beam_weapons": 14}, weapons=SLUG, at=(2, 0), side="empire", npc=True
    )
    return Table(jedi=jedi(skills=skills), guard=foe, friend=friend(at=(0, 3)), crate=crate())


def test_it_defaults_to_apportation_minus_five():
    assert Table(guard=guard()).skill("jedi", "deflect_missile") == 9


@pytest.mark.parametrize(
    ("targets", "options", "skill"),
    [
        ([], {"damage_dice": 3}, 13),
        ([], {"damage_dice": 4}, 12),
        ([], {"gestures": False}, 12),
        (["friend"], {}, 13),
    ],
)
def test_full_pairs_of_dice_hidden_gestures_and_range_count(targets, options, skill):
    assert firefight().skill("jedi", "deflect_missile", *targets, **options) == skill


def test_it_stops_a_bullet_and_only_its_own_uses_count_against_it():
    table = firefight()
    table.use("jedi", "deflect_energy", dice={"jedi": [10]})
    dice = {"guard": [10], "jedi": [11]}
    rolls = [table.use("guard", "attack", "jedi", dice=dice).against("jedi") for _ in range(2)]
    assert (rolls, table.hp("jedi")) == ([[12], [11]], 10)
    assert table.skill("jedi", "deflect_energy") == 13


def test_it_is_offered_against_something_thrown_but_not_a_blaster_bolt():
    throw, shot = firefight(), firefight()
    options = {"mode": "throw", "object": "crate"}
    throw.use("guard", "apportation", "jedi", **options, ask=True, dice={"guard": [8, 8]})
    shot.use("guard", "attack", "jedi", weapon="blaster", ask=True, dice={"guard": [10]})
    assert "deflect_missile" in [option.choice for option in throw.questions[0].query.options]
    assert "deflect_missile" not in [option.choice for option in shot.questions[0].query.options]


@pytest.mark.parametrize(("skills", "asked"), [(LEARNED, True), ({}, False)])
def test_only_one_who_has_learned_it_is_asked_to_cover_a_friend(skills, asked):
    table = firefight(skills)
    dice = {"guard": [10, 4]}
    table.use("guard", "attack", "friend", ask=True, answers={"defense": "none"}, dice=dice)
    assert bool(table.questions) == asked
