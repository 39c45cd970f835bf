"""The table's documents, kept in one JSON file."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from ..writing import replacing
from .schema import ROOTS, Json, Refused, check_all, check_plain, is_number, new_id, parse
from .users import SEATS

FORMAT = 1


class Damaged(Refused):
    """The file cannot be used, and is left as it is."""


class Store:
    """Opens its file on first use, so that a damaged one does not stop the rest of the server."""

    def __init__(
        self,
        path: Path,
        contents: Callable[[], Json],
        upgrade: Callable[[Json], None] = lambda stored: None,
    ) -> None:
        self._path, self._contents, self._upgrade = path, contents, upgrade
        self._world: Json | None = None

    @property
    def world(self) -> Json:
        if self._world is None:
            self._world = self._read()
        return self._world

    @contextmanager
    def changing(self) -> Iterator[Json]:
        """A draft of the world, which replaces it only once it is on disk."""
        draft: Json = json.loads(json.dumps(self.world))
        yield draft
        self._write(draft)

    def reset(self) -> None:
        self._write(self._fresh())

    def set_aside(self) -> None:
        """Keeps a damaged file under another name. A sound one stays."""
        try:
            self._read()
        except Damaged:
            names = (self._path.with_suffix(f".damaged-{n}.json") for n in count(1))
            try:
                self._path.rename(next(name for name in names if not name.exists()))
            except OSError as error:
                raise Damaged(f"Cannot rename {self._path}: {error.strerror}.") from None

    def _read(self) -> Json:
        try:
            world = _seated() | parse(self._path.read_bytes())
            if world.get("format") != FORMAT:
                raise ValueError("it is not in the format of this version of Kyberlink")
            _check(world)
            self._upgrade(world)
        except FileNotFoundError:
            return self._fresh()
        except (OSError, ValueError, Refused) as error:
            problem = str(getattr(error, "strerror", None) or error).rstrip(".")
            raise Damaged(
                f"The practice table's file, {self._path}, cannot be read: {problem}."
                " It has been left as it is."
            ) from None
        return world

    def _write(self, world: Json) -> None:
        try:
            check_plain(world)
        except ValueError as error:
            raise Refused(f"That cannot be stored: {error}.") from None
        world["revision"] = new_id()
        try:
            with replacing(self._path) as file:
                file.write(json.dumps(world).encode())
        except OSError as error:
            raise Refused(f"Cannot save {self._path}: {error.strerror}.") from None
        self._world = world

    def _fresh(self) -> Json:
        # The revision tells a tab that reconnects whether it missed a change.
        empty: Json = {"settings": {}, "Combat": [], "ChatMessage": [], **_seated()}
        return {"format": FORMAT, "revision": "fresh", **empty, **self._contents()}


def _seated() -> Json:
    """The users, with empty hotbars."""
    return {"User": [user | {"hotbar": {}} for user in SEATS.values()], "Macro": []}


def _check(world: Json) -> None:
    settings = world.get("settings")
    if not isinstance(settings, dict) or not is_number(settings.get("core.time", 0)):
        raise ValueError("its settings are damaged")
    for kind in ROOTS:
        check_all(kind, world.get(kind))
