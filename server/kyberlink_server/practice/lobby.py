"""The table's own websocket: checks the key, and hands each tab to the world that it asks for."""

import asyncio
import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
from aiohttp import web

from ..strangers import MAX_HELLO, Strangers
from . import exports
from .hub import Hub, Seat
from .schema import parse
from .store import Damaged, Store
from .worlds import FIRST, WORLDS

# An export grows when it is quoted inside a message.
MAX_MESSAGE_BYTES = 3 * exports.MAX_BYTES


class _Hello(msgspec.Struct):
    key: Any = None
    game: str | None = None
    seat: Seat | None = None
    set_aside: bool = False


class Lobby:
    def __init__(self, folder: Path, admits: Callable[[object], bool]) -> None:
        self._admits = admits
        self._strangers = Strangers()
        self._sockets: set[web.WebSocketResponse] = set()
        self._hubs = {
            game: Hub(world, Store(folder / f"{world.name}.json", world.contents, world.upgrade))
            for game, world in WORLDS.items()
        }

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(max_msg_size=MAX_MESSAGE_BYTES, heartbeat=30, compress=False)
        await socket.prepare(request)
        self._sockets.add(socket)
        try:
            with self._strangers.watching(request), contextlib.suppress(ConnectionError):
                if refusal := await self._admit(request, socket):
                    code, message = refusal
                    self._strangers.refuse(request)
                    await socket.send_json({"type": "refused", "code": code, "message": message})
                    await socket.close()
        finally:
            self._sockets.discard(socket)
        return socket

    async def close(self, app: web.Application) -> None:
        closing = asyncio.gather(*(socket.close() for socket in self._sockets))
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(closing, 0.3)

    async def _admit(
        self, request: web.Request, socket: web.WebSocketResponse
    ) -> tuple[str, str] | None:
        """Returns when the tab leaves, or at once with a refusal's code and message."""
        try:
            hello = msgspec.convert(parse((await socket.receive_str())[:MAX_HELLO]), _Hello)
        except (TypeError, ValueError, msgspec.ValidationError):
            return "invalid", "The first message must give the key, and may give a game and a seat."
        if not self._admits(hello.key):
            return "wrong_key", "The key is wrong."
        self._strangers.admit(request)
        hub = self._hubs.get(hello.game or FIRST.game)
        if hub is None:
            *most, last = WORLDS
            return "no_game", f"In the address, game can be {', '.join(most)} or {last}."
        try:
            await hub.host(request, socket, hello.seat, hello.set_aside)
        except Damaged as error:
            return "damaged", str(error)
        return None
