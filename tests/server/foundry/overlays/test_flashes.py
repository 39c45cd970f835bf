"""What shows for a moment."""

import pytest

from tests.server.battle import uuid


@pytest.mark.parametrize(
    ("game", "power", "options"),
    [
        ("gurps", "force_lightning", {}),
        ("ffg", "protect_unleash", {"control": "unleash"}),
        ("d6", "force_lightning", {}),
        ("d6_pi", "lightning", {}),
    ],
)
async def test_lightning_runs_to_its_target_once(table, power, options):
    table.roll_well()
    await table.use("adept", power, "guard", **options)
    await table.play("undo")
    await table.play("redo")
    table.fresh = True
    await table.settle()
    assert table.gm.flashed("bolt") == table.players.flashed("bolt") == [("adept", "guard")]


async def test_a_shout_spreads_as_far_as_it_carries_and_a_failed_one_not_at_all(table):
    await table.use("hero", "force_shout", dice={"hero": [17]})
    assert table.players.flashed("spreading") == []
    await table.use("hero", "force_shout")
    assert table.players.flashed("spreading") == [("hero",)]
    assert "--radius: 2000px" in table.players.flashes[0]  # 20 m


async def test_damage_and_cost_show_on_those_who_bear_them(table):
    await table.use("hero", "breaking_blow")
    await table.play("harm", target=uuid("guard"), amount=3)
    assert table.players.numbers == {"hero": "−1 FP", "guard": "−3 HP"}


@pytest.mark.parametrize("game", ["d6"])
async def test_a_wound_level_is_its_damage(table):
    await table.impose("guard", "wounded")
    assert table.players.numbers == {"guard": "Wounded"}
