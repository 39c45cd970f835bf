import math
from bisect import bisect_left
from collections.abc import Iterable, Sequence

from ...core import effects
from ...core.errors import NotAllowed
from ...core.fields import Someone
from ...core.game import Manual
from ...core.places import motion, space, voids
from ...core.play import Figure, Play
from ...core.prospects import Result
from ...core.rolling.checks import Check
from .. import ideas, keeping, lifting, points
from ..ability import Ability, Block, Mode, Step, Term, Way, Win
from ..aims import Others
from ..blocks import keep_up_field
from ..closeness import PROXIMITY
from ..codes import Code
from ..conditions import D6Condition, can_act
from ..contests import Contest, difficulty
from ..damage import Hit, suffer
from ..defenses import Exchange, Threat
from ..efforts import Effort, Source
from ..feat import Feat
from ..lifting import Lift
from ..rolls import pooled, resistance
from ..sheet import sheet_of
from ..terms import ATTITUDE

LOOSE_KG = 10


def _lift(feat: Feat) -> Lift:
    return Lift(feat.attempt, feat.subject if feat.targets else None)


class Burden(Term):
    words = (
        "Very Easy to Heroic by weight, with speed and manoeuvres, plus an unwilling target's roll"
    )
    fields = (*lifting.FIELDS, ATTITUDE)

    def weigh(self, feat: Feat, check: Check) -> Check:
        return _lift(feat).difficulty()

    def rivals(self, feat: Feat) -> Sequence[Effort]:
        play = feat.play
        struggling = (t for t in feat.targets if can_act(play, t) and not feat.is_willing(t))
        return [resistance(play, target) for target in struggling]


class Carry(Block):
    keepable = True
    fields = (keep_up_field(),)

    def conditions(self) -> Iterable[D6Condition]:
        return lifting.CONDITIONS

    def needs_no_roll(self, feat: Feat) -> bool:
        return _lift(feat).held is not None

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        _lift(feat).carry_out(keep_up=feat.keeps_up)

    def ways(self, play: Play, user: Figure, mode: Mode) -> Iterable[Way]:
        return [Way("foe", lifting.OUT_OF_REACH)] * lifting.has_foes_to_spare(play, user)

    def suits(self, play: Play, subject: Figure) -> bool:
        return lifting.stranding(play, subject) > 0

    def wording(self, feat: Feat) -> str:
        return lifting.ALOFT

    def expect(self, feat: Feat) -> Iterable[Result]:
        return _lift(feat).results(feat.likelihood(feat.subject), keep_up=feat.keeps_up)


def _missile(feat: Feat) -> Figure | None:
    id = feat.attempt.text("object")
    return feat.attempt.figure(id, "options.object") if id else None


class Throwing(Term):
    words = "Very Easy to Heroic by weight, with speed"
    fields = (Someone("object", "Throw", "Something with no token"), lifting.WEIGHT)

    def weigh(self, feat: Feat, check: Check) -> Check:
        missile, there = _missile(feat), feat.subject.token
        here = missile and missile.token
        apart = space.distance(here, there) if here and there and here.scene == there.scene else 0
        load = lifting.load_of(feat.attempt, missile)
        return lifting.difficulty_of(feat.play, feat.actor.id, load, apart)


