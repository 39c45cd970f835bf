"""Strangers, floods, stalled readers and idle tables, on a server in the test's own loop."""

import asyncio
import json
import socket
import weakref
from random import Random

import pytest
from aiohttp import web

from kyberlink_server import lodging, practice, sockets, strangers, throttle, wire
from kyberlink_server.app import create_app
from kyberlink_server.practice import hub
from kyberlink_server.throttle import Busy, Player, Quota, Sender
from tests.host import KEY

SOCKET_IO = "/socket.io/?EIO=4&transport=websocket&table=cantina"
PRACTICE = "/practice/socket"
SETUP = {"id": "setup", "do": "setup", "ruleset": "gurps", "characters": {"sera": {}}}
HARM = {"do": "harm", "target": "sera", "amount": 1}


class Raw:
    """A client that speaks in packets, so that it can say what no library would."""

    def __init__(self, line):
        self.line, self.sent = line, 0

    async def emit(self, event, data, text=None):
        self.sent += 1
        await self.line.send_str(f"42{self.sent}{text or json.dumps([event, data])}")

    async def reply(self):
        """The next one's number, and its error's code if it has one."""
        while not (packet := await self.line.receive_str(timeout=20)).startswith("43"):
            pass
        number, _, rest = packet[2:].partition("[")
        self.last = json.loads(rest[:-1])
        return int(number), self.last.get("error", {}).get("code")

    async def call(self, *message, **text):
        await self.emit(*message, **text)
        return (await self.reply())[1]


class Site:
    def __init__(self, client, endpoint):
        self.client, self.tables = client, endpoint.tables

    async def seated(self):
        line = await self.client.ws_connect(SOCKET_IO, max_msg_size=0)
        await line.send_str(f"40{json.dumps({'key': KEY})}")
        assert [(await line.receive_str())[:2] for _ in range(2)] == ["0{", "40"]
        return Raw(line)


@pytest.fixture
async def site(aiohttp_client, journal, tmp_path):
    app = web.Application()
    endpoint = sockets.Sockets(journal, lambda key: key == KEY, Random(1), asyncio.sleep)
    endpoint.attach(app)
    practice.attach(app, admits=lambda key: key == KEY, folder=tmp_path)
    return Site(await aiohttp_client(app), endpoint)


async def all_until_closed(line):
    async with asyncio.timeout(20):
        return [message.data async for message in line if isinstance(message.data, str)]


async def until(holds):
    async with asyncio.timeout(20):
        while not holds():  # noqa: ASYNC110
            await asyncio.sleep(0)


@pytest.mark.parametrize("path", [SOCKET_IO, PRACTICE])
async def test_one_who_never_shows_the_key_is_closed(site, monkeypatch, path):
    seated = await site.seated()
    monkeypatch.setattr(strangers, "HELLO_SECONDS", 0.05)
    assert len(await all_until_closed(await site.client.ws_connect(path))) <= 1  # the handshake
    assert await seated.call("command", SETUP) is None


async def test_one_who_shows_it_stays_past_that_time(site):
    await site.seated()
    line = await site.client.ws_connect(PRACTICE)
    await line.send_json({"key": KEY})
    assert (await line.receive_json())["type"] == "welcome"
    due = [timer for timer in asyncio.get_running_loop()._scheduled if not timer.cancelled()]
    assert strangers.hang_up not in [timer._callback for timer in due]


@pytest.mark.parametrize(
    ("path", "said"),
    [
        (SOCKET_IO, ['40{"key": "guess"}', f"421{json.dumps(['command', SETUP])}"]),
        (SOCKET_IO, ['40{"key": "guess"}']),
        (SOCKET_IO, [f"421{json.dumps(['command', SETUP])}"]),
        (SOCKET_IO, ["40" + "[" * 50_000]),
        (SOCKET_IO, [f"40{json.dumps({'key': KEY, 'more': 'x' * strangers.MAX_HELLO})}"]),
        (PRACTICE, ['{"key": "guess"}', '{"type": "reset"}']),
        (PRACTICE, ['{"type": "reset"}']),
        (PRACTICE, ["[" * 50_000]),
    ],
    ids=range(8),
)
async def test_a_stranger_learns_and_changes_nothing(
    site, monkeypatch, tmp_path, caplog, path, said
):
    monkeypatch.setattr(strangers, "HELLO_SECONDS", 3600)
    monkeypatch.setattr(strangers, "PARTING_SECONDS", 0.05)
    line = await site.client.ws_connect(path)
    for text in said:
        await line.send_str(text)
    heard = await all_until_closed(line)
    assert all(text.startswith(("0{", "44{", '{"type": "refused"')) for text in heard)
    assert "cantina" not in site.tables
    assert (list(tmp_path.glob("practice*")), caplog.records) == ([], [])


