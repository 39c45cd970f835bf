"""The web application: its routes, its sockets and its journal."""

import asyncio
import hmac
from pathlib import Path
from random import Random

from aiohttp import web

from . import VERSION, module_files, practice
from .fair_dice import FairDice
from .foundry.time_limit import Sleep
from .journal import Journal
from .safekeeping import folder
from .sockets import Sockets

JOURNAL = web.AppKey("journal", Journal)


def create_app(
    data: Path, key: str, rng: Random | None = None, sleep: Sleep = asyncio.sleep
) -> web.Application:
    def admits(offered: object) -> bool:
        return isinstance(offered, str) and hmac.compare_digest(ascii(offered), ascii(key))

    # A connection that asks for nothing is closed.
    app = web.Application(handler_args={"keepalive_timeout": 10})
    journal = app[JOURNAL] = Journal(data / folder.JOURNAL)
    app.on_cleanup.append(lambda app: journal.close())
    Sockets(journal, admits, rng or FairDice(), sleep).attach(app)
    practice.attach(app, admits=admits, folder=data)
    app.router.add_get("/health", _health)
    app.router.add_get("/module/module.json", _manifest)
    app.router.add_get("/module/kyberlink.zip", _zip)
    app.router.add_get("/modules/kyberlink/{name:.+}", _module_file)
    return app


async def _health(request: web.Request) -> web.Response:
    return web.json_response({"ok": True, "version": VERSION})


async def _manifest(request: web.Request) -> web.Response:
    return web.json_response(module_files.manifest(str(request.url.origin())))


async def _zip(request: web.Request) -> web.Response:
    return web.Response(body=module_files.zipped(), content_type="application/zip")


async def _module_file(request: web.Request) -> web.FileResponse:
    name = request.match_info["name"]
    if name not in module_files.names():
        raise web.HTTPNotFound
    return web.FileResponse(module_files.FOLDER / name, headers={"Cache-Control": "no-cache"})
