"""Plays NPCs' turns at a pace that people can follow, and stops when it should."""

import asyncio
import secrets
from collections.abc import Callable, Sequence

from msgspec import structs

from kyberlink_rules.core.errors import NotAllowed, Refusal
from kyberlink_rules.core.reading import read
from kyberlink_rules.core.records import Question

from ...ledger import Played
from ...replies import Json
from ...tables import LiveTable, Work, reply_for
from ..requests import Request, in_plain_words
from ..stage import Stage
from ..time_limit import Sleep
from . import brakes, choices, conduct, slots, tracker, turn_log
from .answers import Answers
from .lookout import Lookout
from .performance import Performance
from .tracker import Moment

PACE = 1  # seconds before each step
HIDDEN = "Is hidden, and keeps still until you reveal the token."
PAUSED = "Foundry was paused."
RETURNED = "The tracker has come back to a combat that was left standing."
UNDONE = "You undid a turn."
INTERRUPTED = "Kyberlink was restarted, or lost the GM's browser for a moment."


class Autopilot:
    def __init__(
        self,
        table: LiveTable,
        staged: Callable[[], Stage | None],
        notify: Callable[[], None],
        sleep: Sleep,
    ) -> None:
        self._table, self._staged, self._notify, self._sleep = table, staged, notify, sleep
        self.halt = ""  # why automatic play has stopped
        self.turn: Performance | None = None
        self.lookout, self._brakes = Lookout(), brakes.Brakes()
        self._order: tuple[Moment, Json] | None = None  # for the tracker, until it has moved
        self._interrupted, self._paused = True, False
        self._promise: tuple[Moment, choices.Choice] | None = None  # until its slot is claimed
        self._now: Moment | None = None
        self._before: Moment | None = None  # where the tracker last stood
        self._combat = ""  # the last that was tracked
        self._running: set[str] = set()
        self._answers = Answers()
        self._playing: asyncio.Task[None] | None = None

    def interrupt(self) -> None:
        """Nobody knows what happens at the table until a tab reports again."""
        self._interrupted = True

    def close(self) -> None:
        if self._playing:
            self._playing.cancel()

    def order(self) -> Json | None:
        held = self.turn and self.turn.held
        return self._order[1] if self._order and not held else None

    def follow(self, stage: Stage, work: Work) -> None:
        """Call after whatever happens at the table, before it is saved."""
        self._keep_in_step(stage, moment := tracker.moment(stage))
        if moment is None:
            return
        self._note_hand_play(stage, work, moment)
        try:
            self.lookout.watch(stage)
            playing = self.turn.token.character if self.turn else None
            self._answers.give(stage, work, self.lookout, playing)
        except Exception as error:  # it must not take back what somebody else has just done
            self._stop(in_plain_words(reply_for(error)["error"]["message"]))
        if self._is_due(stage) and (self._playing is None or self._playing.done()):
            self._playing = asyncio.create_task(self._play())

    def _keep_in_step(self, stage: Stage, moment: Moment | None) -> None:
        self._drop_what_is_stale(stage, moment)
        automatic = bool(moment) and conduct.any_automatic(stage)
        if self._now and moment and self._now.where != moment.where:
            self._before = self._now
            if not automatic:  # so the halt was only about the turn that is over
                self.halt = ""
        if moment and moment.combat != self._combat:
            # Ending one fight must not wake another that was left standing.
            self.halt = RETURNED if automatic and moment.combat in self._running else ""
            self._combat = moment.combat
        self._now, self._running = moment, {turn.combat for turn in stage.facts.combats}
        if not stage.facts.combats:
            self.halt, self.lookout = "", Lookout()
        if not (moment and self._is_automatic(stage, moment)):
            self._brakes = brakes.Brakes()
        if moment and not (self.turn or self._order) and self._stands_on_undone(stage, moment):
            self.halt = self.halt or UNDONE  # its NPC may have been made automatic only since
        running = automatic or self.turn or self._promise
        if self._interrupted and running:
            self._stop(INTERRUPTED)
        if stage.facts.paused and running and not self._paused:
            self._stop(self.halt or PAUSED)
        elif stage.facts.paused and automatic:  # a turn that the GM asks for meanwhile is played
            self.halt = self.halt or PAUSED
        self._interrupted, self._paused = False, stage.facts.paused

    def _drop_what_is_stale(self, stage: Stage, moment: Moment | None) -> None:
        if self._order and self._order[0] != moment:
            self._order = None
        if self._promise and not (moment and self._promise[0].where == moment.where):
            self._promise = None
        if turn := self.turn:
            mode = conduct.mode_of(stage, turn.token.character)
            taken_over = mode == "manual" or (turn.automatic and mode == "suggest")
            if turn.moment != moment or taken_over or turn.is_lost(stage):
                self.turn = self._order = None

    def _note_hand_play(self, stage: Stage, work: Work, moment: Moment) -> None:
        token = tracker.token_at(stage, moment.place)
        if (
            token
            and conduct.is_npc(stage, token.character)
            and {token.id, token.character} & work.actors
        ):
            if turn_log.is_unspent(stage, moment):
                turn_log.begin(stage, work, moment, token.character)
            if self.turn:
                self.turn.cut_short()

    def _is_automatic(self, stage: Stage, moment: Moment) -> bool:
        up = slots.next_up(stage, moment)
        return up is not None and conduct.mode_of(stage, up.token.character) == "automatic"

    def _stands_on_undone(self, stage: Stage, moment: Moment) -> bool:
        """An automatic NPC's turn, which it will not play a second time."""
        played = None if moment.latest else turn_log.of(stage, moment)
        return bool(played and played.undone) and self._is_automatic(stage, moment)

    def is_busy(self, stage: Stage, moment: Moment) -> bool:
        """Whether it has this turn in hand, or will take it without being asked."""
        return bool(self.turn or self._order or self._promise) or self._takes(stage, moment)

    def _takes(self, stage: Stage, moment: Moment) -> bool:
        return not self.halt and moment.latest and self._is_automatic(stage, moment)

    def _is_due(self, stage: Stage | None) -> bool:
        if stage is None or self._order or not (moment := tracker.moment(stage)):
            return False
        if self.turn:
            return not (self.turn.held or self.turn.waits_for(stage))
        return self.is_busy(stage, moment) and not stage.state.all(Question)

    async def _play(self) -> None:
        while self._is_due(self._staged()):
            await self._sleep(PACE)
            try:
                async with self._table.turn_to_write() as work:
                    # A pause may have been ahead of this in the queue.
                    if (stage := self._staged()) and self._is_due(stage):
                        self._step(stage, work)
            except Exception as error:
                self._abandon(reply_for(error)["error"]["message"])
            self._notify()

    def _step(self, stage: Stage, work: Work) -> None:
        moment = tracker.moment(stage)
        assert moment is not None
        if self.turn is None:
            self._begin(stage, work, moment)
        if not (turn := self.turn):
            return
        try:
            if turn.step(stage, work):
                self._brakes.someone_acts()
        except Refusal as refusal:
            name = stage.table.browse().character(turn.token.character).name
            self._abandon(f"{name} could not go on. {in_plain_words(refusal)}")
        if turn.done and turn.automatic and (over := brakes.fight_is_over(stage, turn.token)):
            self._abandon(over)
        elif turn.done:
            self._command_tracker(moment)

    def _begin(self, stage: Stage, work: Work, moment: Moment) -> None:
        up = slots.next_up(stage, moment)
        if self._promise:
            self._keep_promise(stage, work, moment, self._promise[1])
        elif up is None:
            return
        elif objection := self._brakes.objection(stage, moment, up.token):
            self._stop(objection)
        elif moment.place is None:
            self._command_tracker(moment, claimant=up.place.id)
        else:
            turn = self.turn = Performance(moment, up.token, automatic=True)
            if up.place.defeated or turn_log.of(stage, moment):
                return
            if up.token.hidden:  # the GM springs an ambush
                turn.sit_out(stage, work, HIDDEN)
            else:
                turn.take(stage, work, self.lookout, None)

    def _keep_promise(self, stage: Stage, work: Work, moment: Moment, old: choices.Choice) -> None:
        """If the start of the turn has changed what is on offer, the GM chooses again."""
        self._promise, token = None, tracker.token_at(stage, moment.place)
        if not (token and moment.place and moment.place.id == old.claimant and old.suggestion):
            return
        for one in choices.offered(stage, moment, self.lookout):
            if one.suggestion and one.suggestion.course.commands == old.suggestion.course.commands:
                self.turn = Performance(moment, token, automatic=False)
                self.turn.take(stage, work, self.lookout, one.suggestion)
                return

    def _command_tracker(self, moment: Moment, **how: object) -> None:
        """By default, to pass the turn on. The order holds only while the tracker stands here."""
        self._order = moment, {"id": secrets.token_hex(8), **moment.where, **how}

    def _stop(self, why: str) -> None:
        self.halt, self._promise = why, None
        if self.turn:
            self.turn.held = True
        else:
            self._order = None

    def _abandon(self, why: str) -> None:
        self.turn = None
        self._stop(why)

    def choices(self, stage: Stage) -> list[choices.Choice]:
        moment = tracker.moment(stage)
        if moment is None or self.is_busy(stage, moment):
            return []
        return choices.offered(stage, moment, self.lookout)

    def play_choice(self, stage: Stage, work: Work, request: Request) -> Json:
        request.require_gm()
        id, moment = request.args.get("choice"), tracker.moment(stage)
        chosen = next((one for one in self.choices(stage) if one.id == id), None)
        if chosen is None or moment is None:
            raise NotAllowed("That is no longer on offer, so nothing was played.")
        if not conduct.any_automatic(stage):
            self.halt = ""
        if not (token := tracker.token_at(stage, moment.place)):
            self._command_tracker(moment, claimant=chosen.claimant)
            self._promise = (moment, chosen) if chosen.suggestion else None
            return {"ok": True}
        turn = Performance(moment, token, automatic=False)
        if chosen.suggestion:
            turn.take(stage, work, self.lookout, chosen.suggestion)
            turn.step(stage, work)  # a refusal takes everything back
        self.turn = turn
        return {"ok": True}

    def pause(self, stage: Stage, work: Work, request: Request) -> Json:
        request.require_gm()
        self._stop(self.halt or "You paused it.")
        return {"ok": True}

    def resume(self, stage: Stage, work: Work, request: Request) -> Json:
        request.require_gm()
        if stage.facts.paused:
            raise NotAllowed("Foundry is paused. Unpause it first.")
        self.halt, self._brakes, moment = "", brakes.Brakes(), tracker.moment(stage)
        if self.turn:
            self.turn.held = False
        elif moment and self._stands_on_undone(stage, moment):
            self._command_tracker(moment)
        return {"ok": True}

    def undo(self, stage: Stage, work: Work, request: Request) -> Json:
        request.require_gm()
        played = turn_log.undoable(stage, read(request.args.get("number"), int, "number"))
        automatic = conduct.any_automatic(stage)
        if automatic or self.turn or self._promise:
            self._stop("You asked to undo a turn.")
        reply = turn_log.undo(stage, work, played, sure=request.args.get("sure") is True)
        if "html" in reply:
            return reply
        # Whatever was being played was chosen for a table that is now another.
        self._abandon(UNDONE if automatic else "")
        moment, before = tracker.moment(stage), self._before
        if moment and moment.latest and before and before.id == played.id:
            self._command_tracker(moment, back=before.where)
        return reply

    def redone(self, stage: Stage, work: Work, turns: Sequence[Played]) -> None:
        """They count as played again. If their undo took the tracker back, that goes on too."""
        for played in turns:
            work.note(structs.replace(played, undone=False, undos=()))
        self._abandon("You redid a turn." if conduct.any_automatic(stage) else "")
        moment = tracker.moment(stage)
        if moment and not moment.latest and any(played.id == moment.id for played in turns):
            self._command_tracker(moment)
