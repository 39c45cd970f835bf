"""Backups, restoring and a damaged journal, with no server running."""

import sqlite3
import zipfile
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

import pytest

from kyberlink_server import Unusable, serving
from kyberlink_server.journal import FORMAT, Journal
from kyberlink_server.safekeeping import backups, restoring, terminal
from kyberlink_server.safekeeping.folder import JOURNAL, prepared
from kyberlink_server.tables import LiveTable, reply_for

PAGE = 4096


async def play(folder, *commands):
    """Gives Sera's Character Points afterwards."""
    journal = Journal(folder / JOURNAL)
    table = LiveTable("cantina", journal, Random())
    for command in (*commands, {"do": "look"}):
        reply = await table.command({"id": f"{table.state.seq} {command['do']}"} | command)
        assert reply["ok"], reply
    await journal.close()
    return reply["characters"]["sera"]["resources"]["character_points"]


def award(points):
    return {"do": "adjust", "actor": "sera", "resource": "character_points", "by": points}


@pytest.fixture
async def folder(tmp_path):
    """Sera has 40 points, in the journal and in its one backup."""
    folder = prepared(tmp_path / "Zoë's data #1")
    cast = {"sera": {"resources": {"character_points": 0}}}
    await play(folder, {"do": "setup", "ruleset": "d6", "characters": cast}, *[award(1)] * 40)
    (folder / "practice.json").write_text("then")
    (folder / "key").write_text("the-secret-key")
    backups.make(folder, "start")
    for name in ("-wal", "-shm"):
        (folder / f"{JOURNAL}{name}").unlink(missing_ok=True)
    return folder


@pytest.fixture
def backup(folder):
    return backups.listed(folder)[0].path


@pytest.fixture
def start(folder, monkeypatch):
    """As far as a start goes before it listens."""
    monkeypatch.setattr(serving.Server, "run", lambda server: None)
    return lambda: serving.serve("127.0.0.1", 0, folder, open_browser=False)


def contents(folder):
    files = [folder / JOURNAL, folder / "practice.json", *(folder / "backups").rglob("*")]
    return {path: path.read_bytes() for path in files if path.is_file()}


def overwrite(path, at, data):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(data)


def execute(path, sql):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(sql)


DAMAGE = {
    "header": lambda path: overwrite(path, 0, b"Campaign notes. " * 6),
    "pages in the middle": lambda path: overwrite(path, 12 * PAGE, Random(1).randbytes(2 * PAGE)),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[: 9 * PAGE]),
    "a record": lambda path: execute(path, "UPDATE records SET body = x'7b' WHERE kind = 'Clock'"),
    "a story": lambda path: execute(path, "UPDATE stories SET body = x'7b7d' WHERE seq = 5"),
    "a reply": lambda path: execute(path, "UPDATE replies SET reply = x'00' WHERE rowid = 5"),
    "a table of SQLite's": lambda path: execute(path, "DROP TABLE replies"),
    "emptied": lambda path: path.write_bytes(b""),
    "deleted": Path.unlink,
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
async def test_damage_is_reported_left_alone_and_cured_by_a_restore(folder, backup, start, damage):
    damage(folder / JOURNAL)
    before = contents(folder)
    for attempt in (start, lambda: terminal.back_up(folder, None)):
        with pytest.raises(Unusable, match=r"is (damaged|empty|missing)(?s:.*)restore"):
            attempt()
    assert contents(folder) == before

    kept = restoring.restore(folder, backup)
    start()
    assert await play(folder) == 40
    assert contents(kept).get(kept / JOURNAL) == before.get(folder / JOURNAL)


def test_no_page_can_be_wiped_unnoticed(folder, start):
    execute(folder / JOURNAL, "VACUUM")  # a free page holds nothing
    sound = (folder / JOURNAL).read_bytes()
    for at in range(0, len(sound), PAGE):
        (folder / JOURNAL).write_bytes(sound[:at] + bytes(PAGE) + sound[at + PAGE :])
        with pytest.raises(backups.Damaged):
            start()


def test_the_latest_commands_are_not_thrown_away_for_an_empty_file(folder, backup, start):
    backup.unlink()
    (folder / JOURNAL).write_bytes(b"")
    (folder / f"{JOURNAL}-wal").write_bytes(b"the latest")
    with pytest.raises(Unusable, match="no backup here"):
        start()
    assert (folder / f"{JOURNAL}-wal").read_bytes() == b"the latest"


async def test_a_start_at_a_window_offers_the_backups(folder, start, monkeypatch, capsys):
    DAMAGE["header"](folder / JOURNAL)
    (folder / "backups/2999-01-01-120000-play.zip").write_text("damaged too")
    typed = iter(["", "yes please", "1", " 2 "])
    monkeypatch.setattr(terminal, "_is_attended", lambda: True)
    monkeypatch.setattr("builtins.input", lambda prompt: next(typed))
    with pytest.raises(backups.Damaged):
        start()
    start()
    assert "as Kyberlink started" in capsys.readouterr().out
    assert await play(folder) == 40


