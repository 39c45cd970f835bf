"""A real `kyberlink serve` on loopback, with a data folder of its own, and clients for it."""

import asyncio
import itertools
import os
import re
import secrets
import signal
import sys
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

import aiohttp
import socketio

from . import Violation

Json = dict[str, Any]

KYBERLINK = (sys.executable, "-m", "kyberlink_server")
PATIENCE = 60  # seconds, after which silence is a violation


class Dropped(Exception):
    """The connection ended before the reply came."""


class Client:
    """An outside program at one table. It never reconnects by itself."""

    _ids = itertools.count()

    def __init__(self, session: aiohttp.ClientSession) -> None:
        self.io = socketio.AsyncClient(
            reconnection=False, handle_sigint=False, http_session=session
        )
        self.closed = asyncio.get_running_loop().create_future()
        self.io.on("disconnect", self._lost)

    def _lost(self, reason: object = None) -> None:
        if not self.closed.done():
            self.closed.set_result(reason)

    async def emit(self, event: str, data: Any) -> Json:
        """The acknowledgement. Raises `Dropped` as soon as none can come."""
        reply: asyncio.Future[Json] = asyncio.get_running_loop().create_future()
        if self.closed.done() or not self.io.connected:
            raise Dropped
        await self.io.emit(event, (data,), callback=reply.set_result)
        await asyncio.wait(
            [reply, self.closed], timeout=PATIENCE, return_when=asyncio.FIRST_COMPLETED
        )
        if reply.done():
            return reply.result()
        if self.closed.done():
            raise Dropped
        raise Violation(f"No answer came to {event}: {data!r:.200}")

    async def send(self, do: str, **fields: object) -> Json:
        return await self.emit("command", {"id": f"harness-{next(self._ids)}", "do": do} | fields)


class Server:
    """It can be killed and started again, on the same folder and the same port."""

    def __init__(self, home: Path, session: aiohttp.ClientSession) -> None:
        self.folder = home / "data"
        self.key = secrets.token_urlsafe(32)
        self.port = 0
        self.start_took = 0.0  # seconds, the last time
        self.process: asyncio.subprocess.Process | None = None
        self._log, self._session = home / "errors.txt", session
        self._clients: list[Client] = []

    @property
    def origin(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def errors(self) -> str:
        """All that it has written to standard error, over every start."""
        return self._log.read_text("utf-8")

    def forget_errors(self) -> None:
        self._log.write_bytes(b"")

    async def start(self, program: Sequence[str] = KYBERLINK) -> None:
        """Returns once it listens."""
        options = ("--no-browser", "--port", str(self.port), "--data", str(self.folder))
        began = time.monotonic()
        with self._log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *(*program, "serve", *options),
                env=os.environ | {"KYBERLINK_KEY": self.key},
                stdin=asyncio.subprocess.DEVNULL,
                stdout=asyncio.subprocess.PIPE,
                stderr=log,
            )
        assert self.process.stdout
        async with asyncio.timeout(PATIENCE):
            async for line in self.process.stdout:
                if link := re.search(rb"http://127\.0\.0\.1:(\d+)", line):
                    self.port, self.start_took = int(link[1]), time.monotonic() - began
                    return
        raise Violation(f"The server did not start: {self.errors}")

    async def connect(self, table: str, auth: Json | None = None) -> Client:
        self._clients = [client for client in self._clients if not client.closed.done()]
        self._clients.append(client := Client(self._session))
        await client.io.connect(
            f"{self.origin}?table={quote(table, safe='')}",
            auth={"key": self.key} if auth is None else auth,
            transports=["websocket"],
            wait_timeout=PATIENCE,
        )
        return client

    async def kill(self) -> None:
        """As `kill -9` does."""
        if self.process and self.process.returncode is None:
            self.process.kill()
            await self.process.wait()

    async def interrupt(self) -> int:
        """As Ctrl+C does. Gives the exit status."""
        assert self.process
        self.process.send_signal(signal.SIGINT)
        return await asyncio.wait_for(self.process.wait(), PATIENCE)

    async def close(self) -> None:
        await asyncio.gather(*(client.io.disconnect() for client in self._clients))
        await self.kill()


@asynccontextmanager
async def running(program: Sequence[str] = KYBERLINK) -> AsyncIterator[Server]:
    """A started server. Afterwards its process and its folder are gone."""
    with TemporaryDirectory(prefix="kyberlink-faults-") as home:
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
            server = Server(Path(home), session)
            try:
                await server.start(program)
                yield server
            finally:
                await server.close()
