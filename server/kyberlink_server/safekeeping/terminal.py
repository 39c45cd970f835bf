"""`kyberlink backup`, `restore` and `new-key`, as the person at the keyboard sees them."""

import sys
from pathlib import Path

from .. import Unusable
from . import backups, key, locks, restoring
from .folder import BACKUPS, existing, prepared, usual


def back_up(data: Path | None, to: Path | None) -> None:
    folder = existing(data)
    if not (path := backups.make(folder, "saved", to)):
        raise Unusable(f"Kyberlink has no data in {folder}.")
    print(f"Saved {path.absolute()}")
    print("It has every table, with its secrets, and no key. Keep a copy on another disk.")


def restore(data: Path | None, source: Path | None) -> None:
    if source := source or _chosen(data or usual()):
        folder = prepared(data)
        named = folder / BACKUPS / source  # as the list gives it
        _restore(folder, named if named.exists() and not source.exists() else source)


def offer_to_restore(folder: Path, damage: backups.Damaged) -> None:
    """Returns once the journal has been restored, and otherwise raises the damage."""
    if not (_is_attended() and backups.listed(folder)):
        raise damage
    print(f"{damage.fact}\nYou can go back to a backup. What was played since then is lost.\n")
    while source := _chosen(folder):
        try:
            return _restore(folder, source, starting=True)
        except Unusable as problem:
            print(f"\n{problem} Try another.\n")
    raise damage


def new_key(data: Path | None) -> None:
    folder = existing(data)
    key.replace(folder)
    print("The key has been replaced, and the old link no longer works.")
    when = "now" if locks.is_held(folder, "running") else "when you start it"
    print(f"Kyberlink's window shows the new link {when}.")
    print("Paste it into Foundry in each GM's browser. Players need nothing.")


def _restore(folder: Path, source: Path, *, starting: bool = False) -> None:
    kept = restoring.restore(folder, source)
    print(f"Restored {source}")
    if kept:
        print(f"What it replaced is in {kept}. Restore that if you change your mind.")
    if not starting and locks.is_held(folder, "running"):
        print("Kyberlink carries on from the backup, and Foundry reconnects by itself.")


def _is_attended() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _chosen(folder: Path) -> Path | None:
    if not (found := backups.listed(folder)):
        raise Unusable(f"There is no backup in {folder / BACKUPS}. Name the file to restore.")
    if not _is_attended():
        print(*(f"{one.path.name}  {one}" for one in found), sep="\n")
        raise Unusable("Name the backup to restore.")
    numbered = {str(number): one for number, one in enumerate(found, 1)}
    print(*(f"{number:>4}  {one}" for number, one in numbered.items()), sep="\n")
    while True:
        try:
            typed = input("\nType a number to restore that one, or just press Enter to stop: ")
        except EOFError:
            typed = ""
        if one := numbered.get(typed.strip()):
            return one.path
        if not typed.strip():
            print("Nothing was restored.")
            return None