async def test_damage_that_shows_during_play_stops_that_table_from_writing(folder):
    journal = Journal(folder / JOURNAL)
    table = LiveTable("cantina", journal, Random())
    DAMAGE["a record"](folder / JOURNAL)
    execute(folder / JOURNAL, "INSERT INTO stories VALUES ('cantina', 42, '', 0)")  # so one fails
    for id in ("first", "second"):
        with pytest.raises(Exception) as failure:  # noqa: PT011
            await table.command({"id": id} | award(1))
        assert "journal is damaged" in reply_for(failure.value)["error"]["message"]
    assert journal.load("cantina").seq == 41
    await journal.close()


def test_a_newer_journal_is_neither_started_nor_restored(folder, tmp_path, start):
    execute(folder / JOURNAL, f"PRAGMA user_version = {FORMAT + 1}")
    before = contents(folder)
    for attempt in (start, lambda: terminal.restore(tmp_path / "other", folder)):
        with pytest.raises(Unusable, match=r"newer Kyberlink\. Update this one"):
            attempt()
    assert contents(folder) == before
    assert not (tmp_path / "other" / JOURNAL).exists()


async def test_a_restore_can_be_taken_back(folder, backup):
    await play(folder, award(2))
    (folder / "practice.json").write_text("now")
    (folder / "practice-d6.json").write_text("new")

    def worlds():
        return {path.name: path.read_text() for path in folder.glob("practice*")}

    kept = restoring.restore(folder, backup)
    assert (await play(folder), worlds()) == (40, {"practice.json": "then"})
    terminal.restore(folder, Path(kept.name))
    assert await play(folder) == 42
    assert worlds() == {"practice.json": "now", "practice-d6.json": "new"}


async def test_a_backup_moves_a_campaign_and_not_its_key(folder, tmp_path):
    terminal.back_up(folder, tmp_path / "moving.zip")
    with pytest.raises(Unusable, match="there already"):
        terminal.back_up(folder, tmp_path / "moving.zip")
    terminal.restore(tmp_path / "new", tmp_path / "moving.zip")
    assert await play(tmp_path / "new") == 40
    assert set(zipfile.ZipFile(tmp_path / "moving.zip").namelist()) == {JOURNAL, "practice.json"}


@pytest.mark.parametrize("spoilt", ["cut short", "a flipped byte", "no zip", "another zip"])
def test_a_bad_backup_changes_nothing(folder, backup, tmp_path, spoilt):
    bad, good, before = tmp_path / "bad.zip", backup.read_bytes(), contents(folder)
    with zipfile.ZipFile(bad, "w") as zip:
        zip.writestr("../practice.json", "elsewhere")
    flipped = good[:900] + bytes([good[900] ^ 1]) + good[901:]
    others = {"cut short": good[:-200], "a flipped byte": flipped, "no zip": b"notes"}
    bad.write_bytes(others.get(spoilt) or bad.read_bytes())
    with pytest.raises(Unusable, match="Nothing was restored"):
        restoring.restore(folder, bad)
    assert contents(folder) == before


@pytest.mark.parametrize("failing", range(4))
async def test_a_restore_that_fails_halfway_puts_it_all_back(folder, backup, monkeypatch, failing):
    await play(folder, award(2))
    before, rename, calls = contents(folder), Path.rename, iter(range(100))

    def in_use(path, to):
        if next(calls) == failing:
            raise PermissionError(13, "The file is in use")
        return rename(path, to)

    monkeypatch.setattr(Path, "rename", in_use)
    with pytest.raises(Unusable, match="Nothing was restored: The file is in use"):
        restoring.restore(folder, backup)
    assert contents(folder) == before


def test_many_restarts_keep_the_latest_ten_and_the_first_of_each_of_ten_days(folder, backup, start):
    backup.unlink()
    shelf, noon = folder / "backups", datetime(2020, 1, 31, 12)
    for days in range(0, 105, 7):
        for hours in (0, 1):
            made = noon - timedelta(days) + timedelta(hours=hours)
            (shelf / f"{made:%Y-%m-%d-%H%M%S}-play.zip").touch()
    mine = [shelf / "2001-01-01-120000-saved.zip", shelf / "before the finale.zip"]
    for path in mine:
        path.touch()
    for _ in range(12):
        start()
    rotating = [one for one in backups.listed(folder) if one.kind != "saved"]
    assert [one.kind for one in rotating[:11]] == ["start"] * 11
    assert [one.made for one in rotating[11:]] == [noon - timedelta(7 * n) for n in range(9)]
    assert all(path.exists() for path in mine)
