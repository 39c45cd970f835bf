"""The Socket.IO endpoint: who may connect, and where each event goes."""

import asyncio
from collections.abc import Awaitable, Callable
from random import Random
from typing import Any, NamedTuple

from aiohttp import web
from socketio.exceptions import ConnectionRefusedError as Refused

from kyberlink_rules.core.errors import Invalid

from . import VERSION
from .foundry import self_check
from .foundry.bridge import Bridge
from .foundry.time_limit import Sleep
from .journal import Journal
from .lodging import Lodging
from .replies import Json
from .tables import LiveTable, reply_for
from .throttle import Senders
from .wire import HEARD, Wire

MAX_TABLE_NAME = 200


class Seat(NamedTuple):
    table: str
    senders: Senders


class Sockets:
    def __init__(
        self, journal: Journal, admits: Callable[[object], bool], rng: Random, sleep: Sleep
    ) -> None:
        self._admits = admits
        self.tables = Lodging(lambda name: Bridge(LiveTable(name, journal, rng), self._send, sleep))
        self._seats: dict[str, Seat] = {}  # by connection
        self._sending: set[asyncio.Future[Any]] = set()
        self._io = Wire()
        self._io.on("connect", self._connect)
        self._io.on("disconnect", self._disconnect)
        self._io.on(HEARD, self._receive)

    def attach(self, app: web.Application) -> None:
        app.router.add_get("/socket.io/", self._io.serve)
        app.on_shutdown.append(self._close)

    async def _close(self, app: web.Application) -> None:
        self.tables.close()

    async def _connect(self, sid: str, environ: dict[str, Any], auth: object = None) -> None:
        request: web.Request = environ["aiohttp.request"]
        try:
            self._seat(sid, request.query.get("table", ""), auth if isinstance(auth, dict) else {})
        except Exception as error:
            self._io.strangers.refuse(request)
            if isinstance(error, Refused):
                raise
            raise Refused(reply_for(error)["error"]["message"], {"code": "internal"}) from error
        self._io.strangers.admit(request)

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
        self.tables.hold(name)
        self._seats[sid] = Seat(name, Senders())

    async def _disconnect(self, sid: str, reason: object = None) -> None:
        if seat := self._seats.pop(sid, None):
            with self.tables.holding(seat.table) as bridge:
                self.tables.release(seat.table)
                bridge.leave(sid)

    async def _receive(self, sid: str, size: int, emitted: object) -> Json | None:
        if (seat := self._seats.get(sid)) is None:
            return None  # it left before this began, and will send it again
        # Each event is its own task: a command may await nothing before the table's lock.
        try:
            with self.tables.holding(seat.table) as bridge:
                handlers = handlers_of(bridge, sid)
                match emitted:
                    case [str(event), sent] if event in handlers:
                        sender = seat.senders.of(event, sent)
                        return await sender.serve(size, lambda: handlers[event](sent))
                raise Invalid('Emit "command" with one object.')
        except Exception as error:
            return reply_for(error)

    def _send(self, sid: str, event: str, data: Json) -> None:
        sending = asyncio.ensure_future(self._io.emit(event, data, to=sid))
        self._sending.add(sending)
        sending.add_done_callback(self._sending.discard)


def handlers_of(bridge: Bridge, sid: str) -> dict[str, Callable[[Any], Awaitable[Json]]]:
    return {
        "command": bridge.table.command,
        "join": lambda hello: bridge.join(sid, hello),
        "sync": lambda report: bridge.sync(sid, report),
        "request": bridge.request,
        "check": self_check.judge,
    }
