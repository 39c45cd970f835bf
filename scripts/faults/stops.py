"""Press Ctrl+C with busy clients, silent ones and a forecast running, and time the exit."""

import asyncio
import contextlib
import statistics
import time
from pathlib import Path
from random import Random

from . import require
from .process import PATIENCE, Client, Dropped, Json, Server, running

CLIENTS = 20
SCENE = "Scene.dock"


def _world() -> Json:
    """Three against three, in a game system whose sheets Kyberlink keeps itself."""
    tokens = {
        f"{SCENE}.Token.{n}": {"name": f"Fighter {n}", "scene": SCENE, "x": 100 * n, "y": 0}
        | {"actor": f"{SCENE}.Token.{n}", "disposition": 1 if n < 3 else -1}
        for n in range(6)
    }
    return {
        "fresh": True,
        "world": {"system": "any", "time": 0, "existing": [SCENE], "ruleset": "gurps"},
        "scenes": {SCENE: {"name": "Dock", "size": 100, "distance": 1, "units": "m"}},
        "tokens": tokens,
        "actors": {uuid: {"name": token["name"], "system": {}} for uuid, token in tokens.items()},
    }


def _children(server: Server) -> list[Path]:
    assert server.process
    found = []
    for status in Path("/proc").glob("[0-9]*/status"):
        with contextlib.suppress(OSError):
            if f"\nPPid:\t{server.process.pid}\n" in status.read_text():
                found.append(status)
    return found


def _is_alive(status: Path) -> bool:
    with contextlib.suppress(OSError):
        return "\nState:\tZ" not in status.read_text()
    return False


async def _start_a_forecast(server: Server, table: str) -> list[Path]:
    """Gives its processes, once some are at work."""
    tab = await server.connect(table)
    await tab.emit("join", {"system": "any"})
    require((reply := await tab.emit("sync", _world()))["ok"], f"The world was refused: {reply}")
    request = {"do": "start_forecast", "id": "1", "scene": SCENE, "form": {"runs": "5000"}}
    require((reply := await tab.emit("request", request))["ok"], f"No forecast began: {reply}")
    for _ in range(20 * PATIENCE):
        if workers := _children(server):
            break
        await asyncio.sleep(0.05)
    require(workers, "The forecast started no process.")
    return workers


async def _keep_busy(client: Client) -> None:
    with contextlib.suppress(Dropped):
        await client.send("setup", ruleset="gurps")
        while True:
            await client.send("wait", seconds=1)


async def _one_stop(server: Server, table: str, after: float) -> float:
    clients = [await server.connect(f"table {n}") for n in range(CLIENTS)]
    load = asyncio.gather(*map(_keep_busy, clients[::2]))
    _, silent = await asyncio.open_connection("127.0.0.1", server.port)
    workers = await _start_a_forecast(server, table)
    await asyncio.sleep(after)
    require(any(map(_is_alive, workers)), "The forecast was over before Ctrl+C.")
    began = time.monotonic()
    status = await server.interrupt()
    took = time.monotonic() - began
    await load
    silent.close()
    require(status == 0 and not server.errors, f"It ended with {status}:\n{server.errors}")
    for _ in range(20 * PATIENCE):
        if not (left := list(filter(_is_alive, workers))):
            break
        await asyncio.sleep(0.05)
    require(not left, "A process of the forecast outlived the server.")
    return took


async def run(seed: int, size: int) -> list[float]:
    rng, times = Random(seed), []
    async with running() as server:
        for number in range(size):
            if number:
                await server.start()
            times.append(await _one_stop(server, f"world {number}", rng.uniform(0, 1.5)))
    return times


def main(seed: int = 1, size: int = 20, limit: float = 2) -> None:
    """SIZE stops, each within LIMIT seconds. It needs Linux, to watch the forecast's processes."""
    times = asyncio.run(run(seed, size))
    print(
        f"{size} stops with {CLIENTS} clients, half of them busy, and a forecast running:"
        f" median {statistics.median(times):.2f} s, slowest {max(times):.2f} s."
    )
    require(max(times) <= limit, f"A stop took more than {limit:g} s.")
