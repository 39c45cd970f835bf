"""What a rest or a moment of the story will bring, found by running it on a draft.

The rehearsal has dice of its own, whose results mean nothing. So whatever a die could touch is
noted just before that die falls, and after it only what is sure to run out is believed.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from msgspec import structs

from .. import effects, engine
from ..commands import Reach, Rest
from ..events import Event, Note, Offered
from ..game import Game
from ..gm import steering
from ..play import Play
from ..questions import take_defaults
from ..records import Character, Effect, Memo, Question, Resources
from ..rolling.dice import Roller, Throw
from ..state import Draft, State
from ..trials import trial


@dataclass
class Lot:
    """What is in store for one character."""

    character: Character
    counts: dict[str, tuple[int, int]] = field(default_factory=dict)  # before and after
    hoped: dict[str, tuple[int, int]] = field(default_factory=dict)  # unless the dice interfere
    kept_up: list[Effect] = field(default_factory=list)  # and rolled for or at work meanwhile
    ending: list[Effect] = field(default_factory=list)
    beginning: list[Effect] = field(default_factory=list)
    renewed: list[str] = field(default_factory=list)
    roll: Throw | None = None  # sure to be made. It has no faces, and its entry is 0
    later: list[str] = field(default_factory=list)  # the labels of rolls that may follow

    @property
    def is_empty(self) -> bool:
        sure = self.counts, self.kept_up, self.ending, self.beginning, self.renewed, self.roll
        return not (any(sure) or self.hoped or self.later)


@dataclass(frozen=True)
class Rehearsal:
    lots: Sequence[Lot]
    chancy: Collection[str]  # the characters to whom dice may bring more than their lot
    defaults: Sequence[Question]  # open now, and then answered by their defaults
    remarks: Sequence[Note | Offered]
    names: Mapping[str, str]


def rehearse(state: State, game: Game, command: Reach | Rest) -> Rehearsal:
    """Changes nothing. Raises `Refusal` where the command would."""
    watcher = _Watcher(state, game)
    play = watcher.play
    # An answer throws its dice by itself, and its action might reach anyone.
    take_defaults(play)
    if play.roller.rng.getstate() != Random(0).getstate():
        watcher.doubt(trial(state, game), watcher.lots)
        watcher.spoilt = dict.fromkeys(watcher.lots, 0)
    play.action, told = None, len(play.events)
    watcher.watch(command)
    watcher.add_what_runs_out()
    if isinstance(command, Rest):
        _add_recovery(watcher, command)
        _add_what_is_kept_up(watcher, command)
    lots = sorted(watcher.lots.values(), key=lambda lot: (lot.character.npc, lot.character.name))
    remarks = [
        event
        for n, event in enumerate(play.events)
        if n >= told and isinstance(event, Note | Offered) and watcher.is_sure(event, n)
    ]
    filled = [lot for lot in lots if not lot.is_empty]
    return Rehearsal(filled, watcher.spoilt.keys(), state.all(Question), remarks, play.names)


def _add_recovery(watcher: "_Watcher", rest: Rest) -> None:
    """What the rest by itself gives those whom a die has reached first."""
    if not watcher.spoilt:
        return
    alone = _Watcher(watcher.before.draft.state, watcher.play.game)
    for question in alone.play.draft.all(Question):
        alone.play.draft.drop(question)
    alone.watch(structs.replace(rest, passed=True))
    for who in watcher.spoilt:
        lot, counts = watcher.lots[who], alone.lots[who].counts
        lot.hoped = {id: change for id, change in counts.items() if id not in lot.counts}


def _add_what_is_kept_up(watcher: "_Watcher", rest: Rest) -> None:
    """A forgotten hold would go on doing its harm all night."""
    play = watcher.before
    for held in () if rest.passed else play.draft.all(Effect):
        parts = (held, *effects.children(play, held)) if held.sustained else ()
        if any(part.pulse and part.pulse.at <= play.clock.now + rest.seconds for part in parts):
            watcher.lots[held.subject].kept_up.append(held)


class _Watcher(Roller):
    def __init__(self, state: State, game: Game) -> None:
        super().__init__(Random(0), {})
        self.before = trial(state, game)
        self.play = Play(Draft(state), game, self)
        self.lots = {character.id: Lot(character) for character in state.all(Character)}
        self.spoilt: dict[str, int] = {}  # for each whom dice have touched, the events before that

    def watch(self, command: Reach | Rest) -> None:
        engine.carry_out(self.play, command)
        for who in self.lots.keys() - self.spoilt.keys():
            self.take_stock(self.play, who)

    def throw(self, who: str, *rest: Any, **more: Any) -> tuple[Throw, bool]:
        throw, seen = super().throw(who, *rest, **more)
        if lot := self.lots.get(who):
            if who not in self.spoilt:
                lot.roll = Throw(throw.pool, 0, (), throw.label, throw.check, throw.pooled)
            elif throw.label not in lot.later:
                lot.later.append(throw.label)
        if self.play.action:
            self.doubt(self.play, self.lots)
        elif who not in self.spoilt:
            self.doubt(self.play, self._bound_to(who))
        return throw, seen

    def _bound_to(self, who: str) -> set[str]:
        """They, and all whom a chain of effects joins to them."""
        links = [{e.subject, e.source} for e in self.play.draft.all(Effect) if e.source]
        bound = {who}
        while more := {end for link in links if link & bound for end in link if end} - bound:
            bound |= more
        return bound

    def doubt(self, play: Play, characters: Iterable[str]) -> None:
        for who in characters:
            if who in self.lots and who not in self.spoilt:
                self.take_stock(play, who)
                self.spoilt[who] = len(self.play.events)

    def take_stock(self, play: Play, who: str) -> None:
        lot, counts = self.lots[who], play.draft.get(Resources, who)
        for id, before in self.before.draft.need(Resources, who).values.items():
            if counts and counts.values[id] != before:
                lot.counts[id] = before, counts.values[id]
        was, now = _listed(self.before, who), _listed(play, who)
        lot.ending = [effect for id, effect in was.items() if id not in now]
        lot.beginning = [effect for id, effect in now.items() if id not in was]

    def add_what_runs_out(self) -> None:
        """No die saves an effect whose time is up, nor a memo."""
        play = self.play
        for who in self.spoilt:
            ending = self.lots[who].ending
            for effect in _listed(self.before, who).values():
                timed = effect.ends and effect.ends.at <= play.clock.now
                over = timed or play.game.conditions[effect.condition].lasts_until == "end_scene"
                if over and effect not in ending and not play.draft.get(Effect, effect.id):
                    ending.append(effect)
        for memo in self.before.draft.all(Memo):
            gone = memo.until and memo.about and not play.draft.get(Memo, memo.id)
            if gone and (words := play.game.campaign.renewed(play, memo.id.partition(" ")[0])):
                self.lots[memo.about[0]].renewed.append(words)

    def is_sure(self, event: Event, index: int) -> bool:
        """A note about nobody only says that the moment has come."""
        if not event.about:
            return isinstance(event, Offered) and all(index < n for n in self.spoilt.values())
        return all(index < self.spoilt.get(who, index + 1) for who in event.about)


def _listed(play: Play, who: str) -> dict[str, Effect]:
    return {e.id: e for e in play.effects_on(who) if steering.is_listed(play, e)}
