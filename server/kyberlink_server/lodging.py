"""Which tables are in memory. The journal has all that a dropped one needs to come back."""

import asyncio
import gc
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .foundry.bridge import Bridge

IDLE_SECONDS = 60  # long enough that reloading a tab loses no prompt and no forecast


class Lodging:
    def __init__(self, load: Callable[[str], Bridge]) -> None:
        self._load = load
        self._bridges: dict[str, Bridge] = {}
        self._holds: Counter[str] = Counter()  # connections, and messages that are being served
        self._leaving: dict[str, asyncio.TimerHandle] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._bridges

    def hold(self, name: str) -> Bridge:
        if name not in self._bridges:
            self._bridges[name] = self._load(name)
        if leaving := self._leaving.pop(name, None):
            leaving.cancel()
        self._holds[name] += 1
        return self._bridges[name]

    def release(self, name: str) -> None:
        self._holds[name] -= 1
        if not self._holds[name]:
            del self._holds[name]
            self._drop_later(name)

    @contextmanager
    def holding(self, name: str) -> Iterator[Bridge]:
        bridge = self.hold(name)
        try:
            yield bridge
        finally:
            self.release(name)

    def close(self) -> None:
        for bridge in self._bridges.values():
            bridge.close()

    def _drop_later(self, name: str) -> None:
        self._leaving[name] = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._drop, name)

    def _drop(self, name: str) -> None:
        # An NPC's turn may be on its way to the disk, and a second copy would load without it.
        if self._bridges[name].table.at_work:
            self._drop_later(name)
            return
        del self._leaving[name]
        self._bridges.pop(name).close()
        if not self._bridges:
            gc.collect()  # a table has cycles, and an idle server never collects by itself
