"""A big table costs what a small one does. Work is counted, in calls and in SQLite's steps."""

import asyncio
import cProfile
import threading
from contextlib import contextmanager
from random import Random

import pytest

from kyberlink_rules import GAMES
from kyberlink_server.foundry.bridge import Bridge
from kyberlink_server.journal import Batch, Journal, JournalFailed
from kyberlink_server.sockets import handlers_of
from kyberlink_server.tables import LiveTable
from scripts.bench.speed import tricks
from scripts.bench.speed.tab import Tab
from scripts.bench.speed.tricks import Trickster, directly
from tests.server.stopwatch import Stopwatch

each_ruleset = pytest.mark.parametrize("ruleset", GAMES)


async def counted(use):
    """The calls that it makes, and the size of its replies."""
    with cProfile.Profile() as profile:
        sample = await use()
    ours = (one for one in profile.getstats() if "kyberlink_" in str(one.code))
    return sum(one.callcount for one in ours), sample.received


@each_ruleset
async def test_a_use_among_200_makes_the_calls_and_gets_the_reply_that_it_does_among_20(
    journal, ruleset
):
    found = []
    for tokens in (20, 20, 200):  # the first fills the caches
        table = LiveTable(f"table{len(found)}", journal, Random(1))
        trickster = Trickster(directly(table), ruleset, Random(1))
        await trickster.send(tricks.setup(ruleset, tokens))
        await trickster.use()
        found.append(await counted(trickster.use))

    _, (few, short), (many, long) = found
    assert many <= few * 1.05
    assert long == short


@pytest.mark.parametrize("ruleset", ["gurps", "d6"])  # in D6, the whole crowd is wounded
async def test_the_reports_after_a_use_pass_over_the_crowd(journal, ruleset):
    found = []
    for tokens in (20, 20, 200):
        table = LiveTable(f"table{len(found)}", journal, Random(1))
        handlers = handlers_of(Bridge(table, lambda *news: None, Stopwatch().sleep), "tab")
        tab = Tab(lambda event, sent, to=handlers: to[event](sent), ruleset, Random(1))
        await tab.sit_down(tokens, uses=2)
        found.append(await counted(tab.use))

    _, (few, short), (many, long) = found
    assert many <= few * 1.25
    assert long == short


@contextmanager
def steps_of(journal):
    steps = []
    for db in (journal._reader, journal._writer):
        db.set_progress_handler(lambda: steps.append(None), 1)
    yield steps
    for db in (journal._reader, journal._writer):
        db.set_progress_handler(None, 1)


async def test_a_long_journal_takes_sqlite_no_more_steps_than_a_short_one(tmp_path):
    found = []
    for entries in (100, 5000):
        journal = Journal(tmp_path / f"{entries}.sqlite3")
        table = LiveTable("ours", journal, Random(1))
        await Trickster(directly(table), "gurps", Random(1)).sit_down()
        for name in ("ours", "theirs"):
            replies = [(f"old{n}", b"{}", b"{}") for n in range(entries)]
            stories = [(-n, b"{}") for n in range(entries)]
            records = {("Deed", str(n)): b"{}" for n in range(entries * (name == "theirs"))}
            await journal.commit(Batch(name, None, records, replies, stories))
        with steps_of(journal) as steps:
            table = LiveTable("ours", journal, Random(2))
            await Trickster(directly(table), "gurps", Random(2)).use()
        found.append(len(steps))
        await journal.close()

    short, long = found
    assert 0 < long <= short * 1.05


async def test_batches_that_wait_together_share_one_flush_and_all_arrive(journal, monkeypatch):
    write, disk = journal._write, threading.Event()
    monkeypatch.setattr(journal, "_write", lambda batches: disk.wait() and write(batches))
    tables = [LiveTable(f"table{n}", journal, Random(n)) for n in range(40)]
    setups = [table.command({"id": "1"} | tricks.setup("gurps", 6)) for table in tables]
    replies = asyncio.gather(*setups)
    await asyncio.sleep(0)  # each has handed in its batch
    disk.set()
    await replies

    assert journal.flushes <= 2
    for table in tables:
        stored = LiveTable(table.name, journal, Random()).state
        assert (stored.seq, stored.records) == (1, table.state.records)


async def test_closing_writes_what_is_waiting_even_if_its_sender_has_given_up(tmp_path):
    journal = Journal(tmp_path / "journal.sqlite3")
    sending = asyncio.ensure_future(journal.commit(Batch("table", ("gurps", 7))))
    await asyncio.sleep(0)
    sending.cancel()
    await journal.close()

    with pytest.raises(JournalFailed):
        await journal.commit(Batch("table", ("gurps", 8)))
    reopened = Journal(tmp_path / "journal.sqlite3")
    assert reopened.load("table").seq == 7
    await reopened.close()
