"""Fresh tables, in this process or on a real server, and a way to see whether one has changed."""

import asyncio
from itertools import count
from random import Random
from typing import Any

from kyberlink_rules.core.errors import Refusal
from kyberlink_server import replies
from kyberlink_server.foundry.bridge import Bridge
from kyberlink_server.journal import Journal
from kyberlink_server.sockets import handlers_of
from kyberlink_server.tables import LiveTable

from .. import require
from ..process import Client, Server
from . import Json

_names = count()


async def _never(seconds: float) -> None:
    await asyncio.Event().wait()


class Local:
    """A fault of the server's is raised, where a socket would answer "internal"."""

    def __init__(self, journal: Journal) -> None:
        self.table = LiveTable(f"table {next(_names)}", journal, Random(0))
        self.bridge = Bridge(self.table, lambda sid, event, data: None, _never)
        self._handlers = handlers_of(self.bridge, "tab")

    async def emit(self, event: str, data: Any) -> Json:
        try:
            return await self._handlers[event](data)
        except Refusal as refusal:
            return replies.refused(refusal)

    async def state(self) -> object:
        return _held_by(self.table)

    async def close(self) -> None:
        self.bridge.close()
        again = LiveTable(self.table.name, self.table.journal, Random(0))
        require(_held_by(again) == _held_by(self.table), "The journal holds another table.")


def _held_by(table: LiveTable) -> object:
    kinds = table.state.records | table.ledger.records
    return table.state.seq, {kind: dict(records) for kind, records in kinds.items() if records}


class Remote:
    def __init__(self, client: Client) -> None:
        self._client, self.emit = client, client.emit

    @classmethod
    async def at(cls, server: Server) -> "Remote":
        return cls(await server.connect(f"table {next(_names)}"))

    async def state(self) -> object:
        return await self._client.send("look")

    async def close(self) -> None:
        await self._client.io.disconnect()
