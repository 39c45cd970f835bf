"""One encounter, fought out to its end by the same rules as at the table."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import NamedTuple

from msgspec import structs

from ..core import engine
from ..core.commands import Choice, Command, Turn
from ..core.errors import Refusal
from ..core.events import Event
from ..core.fighting import side_of
from ..core.game import Game
from ..core.places import zones
from ..core.play import Figure
from ..core.prospects import Mettle
from ..core.records import (
    Character,
    Clock,
    Commons,
    Deed,
    Effect,
    Memo,
    Query,
    Question,
    Record,
    Resources,
    Token,
)
from ..core.rolling.dice import Roller
from ..core.state import ONLY, Draft, State
from .baselines import Greedy, Haphazard
from .fray import Fray, Memory, is_fighting
from .knowledge import Dossiers, Imagining, Musing
from .policy import Policy
from .suggestions import tactician_for

MOST_ROUNDS = 40
GOT_AWAY = 3  # turns of flight in a row
COMBAT = "forecast"
NPCS = "npcs"  # the side of them all, where nobody has one

POLICIES: Mapping[str, Callable[[Fray, Random], Policy]] = {
    "tactician": lambda fray, rng: tactician_for(fray),
    "greedy": lambda fray, rng: Greedy(),
    "random": lambda fray, rng: Haphazard(rng),
}


class Encounter(NamedTuple):
    state: State
    game: Game
    sides: Mapping[str, str]  # by token
    policies: Mapping[str, str]  # by side. One that is left out has the tactician
    order: Sequence[str] = ()  # tokens, from whoever is next. With none, each fight has its own


class Ending(NamedTuple):
    winner: str | None
    rounds: int
    fates: Mapping[str, str]  # "dead", "down", "subdued" or "fled", by token
    changes: Mapping[str, Mapping[str, int]]  # in resources, by token
    commons: Mapping[str, int]  # likewise


def encounter_of(
    state: State,
    game: Game,
    policies: Mapping[str, str] | None = None,
    order: Sequence[str] = (),
) -> Encounter:
    """Those in `order`, or all who have a side. Nobody else is there, and nobody is hidden."""
    play = Musing(state, game)
    figures = [play.figure(id, "order") for id in order] or list(play.everyone())
    fighters = {f.id: f for f in figures if f.token and f.character.kind != "object"}.values()
    sideless = not any(figure.character.side for figure in fighters)
    sides = {
        figure.token.id: side
        for figure in fighters
        if figure.token and (side := side_of(figure.character) or (NPCS if sideless else None))
    }
    start = state.copy()
    start.apply(
        {(kind, record.id): None for kind in (Deed, Question) for record in state.all(kind)}
    )
    for token in state.all(Token):
        present = token.id in sides or play.character(token.character).kind == "object"
        start.apply({(Token, token.id): structs.replace(token, hidden=False) if present else None})
    return Encounter(start, game, sides, policies or {}, [id for id in order if id in sides])


class Rehearsal(Imagining):
    """A play that nobody watches or takes back. Its questions are answered on the spot."""

    undoable = False

    def __init__(self, fight: "Fight") -> None:
        super().__init__(Draft(fight.state), fight.game, Roller(fight.rng, {}))
        self._fight = fight

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def ask(self, query: Query) -> Choice:
        fight, token = self._fight, self._fight.tokens.get(query.who)
        if len(query.options) < 2 or not (token and self.action):
            return query.default
        return fight.policies[token].answer(fight.look(token), query, self.action)


class Fight:
    def __init__(self, encounter: Encounter, rng: Random) -> None:
        self.encounter, self.rng = encounter, rng
        self.state, self.game = encounter.state.copy(), encounter.game
        play = Musing(self.state, self.game)
        self._zoned = zones.any_marked(play)
        self._figures = {token: play.figure(token, "sides") for token in encounter.sides}
        self.tokens = {figure.id: token for token, figure in self._figures.items()}
        self._mettles: dict[str, Mettle] = {}
        self._dossiers = Dossiers()
        # The sides have come to fight, so they find each other.
        sightings = {f.id: f.token for f in self._figures.values() if f.token}
        self._memory = Memory(sightings, self._mettles, self._dossiers)
        self.policies = {
            token: POLICIES[encounter.policies.get(side, "tactician")](self.look(token), rng)
            for token, side in encounter.sides.items()
        }
        self._flights = dict.fromkeys(encounter.sides, 0)

    def look(self, token: str) -> Fray:
        return Fray(self.state, self.game, token, self._memory)

    def play_out(self) -> Ending:
        order = self.encounter.order or self._initiative()
        for round in range(1, MOST_ROUNDS + 1):
            for index, token in enumerate(order):
                if len(standing := self._standing()) < 2:
                    return self._ending(next(iter(standing), None), round - (not index))
                if self._flights[token] < GOT_AWAY:
                    self._take_turn(Turn(COMBAT, round, index, token), token)
        standing = self._standing()
        return self._ending(standing.pop() if len(standing) == 1 else None, MOST_ROUNDS)

    def _initiative(self) -> list[str]:
        roll = self.game.fighting.initiative
        rolled = {
            t: (roll(f.character, self.rng), self.rng.random()) for t, f in self._figures.items()
        }
        return sorted(rolled, key=rolled.__getitem__, reverse=True)

    def _take_turn(self, turn: Turn, token: str) -> None:
        if self._mettle(token).dead and not self._mettle(token).rallies:
            return
        self._run(turn)
        if not (self._mettle(token).toughness or self._mettle(token).rallies):
            return
        flees = False
        for course, command in self.policies[token].turn(lambda: self.look(token)):
            flees = course.kind == "flee"
            if command and not self._run(command):
                break
        self._flights[token] = (self._flights[token] + 1) * flees
        if self._flights[token] == GOT_AWAY:
            self.state.apply({(Token, token): None})
            self._memory.sightings.pop(self._figures[token].id)
            self._dossiers.forget(self._figures[token].id)

    def _run(self, command: Command) -> bool:
        play = Rehearsal(self)
        try:
            engine.carry_out(play, command)
        except Refusal:
            return False
        written = play.draft.written
        for key, new in written.items():
            old = self.state.get(*key)
            for who in self._touched(old, new):
                self._mettles.pop(who, None)
                if not isinstance(new, Clock):
                    self._dossiers.forget(who)
            if isinstance(new, Token) and new.character in self._memory.sightings:
                self._memory.sightings[new.character] = new
        self.state.apply(written)
        self.state.seq += 1
        return True

    def _touched(self, old: Record | None, new: Record | None) -> Sequence[str]:
        """Whose mettle a change may alter."""
        match new or old:
            case Effect(subject=who) | Resources(id=who) | Character(id=who):
                return (who,)
            case Token(character=who) if self._zoned:
                return (who,)
            case Memo(about=about):
                return about
            case Clock(now=now) if isinstance(old, Clock) and now != old.now:
                return [who for who, mettle in self._mettles.items() if mettle.holder]
        return ()

    def _mettle(self, token: str) -> Mettle:
        who = self._figures[token].id
        if who not in self._mettles:
            play = Musing(self.state, self.game, self._dossiers)
            figure = Figure(play.character(who), self.state.get(Token, token))
            self._mettles[who] = self.game.fighting.mettle(play, figure)
        return self._mettles[who]

    def _fate(self, token: str) -> str:
        mettle = self._mettle(token)
        if not mettle.toughness:
            return "dead" if mettle.dead else "down"
        if self._flights[token] == GOT_AWAY:
            return "fled"
        master = self.tokens.get(mettle.master or "", token)
        sides = self.encounter.sides
        return "" if is_fighting(mettle) and sides[master] == sides[token] else "subdued"

    def _standing(self) -> set[str]:
        standing: set[str] = set()
        for token, side in self.encounter.sides.items():
            if side not in standing and not self._fate(token):
                standing.add(side)
        return standing

    def _ending(self, winner: str | None, rounds: int) -> Ending:
        before, after = self.encounter.state, self.state
        fates = {token: fate for token in self._figures if (fate := self._fate(token))}
        changes = {
            token: _change(before.get(Resources, figure.id), after.get(Resources, figure.id))
            for token, figure in self._figures.items()
        }
        commons = _change(before.get(Commons, ONLY), after.get(Commons, ONLY))
        return Ending(winner, rounds, fates, changes, commons)


def _change(
    before: Resources | Commons | None, after: Resources | Commons | None
) -> dict[str, int]:
    if not (before and after):
        return {}
    return {id: n - before.values[id] for id, n in after.values.items() if n != before.values[id]}


def fight(encounter: Encounter, seed: int | str, number: int) -> Ending:
    """Each has its own dice, so a forecast does not depend on how its fights are shared out."""
    return Fight(encounter, Random(f"{seed} {number}")).play_out()
