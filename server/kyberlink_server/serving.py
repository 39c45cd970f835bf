"""`kyberlink serve`: a safe start, the link, backups during play, and a prompt exit."""

import asyncio
import contextlib
import errno
import gc
import logging
import signal
import sys
import threading
import time
from pathlib import Path

from aiohttp import web

from . import VERSION, Unusable
from .app import JOURNAL, create_app
from .ledger import World
from .safekeeping import backups, folder, key, locks, soundness, terminal

PRACTICE_WORLD = "kyberlink-practice"
GLANCE = 0.25  # seconds between looks at whether a restore or a new key is waiting
BACKUP_EVERY = 30 * 60  # seconds, if anything has happened

log = logging.getLogger("kyberlink")


def serve(host: str, port: int, data: Path | None, *, open_browser: bool) -> None:
    home = folder.prepared(data)
    twice = (
        f"Kyberlink is running already, with the data in {home}."
        " Use the window that is open, or close it first."
    )
    with contextlib.suppress(KeyboardInterrupt), contextlib.ExitStack() as held:
        # A moment's patience, since a restore may be looking whether a server runs.
        held.enter_context(locks.holding(home, "running", 0.2, twice))
        if key.given():
            held.enter_context(locks.holding(home, "given-key"))
        _check_and_back_up(home)
        Server(home, host, port, open_browser=open_browser).run()


def _check_and_back_up(home: Path) -> None:
    try:
        backups.make(home, "start")
    except backups.Damaged as damage:
        terminal.offer_to_restore(home, damage)
    except backups.NotMade as problem:
        print(f"{problem} Kyberlink starts without one.\n", file=sys.stderr)


class Server:
    def __init__(self, home: Path, host: str, port: int, *, open_browser: bool) -> None:
        self._home, self._host, self._port, self._open_browser = home, host, port, open_browser
        self._key = ""
        self._censor = key.Censor()

    def run(self) -> None:
        """Each spell has its own event loop, so nothing of a replaced journal lives on."""
        logging.basicConfig(handlers=[handler := logging.StreamHandler()])
        handler.setFormatter(self._censor)
        for name in ("engineio.server", "socketio.server"):  # or each would add its own handler
            logging.getLogger(name).setLevel(logging.ERROR)
        # A command makes hundreds of short-lived objects, and the program's own never go.
        gc.freeze()
        gc.set_threshold(7000, 3, 3)
        again = True
        while again:
            with locks.for_the_server(self._home):
                with backups.watching_for_damage(self._home):
                    soundness.require_present(self._home / folder.JOURNAL)
                again = asyncio.run(self._spell())

    async def _spell(self) -> bool:
        """Serves until it is stopped, or is asked to stand aside. Returns whether to come back."""
        stop = asyncio.Event()
        # Only the loop's own handlers are sure to wake it. Windows has none, and interrupts it.
        with contextlib.suppress(NotImplementedError):
            for number in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
        before, self._key = self._key, key.given() or key.stored(self._home)
        self._censor.hide(self._key)
        app = create_app(self._home, self._key)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.25)
        await runner.setup()
        try:
            await self._listen(runner)
            self._announce(before)
            with contextlib.ExitStack() as browser:
                if self._open_browser and not before and _has_only_practice(app):
                    link = key.link(self._origin, self._key)
                    browser.enter_context(key.in_the_browser(self._home, link))
                await self._watch(app, stop)
        finally:
            await _close(runner)
        return not stop.is_set()

    async def _watch(self, app: web.Application, stop: asyncio.Event) -> None:
        due, saved = time.monotonic() + BACKUP_EVERY, 0
        while not (stop.is_set() or self._is_wanted()):
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), GLANCE)
            if time.monotonic() > due and app[JOURNAL].flushes != saved:
                due, saved = time.monotonic() + BACKUP_EVERY, app[JOURNAL].flushes
                threading.Thread(target=self._back_up, daemon=True).start()

    def _is_wanted(self) -> bool:
        with contextlib.suppress(Unusable):  # trouble with the disk must not end the game
            return locks.is_held(self._home, "wanted")
        return False

    def _back_up(self) -> None:
        try:
            backups.make(self._home, "play")
        except Unusable as problem:
            log.error("%s", problem)

    async def _listen(self, runner: web.AppRunner) -> None:
        host, port = self._host, self._port
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise Unusable(
                    f"Port {port} is in use. Close the program that has it, which may be another"
                    " Kyberlink, or choose another port with --port."
                ) from None
            raise Unusable(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
        self._port = runner.addresses[0][1]

    @property
    def _origin(self) -> str:
        host = "127.0.0.1" if self._host in ("", "0.0.0.0", "::") else self._host
        return f"http://{f'[{host}]' if ':' in host else host}:{self._port}"

    def _announce(self, old_key: str) -> None:
        if not old_key:
            print(
                f"Kyberlink {VERSION} is running. Leave this window open, and press Ctrl+C to stop."
                f"\n\n{self._invitation()}\nData: {self._home}"
            )
        elif old_key != self._key:
            print(f"\nThe key has been replaced. The new link is:\n\n{self._invitation()}")
        else:
            print("\nKyberlink stood aside for a restore, and is running again.")

    def _invitation(self) -> str:
        """Output that goes anywhere but to a window may end up in a log."""
        if not sys.stdout.isatty():
            place = key.VARIABLE if key.given() else self._home / folder.KEY
            return (
                f"    {self._origin}/\n\n"
                "This output is redirected, so the key is left out."
                f" For the link, add #key= and the key in {place}"
            )
        return (
            f"    {key.link(self._origin, self._key)}\n\n"
            "Open that link to try the practice table, or paste it into Kyberlink in Foundry.\n"
            "It holds the key to your tables, so keep it from your players."
        )


def _has_only_practice(app: web.Application) -> bool:
    return all(name.startswith(PRACTICE_WORLD) for name in app[JOURNAL].tables_with(World.__name__))


async def _close(runner: web.AppRunner) -> None:
    """Browsers would hold it up, and one that is merely cut off keeps trying to come back."""
    for site in runner.sites:
        await site.stop()
    for connection in runner.server.connections if runner.server else ():
        if connection.transport:
            connection.transport.close()
    await runner.cleanup()
