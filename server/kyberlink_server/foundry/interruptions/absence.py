"""What the group did by hand while Kyberlink was away, and what Kyberlink would have done."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from kyberlink_rules import GAMES
from kyberlink_rules.core import engine
from kyberlink_rules.core.commands import Command
from kyberlink_rules.core.errors import Refusal
from kyberlink_rules.core.events import Rolled
from kyberlink_rules.core.records import Effect
from kyberlink_rules.core.time import catching_up
from kyberlink_rules.core.time.catching_up import CatchUp, LoadedDice, Missed, Restate

from ...ledger import Placement
from ...tables import Work
from .. import reconcile
from ..facts import TurnFact
from ..reconcile import Refusals
from ..stage import Stage
from . import passage, undelivered
from .undelivered import Undelivered


@dataclass
class Absence:
    """One pass over the first report after it. On the way, it collects what it skips."""

    stage: Stage
    work: Work
    skipped: frozenset[str] | None = None  # by key. None stands for everything
    orders: list[Undelivered] = field(default_factory=list)
    missed: list[Missed] = field(default_factory=list)

    def take_in(self, turns: Sequence[TurnFact]) -> Refusals:
        stage, work = self.stage, self.work
        moved = undelivered.moved_by_hand(stage)
        self.take_cast()
        # After a mere reload, an outcome that was on its way just arrives.
        played_on = passage.has_moved(stage, turns) or undelivered.shows_play(stage)
        for order in undelivered.find(stage):
            if isinstance(order.without, Placement) and order.without.id in moved:
                order.drop(work)
            elif played_on and self._skips(order.key):
                self.orders.append(order)
                order.drop(work)
        return self.take_the_rest(turns)

    def take_cast(self) -> None:
        reconcile.take_cast(self.stage, self.work)
        reconcile.number_changes(self.stage, self.work)

    def take_the_rest(
        self, turns: Sequence[TurnFact], rewound: tuple[str, ...] = (), remarks: Sequence[str] = ()
    ) -> Refusals:
        stage, work = self.stage, self.work
        before = {effect.id for effect in stage.state.all(Effect)}
        refused = reconcile.take_edits(stage, work, self._meaning)
        by_hand = frozenset(effect.id for effect in stage.state.all(Effect)) - before
        steps = passage.steps(stage, work, turns)
        if steps or rewound or remarks:
            command = CatchUp(steps, by_hand, self.skipped, rewound, tuple(remarks))
            self.missed += catching_up.missed(stage.state, stage.table.game, command)
            work.run(command)
        return refused

    def _skips(self, key: str) -> bool:
        return self.skipped is None or key in self.skipped

    def _meaning(self, who: str, pool: str, by: int) -> Command:
        """The figure stands either way. The roll that it would have set off has been missed."""
        stage, key = self.stage, f"edit {pool} {who}"
        edit = stage.system.hand_edit(who, pool, by)
        try:
            events = engine.resolve(stage.state, edit, LoadedDice(), GAMES).events
        except Refusal:
            return edit
        rolls = [event for event in events if isinstance(event, Rolled)]
        if not (rolls and self._skips(key)):
            return edit
        cause = f"What follows from an edit of {stage.table.game.resources[pool]}"
        self.missed.append(Missed(key, who, cause, rolls, 1))
        return Restate(who, pool, by)
