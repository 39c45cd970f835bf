"""Throwing with the Force: at someone, or just away."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..core import effects
from ..core.errors import NotAllowed
from ..core.fields import Number, Someone
from ..core.places import space
from ..core.places.motion import DIRECTION, carry, holds_on, require_bearing, slide
from ..core.play import Figure, Play
from ..core.prospects import Idea
from ..core.rolling.checks import Check
from .aims import Seen, Things, holds_of, typed_object, win_behind
from .checks import ground_move, skill_check
from .conditions import GONE, Task, disturb
from .defenses import Threat
from .exchange import Exchange
from .falling import collision_dice, crush, height_of, hit_surface
from .feat import Feat
from .fighting.blows import hit_chance
from .fighting.collisions import dropped, struck
from .fighting.feats import Occasion, each_win
from .fighting.mettle import Change, best_of, metres_to
from .fighting.outlook import Outlook
from .fighting.suffering import blend, in_turn
from .footing import brace, stance_check
from .injury import tire
from .ranges import range_penalty
from .rolls import chance_of
from .sheet import MAX_KG, max_hp, sheet_of
from .sight import require_perceived
from .skill import Aim, Block, Win

A_DROP = 2  # metres
FARTHEST, HEAVIEST = 30, 500  # metres and kg, of any throw that an NPC thinks of
REACH = "It flies up to half the effective skill plus twice the margin of success, in metres."


def throw_distance(win: Win) -> int:
    """Also its speed in metres a second, since a throw takes one."""
    return win.skill // 2 + 2 * win.success


def _earlier_wins(feat: Feat) -> Sequence[Win]:
    """What is held already is thrown on the strength of the roll that lifted it."""
    holds = {hold.subject: hold for hold in holds_of(feat)}
    if all(subject.id in holds for subject in feat.subjects):
        return [win_behind(feat, holds[subject.id]) for subject in feat.subjects]
    return ()


def _height(play: Play, user: Figure, victim: Figure) -> float:
    """From which they would fall, if the user let go."""
    holds = holds_on(play, victim.id)
    return height_of(play, holds[0]) if [hold.source for hold in holds] == [user.id] else 0


def _room_behind(play: Play, victim: Figure, user: Figure) -> float:
    """Metres to the wall that they would hit."""
    if not (victim.token and user.token):
        return math.inf
    start = victim.token.x, victim.token.y
    goal = space.toward(start, (user.token.x, user.token.y), -FARTHEST)
    end, blocked = play.travel(victim.token, goal)
    return math.dist(start, end) if blocked else math.inf


def _let_go(feat: Feat, thrown: Figure) -> None:
    effects.end(feat.play, [hold for hold in holds_of(feat) if hold.subject == thrown.id], "lost")


@dataclass(frozen=True)
class HeldOrSeen(Things):
    several: bool = True

    def subjects(self, feat: Feat) -> Sequence[Figure]:
        held = [feat.play.figure_of(hold) for hold in holds_of(feat)]
        named = {target.id for target in feat.attempt.targets}
        # What is held needs no sight: contact with it has been kept.
        if held and "weight_kg" not in feat.options and named <= {figure.id for figure in held}:
            return [figure for figure in held if figure.id in named] or held
        return super().subjects(feat)

    def already_won(self, feat: Feat) -> Sequence[Win]:
        return _earlier_wins(feat)


class Hurl(Block):
    fields = (DIRECTION, Number("metres", "No farther than (m)"))

    def require(self, feat: Feat) -> None:
        for subject in feat.subjects:
            require_bearing(feat.attempt, subject)

    def describe(self, feat: Feat) -> str:
        held = [f"{win.subject.name} flies up to {throw_distance(win)} m." for win in feat.held]
        return f"{' '.join(held) or REACH} A wall in the way does crushing damage."

    def chance(self, feat: Feat, win: Win) -> Fraction:
        stance = stance_check(feat.play, win.subject, int(self._metres(feat, win)))
        return 1 - chance_of(stance) if stance and feat.knows(win.subject.id) else Fraction(1)

    def _metres(self, feat: Feat, win: Win) -> float:
        return min(throw_distance(win), float(feat.options.get("metres", math.inf)))

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        for win in wins:
            metres, direction = self._metres(feat, win), feat.attempt.text("direction")
            footing, effort = brace(feat.play, win.subject, int(metres))
            if effort:
                tire(feat.play, win.subject.id, effort, "Extra Effort")
            disturb(feat.play, win.subject.id)
            if footing == "firm":
                feat.worked = False
                continue
            flown, blocked = carry(feat.play, win.subject, metres, direction, feat.actor.token)
            text = "{0} is hurled {metres:g} m" + (" into a wall." if blocked else ".")
            feat.play.note(text, win.subject.id, metres=round(flown, 1), tone="bad")
            if blocked:
                hit_surface(feat.play, win.subject, round(metres), "hitting a wall", hard=True)
            _let_go(feat, win.subject)

    def ideas(self, occasion: Occasion) -> Iterable[Idea]:
        play, user = occasion.play, occasion.user

        def ease(one: Figure) -> float:
            if _height(play, user, one) >= A_DROP:
                return 10
            return (_room_behind(play, one, user) < math.inf) + best_of(play, one).is_close

        return [Idea({}, "foe", ease=ease)]

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        """A wall or a fall hurts, and whoever fights up close must walk back."""
        play, victim = feat.play, feat.subjects[0]
        if len(feat.subjects) > 1 or feat.options["direction"] != "away":
            return
        flights = [
            (odds * float(self.chance(feat, win)), self._metres(feat, win))
            for odds, win in each_win(victim, outlook)
        ]
        if not (flown := sum(odds for odds, _ in flights)):
            return
        outlook.after = flown / outlook.wins[victim.id].chance
        room = _room_behind(play, victim, feat.actor)
        crashes = [(odds, 2 * round(metres)) for odds, metres in flights if metres >= room]
        crash = blend((odds, struck(play, victim, victim, speed)) for odds, speed in crashes)
        height = _height(play, feat.actor, victim)
        fall = blend([(flown, dropped(play, victim, height))])
        if crash.points or fall.points:
            outlook.hurt(victim, 1, in_turn(crash, fall))
        if feat.held and height < A_DROP:  # or that is what they were lifted for
            outlook.end(victim, flown, [h for h in holds_of(feat) if h.subject == victim.id])
        if best_of(play, victim).is_close and not feat.held:
            metres = sum(odds * min(room, metres) for odds, metres in flights) / flown
            rounds = metres / max(1, ground_move(play, victim.character))
            outlook.sway(victim, flown, rounds, Change(-1))


class Missile(Aim):
    """The subject is what flies. The target is only in its way."""

    fields = (
        Someone("object", "What is thrown", nobody="What is held, or the weight below"),
        Number("weight_kg", "Or a loose object's weight (kg)", high=MAX_KG),
    )

    def subjects(self, feat: Feat) -> Sequence[Figure]:
        (victim,) = Seen().subjects(feat)
        holds = holds_of(feat)
        if id := feat.options.get("object"):
            missile = feat.attempt.figure(str(id), "options.object")
            if all(hold.subject != missile.id for hold in holds):
                require_perceived(feat.attempt, missile)
        elif "weight_kg" in feat.options:
            missile = typed_object(feat, distance=0)
        elif holds:
            missile = feat.play.figure_of(holds[-1])
        else:
            raise NotAllowed("Say what is thrown: choose something, or give its weight.")
        if missile.id in (victim.id, feat.actor.id):
            raise NotAllowed(f"{missile.name} cannot be thrown at {victim.name} like this.")
        return [missile]

    def already_won(self, feat: Feat) -> Sequence[Win]:
        return _earlier_wins(feat)


class ThrowAt(Block):
    hostile = True

    def require(self, feat: Feat) -> None:
        (missile,), (victim,) = feat.subjects, feat.attempt.targets
        start, goal = missile.token, victim.token
        if start and goal and start.scene != goal.scene:
            if feat.attempt.command.distance is None:
                raise NotAllowed(f"{missile.name} and {victim.name} are on different maps.")
        elif (
            start
            and goal
            and feat.attempt.command.sight is None
            and feat.play.is_barred(start, goal)
        ):
            feat.play.forbid(f"A wall stands between {missile.name} and {victim.name}.")
        self._exchange(feat, 0)

    def later_checks(self, feat: Feat) -> Iterable[Check]:
        return self._exchange(feat, 0).checks()

    def describe(self, feat: Feat) -> str:
        return f"{REACH} The target is {round(self._flight(feat), 1):g} m from it."

    def chance(self, feat: Feat, win: Win) -> Fraction:
        speed = throw_distance(win)
        return self._exchange(feat, speed).chance() if speed >= self._flight(feat) else Fraction(0)

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        play, (win,), (victim,) = feat.play, wins, feat.attempt.targets
        missile, speed = win.subject, throw_distance(win)
        exchange, arrives = self._exchange(feat, speed), speed >= self._flight(feat)
        disturb(play, missile.id)
        self._fly(feat, missile, victim, speed)
        if not arrives:
            play.note("{0} flies {metres} m and falls short.", missile.id, metres=speed)
        feat.worked = arrives and bool(exchange.hits())
        if feat.worked:
            play.note("{0} hits {1}.", missile.id, victim.id, tone="bad")
            origin = missile.token or feat.actor.token
            crush(play, victim, missile, speed, feat.actor.id, "the throw", origin)
            if missile.character.kind != "object":
                crush(play, missile, victim, speed, feat.actor.id, "the collision")
        _let_go(feat, missile)

    def _exchange(self, feat: Feat, speed: int) -> Exchange:
        play, missile = feat.play, feat.subjects[0]
        task = Task("dx", "throwing", "ranged")
        check = skill_check(play, feat.actor.character, task.skill, ("dx", -2), task.purpose)
        check = check.plus(
            range_penalty((feat.attempt.distance(missile) or 0) + self._flight(feat))
        )
        name = "Something" if play.concealed(missile.id) else missile.name
        dice = collision_dice(max_hp(missile.character), speed).count
        threat = Threat(feat.actor, name, dice, melee=False)
        return Exchange(feat.attempt, feat.attempt.targets, task, check, threat)

    def _flight(self, feat: Feat) -> float:
        (missile,), (victim,) = feat.subjects, feat.attempt.targets
        if missile.token and victim.token and feat.attempt.command.distance is None:
            return space.distance(missile.token, victim.token)
        return feat.attempt.distance(victim) or 0

    def _fly(self, feat: Feat, missile: Figure, victim: Figure, metres: int) -> None:
        start, goal = missile.token, victim.token
        if start and goal and start.scene == goal.scene:
            here, there = (start.x, start.y), (goal.x, goal.y)
            beside = max(0, math.dist(here, there) - (start.size + goal.size) / 2)
            slide(feat.play, missile, space.toward(here, there, min(metres, beside)))

    def ideas(self, occasion: Occasion) -> Iterable[Idea]:
        """Only what is on the map: whether anything else lies about is for the GM to say."""
        play, user = occasion.play, occasion.user
        loose = [
            one
            for one in play.figures_around(user)
            if one.character.kind == "object" and not play.has(one.id, *GONE)
            if sheet_of(one.character).weight_kg <= HEAVIEST
        ]
        if loose:
            best = max(loose, key=lambda one: max_hp(one.character) / (3 + metres_to(user, one)))
            yield Idea({"object": best.id}, "foe", ease=lambda one: 1 / (1 + metres_to(best, one)))

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        play, missile, victim = feat.play, feat.subject, feat.attempt.targets[0]
        speeds = [(odds, throw_distance(win)) for odds, win in each_win(missile, outlook)]
        flight, hits, throws = self._flight(feat), dict[int, float](), []
        for odds, speed in speeds:
            if speed >= flight:
                dice = collision_dice(max_hp(missile.character), speed).count
                if dice not in hits:  # more dice are harder to deflect
                    hits[dice] = hit_chance(self._exchange(feat, speed))
                throws.append((odds * hits[dice], speed))
        outlook.details.append(missile.name)
        outlook.after = sum(odds for odds, _ in throws) / (outlook.wins[missile.id].chance or 1)
        for one, mass in ((victim, missile), (missile, victim)):
            outlook.hurt(one, 1, blend((odds, struck(play, one, mass, n)) for odds, n in throws))
        outlook.attacks()
