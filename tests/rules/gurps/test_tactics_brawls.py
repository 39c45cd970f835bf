"""Whatever state a brawl gets into, every suggestion can be played."""

from random import Random

import pytest

from kyberlink_rules import GAMES
from kyberlink_rules.core import engine, temperaments
from kyberlink_rules.core.commands import Move
from tests.rules.gurps.monkey import CAST, CHANGES
from tests.rules.gurps.npcs import Skirmish

FIGHTERS = ["adept", "jedi", "guard", "lurker", "friend", "droid"]


def brawl(seed, rounds=3):
    """Everyone plays any of their suggestions. Yields the power of each that was checked."""
    rng = Random(seed)
    table = Skirmish(seed=seed, settings=rng.choice(CHANGES), **CAST, rebel=None)
    for round in range(1, rounds + 1):
        for index, actor in enumerate(FIGHTERS):
            table.turn(round, index, actor)
            if rng.random() < 0.2:
                table.impose(rng.choice(FIGHTERS), rng.choice(GAMES["gurps"].imposable))
            offered = table.offered(rng.choice(list(temperaments.BUILT_IN)), actor)
            for one in offered:
                commands = one.course.commands
                if commands and not isinstance(commands[0], Move):
                    engine.resolve(table.state, commands[0], rng, GAMES)
                    yield one.power
            for command in rng.choice(offered).course.commands:
                table.send(command)


@pytest.mark.parametrize("seed", range(4))
def test_no_suggestion_is_refused(seed):
    assert list(brawl(seed))
