"""The legal things that a character could do now, each with what it would bring about."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct, structs

from ..core.attempt import legal_plan
from ..core.commands import Command, Dismiss, Move, Release, Use
from ..core.fighting import by_sheet
from ..core.game import Game, Power
from ..core.places import space
from ..core.play import Figure
from ..core.prospects import Idea, Options, Prospect
from ..core.records import Character, Token
from . import walking
from .fray import Fray
from .knowledge import Musing
from .walking import NOWHERE, Route

FARTHEST = 1000  # metres

Kind = Literal["use", "chore", "close", "search", "flee", "wait"]
Footwork = Literal["advance", "withdraw"]


class Notion(Struct, frozen=True):
    power: Power
    idea: Idea


class Course(Struct, frozen=True):
    """A walk, an action, or one after the other."""

    kind: Kind
    actor: str
    route: Route = NOWHERE
    action: Use | Release | Dismiss | None = None  # for "close", the one that it is heading for
    prospect: Prospect | None = None
    turns_away: int = 0
    reason: str = ""  # where the prospect does not tell it

    @property
    def commands(self) -> list[Command]:
        steps: list[Command] = [Move(self.actor, to, walk=True) for to in self.route.points]
        return [*steps, self.action] if self.action and self.kind != "close" else steps

    @property
    def strides(self) -> bool:
        """Whether it uses up the turn's stride."""
        return bool(self.route.points or (self.prospect and self.prospect.rooted))

    @property
    def is_free(self) -> bool:
        """Whether it leaves the turn's action."""
        return self.kind in ("use", "chore") and not (self.prospect and self.prospect.turns)


class Stance(Struct, frozen=True):
    route: Route
    play: Musing  # with the walk done


