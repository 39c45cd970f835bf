"""The processes that are measured, and the one client that talks to them all."""

import os
import re
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp
import socketio
from faults.process import KYBERLINK, Server

from kyberlink_server.journal import Journal
from kyberlink_server.safekeeping.folder import JOURNAL

from .rounds import Emit, Json, Sample, Spoilt, Trial, size_of, timed

ECHO = (sys.executable, str(Path(__file__).with_name("echo_server.py")))
DEFLATE = 15  # what a browser asks for


class Host:
    def __init__(self, server: Server, session: aiohttp.ClientSession) -> None:
        self._server, self._session = server, session
        self.journal = server.folder / JOURNAL
        self.connections = AsyncExitStack()

    @property
    def started_in(self) -> float:
        return self._server.start_took

    async def connect(self, table: str) -> Emit:
        client = socketio.AsyncClient(
            reconnection=False,
            handle_sigint=False,
            http_session=self._session,
            websocket_extra_options={"compress": DEFLATE},
        )
        address, auth = f"{self._server.origin}?table={table}", {"key": self._server.key}
        await client.connect(address, auth=auth, transports=["websocket"], wait_timeout=60)
        self.connections.push_async_callback(client.disconnect)
        if client.eio.ws.compress != DEFLATE:
            raise Spoilt("The two servers do not compress alike.")

        async def emit(event: str, message: Json) -> Json:
            reply: Json = await client.call(event, message)  # type: ignore[assignment]
            return reply

        return emit

    def megabytes(self, field: str) -> float | None:
        """VmRSS is its memory now, and VmHWM its peak. Only Linux tells."""
        found = re.search(rf"{field}:\s*(\d+) kB", self._linux_says("status"))
        return int(found[1]) * 1024 / 1e6 if found else None

    def cpu_seconds(self) -> float:
        ticks = self._linux_says("stat").rpartition(")")[2].split()[11:13]
        return sum(int(count) / os.sysconf("SC_CLK_TCK") for count in ticks)

    def _linux_says(self, file: str) -> str:
        assert self._server.process
        path = Path(f"/proc/{self._server.process.pid}/{file}")
        return path.read_text() if path.exists() else ""


@asynccontextmanager
async def hosting(
    program: Sequence[str] = KYBERLINK, fill: Callable[[Journal], Awaitable[object]] | None = None
) -> AsyncIterator[Host]:
    """A server with a folder of its own. `fill` writes its journal before it starts."""
    async with AsyncExitStack() as held:
        home = Path(held.enter_context(TemporaryDirectory(prefix="kyberlink-bench-")))
        unlimited = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
        server = Server(home, session := await held.enter_async_context(unlimited))
        held.push_async_callback(server.kill)
        host = Host(server, session)
        if fill:
            server.folder.mkdir()
            journal = Journal(host.journal)
            await fill(journal)
            await journal.close()
        await server.start(program)
        await held.enter_async_context(host.connections)
        yield host


def echoing(emit: Emit, like: Sample, reply: Json) -> Trial:
    """As many characters, there and back, as the sample had, in words from a real reply."""
    message: Json = {"ok": True, "text": ""}
    room = round((like.sent + like.received) / 2) - size_of(message)
    message["text"] = (ascii(reply) * room)[:room].replace("\\", "/")

    async def trial() -> Sample:
        return (await timed(emit, "echo", message))[1]

    return trial
