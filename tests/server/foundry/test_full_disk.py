"""A Foundry world while nothing can be saved. `scripts/faults/disk.py` tries the real thing."""

import sqlite3

import pytest

from kyberlink_server.journal import JournalFailed
from kyberlink_server.tables import reply_for
from tests.server.foundry.test_force_sheet import gurps_actor
from tests.server.world import WHO, World


async def test_windows_still_open_and_an_edit_counts_once_when_there_is_room(journal, monkeypatch):
    def full(batches):
        error = sqlite3.OperationalError("database or disk is full")
        error.sqlite_errorcode = sqlite3.SQLITE_FULL
        raise error

    world = World(journal, "gurps", gurps_actor(("Levitation", 15)))
    await world.settle()
    with monkeypatch.context() as patch:
        patch.setattr(journal, "_write", full)
        world["system.FP.value"] = 7
        for _ in range(2):
            with pytest.raises(JournalFailed) as failure:
                await world.report()
        message = reply_for(failure.value)["error"]["message"]
        assert message.endswith("did not happen: the disk is full.")
        assert "Levitation" in (await world.ask("powers"))["html"]
        with pytest.raises(JournalFailed):
            await world.ask("use", {"power": "levitation"})
    await world.settle()
    await world.play("adjust", actor=WHO, resource="fp", by=-1)
    hero = await world.hero()
    assert (hero["resources"]["fp"], world["system.FP.value"], hero["sustaining"]) == (6, 6, [])
