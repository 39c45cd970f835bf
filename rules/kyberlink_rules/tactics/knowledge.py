"""The table as one character knows it. The rules are asked about this copy, so nothing leaks."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, TypeVar

from ..core.events import Event
from ..core.fighting import by_sheet, side_of
from ..core.game import Game, Power
from ..core.places import zones
from ..core.places.space import Point
from ..core.play import Figure, Play
from ..core.records import Character, Clock, Effect, Resources, Table, Token, Value, Wall
from ..core.state import State
from ..core.trials import Still
from .paths import Terrain, terrain_of

T = TypeVar("T")

OPTIONS_REMEMBERED = 500


@by_sheet
def _options_read(user: Character) -> dict[Hashable, Mapping[str, Value]]:
    return {}


class Imagining(Play):
    """A play that nobody watches, and that asks the same things often enough to remember them."""

    _floor: tuple[str, str | None] | None = None  # the last that was asked about
    _its_terrain: Terrain

    def walls(self, around: Token, start: Point, goal: Point) -> Sequence[Wall]:
        return self._terrain(around).along(start, goal)

    def sees(self, eye: Token, seen: Token) -> bool:
        together = eye.scene == seen.scene and eye.level == seen.level
        return together and self._terrain(eye).in_sight((eye.x, eye.y), (seen.x, seen.y))

    def _terrain(self, around: Token) -> Terrain:
        """No fight moves a wall."""
        floor = around.scene, around.level
        if floor != self._floor:
            self._floor, self._its_terrain = floor, terrain_of(self, around)
        return self._its_terrain

    def options_of(
        self, power: Power, user: Character, given: Mapping[str, Value]
    ) -> Mapping[str, Value]:
        known, key = _options_read(user), (power, *given.items())
        if key not in known:
            if len(known) >= OPTIONS_REMEMBERED:
                known.clear()
            known[key] = super().options_of(power, user, given)
        return known[key]

    def concealed(self, who: str) -> bool:
        return False


class Dossiers:
    """What has been worked out about each character. It holds until they change."""

    def __init__(self) -> None:
        self.effects: dict[str, list[Effect]] = {}
        self.conditions: dict[str, Sequence[tuple[Effect, Any]]] = {}
        self.statuses: dict[str, set[str | None]] = {}
        self.findings: defaultdict[str, dict[Hashable, Any]] = defaultdict(dict)

    def forget(self, who: str) -> None:
        for known in (self.effects, self.conditions, self.statuses, self.findings):
            known.pop(who, None)


class Musing(Imagining, Still):
    """The real table at a standstill, while someone thinks."""

    def __init__(self, state: State, game: Game, dossiers: Dossiers | None = None) -> None:
        super().__init__(state, game)
        self._dossiers = known = dossiers or Dossiers()
        self._effects, self._conditions = known.effects, known.conditions
        self._statuses, self._findings = known.statuses, known.findings
        self._characters: dict[str, Character] = state.records.get(Character, {})
        self._resources: dict[str, Resources] = state.records.get(Resources, {})
        self._clock, self._table = self.draft.need(Clock), self.draft.need(Table)

    @property
    def clock(self) -> Clock:
        return self._clock

    @property
    def table(self) -> Table:
        return self._table

    def keep_about(self, who: str, key: Hashable, make: Callable[[], T]) -> T:
        findings = self._findings[who]
        if key not in findings:
            findings[key] = make()
        found: T = findings[key]
        return found

    def character(self, who: str) -> Character:
        return self._characters[who]

    def resource(self, who: str, resource: str) -> int:
        return self._resources[who].values[resource]

    def figure(self, id: str, field: str, near: Token | None = None) -> Figure:
        if token := self.draft.get(Token, id):
            return Figure(self._characters[token.character], token)
        key = Figure, id, near and near.scene
        return self.keep(key, lambda: Play.figure(self, id, field, near))

    def effects_on(self, who: str) -> list[Effect]:
        if who not in self._effects:
            self._effects[who] = self.draft.owned(Effect, who)
        return self._effects[who]

    def conditions_on(self, who: str) -> Sequence[tuple[Effect, Any]]:
        if who not in self._conditions:
            self._conditions[who] = super().conditions_on(who)
        return self._conditions[who]

    def has(self, who: str, *statuses: str) -> bool:
        if who not in self._statuses:
            self._statuses[who] = set(map(self.status_of, self.effects_on(who)))
        return not self._statuses[who].isdisjoint(statuses)

    def figures_around(self, figure: Figure) -> list[Figure]:
        key = "around", figure.id, figure.token and figure.token.scene
        return self.keep(key, lambda: Play.figures_around(self, figure))

    def has_secret_numbers(self, who: str) -> bool:
        return False

    def tell(self, event: Event) -> None:
        return None

    def supposing(self, token: Token) -> "Musing":
        """The same, with one token elsewhere."""
        moved = self.with_other_tokens(self.draft.state)
        moved.draft.put(token)
        return moved

    def with_other_tokens(self, state: State) -> "Musing":
        """Only in a zone does a character's own state depend on where they stand."""
        return Musing(state, self.game, None if zones.any_marked(self) else self._dossiers)


def perceives(play: Play, watcher: Figure, other: Figure) -> bool:
    if not (watcher.token and other.token) or other.token.hidden:
        return False
    in_sight = play.sees(watcher.token, other.token)
    return in_sight and play.game.fighting.perceives(play, watcher, other)


def known_to(truth: Musing, me: Figure) -> Musing:
    """It knows where its own side is. Of the rest it has only those whom it perceives."""
    around = truth.figures_around(me)
    side = side_of(me.character)
    known = [one for one in around if side_of(one.character) == side or perceives(truth, me, one)]
    guessed = [one for one in known if not one.character.npc] if truth.table.secret_sheets else []
    if len(known) == len(around) and not guessed:
        return truth
    whole, view = truth.draft.state, State()
    view.seq, view.ruleset, view.owned = whole.seq, whole.ruleset, whole.owned
    tokens = {one.token.id: one.token for one in (me, *known) if one.token}
    view.records = whole.records | {Token: tokens}
    if not guessed:
        return truth.with_other_tokens(view)
    view.records |= {kind: dict(whole.records[kind]) for kind in (Character, Resources)}
    for one in guessed:
        character, resources = truth.game.fighting.guess(truth, one.character)
        view.records[Character][one.id] = character
        view.records[Resources][one.id] = Resources(one.id, resources)
    return Musing(view, truth.game)
