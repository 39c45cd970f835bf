"""A question's time limit, with a stopwatch in place of real time."""

import asyncio
import itertools

import pytest

from kyberlink_server.foundry.bridge import Bridge
from kyberlink_server.journal import Journal
from kyberlink_server.tables import LiveTable
from tests.host import LoadedDice
from tests.server.stopwatch import Stopwatch

LIMIT = 15
IDS = itertools.count()


class Room:
    """A table whose GM has one tab."""

    def __init__(self, path):
        self.journal, self.dice, self.stopwatch = Journal(path), LoadedDice(), Stopwatch()
        self.table = LiveTable("cantina", self.journal, self.dice)
        self.bridge = Bridge(self.table, lambda *sent: None, self.stopwatch.sleep)

    async def send(self, do, **fields):
        reply = await self.table.command({"id": f"c{next(IDS)}", "do": do} | fields)
        assert reply["ok"], reply
        return reply

    async def report(self, *, paused=False):
        await self.bridge.join("tab", {"system": "gurps"})
        world = {"system": "gurps", "time": 0, "existing": [], "paused": paused}
        assert (await self.bridge.sync("tab", {"world": world}))["ok"]

    async def shoot(self):
        self.dice.will_roll(10)
        shot = {"power": "attack", "options": {"weapon": "blaster"}, "ask": True}
        return (await self.send("use", actor="guard", targets=["sera"], **shot))["question"]

    async def asked_after(self, seconds):
        await self.stopwatch.run(seconds)
        # A look waits its turn behind any answer that is being written.
        return [question["who"] for question in (await self.send("look"))["questions"]]


@pytest.fixture
async def enter(tmp_path):
    rooms, others = [], asyncio.all_tasks()

    def enter():
        rooms.append(Room(tmp_path / "journal.sqlite3"))
        return rooms[-1]

    yield enter
    for task in asyncio.all_tasks() - others - {asyncio.current_task()}:
        task.cancel()
    await rooms[-1].journal.close()


@pytest.fixture
async def room(enter):
    """A blaster bolt is about to hit Sera, who dodges on 8, and Kel could deflect it for her."""
    room = enter()
    jedi = {"skills": {"deflect_energy": 14}, "traits": {"force_sensitive": 1}}
    characters = {
        "sera": {"side": "rebels"},
        "kel": {"side": "rebels", "at": [0, 1], "sheet": jedi},
        "guard": {"at": [2, 0], "npc": True, "sheet": {"skills": {"beam_weapons": 12}}},
    }
    await room.send(
        "setup", ruleset="gurps", characters=characters, table={"answer_seconds": LIMIT}
    )
    await room.report()
    room.question = await room.shoot()
    return room


async def dodges_after(room, seconds):
    assert await room.asked_after(seconds - 1) == ["sera"]
    room.dice.will_roll(8)
    assert await room.asked_after(1) == []
    assert not room.dice.faces


async def test_the_default_is_taken_once_when_the_time_is_up(room):
    await dodges_after(room, LIMIT)
    seq = room.table.state.seq
    await room.asked_after(2 * LIMIT)
    assert room.table.state.seq == seq
    assert (await room.send("look"))["characters"]["sera"]["resources"]["hp"] == 10


async def test_a_pause_keeps_what_is_left(room):
    await room.asked_after(10)
    await room.report(paused=True)
    assert await room.asked_after(100) == ["sera"]
    await room.report()
    await dodges_after(room, LIMIT - 10)


async def test_nothing_runs_out_while_no_gm_is_connected(room):
    await room.asked_after(4)
    room.bridge.leave("tab")
    assert await room.asked_after(100) == ["sera"]
    await room.report()
    await dodges_after(room, LIMIT - 4)


async def test_with_no_limit_a_question_waits_and_a_new_limit_reaches_it(room):
    await room.send("configure", table={"answer_seconds": None})
    assert await room.asked_after(200) == ["sera"]
    await room.send("configure", table={"answer_seconds": 30})
    await dodges_after(room, 30)


async def test_an_answer_in_time_is_the_only_one(room):
    await room.asked_after(LIMIT - 1)
    room.dice.will_roll(8)
    await room.send("answer", question=room.question["id"], choice="dodge")
    seq = room.table.state.seq
    await room.asked_after(LIMIT)
    assert room.table.state.seq == seq


async def test_a_question_that_follows_has_its_own_time(room):
    room.dice.will_roll(9)
    assert await room.asked_after(LIMIT) == ["kel"]
    assert await room.asked_after(LIMIT - 1) == ["kel"]
    room.dice.will_roll(3)  # Kel leaves it, and 3d do their least
    assert await room.asked_after(1) == []
    assert (await room.send("look"))["characters"]["sera"]["resources"]["hp"] == 7


async def test_after_a_restart_the_time_starts_again(room, enter):
    await room.asked_after(10)
    await room.journal.close()
    again = enter()
    await again.report()
    await dodges_after(again, LIMIT)
