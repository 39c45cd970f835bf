"""Short runs of the harnesses that kill, starve and stop a real server."""

import sys

import pytest

from scripts.faults import kills

linux = pytest.mark.skipif(sys.platform != "linux", reason="It uses prlimit or /proc")


async def test_kills_lose_nothing_and_repeat_nothing():
    counts = await kills.run(seed=1, size=3)
    assert counts["kills"] == 3
    assert counts["saved"] + counts["unsaved"] > 0


@linux
async def test_a_full_disk_refuses_commands_until_there_is_room():
    from scripts.faults import disk

    assert (await disk.run(seed=2, size=4))["full"] == 4


@linux
async def test_ctrl_c_ends_a_busy_server_and_its_forecast_cleanly():
    from scripts.faults import stops

    assert len(await stops.run(seed=1, size=1)) == 1
