"""Fights for the tests of NPCs' turns, with a stopwatch in place of real time."""

import pytest

from tests.server.battle import Battle
from tests.server.foundry.npcs.turns import FULL


@pytest.fixture
async def muster(journal):
    battles = []

    def muster(*args, **more):
        battles.append(Battle(journal, *args, **more))
        return battles[-1]

    yield muster
    battles[-1].bridge.close()


@pytest.fixture
async def fight(muster):
    """It is the player's turn, and then two guards'."""
    fight = muster()
    fight.add("Hero", "Guard", 0, 0, 1, player=True, hp=FULL)
    fight.add("Ana", "Guard", 2, 0, hp=FULL)
    fight.add("Bo", "Guard", 0, 2, hp=FULL)
    await fight.begin()
    return fight


@pytest.fixture
async def automatic(fight):
    """Ana's turn has just begun."""
    await fight.set("mode", "automatic")
    await fight.step()
    return fight


@pytest.fixture
async def chase(fight):
    """Ana saw the hero, and a wall has since come between them. The way round is by its end."""
    fight.order.remove("Bo")
    del fight.tokens["Bo"], fight.actors["Bo"]
    fight.walls = [(2, -20, 2, 2)]
    fight.tokens["Ana"]["x"] = 200
    await fight.set("mode", "automatic")
    await fight.step()
    return fight
