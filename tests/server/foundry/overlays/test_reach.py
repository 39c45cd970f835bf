"""While a power is being chosen."""

import pytest


@pytest.fixture
async def table(table):
    """The guard and the adept are within arm's length, and the rest as far as their names say."""
    for name, x, y in [("8 m", 0, 8), ("30 m", 0, -30), ("5 m, walled", -5, 0)]:
        table.add(name, table.foe, x, y)
    table.walls = [(-2, -1, -2, 1)]
    await table.settle()
    return table


NEAR = {"guard", "adept"}
IN_SIGHT = {*NEAR, "8 m", "30 m"}
AROUND = {*NEAR, "8 m", "5 m, walled"}


@pytest.mark.parametrize(
    ("game", "power", "radii", "inside"),
    [
        ("gurps", "force_shout", [20], AROUND),
        ("gurps", "steal_vitality", [1.5], NEAR),
        ("gurps", "confuse", [], IN_SIGHT),
        ("gurps", "levitation", [], set()),
        ("ffg", "bind", [10], IN_SIGHT),
        ("ffg", "sense", [10], AROUND),
        ("d6", "injure_kill", [1.5], NEAR),
        ("d6", "life_detection", [10], AROUND),
        ("d6_pi", "lightning", [], IN_SIGHT),
    ],
)
async def test_it_shows_how_far_and_whom_and_a_player_only_those_in_view(
    table, power, radii, inside
):
    assert (await table.reach(power))[1:] == (radii, inside)
    await table.change("guard", hidden=True)
    await table.change("adept", disposition=-2)
    assert (await table.reach(power, "player"))[1:] == (radii, inside - NEAR - {"5 m, walled"})


@pytest.mark.parametrize("game", ["ffg"])
async def test_range_bands_have_their_price(table):
    labels = {"Short: 10 m. Any farther, +1 Force point", "Reach: any distance"}
    assert (await table.reach("move"))[0] == labels
    assert (await table.reach("sense", range="medium"))[1:] == ([40], AROUND | {"30 m"})