async def test_a_crowd_of_strangers_cannot_keep_the_gm_out(site, monkeypatch):
    monkeypatch.setattr(strangers, "HELLO_SECONDS", 3600)
    monkeypatch.setattr(strangers, "MOST_STRANGERS", 2)
    oldest, _ = [await site.client.ws_connect(SOCKET_IO) for _ in range(2)]
    assert await (await site.seated()).call("command", SETUP) is None
    await all_until_closed(oldest)


async def test_http_serves_nothing_of_the_data_and_takes_nothing(aiohttp_client, tmp_path):
    app = create_app(tmp_path, KEY)
    (tmp_path / "key").write_text(KEY)
    client = await aiohttp_client(app)
    assert {route.method for route in app.router.routes()} == {"GET", "HEAD"}
    for route in ("/", "/practice/", "/modules/kyberlink/"):
        for name in ("key", "journal.sqlite3", "..%2F__init__.py", f"%2F{tmp_path}/key"):
            assert (await client.get(route + name)).status == 404
    for query in ("EIO=4&transport=polling", "EIO=4&transport=websocket&sid=x"):
        assert (await client.get(f"/socket.io/?{query}")).status == 400
    # aiohttp closes a connection that asks for nothing in that time.
    assert client.server.runner.server._kwargs["keepalive_timeout"] == strangers.HELLO_SECONDS


@pytest.mark.parametrize(
    "text",
    [
        f'["command", {"[" * 100_000}{"]" * 100_000}]',
        f'["command", {{"id": "a", "do": "wait", "seconds": {"9" * 5000}}}]',
        '["command", {"id"',
        *('["connect", {}]', '["disconnect"]', "[{}, {}]", "[]", "{}", '"command"'),
    ],
    ids=range(9),
)
async def test_a_packet_that_cannot_be_read_is_answered_and_the_line_stays(site, text):
    program = await site.seated()
    assert await program.call("", None, text=text) == "invalid"
    assert await program.call("command", SETUP) is None


async def test_more_attachments_than_the_library_takes_do_not_close_the_line(site):
    tab = await site.seated()
    await tab.line.send_str('4599-1["request", {}]')
    for _ in range(99):
        await tab.line.send_bytes(b"2[]")
    assert await tab.reply() == (1, "invalid")
    assert await tab.call("command", SETUP) is None


async def test_past_its_pending_work_a_connection_is_told_to_resend(site, monkeypatch):
    monkeypatch.setattr(throttle, "KEY_HOLDER", throttle.KEY_HOLDER._replace(pending=3))
    program = await site.seated()
    await program.call("command", SETUP)
    with site.tables.holding("cantina") as bridge:
        async with bridge.table.turn_to_write():
            for n in range(5):
                await program.emit("command", HARM | {"id": f"harm {n}"})
            assert [await program.reply() for _ in range(2)] == [(5, "busy"), (6, "busy")]
    assert [await program.reply() for _ in range(3)] == [(2, None), (3, None), (4, None)]
    for n in range(5):
        assert await program.call("command", HARM | {"id": f"harm {n}"}) is None
    await program.call("command", {"id": "look", "do": "look"})
    assert program.last["characters"]["sera"]["resources"]["hp"] == 5


async def test_a_players_flood_leaves_the_gm_and_the_others_next_in_line(site, monkeypatch):
    monkeypatch.setattr(throttle, "KEY_HOLDER", throttle.KEY_HOLDER._replace(pending=1))
    tab, flood = await site.seated(), throttle.PLAYER.pending + 50
    with site.tables.holding("cantina") as bridge:
        async with bridge.table.turn_to_write():
            for _ in range(flood):
                await tab.emit("request", {"do": "questions", "player": "han"})
            await tab.emit("request", {"do": "questions", "player": "leia"})
            await tab.emit("command", SETUP)
            await tab.emit("request", {"do": "questions", "player": "han"})
            assert {(await tab.reply())[1] for _ in range(51)} == {"busy"}
    assert [(await tab.reply())[0] for _ in range(3)] == [1, flood + 1, flood + 2]


async def test_a_players_request_has_a_smaller_size_than_the_gms(site):
    tab, large = await site.seated(), {"do": "powers", "form": {"a": "x" * 200_000}}
    assert await tab.call("request", large | {"player": "han"}) == "invalid"
    assert await tab.call("request", large) == "unavailable"


class Clocks:
    now = 0.0

    async def work(self, seconds=0):
        self.now += seconds
        return {"ok": True}

    async def sleep(self, seconds):
        self.now += seconds

    async def served(self, sender, number, seconds=0):
        """How many of so many in a row are taken."""
        taken = 0
        for _ in range(number):
            try:
                taken += (await sender.serve(1, lambda: self.work(seconds)))["ok"]
            except Busy:
                continue
        return taken


