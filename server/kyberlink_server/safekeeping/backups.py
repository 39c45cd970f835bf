"""Making backups, and choosing which to keep.

A backup is a zip of the journal and the practice table's worlds. It never holds the key.
"""

import itertools
import re
import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from .. import Unusable, journal
from ..writing import replacing
from . import locks, soundness
from .folder import BACKUPS, JOURNAL, PRACTICE_FILES, way_to_restore

Kind = Literal["start", "play", "saved", "replaced"]
KINDS = {
    "start": "as Kyberlink started",
    "play": "during play",
    "saved": "at your request",
    "replaced": "what a restore replaced",
}
ROTATING = ("start", "play")
LATEST_KEPT = 10
DAYS_KEPT = 10  # on which it ran, so that neither a holiday nor ten restarts clear the shelf

_STAMP = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(rf"(\d{{4}}-\d\d-\d\d-\d{{6}})(?:-(\d+))?-({'|'.join(KINDS)})(?:\.zip)?")


class Backup(NamedTuple):
    made: datetime
    number: int  # among those of the same second
    kind: str
    path: Path

    def __str__(self) -> str:
        return f"{self.made:%A} {self.made.day} {self.made:%B %Y, %H:%M} ({KINDS[self.kind]})"


class Damaged(Unusable):
    def __init__(self, folder: Path, problem: soundness.Unsound) -> None:
        self.fact = (
            f"The journal, {folder / JOURNAL}, {problem}."
            " Kyberlink has left it, and its backups, as they are."
        )
        remedy = (
            f"To go back to a backup, {way_to_restore(folder)}"
            if listed(folder)
            else "There is no backup here. If you have one elsewhere, copy it into"
            f" {folder / BACKUPS}. To begin afresh, rename the folder {folder}."
        )
        super().__init__(f"{self.fact}\n{remedy}")


def listed(folder: Path) -> list[Backup]:
    """The newest first. Files that Kyberlink did not name are none of its business."""
    found = []
    for path in (folder / BACKUPS).glob("*"):
        if named := _NAME.fullmatch(path.name):
            with suppress(ValueError):
                made = datetime.strptime(named[1], _STAMP)
                found.append(Backup(made, int(named[2] or 1), named[3], path))
    return sorted(found, reverse=True)


def next_path(folder: Path, kind: Kind) -> Path:
    now = datetime.now().replace(microsecond=0)
    number = 1 + max((one.number for one in listed(folder) if one.made == now), default=0)
    return folder / BACKUPS / f"{now:{_STAMP}}{f'-{number}' * (number > 1)}-{kind}"


@contextmanager
def watching_for_damage(folder: Path) -> Iterator[None]:
    """A journal with nothing in it is a new one, unless backups show that there was more."""
    try:
        yield
    except soundness.Unsound as problem:
        if listed(folder) or not isinstance(problem, soundness.Blank):
            raise Damaged(folder, problem) from None


class NotMade(Unusable):
    """The journal is sound, and its backup could not be written."""


def make(folder: Path, kind: Kind, to: Path | None = None) -> Path | None:
    """Safe while a server runs. None, where there is no journal yet. `to` is a file or a folder."""
    with locks.holding(folder, "copying"), watching_for_damage(folder):
        # A practice world that lags its journal catches up, so the worlds are read first.
        worlds = practice_worlds(folder)
        with soundness.checked(folder / JOURNAL) as db:
            named = next_path(folder, kind).with_suffix(".zip")
            path = to / named.name if to and to.is_dir() else to or named
            if path.exists():
                raise NotMade(f"{path} is there already. Choose another name.")
            try:
                _write(path, db, worlds, folder)
            except (OSError, sqlite3.Error) as error:
                problem = getattr(error, "strerror", None) or journal.in_plain_words(error)
                raise NotMade(f"Cannot write the backup {path}: {problem}.") from None
        for old in surplus(listed(folder)) if kind in ROTATING else ():
            if old.path != path:  # as it may be, once the clock has been put back
                with suppress(OSError):
                    old.path.unlink()
        return path
    return None


def practice_worlds(folder: Path) -> dict[str, bytes]:
    worlds = {}
    for path in sorted(folder.glob(PRACTICE_FILES)):
        with suppress(OSError):  # the practice table must not stand in a campaign's way
            worlds[path.name] = path.read_bytes()
    return worlds


def _write(path: Path, db: sqlite3.Connection, worlds: dict[str, bytes], folder: Path) -> None:
    with workspace(folder) as work:
        copy(db, work / JOURNAL)
        with replacing(path) as file, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as zip:
            zip.write(work / JOURNAL, JOURNAL)
            for name, world in worlds.items():
                zip.writestr(name, world)


def copy(db: sqlite3.Connection, to: Path) -> None:
    """As one file, with the latest commands in it."""
    to.touch(0o600)
    with closing(sqlite3.connect(to)) as twin:
        db.backup(twin)
        twin.execute("PRAGMA journal_mode = DELETE")


@contextmanager
def workspace(folder: Path) -> Iterator[Path]:
    """For the holder of the "copying" lock, who also clears away what a crash has left."""
    work = folder / BACKUPS / "unfinished"
    shutil.rmtree(work, ignore_errors=True)
    for partial in work.parent.glob("*.zip.partial"):
        partial.unlink()
    work.mkdir(0o700)
    try:
        yield work
    finally:
        shutil.rmtree(work, ignore_errors=True)


def surplus(newest_first: Sequence[Backup]) -> list[Backup]:
    """Of the rotating ones, all but the latest few and the first of each of the latest days."""
    rotating = [one for one in newest_first if one.kind in ROTATING]
    days = itertools.groupby(rotating, lambda one: one.made.date())
    firsts = [min(of_a_day) for _, of_a_day in days][:DAYS_KEPT]
    return [one for one in rotating[LATEST_KEPT:] if one not in firsts]
