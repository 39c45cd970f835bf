"""`kyberlink serve`: the data folder, the key, the link, and a prompt exit."""

import asyncio
import contextlib
import errno
import os
import secrets
import signal
import threading
import webbrowser
from pathlib import Path
from urllib.parse import quote

import platformdirs
from aiohttp import web

from . import VERSION, Unusable
from .app import JOURNAL, create_app
from .ledger import World

PRACTICE_WORLD = "kyberlink-practice"


def serve(host: str, port: int, data: Path | None, *, open_browser: bool) -> None:
    folder = data or platformdirs.user_data_path("kyberlink", appauthor=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        key = os.environ.get("KYBERLINK_KEY") or stored_key(folder / "key")
    except OSError as error:
        raise Unusable(f"Cannot keep data in {folder}: {error.strerror}.") from None
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(_run(host, port, folder, key, open_browser))


def stored_key(path: Path) -> str:
    path.touch(mode=0o600)
    try:
        key = path.read_text("utf-8-sig").strip()
    except UnicodeDecodeError:
        raise Unusable(f"{path} is not UTF-8 text. Delete it to get a new key.") from None
    if not key:
        key = secrets.token_urlsafe(32)
        path.write_text(key, "utf-8")
    return key


async def _run(host: str, port: int, folder: Path, key: str, open_browser: bool) -> None:
    stop = asyncio.Event()
    # Only the loop's own handlers are sure to wake it. Windows has none, and interrupts it instead.
    with contextlib.suppress(NotImplementedError):
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    app = create_app(folder, key)
    # Connected browsers would otherwise hold up the exit until their pings ran out.
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    try:
        await _listen(runner, host, port)
        link = f"http://{_reachable(host)}:{runner.addresses[0][1]}/#key={quote(key, safe='')}"
        print(
            f"Kyberlink {VERSION} is running. Leave this window open, and press Ctrl+C to stop.\n\n"
            f"    {link}\n\n"
            "Open that link to try the practice table, or paste it into Kyberlink in Foundry.\n"
            f"It holds the key to your tables, so keep it from your players.\nData: {folder}"
        )
        worlds = app[JOURNAL].tables_with(World.__name__)
        if open_browser and all(world.startswith(PRACTICE_WORLD) for world in worlds):
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        await stop.wait()
    finally:
        await runner.cleanup()


async def _listen(runner: web.AppRunner, host: str, port: int) -> None:
    try:
        await web.TCPSite(runner, host, port).start()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            problem = "Kyberlink may be running already. If not, choose another with --port."
            raise Unusable(f"Port {port} is in use. {problem}") from None
        raise Unusable(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None


def _reachable(host: str) -> str:
    if host in ("", "0.0.0.0", "::"):
        return "127.0.0.1"
    return f"[{host}]" if ":" in host else host