@pytest.fixture
def clocks(monkeypatch):
    clocks = Clocks()
    monkeypatch.setattr(throttle, "monotonic", lambda: clocks.now)
    monkeypatch.setattr(throttle, "sleep", clocks.sleep)
    return clocks


async def test_a_burst_is_taken_and_then_only_the_rate(clocks):
    sender = Sender(Quota(rate=10, burst=30, pending=5, pending_size=100))
    assert await clocks.served(sender, 100) == 30
    clocks.now += 2
    assert await clocks.served(sender, 100) == 20
    clocks.now += 3600
    assert await clocks.served(sender, 100) == 30
    clocks.now += 1
    with pytest.raises(Busy):
        await sender.serve(101, clocks.work)


async def test_a_players_slow_requests_get_a_quarter_of_the_time(clocks):
    player = Player()
    assert await clocks.served(player, 5, seconds=0.05) == 5
    assert clocks.now == pytest.approx(0.25)  # a few windows at once are not held up
    assert await clocks.served(player, 1000, seconds=0.1) == 1000
    assert clocks.now == pytest.approx(400, abs=3)


def stall(line):
    """It reads no more, and the system holds little on its behalf."""
    transport = line._response.connection.transport
    transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    transport.pause_reading()
    return transport


async def test_a_reader_that_has_stalled_is_closed_and_the_next_tab_leads(site, monkeypatch):
    monkeypatch.setattr(wire, "MAX_UNREAD", 500_000)
    stalled, heir = await site.seated(), await site.seated()
    for tab in (stalled, heir):
        await tab.call("join", {"system": "gurps"})
    transport = stall(stalled.line)
    with site.tables.holding("cantina") as bridge:
        for _ in range(400):
            bridge._send(bridge._tabs[0], "secret", {"text": "x" * 100_000})
            await asyncio.sleep(0)
            if len(bridge._tabs) == 1:
                break
    async with asyncio.timeout(20):
        while "lead" not in await heir.line.receive_str():
            pass
    transport.abort()


async def test_so_is_one_at_the_practice_table(site, monkeypatch):
    monkeypatch.setattr(hub, "MAX_UNREAD", 500_000)
    lines = [await site.client.ws_connect(PRACTICE, max_msg_size=0) for _ in range(2)]
    for line in lines:
        await line.send_json({"key": KEY})
        await line.receive_json()
    talker, stalled = lines
    transport = stall(stalled)
    present = []
    for _ in range(400):
        await talker.send_json({"type": "emit", "channel": "c", "data": "x" * 100_000})
        while (heard := await talker.receive_json())["type"] != "reply":
            present.append(len(heard["viewing"]))
        if present[-1] == 1:
            break
    transport.abort()
    assert present == [2, 1]


async def test_an_idle_table_leaves_memory_and_comes_back_whole(site, monkeypatch):
    monkeypatch.setattr(lodging, "IDLE_SECONDS", 0)
    program, other = await site.seated(), await site.seated()
    await program.call("command", SETUP)
    await other.line.close()
    await program.call("command", HARM | {"id": "once"})
    with site.tables.holding("cantina") as bridge:
        table = weakref.ref(bridge.table)
    del bridge
    await program.line.close()
    await until(lambda: table() is None)

    program = await site.seated()
    await program.call("command", HARM | {"id": "once"})
    await program.call("command", {"id": "look", "do": "look"})
    assert program.last["characters"]["sera"]["resources"]["hp"] == 9


@pytest.mark.parametrize("whose", ["a command's", "the table's own"])
async def test_a_table_stays_while_work_is_on_its_way_to_the_disk(
    site, journal, monkeypatch, whose
):
    monkeypatch.setattr(lodging, "IDLE_SECONDS", 0)
    program, commit = await site.seated(), journal.commit
    saving, saved = asyncio.Event(), asyncio.Event()

    async def slowly(batch):
        saving.set()
        await saved.wait()
        await commit(batch)

    monkeypatch.setattr(journal, "commit", slowly)
    if whose == "a command's":
        await program.emit("command", SETUP)
    else:
        with site.tables.holding("cantina") as bridge:
            working = asyncio.create_task(bridge.table.command(SETUP))
    await saving.wait()
    await program.line.close()
    for _ in range(200):
        await asyncio.sleep(0)
    assert "cantina" in site.tables
    saved.set()
    await until(lambda: "cantina" not in site.tables)
    assert journal.load("cantina").seq == 1
    assert whose == "a command's" or working.done()
