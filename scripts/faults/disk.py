"""Run out of room at random points: commands are refused, reading goes on, and play resumes.

Nothing is filled. The server's process is given a limit on the size of its files, which needs
Linux.
"""

import asyncio
import json
import resource
import sys
from collections import Counter
from random import Random

import aiohttp

from . import Violation, require
from .process import KYBERLINK, Client, Json, Server, running

MOST_COMMANDS = 2000
ROOM_TO_OPEN = 32_768  # SQLite's index of the latest commands, which is less than any journal


def _limit(server: Server, size: int = resource.RLIM_INFINITY) -> None:
    assert server.process
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def _limited(size: int) -> list[str]:
    limit = f"resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, resource.RLIM_INFINITY))"
    launch = "os.execv(sys.argv[1], sys.argv[1:])"
    # A cached module would be cut short by the limit too.
    python, *rest = KYBERLINK
    return [
        sys.executable,
        "-c",
        f"import os, resource, sys; {limit}; {launch}",
        python,
        "-B",
        *rest,
    ]


class Purse:
    """A table with one count, which each command raises by 1."""

    def __init__(self, server: Server) -> None:
        self._server, self._points = server, 0
        self._client: Client

    async def open(self) -> None:
        self._client = await self._server.connect("purse")
        if not self._points:
            cast = {"hero": {"resources": {"character_points": 0}}}
            await self._client.send("setup", ruleset="d6", characters=cast)

    async def add(self) -> Json:
        """One that was refused is sent again under the same id."""
        award = {"actor": "hero", "resource": "character_points", "by": 1}
        reply = await self._client.send("adjust", id=f"point {self._points}", **award)
        self._points += reply["ok"]
        return reply

    async def fill(self) -> None:
        for _ in range(MOST_COMMANDS):
            if error := (await self.add()).get("error"):
                plain = error["code"] == "not_saved" and "disk is full" in error["message"]
                require(plain, f"With no room, the refusal was {error}")
                return await self.check()
        raise Violation("Commands were acknowledged that there was no room for.")

    async def resume(self) -> None:
        require((reply := await self.add())["ok"], f"With room again, the reply was {reply}")
        await self.check()

    async def check(self) -> None:
        look = await self._client.send("look")
        require(look["ok"], f"The table could not be read: {look}")
        found = look["characters"]["hero"]["resources"]["character_points"]
        require(found == self._points, f"{self._points} were acknowledged, and {found} are there.")


async def _practice_table(server: Server) -> None:
    world = server.folder / "practice.json"
    async with (
        aiohttp.ClientSession() as session,
        session.ws_connect(f"{server.origin}/practice/socket") as tab,
    ):

        async def set_time(seconds: int) -> Json:
            await tab.send_json({"type": "setting", "key": "core.time", "value": seconds})
            while (message := await tab.receive_json())["type"] != "reply":
                pass
            return dict(message)

        await tab.send_json({"key": server.key})
        await set_time(1)
        before = world.read_bytes()
        _limit(server, len(before) // 2)
        require("error" in await set_time(2), "The practice table took what it could not save.")
        left = [path.name for path in server.folder.glob("practice*")]
        require(world.read_bytes() == before and left == [world.name], f"It left {left} changed.")
        _limit(server)
        await set_time(3)
        saved = json.loads(world.read_bytes())["settings"]["core.time"]
        require(saved == 3, "The practice table did not recover.")


async def _starts(server: Server, purse: Purse) -> None:
    def backups() -> set[str]:
        return {path.name for path in (server.folder / "backups").iterdir()}

    await server.interrupt()
    kept = backups()
    try:
        await server.start(_limited(ROOM_TO_OPEN // 4))
    except Violation:
        *_, said = server.errors.splitlines()
        require("disk is full" in said, f"With no room to open the journal, it said: {said}")
    else:
        raise Violation("It started with no room to open the journal.")
    await server.start(_limited(ROOM_TO_OPEN))
    require("starts without one" in server.errors, "It did not say that it made no backup.")
    require(backups() == kept, f"With no room, the backups became {backups()}.")
    await purse.open()
    await purse.fill()
    _limit(server)
    await purse.resume()


async def run(seed: int, size: int) -> Counter[str]:
    rng, counts = Random(seed), Counter[str]()
    async with running() as server:
        await (purse := Purse(server)).open()
        await purse.resume()
        for _ in range(size):
            latest = server.folder / "journal.sqlite3-wal"
            # SQLite starts that file over when it reaches 4 MB.
            _limit(server, min(latest.stat().st_size + rng.randrange(100_000), 2_000_000))
            await purse.fill()
            counts["full"] += 1
            if rng.random() < 0.1:
                await server.kill()
                await server.start()
                await purse.open()
                await purse.check()
                counts["kills"] += 1
            _limit(server)
            await purse.resume()
        await _practice_table(server)
        require("Traceback" not in server.errors, f"The server complained:\n{server.errors}")
        server.forget_errors()
        await _starts(server, purse)
    return counts


def main(seed: int = 1, size: int = 100) -> None:
    """SIZE times with no room."""
    counts = asyncio.run(run(seed, size))
    print(
        f"{counts['full']} times with no room, {counts['kills']} of them ended by a kill."
        " Each refused its command, kept answering, and took the same command afterwards.\n"
        "The practice table kept its file whole. With no room for a backup the server started"
        " without one, and with none to open the journal it said so."
    )
