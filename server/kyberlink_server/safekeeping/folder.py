"""Where things are in the data folder, and how they are kept from the computer's other users."""

import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from .. import Unusable

JOURNAL = "journal.sqlite3"
# SQLite keeps the latest commands beside the journal. The one is no use without the others.
JOURNAL_FILES = (JOURNAL, f"{JOURNAL}-wal", f"{JOURNAL}-shm")
PRACTICE_FILES = "practice*.json"
KEY = "key"
BACKUPS = "backups"


def usual() -> Path:
    return platformdirs.user_data_path("kyberlink", appauthor=False)


def prepared(named: Path | None) -> Path:
    """Of a folder that is there already, only Kyberlink's own files are made private."""
    folder = (named or usual()).absolute()
    with explained(f"Cannot keep data in {folder}"):
        folder.mkdir(0o700, parents=True, exist_ok=True)
        (folder / BACKUPS).mkdir(0o700, exist_ok=True)
        own = [folder / name for name in (*JOURNAL_FILES, KEY, BACKUPS)]
        for path in (*own, *folder.glob(PRACTICE_FILES)):
            with suppress(OSError):  # it is not there yet, or its disk knows no owners
                path.chmod(path.stat().st_mode & 0o700)
    return folder


def existing(named: Path | None) -> Path:
    if not (named or usual()).is_dir():
        raise Unusable(f"Kyberlink has no data in {named or usual()}.")
    return prepared(named)


@contextmanager
def explained(failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unusable(f"{failure}: {error.strerror or error}.") from None


def way_to_restore(folder: Path) -> str:
    """For someone who has only the launchers, and no `kyberlink` on their path."""
    if sys.platform == "win32" and folder == usual():
        return 'double-click "Backups and key" beside "Start Kyberlink", and choose Restore'
    quoted = '"{}"'.format if sys.platform == "win32" else shlex.quote
    elsewhere = f" --data {quoted(str(folder))}" * (folder != usual())
    return f"run: {quoted(sys.executable)} -m kyberlink_server restore{elsewhere}"
