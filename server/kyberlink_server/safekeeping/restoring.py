"""Putting a backup in the journal's place, and keeping what was there."""

import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from fnmatch import fnmatchcase
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from .. import Unusable, journal
from ..writing import replacing
from . import backups, locks, soundness
from .folder import JOURNAL, JOURNAL_FILES, PRACTICE_FILES, explained


def restore(folder: Path, source: Path) -> Path | None:
    """From a zip, or a folder with a journal in it. Gives where the replaced files are, if any.

    The backup is unpacked and checked first, so a server stands aside only for a few renamings.
    """
    if not source.exists():
        raise Unusable(f"There is no {source}.")
    with (
        locks.holding(folder, "copying"),
        explained("Nothing was restored"),
        backups.workspace(folder) as work,
    ):
        with _judging(source):
            (_copy_folder if source.is_dir() else _unzip)(source, work)
        with locks.server_aside(folder):
            return _swap(folder, work)


@contextmanager
def _judging(source: Path) -> Iterator[None]:
    try:
        yield
    except soundness.Unsound as problem:
        raise Unusable(f"Nothing was restored: the journal in {source} {problem}.") from None
    except journal.TooNew:
        message = f"Nothing was restored: {source} is from a newer Kyberlink. Update this one."
        raise Unusable(message) from None
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise Unusable(f"Nothing was restored: {source} is damaged, or is no backup.") from None
    except sqlite3.Error as error:
        raise Unusable(f"Nothing was restored: {journal.in_plain_words(error)}.") from None


def _unzip(source: Path, work: Path) -> None:
    with ZipFile(source) as zip:
        for name in zip.namelist():
            if name == Path(name).name and (name == JOURNAL or fnmatchcase(name, PRACTICE_FILES)):
                with zip.open(name) as packed, replacing(work / name) as file:
                    shutil.copyfileobj(packed, file)
    with soundness.checked(work / JOURNAL):
        pass


def _copy_folder(source: Path, work: Path) -> None:
    for name, world in backups.practice_worlds(source).items():
        with replacing(work / name) as file:
            file.write(world)
    with soundness.checked(source / JOURNAL) as db:
        backups.copy(db, work / JOURNAL)


def _files_in(folder: Path) -> list[Path]:
    """The journal first."""
    files = (*(folder / name for name in JOURNAL_FILES), *folder.glob(PRACTICE_FILES))
    return [path for path in files if path.exists()]


def _swap(folder: Path, work: Path) -> Path | None:
    """The journal is the first to go and the last to come, so that a crash in between shows."""
    old, kept = _files_in(folder), backups.next_path(folder, "replaced")
    moves = [(path, kept / path.name) for path in old]
    moves += [(path, folder / path.name) for path in reversed(_files_in(work))]
    with ExitStack() as undoing:
        if old:
            kept.mkdir(0o700)
            undoing.callback(kept.rmdir)
        for here, there in moves:
            here.rename(there)
            undoing.callback(there.rename, here)
        undoing.pop_all()
    return kept if old else None