class Repertoire:
    def __init__(self, fray: Fray, *, walked: bool = False) -> None:
        self.fray, self.me = fray, fray.me
        self.actor = fray.me.token.id if fray.me.token else fray.me.id
        self.stride, self.run = fray.mettle.stride * (not walked), fray.mettle.run
        self.run -= fray.mettle.stride - self.stride
        self._stances: dict[tuple[str, float | str], Stance | None] = {}

    def notions(self, *, merciful: bool) -> Iterator[Notion]:
        play, me = self.fray.play, self.me
        known = _powers_by_sheet(self.fray.game)(me.character)
        notions = (Notion(power, idea) for power in known for idea in power.ideas(play, me))
        open_to = (notion for notion in notions if merciful or not notion.idea.merciful)
        yield from sorted(open_to, key=lambda notion: not notion.idea.merciful)  # mercy wins a tie

    def subjects(self, idea: Idea) -> list[Figure]:
        if idea.aim == "foe":
            return self.fray.foes
        alive = (one for one in self.fray.friends if not self.fray.mettles[one.id].dead)
        return [
            one for one in alive if one.id == self.me.id or not (one.token and one.token.hidden)
        ]

    def turns_to(self, target: Figure, reach: float) -> float:
        """As the crow flies."""
        here, there = self.me.token, target.token
        far = space.gap(here, there) - reach - self.stride if here and there else 0
        return 0 if far <= 0 else math.ceil(far / self.run) if self.run else math.inf

    def is_crowded(self, metres: float) -> bool:
        here, foes = self.me.token, (one.token for one in self.fray.foes)
        return any(here and there and space.gap(here, there) <= metres for there in foes)

    def course(
        self,
        notion: Notion,
        targets: Sequence[Figure],
        options: Options,
        footwork: Footwork | None = None,
    ) -> Course | None:
        """None where the rules refuse it, or it has no bearing on the fight."""
        stance = self._stance(targets[0] if targets else None, notion.idea.reach, footwork)
        if stance is None:
            return None
        ids = tuple(target.token.id if target.token else target.id for target in targets)
        use = Use(self.actor, notion.power.id, ids, dict(options))
        plan = legal_plan(stance.play, use)
        prospect = plan.prospect() if plan else None
        if prospect is None:
            return None
        stride = 0 if prospect.rooted else self.stride
        if stance.route.metres <= stride + 0.01:
            return Course("use", self.actor, stance.route, use, prospect)
        if footwork or not self.run:
            return None
        turns = math.ceil((stance.route.metres - stride) / self.run)
        route = self._part_of(stance.route, self.run)
        return Course("close", self.actor, route, use, prospect, turns) if route.points else None

    def _stance(self, target: Figure | None, reach: float, way: Footwork | None) -> Stance | None:
        here, there = self.me.token, target.token if target else None
        if not (here and there) or here.id == there.id:
            return None if way else Stance(NOWHERE, self.fray.play)
        key = there.id, way or reach
        if key not in self._stances:
            route = self._route(here, there, reach, way)
            self._stances[key] = route and Stance(route, self._after(here, route))
        return self._stances[key]

    def _route(self, here: Token, there: Token, reach: float, way: Footwork | None) -> Route | None:
        play = self.fray.play
        if way is None:
            return NOWHERE if reach == math.inf else walking.approach(play, here, there, reach)
        if not self.stride:
            return None
        if way == "withdraw":
            foes = [one.token for one in self.fray.foes if one.token]
            route = walking.retreat(play, here, foes, self.stride)
        else:
            route = walking.approach(play, here, there, 2 * space.TOUCH)
            route = route and self._part_of(route, self.stride)
        return route if route and route.points else None

    def _after(self, here: Token, route: Route) -> Musing:
        if not route.points:
            return self.fray.play
        x, y = route.points[-1]
        return self.fray.play.supposing(structs.replace(here, x=x, y=y))

    def _part_of(self, route: Route, metres: float) -> Route:
        assert self.me.token is not None
        return walking.part_of(self.fray.play, self.me.token, route, metres)

    def chores(self) -> Iterator[Course]:
        for chore in self.fray.game.fighting.chores(self.fray.play, self.me):
            if self.stride or not (chore.prospect.rooted and not chore.prospect.turns):
                yield Course(
                    "chore", self.actor, NOWHERE, chore.command, chore.prospect, 0, chore.reason
                )

    def search(self) -> Course | None:
        """Toward the nearest foe, seen or only heard of."""
        here, play = self.me.token, self.fray.play
        if here is None or not self.run:
            return None
        seen = [one.token for one in self.fray.foes if one.token]
        if self.is_crowded(reach := min(FARTHEST, self.fray.mettle.reach)):
            return None
        for place in sorted(seen or self.fray.rumours(), key=lambda p: space.gap(here, p))[:3]:
            # Someone on a height cannot be walked up to, and yet may be brought into view.
            ways = (walking.approach(play, here, place, far) for far in (space.TOUCH, reach))
            route = next(filter(None, ways), None)
            if route and (part := self._part_of(route, self.run)).points:
                name = play.character(place.character).name
                why = f"Nothing is worth using on {name} from here."
                why = why if seen else f"Goes to where {name} was last seen."
                return Course("search", self.actor, part, reason=why)
        return None

    def flight(self) -> Course | None:
        here, foes = self.me.token, [one.token for one in self.fray.foes if one.token]
        route = here and foes and self.run and walking.retreat(self.fray.play, here, foes, self.run)
        return Course("flee", self.actor, route) if route and route.points else None

    def wait(self, reason: str = "") -> Course:
        return Course("wait", self.actor, reason=reason)

    def hindrance(self) -> str:
        """Why there is no choice to make in this turn, if there is none."""
        mettle, play = self.fray.mettle, self.fray.truth
        if self.me.character.kind == "object":
            return "It is an object."
        if (mettle.held or not mettle.toughness) and not mettle.rallies:
            status = play.game.statuses.get(mettle.holder)
            return f"Cannot act: {status.name.lower() if status else 'out of the fight'}."
        for effect in play.effects_on(self.me.id):
            if effect.leads_to:
                return f"Keeps working on {play.game.power(effect.leads_to.power).name}."
        if play.clock.engaged and play.clock.actor == self.me.id:
            return "This turn went to a power that was begun earlier."
        return ""


@lru_cache(maxsize=16)
def _powers_by_sheet(game: Game) -> Callable[[Character], list[Power]]:
    return by_sheet(lambda who: [p for p in game.powers.values() if p.rating(who) is not None])
