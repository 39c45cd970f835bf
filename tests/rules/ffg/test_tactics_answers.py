"""How an NPC answers what it is asked."""

import pytest

from tests.rules.ffg.fray import SABER, Table, gunner, hero, npc, sage

GUARDIAN = {"destiny": 1, "range": 1}


def shot(table, victim="npc"):
    """With one success, so that a carbine deals 9 damage."""
    table.use("foe", "attack", victim, dice={"foe": [{"success": 1}]}, ask=True)
    return table


@pytest.mark.parametrize(
    ("sheet", "answer"),
    [
        ({}, "reflect"),
        ({"resources": {"strain": 10}}, "none"),  # the strain would fell them
        ({"resources": {"strain": 10, "wounds": 9}}, "none"),  # so would either
        ({"resources": {"strain": 9, "wounds": 9}}, "reflect"),  # the last strain keeps them up
        ({"soak": 8}, "none"),  # 3 strain, to save 1 wound
        ({"type": "rival", "soak": 7}, "none"),  # 3 wounds, to save 2
    ],
)
def test_reflect_is_used_where_it_leaves_them_better_off(sheet, answer):
    table = shot(Table(npc=npc(talents={"reflect": 3}, **sheet), foe=hero(8)))
    assert table.reply() == answer
    marked = [option.choice for option in table.query.options if option.best]
    assert marked == ["reflect"] * (answer == "reflect")


def test_a_blade_is_parried():
    table = Table(npc=npc(talents={"parry": 3}), foe=hero(1, weapons=SABER))
    assert shot(table).reply() == "parry"


@pytest.mark.parametrize(("damage", "answer"), [(12, "protect"), (2, "none")])
def test_the_one_protect_out_of_turn_is_kept_for_a_hit_that_matters(damage, answer):
    foe = hero(8, weapons={"gun": {"skill": "ranged_heavy", "damage": damage}})
    table = Table(npc=sage(5, protect_unleash=GUARDIAN), aide=gunner(at=(1, 0)), foe=foe)
    shot(table, "aide")
    assert (table.query.kind, table.reply()) == ("cover", answer)


@pytest.mark.parametrize(("temperament", "pips"), [("pragmatist", 2), ("guardian", 0)])
def test_dark_pips_for_that_protect_are_a_matter_of_scruples(temperament, pips):
    aide = gunner(at=(1, 0), resources={"wounds": 7})
    table = shot(Table(npc=sage(2, protect_unleash=GUARDIAN), aide=aide, foe=hero(8)), "aide")
    table.answer("protect", dice={"npc": [{"success": 2, "dark": 2}]}, ask=True)
    assert (table.query.kind, table.reply(temperament)) == ("opposite_pips", pips)


def test_pips_are_weighed_too_for_a_hit_that_was_rolled_elsewhere():
    table = Table(npc=sage(2, protect_unleash=GUARDIAN), foe=hero(8))
    dice = {"npc": [{"success": 2, "dark": 2}]}
    table.use("npc", "react", reaction="protect", energy=True, damage=9, dice=dice, ask=True)
    assert table.reply() == 2


@pytest.mark.parametrize(
    ("temperament", "strain", "pips"),
    [("pragmatist", 0, 1), ("aggressor", 0, 1), ("guardian", 0, 0), ("aggressor", 12, 0)],
)
def test_a_dark_pip_is_taken_unless_scruples_or_strain_forbid(temperament, strain, pips):
    user = sage(1, influence={}, resources={"strain": strain})
    table = Table(npc=user, foe=hero(1, resources={"strain": 12}))
    table.roll("npc", "influence", "foe", shows={"dark": 1}, ask=True)
    assert table.reply(temperament) == pips


def test_no_pip_is_bought_for_what_would_do_no_good():
    table = Table(npc=sage(1, heal_harm={}), aide=gunner(at=(1, 0)), foe=hero(8))
    table.roll("npc", "heal_harm", "aide", shows={"dark": 1}, ask=True)
    assert table.reply("aggressor") == 0
