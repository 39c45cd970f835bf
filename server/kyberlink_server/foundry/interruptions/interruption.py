"""The time from a table's last report until the rules are in step with its world again.

The first report after it is tried on a copy of the table. If that turns up anything for the GM to
decide, the table itself takes in nothing and orders nothing until they have. So the question is
stored nowhere: a restart finds it again.
"""

from copy import copy

from kyberlink_rules.core.errors import Invalid, NotAllowed
from kyberlink_rules.core.time.catching_up import LoadedDice

from ...replies import Json
from ...tables import Work
from .. import reconcile
from ..facts import TurnFact
from ..requests import Request
from ..stage import Stage
from . import marks, stranger, window
from .absence import Absence
from .passage import TURNS_RETRACED


class Interruption:
    def __init__(self) -> None:
        self.question: window.Question | None = None
        self.waiting: Stage | None = None  # as it was when the question was worked out
        self._ongoing, self._called = True, False
        self._turns: list[TurnFact] = []
        self._refusals: list[str] = []  # of an answer, for the next report's reply

    def begin(self) -> None:
        self._ongoing, self._called, self.waiting = True, False, None

    def end(self) -> None:
        """Call once a report is saved. One that could not be is an interruption too."""
        self._ongoing, self._turns, self._refusals = False, [], []

    def take_in(self, stage: Stage, work: Work) -> list[str]:
        """Returns what the rules refused. It may set `waiting` instead."""
        ongoing, self._ongoing = self._ongoing, True
        if not (ongoing or marks.doubt(stage)):
            return reconcile.take_in(stage, work)
        stage.attention.widen()
        self._turns, stage.mirror.turns = [*self._turns, *stage.mirror.turns][:TURNS_RETRACED], []
        self.question = self._question(stage)
        if self.question:
            self.waiting = stage
            return []
        self._called = False
        return [*self._refusals, *Absence(stage, work).take_in(self._turns)]

    def _question(self, stage: Stage) -> window.Question | None:
        trial = _understudy(stage)
        absence = Absence(trial, Work(trial.table))
        if doubt := marks.doubt(stage):
            absence.take_cast()
            return window.Stranger(doubt, stranger.differences(trial))
        absence.take_in(self._turns)
        return window.missed(absence)

    def call(self) -> Json | None:
        """The window opens once for each leader. After that, the GM's panel shows it."""
        called, self._called = self._called, True
        return None if called else {"view": window.VIEW}

    def show(self, stage: Stage, request: Request) -> Json:
        request.require_gm()
        return window.draw(self.question, request) if self.question else {"html": ""}

    def answer(self, stage: Stage, work: Work, request: Request) -> Json:
        """A second answer, such as another GM's, finds nothing left to do."""
        request.require_gm()
        choice = request.args.get("choice")
        match self.question:
            case None:
                return {"ok": True}
            case window.Stranger() if choice in ("world", "kyberlink"):
                keep: stranger.Side = "world" if choice == "world" else "kyberlink"
                self._refusals = stranger.settle(stage, work, keep)
            case window.Missing(items) if choice in ("apply", "skip"):
                keys = [item.key for item in items]
                if choice == "apply" and not all(key in request.form for key in keys):
                    raise NotAllowed("More has been missed since. Look at the list again.")
                skipped = frozenset(key for key in keys if not request.form.get(key))
                absence = Absence(stage, work, skipped if choice == "apply" else None)
                self._refusals = absence.take_in(self._turns)
            case _:
                raise Invalid("choice: that is not one of the answers.")
        self.question = self.waiting = None
        return {"ok": True}


def _understudy(stage: Stage) -> Stage:
    """Its work is never saved. Its dice are kind, so that no effect is lost to them."""
    table = copy(stage.table)
    table.state, table.ledger, table.rng = table.state.copy(), table.ledger.copy(), LoadedDice()
    return Stage(table, stage.mirror, stage.facts, stage.system)
