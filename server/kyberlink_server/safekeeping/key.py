"""The key: where it is kept, how it is replaced, and the places that it must not get to."""

import logging
import os
import secrets
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from html import escape
from pathlib import Path
from urllib.parse import quote

from .. import Unusable
from ..writing import replacing
from . import locks
from .folder import KEY, explained

VARIABLE = "KYBERLINK_KEY"


def given() -> str:
    return os.environ.get(VARIABLE, "")


def stored(folder: Path) -> str:
    path = folder / KEY
    with explained(f"Cannot read {path}"):
        try:
            return (path.read_text("utf-8-sig").strip() if path.exists() else "") or _new(folder)
        except UnicodeDecodeError:
            raise Unusable(f"{path} is not UTF-8 text. Delete it to get a new key.") from None


def replace(folder: Path) -> None:
    """A running server closes every connection that was made with the old one."""
    if given() or locks.is_held(folder, "given-key"):
        raise Unusable(f"The key comes from {VARIABLE}. Change that, and start Kyberlink again.")
    with locks.server_aside(folder):
        _new(folder)


def _new(folder: Path) -> str:
    key = secrets.token_urlsafe(32)
    with explained(f"Cannot save a key in {folder}"), replacing(folder / KEY) as file:
        file.write(key.encode())
    return key


def link(origin: str, key: str) -> str:
    """A browser sends nobody the part after the #."""
    return f"{origin}/#key={quote(key, safe='')}"


@contextmanager
def in_the_browser(folder: Path, link: str) -> Iterator[None]:
    """On Linux anyone can read a browser's command line, so it gets a private page that leads on.

    Windows shows other users no command lines, and on macOS the link travels through a pipe.
    """
    page, address = folder / "open.html", link
    if sys.platform not in ("win32", "darwin"):
        address = page.as_uri()
        with suppress(OSError), replacing(page) as file:
            file.write(f'<meta http-equiv="refresh" content="0;url={escape(link)}">'.encode())
    if address == link or page.exists():
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    try:
        yield
    finally:
        with suppress(OSError):
            page.unlink()


class Censor(logging.Formatter):
    """A library may quote a bad request in its complaint, key and all."""

    def __init__(self) -> None:
        super().__init__()
        self._secrets: set[str] = set()

    def hide(self, key: str) -> None:
        self._secrets = self._secrets | {key, quote(key, safe="")}

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in self._secrets:
            text = text.replace(secret, "(the key)")
        return text
