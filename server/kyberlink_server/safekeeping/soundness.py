"""Reading a whole journal, without writing to it, to see whether it can be trusted."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from .. import journal, stories
from ..loading import records_of

# These say nothing about the file itself.
_CIRCUMSTANCES = {
    *(sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_BUSY),
    *(sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM),
}


class Unsound(Exception):
    """The message follows the file's name: "is empty"."""


class Blank(Unsound):
    """As on a first start, or after one that was cut short."""


def require_present(path: Path) -> None:
    """SQLite would take an empty file for a new one, and delete the latest commands beside it."""
    if not (path.exists() and path.stat().st_size):
        latest = path.with_name(f"{path.name}-wal")
        kind = Unsound if latest.exists() and latest.stat().st_size else Blank
        raise kind("is empty" if path.exists() else "is missing")


@contextmanager
def checked(path: Path) -> Iterator[sqlite3.Connection]:
    """The journal as it stands at one moment, whatever a server goes on to write."""
    require_present(path)
    # With no authority in it, a URI can also name a network share.
    uri = f"file://{path.absolute().as_uri().removeprefix('file:')}?mode=ro"
    with _judging(path):
        db = sqlite3.connect(uri, uri=True)
    with closing(db):
        with _judging(path):
            db.execute("BEGIN")
            _check(db, path)
        yield db


@contextmanager
def _judging(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, UnicodeError) as error:
        if journal.code_of(error) in _CIRCUMSTANCES:
            raise journal.cannot_open(path, error) from None
        raise Unsound("is damaged") from None


def _check(db: sqlite3.Connection, path: Path) -> None:
    found = db.execute("PRAGMA user_version").fetchone()[0]
    if not found and not db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise Blank("is empty")
    if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise Unsound("is damaged")
    journal.require_known(found, path)
    if found < 1 or not db.execute("SELECT id FROM journal").fetchone():
        raise Unsound("is damaged")
    names = db.execute("SELECT name FROM tables UNION SELECT name FROM records").fetchall()
    for (name,) in names:
        try:
            _check_table(db, name)
        except (msgspec.DecodeError, KeyError, TypeError, RecursionError):
            raise Unsound(
                f"is damaged, or from a newer Kyberlink: part of the table {name!r} cannot be read"
            ) from None


def _check_table(db: sqlite3.Connection, name: str) -> None:
    """SQLite checks how its pages hang together, and not what is written on them."""
    records_of(journal.stored_in(db, name))
    for (body,) in db.execute("SELECT body FROM stories WHERE name = ?", (name,)):
        stories.decode(body, undone=False)
    for (reply,) in db.execute("SELECT reply FROM replies WHERE name = ?", (name,)):
        msgspec.json.decode(reply)
