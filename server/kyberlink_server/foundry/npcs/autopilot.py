"""Plays NPCs' turns at a pace that people can follow, and stops when it should."""

import asyncio
import secrets
from collections.abc import Callable

from kyberlink_rules.core.commands import Answer
from kyberlink_rules.core.errors import NotAllowed, Refusal
from kyberlink_rules.core.reading import read
from kyberlink_rules.core.records import Question

from ...replies import Json
from ...tables import LiveTable, Work, reply_for
from ..requests import Request, in_plain_words
from ..stage import Stage
from ..time_limit import Sleep
from . import brakes, choices, conduct, slots, tracker, turn_log
from .lookout import Lookout
from .performance import Performance
from .tracker import Moment

PACE = 1  # seconds before each step
MOST_ANSWERS = 500  # in one go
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
        self._unanswerable: set[str] = set()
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
            self._answer(stage, work)
        except Exception as error:  # it must not take back what somebody else has just done
            self._stop(in_plain_words(reply_for(error)["error"]["message"]))
        if self._is_due(stage) and (self._playing is None or self._playing.done()):
            self._playing = asyncio.create_task(self._play())

    def _keep_in_step(self, stage: Stage, moment: Moment | None) -> None:
        if self._order and self._order[0] != moment:
            self._order = None
        if turn := self.turn:
            mode = conduct.mode_of(stage, turn.token.character)
            if turn.moment != moment or mode == "manual" or (turn.automatic and mode == "suggest"):
                self.turn = self._order = None
        if not stage.facts.combats:
            self.halt, self.lookout, self._brakes = "", Lookout(), brakes.Brakes()
        automatic = bool(moment) and conduct.any_automatic(stage)
        if self._interrupted and (automatic or self.turn):
            self._stop(INTERRUPTED)
        if stage.facts.paused and (automatic or (self.turn and not self._paused)):
            self.halt = self.halt or "Foundry was paused."
            if not self._paused:  # a turn that the GM asks for during the pause is played
                self._stop(self.halt)
        self._interrupted, self._paused = False, stage.facts.paused
        token = tracker.token_at(stage, moment.place) if moment else None
        if token and conduct.mode_of(stage, token.character) != "automatic":
            self._brakes.someone_acts(player=conduct.is_players(stage, token.character))

    def _note_hand_play(self, stage: Stage, work: Work, moment: Moment) -> None:
        token = tracker.token_at(stage, moment.place)
        if (
            token
            and conduct.is_npc(stage, token.character)
            and {token.id, token.character} & work.actors
        ):
            played = turn_log.of(stage, moment)
            if played is None or played.undone:
                turn_log.begin(stage, work, moment, token.character)
            if self.turn:
                self.turn.cut_short()

    def _answer(self, stage: Stage, work: Work) -> None:
        for _ in range(MOST_ANSWERS):
            question = next((q for q in stage.state.all(Question) if self._is_ours(stage, q)), None)
            if question is None:
                return
            token = conduct.roll_call(stage)[question.query.who]
            self._unanswerable.add(question.id)  # if this fails, it is left to the GM
            fray, tactician = (
                self.lookout.fray(stage, token.id),
                self.lookout.tactician(stage, token),
            )
            choice = tactician.answer(fray, question.query, question.command)
            work.run(Answer(question.id, choice, ask=True))
            self._unanswerable.remove(question.id)

    def _is_ours(self, stage: Stage, question: Question) -> bool:
        who = question.query.who
        if question.id in self._unanswerable or who not in conduct.roll_call(stage):
            return False
        mode, ours = conduct.mode_of(stage, who), self.turn and self.turn.token.character == who
        # A GM who declares an NPC's action makes that action's choices too.
        by_hand = who == question.participants[0] and not ours
        return mode == "automatic" or (mode == "suggest" and not by_hand)

    def takes_the_turn(self, stage: Stage, moment: Moment) -> bool:
        """Whether it will play this turn, or claim this slot, without being asked."""
        if self.halt or not moment.latest:
            return False
        if moment.place is None:
            return bool(slots.claimants(stage, moment, "automatic"))
        token = tracker.token_at(stage, moment.place)
        return token is not None and conduct.mode_of(stage, token.character) == "automatic"

    def _is_due(self, stage: Stage | None) -> bool:
        if stage is None or self._order or not (moment := tracker.moment(stage)):
            return False
        if self.turn:
            return not (self.turn.held or self.turn.waits_for(stage))
        return self.takes_the_turn(stage, moment) and not stage.state.all(Question)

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
        token = tracker.token_at(stage, moment.place)
        if token is None or moment.place is None:
            claimant, *_ = slots.able_first(stage, slots.claimants(stage, moment, "automatic"))
            self._command_tracker(moment, claimant.place.id)
        elif objection := self._brakes.objection(stage, moment, token):
            self._stop(objection)
        else:
            self.turn = Performance(moment, token, automatic=True)
            if not (moment.place.defeated or turn_log.of(stage, moment)):
                self.turn.take(stage, work, self.lookout, None)

    def _command_tracker(self, moment: Moment, claimant: str | None = None) -> None:
        self._order = moment, moment.order(secrets.token_hex(8), claimant)

    def _stop(self, why: str) -> None:
        self.halt = why
        if self.turn:
            self.turn.held = True
        else:
            self._order = None

    def _abandon(self, why: str) -> None:
        self.turn = None
        self._stop(why)

    def choices(self, stage: Stage) -> list[choices.Choice]:
        moment = tracker.moment(stage)
        if moment is None or self.turn or self._order or self.takes_the_turn(stage, moment):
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
            self._command_tracker(moment, chosen.claimant)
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
        self.halt, self._brakes = "", brakes.Brakes()
        if self.turn:
            self.turn.held = False
        return {"ok": True}

    def undo(self, stage: Stage, work: Work, request: Request) -> Json:
        request.require_gm()
        number = read(request.args.get("number"), int, "number")
        self._stop("You asked to undo a turn.")
        reply = turn_log.undo(stage, work, number, sure=request.args.get("sure") is True)
        # Whatever was being played was chosen for a table that is now another.
        if "html" not in reply:
            self._abandon("You undid a turn.")
        return reply
