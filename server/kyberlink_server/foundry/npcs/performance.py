"""One NPC's turn as it is played out, a command at a time."""

import math
from collections.abc import Iterator

from msgspec import structs

from kyberlink_rules.core.commands import Command, Move, Use
from kyberlink_rules.core.errors import NotAllowed
from kyberlink_rules.core.records import Token
from kyberlink_rules.tactics.courses import Course
from kyberlink_rules.tactics.suggestions import Suggestion, describe

from ...ledger import Act, Placement
from ...narration import percent
from ...tables import Work
from .. import placements
from ..stage import Stage
from . import answers, turn_log
from .lookout import Lookout
from .tracker import Moment

_NTH = {2: "The second", 3: "The third", 4: "The fourth"}


class Performance:
    """It plays nothing unless it is told to `take` the turn. Either way it then passes it on."""

    def __init__(self, moment: Moment, token: Token, *, automatic: bool) -> None:
        self.moment, self.token, self.automatic = moment, token, automatic
        self.held = False
        self.done = False  # all that is left is for the tracker to move on
        self._steps: Iterator[tuple[Course, Command | None]] = iter(())
        self._course: Course | None = None
        self._uses = 0  # of the turn's action
        self._bound_for: tuple[float, ...] = ()
        self._played: int | None = None  # its number in the log

    def take(self, stage: Stage, work: Work, lookout: Lookout, first: Suggestion | None) -> None:
        self._lookout, self._first = lookout, first
        self._tactician = lookout.tactician(stage, self.token)
        self._played = turn_log.begin(stage, work, self.moment, self.token.character).number
        # A stage's table outlasts it, and only the table is looked at.
        self._steps = self._tactician.turn(
            lambda: lookout.fray(stage, self.token.id), first.course if first else None
        )

    def sit_out(self, stage: Stage, work: Work, why: str) -> None:
        played = turn_log.begin(stage, work, self.moment, self.token.character)
        work.note(structs.replace(played, acts=(Act("Wait", reason=why),)))

    def cut_short(self) -> None:
        self._steps, self._bound_for, self._played = iter(()), (), None

    def is_lost(self, stage: Stage) -> bool:
        """Its beginning could not be saved, and so never happened."""
        played = turn_log.of(stage, self.moment)
        return self._played not in (None, played and played.number)

    def waits_for(self, stage: Stage) -> str:
        """What must happen before the next step, in words."""
        if question := answers.awaited(stage):
            return question
        placement = stage.table.ledger.get(Placement, self.token.id)
        if placement and (placement.pending or placements.unordered_move(stage, placement)):
            return "Moving."
        return "Passing the turn on." if self.done else ""

    def step(self, stage: Stage, work: Work) -> bool:
        """Returns whether a command was carried out. Raises `Refusal`."""
        self._require_arrival(stage)
        course, command = next(self._steps, (None, None))
        played = turn_log.of(stage, self.moment)
        if course is None or played is None:
            self.done = True
            return False
        if course is not self._course:
            played = structs.replace(played, acts=(*played.acts, self._told(stage, course)))
            self._course = course
            work.note(played)
        if command is None:
            # After a click the pause is kept, or a double click would play the next turn too.
            return self.automatic and self.step(stage, work)
        work.run(structs.replace(command, ask=True) if isinstance(command, Use) else command)
        work.note(structs.replace(played, seqs=(*played.seqs, stage.state.seq)))
        self._bound_for = command.to[:2] if isinstance(command, Move) else ()
        return True

    def _require_arrival(self, stage: Stage) -> None:
        token, goal = stage.state.get(Token, self.token.id), self._bound_for
        if token and goal and math.dist((token.x, token.y), goal) > token.size / 2:
            raise NotAllowed("The token was stopped on its way, or has been moved.")

    def _told(self, stage: Stage, course: Course) -> Act:
        if self._first and course is self._first.course:
            act = act_of(self._first)
        else:
            fray = self._lookout.fray(stage, self.token.id)
            act = act_of(describe(fray, self._tactician, course))
        # The first is told as "twice", so a plain line for the second would read as a third.
        if self._uses or not course.is_free:
            self._uses += 1
        if self._uses > 1:
            return structs.replace(act, title=f"{_NTH[self._uses]}: {act.title}")
        return act


def act_of(suggestion: Suggestion) -> Act:
    chance = "" if suggestion.chance is None else percent(suggestion.chance)
    return Act(suggestion.title, chance, suggestion.cost, suggestion.reason)
