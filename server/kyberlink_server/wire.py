"""Socket.IO, with the bounds that the library lacks.

It would keep a stranger's connection open, queue without end for a reader that has stalled, and
leave a packet that it cannot decode with no reply. None of that has a public hook.
"""

# The stubs leave out the private methods.
# mypy: disable-error-code="misc"

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, cast

import engineio  # type: ignore[import-untyped]
import socketio
from aiohttp import hdrs, web
from socketio import packet

from . import replies
from .strangers import MAX_HELLO, Strangers, hang_up

MAX_MESSAGE_BYTES = 14_000_000  # room for the largest character file, in base 64
MAX_UNREAD = 32_000_000  # characters that wait for one reader
PACKET_WEIGHT = 200  # what a queued packet takes besides its text
HEARD = "heard"  # the one event that the handler sees

_REQUEST = "aiohttp.request"
_ACK_ID = re.compile(r"(?:2|5\d+-)(\d{1,20})(?!\d)")
_UNREADABLE = "The message is not JSON, is nested too deeply, or has a number that is too long."


@dataclass
class _Line:
    request: web.Request
    heard: int = 0  # characters of the event that is arriving
    unread: int = 0


class _Packet(packet.Packet):
    uses_binary_events = False  # looking through a reply for bytes takes longer than encoding it


class _Engine(engineio.AsyncServer):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.lines: dict[str, _Line] = {}

    async def send_packet(self, sid: str, pkt: Any) -> None:
        line, socket = self.lines.get(sid), self.sockets.get(sid)
        if line and socket:
            earlier = 0 if socket.queue.empty() else line.unread
            if earlier > MAX_UNREAD:
                hang_up(line.request)
                return
            line.unread = earlier + len(pkt.data) + PACKET_WEIGHT
            await super().send_packet(sid, pkt)


class Wire(socketio.AsyncServer):
    """Whatever is emitted reaches the handler of `HEARD`, as its size and its list of values."""

    eio: _Engine

    def __init__(self) -> None:
        # No cookies are used and the key is the guard, so any origin may present it.
        super().__init__(
            async_mode="aiohttp",
            serializer=_Packet,
            cors_allowed_origins="*",
            transports=["websocket"],
            max_http_buffer_size=MAX_MESSAGE_BYTES,
        )
        self.strangers = Strangers()

    async def serve(self, request: web.Request) -> web.StreamResponse:
        if request.headers.get(hdrs.UPGRADE, "").lower() != "websocket" or "sid" in request.query:
            raise web.HTTPBadRequest(text='Connect with transports=["websocket"].')
        with self.strangers.watching(request):
            return cast(web.StreamResponse, await self.handle_request(request))

    def _engineio_server_class(self) -> Callable[..., _Engine]:
        return _Engine

    async def _handle_eio_connect(self, eio_sid: str, environ: dict[str, Any]) -> None:
        self.eio.lines[eio_sid] = _Line(environ[_REQUEST])
        await super()._handle_eio_connect(eio_sid, environ)

    async def _handle_eio_disconnect(self, eio_sid: str, reason: str) -> None:
        self.eio.lines.pop(eio_sid, None)
        await super()._handle_eio_disconnect(eio_sid, reason)

    async def _handle_eio_message(self, eio_sid: str, data: object) -> None:
        if (line := self.eio.lines.get(eio_sid)) is None:
            return
        text = data if isinstance(data, str) else ""
        if line.request in self.strangers:
            if len(text) > MAX_HELLO or not text.startswith(str(packet.CONNECT)):
                hang_up(line.request)
                return
        else:
            line.heard += len(data) if isinstance(data, str | bytes) else 0
        try:
            await super()._handle_eio_message(eio_sid, data)
        except (ValueError, TypeError, LookupError, RecursionError):
            line.heard = 0
            if waiting := _ACK_ID.match(text):
                refusal = json.dumps([replies.failed("invalid", _UNREADABLE)])
                await self.eio.send(eio_sid, f"{packet.ACK}{waiting[1]}{refusal}")
            elif line.request in self.strangers:
                hang_up(line.request)

    async def _handle_event(self, eio_sid: str, namespace: str, id: int, data: object) -> None:
        # A client's own name for it could be "connect", or no text at all.
        line = self.eio.lines[eio_sid]
        size, line.heard = line.heard, 0
        await super()._handle_event(eio_sid, namespace, id, [HEARD, size, data])
