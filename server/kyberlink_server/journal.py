"""The journal: one SQLite file with every table's records and each command's outcome.

It stores outcomes and never reruns rules, so a later rule fix cannot rewrite a campaign.
"""

import asyncio
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import NamedTuple

from . import Unusable

FORMAT = 1

_SCHEMA = f"""
BEGIN;
CREATE TABLE journal AS SELECT hex(randomblob(8)) AS id;
CREATE TABLE tables (name TEXT PRIMARY KEY, ruleset TEXT NOT NULL, seq INTEGER NOT NULL);
CREATE TABLE records (
    name TEXT, kind TEXT, id TEXT, body BLOB NOT NULL, PRIMARY KEY (name, kind, id)
);
CREATE TABLE replies (
    name TEXT, id TEXT, command BLOB NOT NULL, reply BLOB NOT NULL, PRIMARY KEY (name, id)
);
CREATE TABLE stories (
    name TEXT, seq INTEGER, body BLOB NOT NULL, undone INTEGER NOT NULL, PRIMARY KEY (name, seq)
);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_COPYING = [
    f"INSERT INTO {table} SELECT ?, {rest} FROM {table} WHERE name = ? ORDER BY rowid"
    for table, rest in {
        "tables": "ruleset, seq",
        "records": "kind, id, body",
        "replies": "id, command, reply",
        "stories": "seq, body, undone",
    }.items()
]
_SET_HEADS = (
    "INSERT INTO tables VALUES {} ON CONFLICT (name)"
    " DO UPDATE SET ruleset = excluded.ruleset, seq = excluded.seq"
)
# Only through the SELECT does SQLite find the rows by their index.
_DROP_RECORDS = "DELETE FROM records WHERE (name, kind, id) IN (SELECT * FROM (VALUES {}))"
# An update keeps the row's place, so records load in the order of their making.
_PUT_RECORDS = (
    "INSERT INTO records VALUES {} ON CONFLICT (name, kind, id) DO UPDATE SET body = excluded.body"
)
_ROWS_AT_ONCE = 16  # so that every statement stays among those that SQLite keeps compiled


class JournalFailed(Exception):
    """Nothing of the batch was written."""


class JournalDamaged(Exception):
    """Part of it has turned out to be unreadable, while the server runs."""


class TooNew(Unusable):
    pass


def require_known(format: int, path: Path) -> None:
    if format > FORMAT:
        raise TooNew(f"{path} was written by a newer Kyberlink. Update this one.")


def code_of(error: BaseException) -> int:
    """SQLite's primary result code, or 0."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_damage(error: BaseException) -> bool:
    codes = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB
    return isinstance(error, JournalDamaged) or code_of(error) in codes


def in_plain_words(error: BaseException) -> str:
    return {
        sqlite3.SQLITE_FULL: "the disk is full",
        sqlite3.SQLITE_IOERR: "the disk is full, or cannot be written to",  # as with a quota
        sqlite3.SQLITE_BUSY: "another program is using the journal",
    }.get(code_of(error), str(error))


def cannot_open(path: Path, error: BaseException) -> Unusable:
    return Unusable(f"Cannot open the journal {path}: {in_plain_words(error)}.")


@dataclass
class Batch:
    """What one table writes in one transaction."""

    name: str
    head: tuple[str, int] | None = None  # ruleset and seq
    records: dict[tuple[str, str], bytes | None] = field(default_factory=dict)
    replies: list[tuple[str, bytes, bytes]] = field(default_factory=list)
    stories: list[tuple[int, bytes]] = field(default_factory=list)
    undone: dict[int, bool] = field(default_factory=dict)  # by seq. A redo sets it back
    copy_of: str | None = None  # another table, which this new one starts as


class _Order(NamedTuple):
    batch: Batch
    done: asyncio.Future[None]


def _tell(group: list[_Order], error: Exception | None) -> None:
    for _, done in group:
        if done.cancelled():
            continue
        if error:
            failure = JournalDamaged if is_damage(error) else JournalFailed
            done.set_exception(failure(in_plain_words(error)))
        else:
            done.set_result(None)


class Stored(NamedTuple):
    ruleset: str | None
    seq: int
    records: list[bytes]


def stored_in(db: sqlite3.Connection, name: str) -> Stored:
    head = db.execute("SELECT ruleset, seq FROM tables WHERE name = ?", (name,))
    ruleset, seq = head.fetchone() or (None, 0)
    rows = db.execute("SELECT body FROM records WHERE name = ? ORDER BY rowid", (name,))
    return Stored(ruleset, seq, [body for (body,) in rows])


