"""Which actors and tokens a pass over a report must look at, so that a crowd costs little.

A pass that changes nothing about someone and orders nothing for them would do the same again. So
they are left alone until something that it reads has changed.
"""

from collections.abc import Iterable, Mapping

from kyberlink_rules.core.records import (
    Character,
    Clock,
    Effect,
    Memo,
    Resources,
    Scene,
    Table,
    Tally,
    Token,
    Zone,
)
from kyberlink_rules.core.state import ONLY, State

from ..ledger import Account, Amendment, Glossary, Opening, Placement, World
from ..tables import LiveTable
from .facts import Mirror, TokenFact
from .snapshots import Snapshot, shelf, under_way


def _snapshot(table: LiveTable, mirror: Mirror) -> Snapshot:
    """All that a pass reads about someone whose effects, if any, are at a standstill."""
    state, ledger, facts = table.state, table.ledger, mirror.world
    world, clock = ledger.get(World, ONLY), state.get(Clock, ONLY)
    if not (facts and world and clock):
        raise ValueError("The table has not been opened.")
    shared = (
        *(mirror, state, table.game),  # the state is a new one after a failure to save
        *(facts.system, facts.settings, facts.statuses, mirror.scenes, world.units, clock.combat),
        *(shelf(state, kind) for kind in (Table, Scene, Zone)),
        *(shelf(ledger, kind) for kind in (Amendment, Glossary, Opening)),
    )
    shelves: tuple[Mapping[str, object], ...] = (
        mirror.actors,
        mirror.tokens,
        *(shelf(state, kind) for kind in (Character, Resources, Token, Tally, Memo)),
        *(shelf(ledger, kind) for kind in (Account, Placement)),
    )
    return Snapshot(shared, shelf(state, Effect), shelves)


class Attention:
    """Until it has seen a pass through, it is on everyone."""

    def __init__(self) -> None:
        self._settled: Snapshot | None = None  # at the end of the last pass
        self._begun: Snapshot | None = None  # at the start of the one under way
        self._clock: Clock | None = None
        self._stirred: set[str] | None = None
        self._as_of: tuple[State, int] | None = None  # when `_stirred` was last worked out

    def begin(self, table: LiveTable, mirror: Mirror) -> None:
        if self._begun:  # the last pass was cut short
            self.widen()
        self._begun, self._as_of = _snapshot(table, mirror).kept(), None

    def widen(self) -> None:
        """To everyone, in this pass and the next."""
        self._settled = self._begun = self._stirred = None

    def end(self, table: LiveTable, mirror: Mirror, unsettled: Iterable[str]) -> None:
        now = _snapshot(table, mirror)
        changed, self._begun, self._as_of = now.changed_since(self._begun), None, None
        self._settled, self._clock = now.kept(), table.state.get(Clock, ONLY)
        self._stirred = None if changed is None else {*changed, *unsettled}

    def stirred(self, table: LiveTable, mirror: Mirror) -> set[str] | None:
        """Actors and tokens, or None for everyone. Only a command or a new pass adds to them."""
        as_of = table.state, table.state.seq
        if self._stirred is None or as_of == self._as_of:
            return self._stirred
        self._as_of, changed = as_of, _snapshot(table, mirror).changed_since(self._settled)
        if changed is None or self._settled is None:
            self._stirred = None
            return None
        ids = self._stirred
        ids |= changed | under_way(table.state)
        if table.state.get(Clock, ONLY) != self._clock:
            ids |= {effect.subject for effect in table.state.all(Effect)}
        _, earlier_tokens, *_ = self._settled.shelves
        _add_those_concerned(ids, mirror, earlier_tokens)
        return ids


def _add_those_concerned(ids: set[str], mirror: Mirror, earlier: Mapping[str, object]) -> None:
    """`earlier` has the tokens as they were, since one may have been deleted or changed actors."""
    # A tally's id, like a memo's, holds the ids of those whom it is about.
    notes = " ".join(id for id in ids if id not in mirror.actors and id not in mirror.tokens)
    if notes:
        ids.update([who for who in mirror.actors if who in notes])
    # A token gives its actor a name and a side, and is on the map only if its actor is read.
    for tokens in (mirror.tokens, earlier):
        ids |= {one.actor for id in ids if isinstance(one := tokens.get(id), TokenFact)}
    ids.update([uuid for uuid, token in mirror.tokens.items() if token.actor in ids])
