"""Whom the changes since an earlier moment bear on.

Facts and records are immutable, so comparing shallow copies tells it quickly, whatever made them.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from kyberlink_rules.core.records import Effect, Record
from kyberlink_rules.core.state import State

_NONE: Mapping[str, Any] = {}


def shelf(state: State, kind: type[Record]) -> Mapping[str, Any]:
    return state.records.get(kind, _NONE)


class Snapshot(NamedTuple):
    shared: tuple[object, ...]  # it bears on everyone
    effects: Mapping[str, Effect]  # each bears on its subject
    shelves: tuple[Mapping[str, object], ...] = ()  # each entry bears on the id that it is under

    def kept(self) -> "Snapshot":
        shared = (dict(one) if isinstance(one, dict) else one for one in self.shared)
        shelves = tuple(map(dict, self.shelves))
        return Snapshot(tuple(shared), dict(self.effects), shelves)

    def changed_since(self, earlier: "Snapshot | None") -> set[str] | None:
        """None stands for everyone."""
        if earlier is None or earlier.shared != self.shared:
            return None
        effects = _differences(self.effects, earlier.effects)
        ids = {(self.effects.get(id) or earlier.effects[id]).subject for id in effects}
        return ids.union(*map(_differences, self.shelves, earlier.shelves))


def _differences(now: Mapping[str, object], then: Mapping[str, object]) -> list[str]:
    if now == then:
        return []
    return [*(then.keys() - now.keys()), *[id for id in now if now[id] is not then.get(id)]]


def under_way(state: State) -> set[str]:
    """Those with an effect whose look may depend on anything. A wound's, or death's, does not."""
    effects: Mapping[str, Effect] = shelf(state, Effect)
    return {
        one.subject
        for one in effects.values()
        if one.source
        or (one.ends or one.pulse or one.progress)
        or (one.sustained or one.parent)
        or (one.tied_to and effects.get(one.tied_to, one).subject != one.subject)
    }
