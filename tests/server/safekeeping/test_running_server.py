"""Backups, restoring and the key, beside a real server process."""

import asyncio
import logging
import os
import re
import subprocess
import sys
import threading
import webbrowser

import pytest
import socketio

from kyberlink_server import Unusable, serving
from kyberlink_server.safekeeping import backups, key, locks, restoring, terminal
from kyberlink_server.safekeeping.folder import prepared
from scripts.faults.process import KYBERLINK, Dropped, running

posix = pytest.mark.skipif(os.name == "nt", reason="Windows has neither modes nor ptys")


def kyberlink(*arguments):
    return subprocess.run([*KYBERLINK, *map(str, arguments)], capture_output=True, text=True)


async def said(server, words):
    async with asyncio.timeout(30):
        async for line in server.process.stdout:
            if words in line.decode():
                return
    raise AssertionError(server.errors)


async def points(client):
    return (await client.send("look"))["characters"]["sera"]["resources"]["character_points"]


async def test_a_busy_server_is_backed_up_and_restored_without_a_restart(tmp_path):
    async with running() as server:
        client, acknowledged = await server.connect("cantina"), []
        cast = {"sera": {"resources": {"character_points": 0}}}
        await client.send("setup", ruleset="d6", characters=cast)
        award = {"actor": "sera", "resource": "character_points", "by": 1}

        async def keep_busy():
            with pytest.raises(Dropped):  # noqa: PT012
                while True:
                    acknowledged.append(await client.send("adjust", **award))

        async def run(*arguments):
            done = await asyncio.to_thread(kyberlink, *arguments, "--data", server.folder)
            return done.stdout + done.stderr

        busy = asyncio.create_task(keep_busy())
        assert "is running already" in await run("serve", "--port", 0, "--no-browser")
        least = len(acknowledged)
        assert "Saved" in await run("backup", tmp_path / "b.zip")
        most = len(acknowledged) + 1
        assert "reconnects by itself" in await run("restore", tmp_path / "b.zip")
        await busy
        await said(server, "running again")

        client = await server.connect("cantina")
        assert 0 < least <= (restored := await points(client)) <= most < len(acknowledged)
        await client.send("adjust", **award)
        await server.kill()
        await server.start()
        assert await points(await server.connect("cantina")) == restored + 1

        [kept] = [one.path for one in backups.listed(server.folder) if one.kind == "replaced"]
        await asyncio.to_thread(restoring.restore, server.folder, kept)
        await said(server, "running again")
        assert await points(await server.connect("cantina")) - len(acknowledged) in (0, 1)
        with pytest.raises(Unusable, match="comes from KYBERLINK_KEY"):
            terminal.new_key(server.folder)
        assert not server.errors


@posix
async def test_a_new_key_shuts_the_old_one_out_and_no_other_user_can_read_either():
    async with running() as server:
        await server.kill()
        stored = server.folder / "key"
        stored.write_text("an-old-key")
        for path in (stored, server.folder / "journal.sqlite3"):
            path.chmod(0o644)  # as an earlier release left the journal
        server.key = ""
        await server.start(["sh", "-c", 'umask 0; exec "$@"', "sh", *KYBERLINK])
        client = await server.connect("cantina", {"key": "an-old-key"})
        await client.send("setup", ruleset="d6")

        done = await asyncio.to_thread(kyberlink, "new-key", "--data", server.folder)
        await asyncio.wait_for(client.closed, 30)
        output = done.stdout + done.stderr
        assert "in each GM's browser" in output  # a player must never be given it
        while "redirected" not in output.partition("The new link is")[2]:
            output += (await server.process.stdout.readline()).decode()
        with pytest.raises(socketio.exceptions.ConnectionError):
            await server.connect("cantina", {"key": "an-old-key"})
        client = await server.connect("cantina", {"key": stored.read_text()})
        assert (await client.send("look"))["seq"] == 1

        assert not re.search(f"an-old-key|{stored.read_text()}", output + server.errors)
        files = [*server.folder.iterdir(), *server.folder.glob("backups/*"), server.folder]
        assert [path.name for path in files if path.stat().st_mode & 0o077] == []
        assert "journal.sqlite3-wal" in [path.name for path in files]


@posix
def test_a_window_shows_the_link_with_its_key(tmp_path):
    ours, theirs = os.openpty()
    command = [*KYBERLINK, "serve", "--port", "0", "--no-browser", "--data", tmp_path]
    server = subprocess.Popen(command, stdout=theirs, env=os.environ | {"KYBERLINK_KEY": ""})
    os.close(theirs)
    try:
        with os.fdopen(ours) as window:
            link = next(line for line in window if "http://" in line)
    finally:
        server.kill()
        server.wait()
    assert link.strip().endswith("/#key=" + (tmp_path / "key").read_text())


@pytest.mark.skipif(sys.platform != "linux", reason="Only there can others read a command line")
def test_a_browser_is_given_a_private_page_in_place_of_the_link(tmp_path, monkeypatch):
    opened, called = [], threading.Event()
    monkeypatch.setattr(webbrowser, "open", lambda address: (opened.append(address), called.set()))
    page = tmp_path / "open.html"
    with key.in_the_browser(tmp_path, "http://127.0.0.1:1/#key=secret"):
        assert called.wait(30)
        assert opened == [page.as_uri()]
        assert 'url=http://127.0.0.1:1/#key=secret"' in page.read_text()
        assert page.stat().st_mode & 0o077 == 0
    assert not page.exists()


def test_a_log_never_quotes_the_key():
    censor = key.Censor()
    censor.hide("open & shut")
    fault = ValueError("GET /?key=open%20%26%20shut")
    record = logging.makeLogRecord({"msg": "open & shut", "exc_info": (ValueError, fault, None)})
    assert censor.format(record) == "(the key)\nValueError: GET /?key=(the key)"


async def test_play_is_backed_up_now_and_then_but_an_idle_server_is_not(tmp_path, monkeypatch):
    folder, glances, started = prepared(tmp_path), [], []
    app = serving.create_app(folder, "key")
    journal = app[serving.JOURNAL]

    def is_wanted(folder, lock):
        glances.append(len(started))
        journal.flushes += len(glances) == 3
        return len(glances) == 6

    class AtOnce(threading.Thread):
        def start(self):
            started.append(self.run())

    monkeypatch.setattr(locks, "is_held", is_wanted)
    monkeypatch.setattr(serving, "BACKUP_EVERY", -1)
    monkeypatch.setattr(serving, "GLANCE", 0)
    monkeypatch.setattr(threading, "Thread", AtOnce)
    await serving.Server(folder, "", 0, open_browser=False)._watch(app, asyncio.Event())
    await journal.close()
    assert glances == [0, 0, 0, 1, 1, 1]
    assert [one.kind for one in backups.listed(folder)] == ["play"]