class Journal:
    def __init__(self, path: Path) -> None:
        try:
            if not path.exists():
                path.touch(0o600)  # SQLite gives its other files the same mode
            self._writer = sqlite3.connect(path, check_same_thread=False)
            found = self._writer.execute("PRAGMA user_version").fetchone()[0]
            if found > FORMAT:
                self._writer.close()
            require_known(found, path)
            self._writer.execute("PRAGMA journal_mode = WAL")
            self._writer.execute("PRAGMA synchronous = FULL")
            if not found:
                self._writer.executescript(_SCHEMA)
            self._reader = sqlite3.connect(path)
            self.id: str = self._reader.execute("SELECT id FROM journal").fetchone()[0]
        except (OSError, sqlite3.Error) as error:
            raise cannot_open(path, error) from None
        self.flushes = 0  # since it was opened
        self._closed = False
        self._waiting: SimpleQueue[_Order | None] = SimpleQueue()
        self._thread = Thread(target=self._keep_writing, name="journal", daemon=True)
        self._thread.start()

    async def close(self) -> None:
        """What is waiting is written first."""
        self._closed = True
        self._waiting.put(None)
        self._thread.join()
        self._reader.close()
        self._writer.close()

    def load(self, name: str) -> Stored:
        return stored_in(self._reader, name)

    def tables_with(self, kind: str) -> list[str]:
        rows = self._reader.execute("SELECT DISTINCT name FROM records WHERE kind = ?", (kind,))
        return [name for (name,) in rows]

    def reply_to(self, name: str, id: str) -> bytes | None:
        rows = self._reader.execute(
            "SELECT reply FROM replies WHERE name = ? AND id = ?", (name, id)
        ).fetchall()
        return rows[0][0] if rows else None

    def stories(
        self, name: str, first: int, last: int, limit: int, *, newest: bool = False
    ) -> list[tuple[int, bytes, int]]:
        """Each story's seq, its body, and whether it has been undone."""
        return self._reader.execute(
            "SELECT seq, body, undone FROM stories WHERE name = ? AND seq BETWEEN ? AND ?"
            f" ORDER BY seq {'DESC' if newest else 'ASC'} LIMIT ?",
            (name, first, last, limit),
        ).fetchall()

    async def commit(self, batch: Batch) -> None:
        """Returns once the batch is on the disk. Batches that wait together share one flush."""
        if self._closed:
            raise JournalFailed("the journal is closed")
        done = asyncio.get_running_loop().create_future()
        self._waiting.put(_Order(batch, done))
        await done

    def _keep_writing(self) -> None:
        closing = False
        while not closing:
            taken = [self._waiting.get()]
            taken += [self._waiting.get() for _ in range(self._waiting.qsize())]
            closing = None in taken
            if group := list(filter(None, taken)):
                self._flush(group)

    def _flush(self, group: list[_Order]) -> None:
        failure = None
        try:
            self._write([order.batch for order in group])
            self.flushes += 1
        except Exception as error:
            failure = error
        group[0].done.get_loop().call_soon_threadsafe(_tell, group, failure)

    def _write(self, batches: list[Batch]) -> None:
        """A statement serves all the batches, since each one takes the interpreter's lock anew."""
        heads = [(b.name, *b.head) for b in batches if b.head]
        records = [(b.name, *key, body) for b in batches for key, body in b.records.items()]
        replies = [(b.name, *reply) for b in batches for reply in b.replies]
        stories = [(b.name, *story, False) for b in batches for story in b.stories]
        turned = [(undone, b.name, seq) for b in batches for seq, undone in b.undone.items()]
        with self._writer as db:
            for batch in batches:
                for sql in _COPYING if batch.copy_of else ():
                    db.execute(sql, (batch.name, batch.copy_of))
            _for_all(db, _SET_HEADS, heads)
            _for_all(db, _DROP_RECORDS, [row[:3] for row in records if row[3] is None])
            _for_all(db, _PUT_RECORDS, [row for row in records if row[3]])
            _for_all(db, "INSERT INTO replies VALUES {}", replies)
            _for_all(db, "INSERT INTO stories VALUES {}", stories)
            for row in turned:
                db.execute("UPDATE stories SET undone = ? WHERE name = ? AND seq = ?", row)


def _for_all(db: sqlite3.Connection, sql: str, rows: Sequence[tuple[object, ...]]) -> None:
    for first in range(0, len(rows), _ROWS_AT_ONCE):
        some = rows[first : first + _ROWS_AT_ONCE]
        blanks = ",".join([f"({','.join('?' * len(some[0]))})"] * len(some))
        db.execute(sql.format(blanks), [value for row in some for value in row])
