"""Connections that have not shown the key. None stays for long."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from aiohttp import web

HELLO_SECONDS = 10
MAX_HELLO = 100_000  # characters
MOST_STRANGERS = 500
PARTING_SECONDS = 1  # for a refusal to arrive


def hang_up(request: web.Request) -> None:
    """A polite close would wait for the other side to read what has been sent."""
    if request.transport:
        request.transport.abort()


class Strangers:
    def __init__(self) -> None:
        # By id, since a request cannot be hashed.
        self._deadlines: dict[int, tuple[web.Request, asyncio.TimerHandle]] = {}

    def __contains__(self, request: web.Request) -> bool:
        return id(request) in self._deadlines

    @contextmanager
    def watching(self, request: web.Request) -> Iterator[None]:
        """The oldest makes room, so that a crowd of them cannot keep the GM out."""
        if len(self._deadlines) >= MOST_STRANGERS:
            oldest, _ = next(iter(self._deadlines.values()))
            self._forget(oldest)
            hang_up(oldest)
        self._allow(request, HELLO_SECONDS)
        try:
            yield
        finally:
            self._forget(request)

    def admit(self, request: web.Request) -> None:
        self._forget(request)

    def refuse(self, request: web.Request) -> None:
        self._allow(request, PARTING_SECONDS)

    def _allow(self, request: web.Request, seconds: float) -> None:
        """Asking again never buys more time."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + seconds
        if known := self._deadlines.get(id(request)):
            deadline = min(deadline, known[1].when())
            known[1].cancel()
        self._deadlines[id(request)] = request, loop.call_at(deadline, hang_up, request)

    def _forget(self, request: web.Request) -> None:
        if known := self._deadlines.pop(id(request), None):
            known[1].cancel()
