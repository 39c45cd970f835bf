"""One world's tabs: seats, document changes and the module socket."""

import asyncio
import contextlib
import json
import logging
from dataclasses import dataclass, field
from typing import Any, Literal

import msgspec
from aiohttp import WSMsgType, web

from ..strangers import hang_up
from ..wire import MAX_UNREAD, PACKET_WEIGHT
from . import exports, operations, users
from .operations import Operation
from .schema import Json, Refused, parse
from .store import Store
from .worlds import WORLDS
from .worlds.world import World

Seat = Literal["gm", "cogm", "player"]


class _Modify(msgspec.Struct, tag="modify"):
    operation: Operation


class _Setting(msgspec.Struct, tag="setting"):
    key: str
    value: Any
    options: Json = {}


class _Unset(msgspec.Struct, tag="unset"):
    key: str


class _Import(msgspec.Struct, tag="import"):
    file: str
    text: str
    scene: str
    x: int
    y: int


class _View(msgspec.Struct, tag="view"):
    scene: str | None


class _Emit(msgspec.Struct, tag="emit"):
    channel: str
    data: Any = None
    recipients: list[str] | None = None


class _Reset(msgspec.Struct, tag="reset"):
    pass


_Request = _Modify | _Setting | _Unset | _Import | _View | _Emit | _Reset


@dataclass(eq=False)
class _Tab:
    user: Json
    request: web.Request
    unread: int = 0
    # One queue a tab keeps every tab's messages in the same order, however slow one is.
    outbox: asyncio.Queue[str] = field(default_factory=asyncio.Queue)

    def send(self, message: Json) -> None:
        if self.unread > MAX_UNREAD:
            hang_up(self.request)
            return
        self.outbox.put_nowait(text := json.dumps(message))
        self.unread += len(text) + PACKET_WEIGHT

    async def deliver(self, socket: web.WebSocketResponse) -> None:
        with contextlib.suppress(ConnectionError):
            while True:
                text = await self.outbox.get()
                self.unread -= len(text) + PACKET_WEIGHT
                await socket.send_str(text)


class Hub:
    def __init__(self, world: World, store: Store) -> None:
        self._world, self._store = world, store
        self._tabs: list[_Tab] = []
        self._viewing: dict[str, str | None] = {}  # by user, as Foundry keeps it

    async def host(
        self,
        request: web.Request,
        socket: web.WebSocketResponse,
        seat: Seat | None,
        set_aside: bool,
    ) -> None:
        """Raises `Damaged`, before anything is sent, if the world's file cannot be used."""
        if set_aside:
            self._store.set_aside()
        await self._converse(socket, self._seat(request, seat))

    def _seat(self, request: web.Request, seat: Seat | None) -> _Tab:
        world = self._store.world
        seat = seat or ("player" if users.GM["_id"] in self._viewing else "gm")
        tab = _Tab(users.SEATS[seat], request)
        self._viewing.setdefault(tab.user["_id"], None)
        self._announce_presence()
        self._tabs.append(tab)
        tab.send(
            {
                "type": "welcome",
                "seat": seat,
                "userId": tab.user["_id"],
                "viewing": self._viewing,
                "world": world,
                "table": self._world.described(),
                "games": {game: other.title for game, other in WORLDS.items()},
            }
        )
        return tab

    async def _converse(self, socket: web.WebSocketResponse, tab: _Tab) -> None:
        delivery = asyncio.create_task(tab.deliver(socket))
        try:
            async for message in socket:
                if message.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                    tab.send(self._reply(tab, message.data))
                await asyncio.sleep(0)  # messages that have arrived already would not yield
        finally:
            delivery.cancel()
            self._tabs.remove(tab)
            if not any(other.user is tab.user for other in self._tabs):
                del self._viewing[tab.user["_id"]]
                self._announce_presence()

    def _reply(self, tab: _Tab, text: str | bytes) -> Json:
        reply: Json = {"type": "reply", "id": None}
        try:
            message = parse(text)
            reply["id"] = message.get("id")
            return reply | {"ids": self._handle(tab, msgspec.convert(message, _Request))}
        except Refused as error:
            return reply | {"error": str(error)}
        except (ValueError, msgspec.ValidationError) as error:
            return reply | {"error": f"The request is malformed: {error}."}
        except Exception:
            logging.getLogger(__name__).exception("A request to the practice table failed")
            return reply | {"error": "The practice table failed. The server's window says why."}

    def _handle(self, tab: _Tab, request: _Request) -> list[str]:
        """Returns the ids of the documents that the request was about."""
        user = tab.user
        if isinstance(request, _Setting | _Unset | _Import | _Reset) and not users.is_gm(user):
            raise Refused(f"User {user['name']} lacks permission: only a GM may do that.")
        match request:
            case _Modify(operation):
                return self._modify(user, [operation])
            case _Import(file, text, scene, x, y):
                return self._modify(user, exports.operations(self._world, file, text, scene, x, y))
            case _Setting(key, value, options):
                with self._store.changing() as world:
                    notice = operations.set_setting(world, user, key, value)
                self._broadcast(notice | {"options": options})
            case _Unset(key):
                with self._store.changing() as world:
                    notice = operations.delete_setting(world, user, key)
                self._broadcast(notice)
            case _View(scene):
                self._viewing[user["_id"]] = scene
                self._announce_presence()
            case _Emit(channel, data, recipients):
                for other in self._tabs:
                    if other is not tab and (recipients is None or other.user["_id"] in recipients):
                        other.send(
                            {"type": "emit", "channel": channel, "data": data, "from": user["_id"]}
                        )
            case _Reset():
                self._store.reset()
                self._broadcast({"type": "reset"})
        return []

    def _modify(self, user: Json, steps: list[Operation]) -> list[str]:
        with self._store.changing() as world:
            outcomes = [operations.apply(world, user, step) for step in steps]
        for notices in outcomes:
            for notice in notices:
                self._broadcast(notice)
        return [result["_id"] for result in outcomes[-1][0]["data"]]

    def _announce_presence(self) -> None:
        self._broadcast({"type": "presence", "viewing": self._viewing})

    def _broadcast(self, message: Json) -> None:
        for tab in self._tabs:
            tab.send(message | {"revision": self._store.world.get("revision")})
