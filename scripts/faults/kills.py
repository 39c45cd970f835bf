"""Kill a busy server at random moments: nothing acknowledged is lost, and nothing happens twice.

Each table's commands are rolls, changes of Character Points and waits, whose outcome the harness
works out for itself. After every kill, and before anything is resent, the table must show all
that was acknowledged, and at most the commands that were on their way, in their order.
"""

import asyncio
import contextlib
import json
import sqlite3
import time
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from . import Violation, require
from .process import Client, Dropped, Json, Server, running

TABLES = 6  # on each server
IN_FLIGHT = 3  # at each table
LONGEST_LIFE = 0.12  # seconds under load
EARLY_KILLS = 0.1  # the chance of one more, during the start's check and backup
HOURGLASS = 1_000_000_000  # the seconds of a status by which the clock is read


@dataclass(frozen=True)
class Standing:
    """What a table must show."""

    seq: int = 2
    points: int = 0
    seconds_left: int = HOURGLASS

    def after(self, command: Json) -> "Standing":
        return replace(
            self,
            seq=self.seq + 1,
            points=self.points + command.get("by", 0),
            seconds_left=self.seconds_left - command.get("seconds", 0),
        )


class Table:
    def __init__(self, name: str, rng: Random, counts: Counter[str]) -> None:
        self.name, self._rng, self._counts = name, rng, counts
        self._commands: list[Json] = []
        self._standings = [Standing()]  # before each command, and after the last
        self._replies: dict[int, Json] = {}  # by the command's place
        self._settled = 0  # how many had their replies when the server last started

    async def set_up(self, client: Client) -> None:
        cast = {"hero": {"resources": {"character_points": 0}}, "hourglass": {}}
        await client.send("setup", ruleset="d6", characters=cast)
        reply = await client.send(
            "impose", target="hourglass", status="unconscious", seconds=HOURGLASS
        )
        require(reply["ok"], f"{self.name} could not be set up: {reply}")

    def _next(self) -> int:
        number = self._rng.randint(1, 500)
        choices: list[Json] = [
            {"do": "use", "actor": "hero", "power": "check"},
            {"do": "adjust", "actor": "hero", "resource": "character_points", "by": number},
            {"do": "wait", "seconds": number},
        ]
        self._commands.append(
            command := {"id": f"{len(self._commands)}"} | self._rng.choice(choices)
        )
        self._standings.append(self._standings[-1].after(command))
        return len(self._commands) - 1

    async def _send(self, client: Client, place: int) -> None:
        reply = await client.emit("command", self._commands[place])
        said = f"{self.name}, command {place}"
        require(reply.get("seq") == self._standings[place + 1].seq, f"{said}: got {reply}")
        first = self._replies.setdefault(place, reply)
        require(reply == first, f"{said}: got {first}, and then {reply}")

    async def keep_busy(self, client: Client) -> None:
        with contextlib.suppress(Dropped):
            while True:
                await self._send(client, self._next())

    async def _standing(self, client: Client) -> Standing:
        look = await client.send("look")
        require(look["ok"], f"{self.name} did not open: {look}")
        hero, hourglass = look["characters"]["hero"], look["characters"]["hourglass"]
        points = hero["resources"]["character_points"]
        return Standing(look["seq"], points, hourglass["statuses"].get("unconscious"))

    async def recover(self, client: Client) -> None:
        acknowledged, sent = max(self._replies, default=-1) + 1, len(self._commands)
        found, possible = await self._standing(client), self._standings[acknowledged:]
        require(found in possible, f"{self.name} came back as {found}, and not one of {possible}.")
        self._counts["saved"] += possible.index(found)
        self._counts["unsaved"] += sent - acknowledged - possible.index(found)
        recent = range(self._settled, sent)
        again = [place for place in recent if place in self._replies][-2:]
        for place in (*again, *(place for place in recent if place not in self._replies)):
            await self._send(client, place)
        self._counts["repeated"] += len(again)
        self._settled, found, due = sent, await self._standing(client), self._standings[-1]
        require(found == due, f"{self.name} is {found} after resending, and should be {due}.")

    def audit(self, journal: Path) -> None:
        """The history must tell of each roll once, with the dice that its reply showed."""
        with contextlib.closing(sqlite3.connect(journal)) as db:
            rows = db.execute("SELECT seq, body FROM stories WHERE name = ?", (self.name,))
            told = {seq: _faces(json.loads(body)["events"]) for seq, body in rows}
        shown = {reply["seq"]: _faces(reply["rolls"]) for reply in self._replies.values()}
        wrong = [seq for seq in told.keys() | shown if told.get(seq, []) != shown.get(seq, [])]
        require(not wrong, f"{self.name}'s history has other dice than its replies at {wrong}.")
        self._counts["commands"] += len(self._commands)
        self._counts["rolls"] += sum(map(len, shown.values()))


def _faces(rolls: list[Json]) -> list[list[int]]:
    return [roll["faces"] for roll in rolls if "faces" in roll]


async def _kill_as_it_starts(server: Server, seconds: float) -> None:
    starting = asyncio.create_task(server.start())
    await asyncio.sleep(seconds)
    await server.kill()
    with contextlib.suppress(Violation):
        await starting
    await server.kill()


async def _one_server(rng: Random, kills: int, counts: Counter[str]) -> None:
    tables = [Table(f"table {n}", Random(rng.random()), counts) for n in range(TABLES)]
    async with running() as server:
        seats = [(table, await server.connect(table.name)) for table in tables]
        await asyncio.gather(*(table.set_up(client) for table, client in seats))
        for _ in range(kills):
            load = asyncio.gather(*(table.keep_busy(client) for table, client in seats * IN_FLIGHT))
            await asyncio.sleep(rng.uniform(0, LONGEST_LIFE))
            await server.kill()
            await load
            counts["kills"] += 1
            if rng.random() < EARLY_KILLS:
                await _kill_as_it_starts(server, rng.uniform(0.7, 1) * server.start_took)
                counts["early"] += 1
            await server.start()
            seats = [(table, await server.connect(table.name)) for table in tables]
            await asyncio.gather(*(table.recover(client) for table, client in seats))
        await server.kill()
        for table in tables:
            table.audit(server.folder / "journal.sqlite3")
        require(not server.errors, f"The server complained:\n{server.errors}")


async def run(seed: int, size: int, servers: int = 1) -> Counter[str]:
    counts: Counter[str] = Counter()
    shares = {Random(f"{seed} {n}"): len(range(n, size, servers)) for n in range(servers)}
    await asyncio.gather(*(_one_server(rng, kills, counts) for rng, kills in shares.items()))
    return counts


def main(seed: int = 1, size: int = 200, servers: int = 2) -> None:
    """SIZE kills, shared among SERVERS that run side by side."""
    began = time.monotonic()
    counts = asyncio.run(run(seed, size, servers))
    print(
        f"{counts['kills']} kills under load and {counts['early']} during a start,"
        f" in {time.monotonic() - began:.0f} s.\n"
        f"{counts['commands']:,} commands at {TABLES * servers} tables,"
        f" with {counts['rolls']:,} rolls.\n"
        f"Resent: {counts['saved']:,} saved but unacknowledged, {counts['unsaved']:,} not saved,"
        f" {counts['repeated']:,} acknowledged already.\n"
        "None was lost, and none happened twice."
    )
