"""One command in progress: the draft, the dice, and the events so far."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct, structs

from .commands import Choice, Milestone, Use
from .errors import Forbidden, NotAllowed, unknown
from .events import Audience, Began, Changed, Event, Note
from .fields import read_options
from .game import Game, Power
from .gm.hearing import Hearing
from .places import space
from .records import (
    Cause,
    Character,
    Clock,
    Commons,
    Effect,
    Memo,
    Query,
    Resources,
    Scene,
    Table,
    Tally,
    Token,
    Value,
    Wall,
)
from .rolling.checks import Tone
from .rolling.dice import Roller
from .state import ONLY, PLAYERS, Draft

T = TypeVar("T")

_SIGHT_DEPENDS_ON = (Character, Token, Scene)


class Figure(Struct, frozen=True):
    """A character at one of its tokens, or off the map."""

    character: Character
    token: Token | None

    if TYPE_CHECKING:

        @property
        def id(self) -> str: ...

    else:
        id = property(attrgetter("character.id"))  # read so often that a Python call shows

    @property
    def name(self) -> str:
        return self.character.name


class Unanswered(Exception):
    def __init__(self, query: Query, covert: bool) -> None:
        self.query, self.covert = query, covert


def _memo_id(topic: str, about: tuple[str, ...]) -> str:
    # An id may hold any character, so its length marks its end.
    return " ".join([topic, *(f"{len(who)}:{who}" for who in about)])


class Play:
    undoable = True
    hearing: Hearing | None = None  # the GM's word on the action in hand
    cause: Cause | None = None  # of whatever effect begins now
    on_fault: Callable[[Exception], None] | None = None  # see `faults.survives`

    def __init__(self, draft: Draft, game: Game, roller: Roller) -> None:
        self.draft = draft
        self.game = game
        self.roller = roller
        self.events: list[Event] = []
        self.names: dict[str, str] = {}  # of everyone whom an event mentions
        self.asking = False  # only an action can stop for a question
        self.live = False  # people began this action, though they may not be asked any more
        self.covert = False  # what happens now is for the GM alone
        self.for_players = False  # a plan for their eyes, which hidden effects must not touch
        self.worked: bool | None = None  # whether the action had its declared effect
        self.value: int | None = None  # what it came to, where several rolls make one figure
        self.answers: Mapping[str, Choice] = {}  # given ahead, by kind
        self.given: dict[str, Choice] = {}  # given to this action's earlier questions
        self.stood: Mapping[str, Token] = {}  # tokens as they were when this action's dice fell
        self.followed_through = ""  # a prepared action that this command has brought about
        self.scene: str | None = None  # where it is happening, if that is known
        self.action: Use | None = None  # the one that is being carried out
        self.sealed = dict(draft.written)  # the draft as it stood at the last deed
        self._concealed: dict[tuple[str, str | None], bool] = {}  # by who, and the scene in play

    @property
    def table(self) -> Table:
        return self.draft.need(Table)

    @property
    def clock(self) -> Clock:
        return self.draft.need(Clock)

    def keep(self, key: Hashable, make: Callable[[], T]) -> T:
        """A play in which nothing ever changes works it out only once."""
        return make()

    def keep_about(self, who: str, key: Hashable, make: Callable[[], T]) -> T:
        """For what follows from the table's settings and one character's own records alone."""
        return self.keep((who, key), make)

    def options_of(
        self, power: Power, user: Character, given: Mapping[str, Value]
    ) -> Mapping[str, Value]:
        return read_options(power.fields(user, given), given)

    def character(self, who: str) -> Character:
        return self.draft.need(Character, who)

    def figure(self, id: str, field: str, near: Token | None = None) -> Figure:
        """Look up a token or a character; of a character's tokens, one on the scene of `near`."""
        if token := self.draft.get(Token, id):
            return Figure(self.character(token.character), token)
        character = self.draft.get(Character, id)
        if character is None:
            raise unknown(field, id, (known.id for known in self.draft.all(Character)))
        tokens = self.draft.owned(Token, id)
        nearby = [token for token in tokens if near and token.scene == near.scene]
        return Figure(character, next(iter(nearby + tokens), None))

    def known_figure(self, id: str, field: str, user: Figure) -> Figure:
        """As `figure`, for a player: someone concealed is refused just as nobody would be."""
        if self.draft.get(Token, id) or self.draft.get(Character, id):
            found = self.figure(id, field, near=user.token)
            held = any(e.parent and e.source == user.id for e in self.effects_on(found.id))
            seen = self.in_players_view(found.token) if found.token else not self.concealed(id)
            if seen or held or found.id == user.id:
                return found
        raise NotAllowed(f"{field}: {user.name} can see nobody like that.")

    def attend(self, token: str | None) -> None:
        """What follows happens on this token's scene."""
        found = self.draft.get(Token, token) if token else None
        self.scene = found.scene if found else None

    def tokens_here(self, who: str) -> list[Token]:
        """A character's tokens on the scene in play, or failing that all of them."""
        tokens = self.draft.owned(Token, who)
        return [token for token in tokens if token.scene == self.scene] or tokens

    def figures_around(self, figure: Figure) -> list[Figure]:
        """Everyone else on the same scene, once each."""
        scene = figure.token.scene if figure.token else None
        tokens = sorted(self.draft.all(Token), key=attrgetter("id"), reverse=True)
        here = {token.character: token for token in tokens if token.scene == scene}
        return [Figure(self.character(id), here[id]) for id in sorted(here) if id != figure.id]

    def everyone(self) -> Iterator[Figure]:
        """Each character in turn, on their own scene."""
        for id in sorted(character.id for character in self.draft.all(Character)):
            figure = self.figure(id, "")
            self.attend(figure.token.id if figure.token else None)
            yield figure

    def figure_of(self, effect: Effect) -> Figure:
        token = self.draft.get(Token, effect.token) if effect.token else None
        return Figure(self.character(effect.subject), token)

    def resource(self, who: str, resource: str) -> int:
        return self.draft.need(Resources, who).values[resource]

    def change(
        self, who: str, resource: str, by: int, cause: str = "", *, secret: bool = False
    ) -> None:
        """Change a resource, with no consequences."""
        if by:
            self.count(who, resource, by)
            audience: Audience = "gm" if secret else "all"
            self.tell(Changed(who, resource, by, cause, about=(who,), audience=audience))

    def count(self, who: str, resource: str, by: int) -> None:
        """Change a resource, and tell nobody."""
        values = self.draft.need(Resources, who).values
        self.draft.put(Resources(who, values | {resource: values[resource] + by}))

    @property
    def commons(self) -> Mapping[str, int]:
        stored = self.draft.get(Commons, ONLY)
        return stored.values if stored else {}

    def count_common(self, id: str, by: int) -> None:
        self.draft.put(Commons(ONLY, {**self.commons, id: self.commons[id] + by}))

    def recall(self, topic: str, *about: str) -> Value | None:
        memo = self.draft.get(Memo, _memo_id(topic, about))
        return memo.value if memo else None

    def remember(
        self, topic: str, *about: str, value: Value | None, until: Milestone | None = None
    ) -> None:
        """The order of `about` matters. None forgets."""
        memo = Memo(_memo_id(topic, about), value or 0, about, until)
        if value is None:
            self.draft.drop(memo)
        else:
            self.draft.put(structs.replace(memo, value=value))

    def effects_on(self, who: str) -> list[Effect]:
        return self.draft.owned(Effect, who)

    def conditions_on(self, who: str) -> Sequence[tuple[Effect, Any]]:
        """With the game's condition. A plan for the players' eyes leaves out what is hidden."""
        if not (found := self.effects_on(who)):
            return ()
        kinds, open_only = self.game.conditions, self.for_players
        return [(e, kinds[e.condition]) for e in found if not (open_only and e.hidden)]

    def has(self, who: str, *statuses: str) -> bool:
        """A plan for the players' eyes leaves out what is hidden."""
        found = self.effects_on(who)
        if self.for_players:
            found = [effect for effect in found if not effect.hidden]
        return bool(found) and any(self.status_of(effect) in statuses for effect in found)

    def status_of(self, effect: Effect) -> str | None:
        status = self.game.conditions[effect.condition].status
        return status.id if status else None

    def tally(self, id: str) -> Tally | None:
        tally = self.draft.get(Tally, id)
        return tally if tally and self.clock.now < tally.until else None

    def tallied(self, id: str) -> int:
        tally = self.tally(id)
        return tally.count if tally else 0

    def walls(self, around: Token, start: space.Point, goal: space.Point) -> Sequence[Wall]:
        """On this token's floor: at least those that the line meets."""
        scene = self.draft.get(Scene, around.scene)
        walls = scene.walls if scene else ()
        return [wall for wall in walls if not wall.levels or around.level in wall.levels]

    def sees(self, eye: Token, seen: Token) -> bool:
        together = (eye.scene, eye.level) == (seen.scene, seen.level)
        line = (eye.x, eye.y), (seen.x, seen.y)
        return together and space.in_sight(self.walls(eye, *line), *line)

    def travel(
        self, mover: Token, goal: space.Point, clearance: float = 0
    ) -> tuple[space.Point, bool]:
        """Where a straight move would end, and whether a wall would stop it."""
        start = mover.x, mover.y
        return space.travel(self.walls(mover, start, goal), start, goal, clearance)

    def is_barred(self, mover: Token, goal: Token) -> bool:
        return self.travel(mover, (goal.x, goal.y))[1]

    def concealed(self, who: str) -> bool:
        """Whether the players have no way of knowing that this character is there."""
        key = who, self.scene
        # Every event asks, and the answer takes a pass over the walls for each of their eyes.
        if key not in self._concealed or not self.draft.has_left_alone(_SIGHT_DEPENDS_ON):
            self._concealed[key] = self._is_concealed(who)
        return self._concealed[key]

    def _is_concealed(self, who: str) -> bool:
        if tokens := self.tokens_here(who):
            return not any(self.in_players_view(token) for token in tokens)
        character = self.character(who)
        return character.npc if character.off_map is None else character.hidden

    def in_players_view(self, token: Token) -> bool:
        if token.hidden:
            return False
        return not self.character(token.character).npc or any(
            eye.scene == token.scene and not eye.hidden and self.sees(eye, token)
            for player in self.draft.owned(Character, PLAYERS)
            if player.kind != "object"
            for eye in self.draft.owned(Token, player.id)
        )

    def has_secret_numbers(self, who: str) -> bool:
        return self.character(who).npc and not self.table.open_numbers

    @contextmanager
    def covertly(self, covert: bool = True) -> Iterator[None]:
        before, self.covert = self.covert, self.covert or covert
        try:
            yield
        finally:
            self.covert = before

    @contextmanager
    def overtly(self, overt: bool = True) -> Iterator[None]:
        """For what anyone would see, even in the middle of a covert action."""
        before, self.covert = self.covert, self.covert and not overt
        try:
            yield
        finally:
            self.covert = before

    def tell(self, event: Event) -> None:
        """Record an event, keeping it from the players if it would give someone away."""
        for who in event.about:
            self.names[who] = self.character(who).name
        cover = event.cover
        if self.covert:
            event = structs.replace(event, audience="gm", cover=None)
        elif any(map(self.concealed, event.about)):
            if cover and any(self.concealed(who) for who in cover.about):
                cover = None
            event = structs.replace(event, audience="gm", cover=cover)
        self.events.append(event)

    def announce(self, actor: str, title: str, targets: tuple[str, ...] = ()) -> None:
        """Begin an action. The players hear only of the targets whom they know to be there."""
        known = tuple(target for target in targets if not self.concealed(target))
        # A card with a power's name and nothing else would tell them that someone is there.
        unnoticed = targets and not known and self.character(actor).npc
        cover = None if unnoticed else Began(actor, title, known, about=(actor, *known))
        self.tell(Began(actor, title, targets, about=(actor, *targets), cover=cover))
        told = self.events[-1]
        self.cause = Cause(actor, title, told.audience == "all" or told.cover is not None)

    def note(
        self, text: str, *about: str, tone: Tone = "plain", secret: bool = False, **values: Value
    ) -> None:
        self.tell(Note(text, values, tone, about=about, audience="gm" if secret else "all"))

    def forbid(self, why: str) -> None:
        """Refuse, unless the GM has overruled it. What follows the call must cope with that."""
        if self.hearing is None or why not in self.hearing.overruled:
            raise Forbidden(why)

    def ask(self, query: Query) -> Choice:
        """The answer if there is one. Otherwise the action stops here, or takes the default."""
        choices = [option.choice for option in query.options]
        for answer in (self.given.get(query.key), self.answers.get(query.kind)):
            if answer is not None and answer in choices:
                return answer
        # A typed target is seated only once its action is done, so nobody could answer for it.
        if self.asking and len(choices) > 1 and self.character(query.who).off_map is None:
            raise Unanswered(query, self.covert)
        return query.default
