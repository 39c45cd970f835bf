"""The switches of Version PI, each both ways."""

import pytest

from kyberlink_rules.d6.conditions import master_of
from tests.rules.d6.pi.table import Table, guard


@pytest.mark.parametrize(
    ("settings", "control"), [({}, "3D"), ({"blade_is_one_enhancement": False}, "2D")]
)
def test_a_second_stroke_of_the_blade_is_a_second_enhancement_only_if_so_ruled(settings, control):
    table = Table(guard=guard(at=(1, 0), attributes={"strength": "30D"}), settings=settings, seed=1)
    table.turn(1, 0, "jedi")
    table.use("jedi", "lightsaber_combat", "guard", dice={"jedi": [30, 15]})
    assert table.odds("jedi", "lightsaber_combat", "guard").checks[1].pool == control


@pytest.mark.parametrize(
    ("settings", "dodge"),
    [({}, "2D"), ({"lightning_dodge": 0}, "3D"), ({"lightning_dodge": 2}, "1D")],
)
def test_lightning_takes_as_many_dice_from_a_dodge_as_the_table_says(settings, dodge):
    odds = Table(settings=settings).odds("jedi", "lightning", "guard", answers={"defense": "dodge"})
    assert odds.checks[-1].pool == dodge


@pytest.mark.parametrize(("settings", "master"), [({}, None), ({"turning_margin": 6}, "jedi")])
def test_a_mind_trick_turns_an_npc_by_the_tables_margin(settings, master):
    table = Table(settings=settings)
    table.use("jedi", "control_mind", "guard", dice={"jedi": [12, 10], "guard": [10]})
    assert master_of(table.play, "guard") == master
