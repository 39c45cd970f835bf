"""Reports that no module should send."""

import pytest

from kyberlink_rules.core.commands import MAX_CHARACTERS
from scripts.faults.specimens.desk import Local
from scripts.faults.specimens.tab import FOE, HERO, SCENE, Tab, report

VALID = report("d6")
WORLD, TOKEN, DOCK = VALID["world"], VALID["tokens"][HERO], VALID["scenes"][SCENE]
TURN = WORLD["combats"][0]


@pytest.fixture
async def desk(journal):
    desk = Local(journal)
    await Tab("d6", desk.emit).open()
    yield desk
    await desk.close()


@pytest.mark.parametrize(
    ("sent", "named"),
    [
        ({"world": WORLD | {"system": "other"}}, "world.system"),
        ({"scenes": {SCENE: DOCK | {"size": 1e-320}}}, "size"),
        ({"scenes": {SCENE: DOCK | {"walls": DOCK["walls"] * 20_001}}}, "20000"),
        ({"scenes": {SCENE: DOCK | {"walls": [{"c": "\ud83d"}]}}}, "walls"),
        ({"tokens": {f"t{n}": TOKEN for n in range(MAX_CHARACTERS - 2)}}, "5,000 tokens"),
        ({"turns": [TURN] * 5001, "more": True}, "5,000 turns"),
    ],
)
async def test_it_is_refused_and_the_next_is_taken(desk, sent, named):
    before = await desk.state()
    error = (await desk.emit("sync", sent))["error"]
    assert (error["code"], named in error["message"]) == ("invalid", True)
    assert (await desk.emit("sync", VALID))["ok"]
    assert await desk.state() == before


async def test_half_an_emoji_may_be_anywhere(desk):
    turn = {"combat": "Combat.\ud83d", "round": 1, "combatant": "\ud83d", "token": FOE}
    world = WORLD | {"combats": [turn], "existing": [SCENE, turn["combat"]]}
    assert (await desk.emit("sync", {"world": world}))["ok"]
    assert desk.table.browse().clock.combat == "Combat.?"
