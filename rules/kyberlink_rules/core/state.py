"""A table's state, and the draft in which a command works until it is accepted."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

from .records import Character, Effect, Record, Token

R = TypeVar("R", bound=Record)
Key = tuple[type[Record], str]
Changes = Mapping[Key, Record | None]

ONLY = "only"  # the id of a table's one Table record and one Clock
PLAYERS = "players"  # the owner of every character who is no NPC

_NONE: Mapping[str, Any] = {}
_OWNED = frozenset((Effect, Token, Character))


def _owners(record: Record | None) -> tuple[str, ...]:
    if isinstance(record, Effect):
        return tuple(filter(None, (record.subject, record.parent, record.tied_to)))
    if isinstance(record, Token):
        return (record.character,)
    return (PLAYERS,) if isinstance(record, Character) and not record.npc else ()


class State:
    def __init__(self) -> None:
        self.seq = 0
        self.ruleset: str | None = None
        self.records: dict[type[Record], dict[str, Any]] = {}
        # Records by whose they are, so that a big table costs no more than a small one.
        self.owned: dict[Key, tuple[str, ...]] = {}  # in order

    def get(self, kind: type[R], id: str) -> R | None:
        return self.records.get(kind, _NONE).get(id)

    def all(self, kind: type[R]) -> list[R]:
        return list(self.records.get(kind, {}).values())

    def copy(self) -> "State":
        """Records are immutable, so the two can share them."""
        twin = State()
        twin.seq, twin.ruleset, twin.owned = self.seq, self.ruleset, dict(self.owned)
        twin.records = {kind: dict(records) for kind, records in self.records.items()}
        return twin

    def apply(self, changes: Changes) -> None:
        for (kind, id), record in changes.items():
            records = self.records.setdefault(kind, {})
            if kind in _OWNED:
                self._refile(kind, id, _owners(records.get(id)), _owners(record))
            if record is None:
                records.pop(id, None)
            else:
                records[id] = record

    def _refile(
        self, kind: type[Record], id: str, before: tuple[str, ...], after: tuple[str, ...]
    ) -> None:
        if before == after:
            return
        for owner in before:
            if rest := tuple(other for other in self.owned.pop((kind, owner)) if other != id):
                self.owned[kind, owner] = rest
        for owner in after:
            self.owned[kind, owner] = tuple(sorted({*self.owned.get((kind, owner), ()), id}))


class Draft:
    """Reads through to the state and keeps its own writes, so dropping it changes nothing."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.seq = state.seq + 1
        self.written: dict[Key, Record | None] = {}
        self._kinds: set[type[Record]] = set()  # ever written; reads of the rest go straight by
        self._owned: dict[Key, set[str]] = {}  # ever written, under each old or new owner
        self._gathered: dict[Key, list[Any]] = {}  # of those owners, since their last write
        self._ids = 0
        self.effects_put: list[str] = []  # in order, so that an agenda can keep up
        self.firings = 0  # of effects that fell due

    def new_id(self) -> str:
        """Ids sort in the order in which they were made."""
        self._ids += 1
        return f"{self.seq:08}.{self._ids:05}"

    def get(self, kind: type[R], id: str) -> R | None:
        written: Mapping[Key, Any] = self.written
        found: R | None = (
            written[kind, id]
            if kind in self._kinds and (kind, id) in written
            else self.state.records.get(kind, _NONE).get(id)
        )
        return found

    def need(self, kind: type[R], id: str = ONLY) -> R:
        record = self.get(kind, id)
        if record is None:
            raise KeyError((kind.__name__, id))
        return record

    def has_left_alone(self, kinds: Iterable[type[Record]]) -> bool:
        """Whether all records of these kinds are still as they were when it began."""
        return self._kinds.isdisjoint(kinds) and self.seq == self.state.seq + 1

    def put(self, record: Record) -> None:
        kind = type(record)
        self._file(record)
        self._kinds.add(kind)
        self.written[kind, record.id] = record
        if kind is Effect:
            self.effects_put.append(record.id)

    def drop(self, record: Record) -> None:
        self._file(record)
        self._kinds.add(type(record))
        if self.state.get(type(record), record.id) is None:
            self.written.pop((type(record), record.id), None)
        else:
            self.written[type(record), record.id] = None

    def _file(self, record: Record) -> None:
        """Before it is written, while its old owners can still be read."""
        kind = type(record)
        if kind in _OWNED:
            for owner in {*_owners(record), *_owners(self.get(kind, record.id))}:
                self._owned.setdefault((kind, owner), set()).add(record.id)
                self._gathered.pop((kind, owner), None)

    def revert(self, written: dict[Key, Record | None]) -> None:
        """Go back to an earlier copy of its writes."""
        self.written = written
        self._gathered.clear()

    def has_any(self, kind: type[Record]) -> bool:
        return any(self.all(kind)) if kind in self._kinds else bool(self.state.records.get(kind))

    def all(self, kind: type[R]) -> Iterator[R]:
        known = self.state.records.get(kind, _NONE)
        if kind not in self._kinds:
            return iter(list(known.values()))
        rewritten: dict[str, Any] = {
            id: new for (of, id), new in self.written.items() if of is kind
        }
        return filter(None, {**known, **rewritten}.values())

    def owned(self, kind: type[R], owner: str) -> list[R]:
        """A character's tokens or effects, or the effects that hang on another."""
        key = kind, owner
        stored = self.state.owned.get(key, ())
        if key not in self._owned:
            if not stored:
                return []
            known = self.state.records[kind]
            return [known[id] for id in stored if id in known]
        if key not in self._gathered:
            found = [self.get(kind, id) for id in sorted(self._owned[key].union(stored))]
            self._gathered[key] = [record for record in found if owner in _owners(record)]
        return self._gathered[key].copy()

    def changes(self) -> Changes:
        return {key: new for key, new in self.written.items() if new != self.state.get(*key)}
