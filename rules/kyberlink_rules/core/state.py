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
            for owner in _owners(records.get(id)):
                if rest := tuple(other for other in self.owned.pop((kind, owner)) if other != id):
                    self.owned[kind, owner] = rest
            if record is None:
                records.pop(id, None)
                continue
            records[id] = record
            for owner in _owners(record):
                self.owned[kind, owner] = tuple(sorted({*self.owned.get((kind, owner), ()), id}))


class Draft:
    """Reads through to the state and keeps its own writes, so dropping it changes nothing."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.seq = state.seq + 1
        self.written: dict[Key, Record | None] = {}
        self._kinds: set[type[Record]] = set()  # ever written; reads of the rest go straight by
        self._owned: dict[Key, set[str]] = {}  # ever written under each owner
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
        self._kinds.add(kind)
        self.written[kind, record.id] = record
        for owner in _owners(record):
            self._owned.setdefault((kind, owner), set()).add(record.id)
        if kind is Effect:
            self.effects_put.append(record.id)

    def drop(self, record: Record) -> None:
        self._kinds.add(type(record))
        if self.state.get(type(record), record.id) is None:
            self.written.pop((type(record), record.id), None)
        else:
            self.written[type(record), record.id] = None

    def all(self, kind: type[R]) -> Iterator[R]:
        known = self.state.records.get(kind, {})
        if kind not in self._kinds:
            return iter(list(known.values()))
        rewritten: dict[str, Any] = {
            id: new for (of, id), new in self.written.items() if of is kind
        }
        return filter(None, (known | rewritten).values())

    def owned(self, kind: type[R], owner: str) -> list[R]:
        """A character's tokens or effects, or the effects that hang on another."""
        stored = self.state.owned.get((kind, owner), ())
        known = self.state.records.get(kind, _NONE)
        if kind not in self._kinds:
            return [known[id] for id in stored if id in known] if stored else []
        written = self._owned.get((kind, owner))
        ids = sorted(written.union(stored)) if written else stored
        return [record for id in ids if (record := self.get(kind, id)) and owner in _owners(record)]

    def changes(self) -> Changes:
        return {key: new for key, new in self.written.items() if new != self.state.get(*key)}