class Hurl(Block):
    actions = 1
    physical = True

    def require(self, feat: Feat) -> None:
        if missile := _missile(feat):
            if missile.character.kind != "object" or missile.id == feat.subject.id:
                raise NotAllowed("Throw an object, other than the target.")
            feat.attempt.require_sight(missile)
            voids.require_force(feat.play, feat.actor, [missile])
            here, there = missile.token, feat.subject.token
            if here and there and feat.play.is_barred(here, there):
                feat.play.forbid(f"A wall stands between {missile.name} and the target.")

    def needs_no_roll(self, feat: Feat) -> bool:
        missile = _missile(feat)
        return bool(missile and keeping.hold_on(feat.play, feat.actor, TELEKINESIS.id, missile))

    def _hit(self, feat: Feat) -> Hit:
        weight = Source("By weight", Code(lifting.load_of(feat.attempt, _missile(feat)).damage))
        return Hit(pooled(feat.play, feat.actor.id, "Damage", [weight], points.MOST))

    def later_contests(self, feat: Feat) -> Sequence[Contest]:
        aim = feat.roll_for(feat.task("control", "attack", foe=feat.subject))
        easy = difficulty(feat.play, feat.actor.id, "easy")
        threat = Threat(feat.actor, "A hurled object", self._hit(feat), easy)
        feat.exchange = Exchange(feat.play, aim, feat.subject, threat)
        return [feat.exchange.expected()]

    def describe(self, feat: Feat) -> str:
        return f"A hit does {self._hit(feat)}."

    def ways(self, play: Play, user: Figure, mode: Mode) -> Iterable[Way]:
        """The nearest object of each weight. On a bare map, some small thing lies about."""
        things = [one for one in play.figures_around(user) if one.character.kind == "object"]
        nearest = {
            bisect_left(
                [load.most_kg for load in lifting.LOADS], sheet_of(one.character).weight_kg
            ): one
            for one in sorted(things, key=lambda one: -ideas.gap(user, one))
        }
        ids = [one.token.id for _, one in sorted(nearest.items()) if one.token]
        return [Way("foe", {"object": id}) for id in ids] or [Way("foe", {"weight_kg": LOOSE_KG})]

    def wording(self, feat: Feat) -> str:
        missile = _missile(feat)
        return f" (hurl {missile.name if missile else 'something small'})"

    def expect(self, feat: Feat) -> Iterable[Result]:
        assert feat.exchange is not None
        chance = feat.likelihood(feat.subject) * feat.exchange.likelihood
        return [feat.exchange.harm().on(feat.subject.id, chance)]

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        assert feat.exchange is not None
        if missile := _missile(feat):
            self._fly(feat, missile)
        feat.worked = feat.exchange.play_out().success
        if feat.worked:
            suffer(feat.play, feat.subject, feat.exchange.threat.hit)

    def _fly(self, feat: Feat, missile: Figure) -> None:
        """It lands beside the victim."""
        play, there = feat.play, feat.subject.token
        hold = keeping.hold_on(play, feat.actor, TELEKINESIS.id, missile)
        effects.end(play, [hold] if hold else [], "released")
        if (here := missile.token) and there and here.scene == there.scene:
            start, goal = (here.x, here.y), (there.x, there.y)
            metres = max(0, math.dist(start, goal) - (here.size + there.size) / 2)
            motion.slide(play, missile, space.toward(start, goal, metres))


TELEKINESIS = Ability(
    "telekinesis",
    "Telekinesis",
    "Lift, move or hurl things with your mind.",
    (
        Mode(
            Others(optional=True, living=False, dead_too=True, user_too=True, sight=True),
            (Step("alter", Burden(), PROXIMITY),),
            (Carry(),),
            "move",
            "Move it",
        ),
        Mode(
            Others(living=False, sight=True),
            (Step("alter", Throwing(), PROXIMITY),),
            (Hurl(),),
            "attack",
            "Hurl something at the target",
            hostile=True,
            dark=True,
        ),
    ),
    Manual(
        "Very Easy for 1 kg, and a level harder for each tenfold, up to 100 tonnes. The token moves"
        " 10 m a round, at +5 for each further 10 m, and stops at a wall. Kept up, it moves again"
        " with no roll, and falls if the user is stunned or loses sight of it. Hurling earns a Dark"
        " Side Point, and takes a Control roll against the dodge, or Easy. It does 1D for 1 kg, 2D"
        " for 10 kg, 4D for 100 kg, 5D for a tonne, 9D for 10 tonnes and 11D for 100.",
        "How hard a manoeuvre is, and the damage of a fall.",
        "The three heaviest kinds of damage include the dice for their scale. What is not kept up"
        " is set down when the round ends. Something held already is hurled with Control alone.",
    ),
)
