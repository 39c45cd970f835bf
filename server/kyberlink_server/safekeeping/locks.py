"""How the programs that share a data folder keep out of each other's way.

A lock is an exclusive transaction on an empty SQLite file. That works on every system, takes no
room on the disk, and ends with its process, so a crash leaves nothing to clear away.
"""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Literal

from .. import Unusable
from .folder import explained

Lock = Literal[
    "running",  # by a server, for all its life
    "open",  # by whoever is using the journal and the key
    "wanted",  # by whoever is waiting for a server to let go of those
    "copying",  # while a backup is being made or restored
    "given-key",  # by a server whose key is from KYBERLINK_KEY
]
PATIENCE = 60  # seconds
BUSY = "Another Kyberlink window is busy with this data. Let it finish, or close it, and try again."


def _taken(folder: Path, lock: Lock) -> sqlite3.Connection | None:
    failure = f"Cannot keep data in {folder}"
    with explained(failure):
        (folder / "locks").mkdir(0o700, exist_ok=True)
    try:
        db = sqlite3.connect(folder / "locks" / lock, timeout=0)
        try:
            db.execute("PRAGMA journal_mode = OFF")
            db.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error:
            db.close()
            raise
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return None
        raise Unusable(f"{failure}: {error}.") from None
    return db


def is_held(folder: Path, lock: Lock) -> bool:
    if db := _taken(folder, lock):
        db.close()
    return db is None


@contextmanager
def holding(
    folder: Path, lock: Lock, patience: float = PATIENCE, otherwise: str = BUSY
) -> Iterator[None]:
    # SQLite's own waiting would be deaf to Ctrl+C.
    deadline = time.monotonic() + patience
    while not (db := _taken(folder, lock)):
        if time.monotonic() > deadline:
            raise Unusable(otherwise)
        time.sleep(0.02)
    with closing(db):
        yield


@contextmanager
def server_aside(folder: Path) -> Iterator[None]:
    """A running server closes its tables meanwhile, and then opens whatever it finds."""
    with holding(folder, "wanted"), holding(folder, "open"):
        yield


@contextmanager
def for_the_server(folder: Path) -> Iterator[None]:
    """The other side of `server_aside`: the server goes to the back of the queue."""
    with holding(folder, "wanted"):
        pass
    with holding(folder, "open"):
        yield
