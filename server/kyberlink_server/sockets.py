"""The Socket.IO endpoint: who may connect, and where each event goes."""

import asyncio
from collections.abc import Awaitable, Callable
from random import Random
from typing import Any

import socketio
from aiohttp import web
from socketio.exceptions import ConnectionRefusedError as Refused

from kyberlink_rules.core.errors import Invalid

from . import VERSION
from .foundry import self_check
from .foundry.bridge import Bridge
from .foundry.time_limit import Sleep
from .journal import Journal
from .replies import Json
from .tables import LiveTable, reply_for

MAX_MESSAGE_BYTES = 14_000_000  # room for the largest character file, in base 64
MAX_TABLE_NAME = 200


class Sockets:
    def __init__(
        self, journal: Journal, admits: Callable[[object], bool], rng: Random, sleep: Sleep
    ) -> None:
        self._journal, self._admits, self._rng, self._sleep = journal, admits, rng, sleep
        self._bridges: dict[str, Bridge] = {}  # by table
        self._seats: dict[str, Bridge] = {}  # by connection
        self._sending: set[asyncio.Future[Any]] = set()
        # No cookies are used and the key is the guard, so any origin may present it.
        self._io = socketio.AsyncServer(
            async_mode="aiohttp",
            cors_allowed_origins="*",
            transports=["websocket"],
            max_http_buffer_size=MAX_MESSAGE_BYTES,
        )
        self._io.on("connect", self._connect)
        self._io.on("disconnect", self._disconnect)
        self._io.on("*", self._receive)

    def attach(self, app: web.Application) -> None:
        self._io.attach(app)
        app.on_shutdown.append(self._close)

    async def _close(self, app: web.Application) -> None:
        for bridge in self._bridges.values():
            bridge.close()

    async def _connect(self, sid: str, environ: dict[str, Any], auth: object = None) -> None:
        request: web.Request = environ["aiohttp.request"]
        try:
            self._seat(sid, request.query.get("table", ""), auth if isinstance(auth, dict) else {})
        except Exception as error:
            # Socket.IO would leave the refused connection open for as long as it answers pings.
            if request.transport:
                asyncio.get_running_loop().call_later(1, request.transport.close)
            if isinstance(error, Refused):
                raise
            raise Refused(reply_for(error)["error"]["message"], {"code": "internal"}) from error

    def _seat(self, sid: str, name: str, auth: Json) -> None:
        if not self._admits(auth.get("key")):
            raise Refused("The key is wrong.", {"code": "wrong_key"})
        if not 0 < len(name) <= MAX_TABLE_NAME or not name.isprintable():
            message = f"table: add ?table=NAME, of at most {MAX_TABLE_NAME} characters."
            raise Refused(message, {"code": "invalid"})
        module = auth.get("module")
        if module is not None and str(module).split(".")[:2] != VERSION.split(".")[:2]:
            message = "The module and the server are of different versions."
            raise Refused(message, {"code": "version", "server": VERSION})
        if name not in self._bridges:
            table = LiveTable(name, self._journal, self._rng)
            self._bridges[name] = Bridge(table, self._send, self._sleep)
        self._seats[sid] = self._bridges[name]

    async def _disconnect(self, sid: str, reason: object = None) -> None:
        if bridge := self._seats.pop(sid, None):
            bridge.leave(sid)

    async def _receive(self, event: str, sid: str, *sent: object) -> Json:
        # Each event is its own task: nothing may be awaited before the table's lock is asked for.
        try:
            bridge = self._seats[sid]
            handlers: dict[str, Callable[[Any], Awaitable[Json]]] = {
                "command": bridge.table.command,
                "join": lambda hello: bridge.join(sid, hello),
                "sync": lambda report: bridge.sync(sid, report),
                "request": bridge.request,
                "check": self_check.judge,
            }
            if event not in handlers or len(sent) != 1:
                raise Invalid('Emit "command" with one object.')
            return await handlers[event](sent[0])
        except Exception as error:
            return reply_for(error)

    def _send(self, sid: str, event: str, data: Json) -> None:
        sending = asyncio.ensure_future(self._io.emit(event, data, to=sid))
        self._sending.add(sending)
        sending.add_done_callback(self._sending.discard)
