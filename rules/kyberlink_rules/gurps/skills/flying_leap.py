import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple

from msgspec import structs

from ...core.errors import NotAllowed
from ...core.fields import Number, Pick
from ...core.game import Manual
from ...core.places import space
from ...core.places.motion import POINTS, carry, landmark
from ...core.play import Figure
from ...core.prospects import Idea
from ...core.records import Token
from ...core.rolling.checks import Check
from ...core.rolling.dice import PlainDice
from ...core.targets import distance_to, one_target
from ..ailments import is_lame
from ..aims import Self, SelfWithTargets
from ..checks import ground_move, skill_check
from ..concentration import STEP
from ..conditions import PRONE, Task
from ..defenses import Threat
from ..exchange import Exchange
from ..falling import collision_dice, crush, land
from ..feat import Feat
from ..fighting.blows import hit_chance, next_blow, usable
from ..fighting.collisions import struck
from ..fighting.feats import Occasion
from ..fighting.mettle import metres_to
from ..fighting.odds import succeeds
from ..fighting.outlook import Outlook
from ..footing import brace, require_footing
from ..injury import tire
from ..motion import balance_check, stay_up
from ..reflexes import Cushion
from ..sheet import max_hp, sheet_of
from ..skill import Block, Mode, Needs, Skill, Win

RUN_UP = Number("run_up", "Run-up (m)", 0, high=100)


class Jump(NamedTuple):
    """In metres."""

    far: float
    high: float
    move: int


def jump_of(feat: Feat, skill: int) -> Jump:
    sheet = sheet_of(feat.actor.character)
    spring = max(sheet.basic_move, sheet.skills.get("jumping", 0) // 2)
    running = spring + int(feat.attempt.number("run_up"))
    feet = max(0, min(2 * running - 3, 2 * (2 * spring - 3)))
    inches = max(0, min(6 * running - 10, 2 * (6 * spring - 10)))
    far, high = feet / 3 * (skill // 2), inches / 36 * (skill // 2)
    return Jump(far, high, max(ground_move(feat.play, feat.actor.character), int(far / 5)))


def _nearness(user: Figure, foe: Figure) -> float:
    return 1 / (1 + metres_to(user, foe))


class Leaping(Block):
    def require(self, feat: Feat) -> None:
        require_footing(feat.play, feat.actor)
        if is_lame(feat.play, feat.actor.id):
            feat.play.forbid(f"{feat.actor.name} cannot leap on a useless leg.")

    def describe(self, feat: Feat) -> str:
        assert feat.activation is not None
        jump = jump_of(feat, feat.activation.check.target)
        return f"Up to {jump.far:.1f} m far and {jump.high:.1f} m high, at Move {jump.move}."


class Leap(Leaping):
    fields = (
        Pick("direction", "Direction", {"target": "Toward the target, if any"} | POINTS),
        Number("metres", "No farther than (m)"),
        Number("height", "Land this much higher (m)", 0),
        RUN_UP,
    )

    def require(self, feat: Feat) -> None:
        super().require(feat)
        here, goal = feat.actor.token, landmark(feat.attempt)
        if here and goal and goal.scene != here.scene and feat.options["direction"] not in POINTS:
            raise NotAllowed("The target is on another map. Choose a compass direction.")

    def chance(self, feat: Feat, win: Win) -> Fraction:
        return Fraction(feat.attempt.number("height") <= jump_of(feat, win.skill).high)

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        play, user, jump = feat.play, feat.actor, jump_of(feat, wins[0].skill)
        direction, height = feat.attempt.text("direction"), feat.attempt.number("height")
        goal = landmark(feat.attempt)
        secret = play.has_secret_numbers(user.id)  # a limit tells the skill
        metres = min(jump.far, float(feat.options.get("metres", math.inf)))
        if height > jump.high:
            feat.worked = False
            play.note("{0} leaps, and falls short.", user.id)
            play.note("{0} can reach {high:.1f} m.", user.id, high=jump.high, secret=secret)
            return
        if direction in POINTS or goal:
            way = direction if direction in POINTS else "toward"
            flown, blocked = carry(play, user, metres, way, goal)
            text = "{0} leaps {metres:g} m" + (" and stops at a wall." if blocked else ".")
            play.note(text, user.id, metres=round(flown, 1))
        elif not height:
            text = "{0} leaps up to {far:.1f} m. Drag the token there."
            play.note(text, user.id, far=metres, secret=secret)
        if height and user.token:
            token = play.draft.need(Token, user.token.id)
            play.draft.put(structs.replace(token, elevation=token.elevation + height))
            play.note("{0} lands {height:g} m higher.", user.id, height=height)

    def ideas(self, occasion: Occasion) -> Iterable[Idea]:
        """To bring a blade in one turn to a foe who is several Moves away."""
        play, user = occasion.play, occasion.user
        best = usable(play, user)[0]
        walk = best.reach + STEP + ground_move(play, user.character)
        if best.is_close and walk < occasion.company.nearest < math.inf:
            yield Idea({}, "foe", ease=partial(_nearness, user))

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        play, user, wins = feat.play, feat.actor, outlook.wins[feat.actor.id]
        foe = next((one for one in feat.attempt.targets if one.id != user.id), None)
        if foe and feat.attempt.touches(foe, math.inf):
            outlook.after = float(self.chance(feat, Win(user, 0, 0, wins.skill)))
            reach = usable(play, user, melee=True)[0].reach + STEP
            left = max(0, metres_to(user, foe) - jump_of(feat, wins.skill).far - reach)
            turns = 2 + math.ceil(left / max(1, ground_move(play, user.character)))
            hits, suffering = next_blow(play, user, foe)
            outlook.hurt_later(foe, wins.chance * hits, suffering, turns)


class Slam(Leaping):
    fields = (RUN_UP,)
    hostile = True

    def require(self, feat: Feat) -> None:
        super().require(feat)
        foe = one_target(feat.attempt, feat.title)
        feat.attempt.require_sight(foe)
        if not feat.attempt.touches(foe, math.inf):
            feat.play.forbid(f"There is no clear way to {foe.name}.")
        self._exchange(feat)

    def _exchange(self, feat: Feat) -> Exchange:
        user = feat.actor
        skill = sheet_of(user.character).best("brawling", "sumo_wrestling") or "brawling"
        task = Task("dx", skill, "melee")
        check = skill_check(feat.play, user.character, skill, ("dx", 0), task.purpose)
        threat = Threat(user, "A flying slam", 1, melee=True, armed=False)
        return Exchange(feat.attempt, feat.attempt.targets, task, check, threat)

    def _reaches(self, feat: Feat, win: Win) -> bool:
        foe, here, jump = feat.attempt.targets[0], feat.actor.token, jump_of(feat, win.skill)
        rise = foe.token.elevation - here.elevation if here and foe.token else 0
        metres = distance_to(feat.attempt, foe)
        return metres - space.TOUCH <= jump.far and rise - space.TOUCH <= jump.high

    def later_checks(self, feat: Feat) -> Iterable[Check]:
        return self._exchange(feat).checks()

    def chance(self, feat: Feat, win: Win) -> Fraction:
        return self._exchange(feat).chance() if self._reaches(feat, win) else Fraction(0)

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        play, user, foe = feat.play, feat.actor, feat.attempt.targets[0]
        jump, reaches = jump_of(feat, wins[0].skill), self._reaches(feat, wins[0])
        exchange = self._exchange(feat)
        flown, _ = carry(play, user, jump.far, "toward", foe.token)
        text = "{0} leaps {metres:g} m" + ("." if reaches else " and falls short.")
        play.note(text, user.id, metres=round(flown, 1))
        feat.worked = reaches and bool(exchange.hits())
        if feat.worked:
            # Before the injuries, whose shock counts only from the next turn.
            theirs, mine = balance_check(play, foe, 0), balance_check(play, user, 0)
            dealt = crush(play, foe, user, jump.move, user.id, "the slam")
            taken = crush(play, user, foe, jump.move, foe.id, "the collision")
            if dealt and dealt >= taken:
                _topple(feat, foe, theirs, surely=dealt >= 2 * taken)
            elif taken and taken >= 2 * dealt:
                _topple(feat, user, mine, surely=True)

    def ideas(self, occasion: Occasion) -> Iterable[Idea]:
        """For someone who has nothing to lose by landing among the foes."""
        if usable(occasion.play, occasion.user)[0].is_close:
            yield Idea({}, "foe", ease=partial(_nearness, occasion.user))

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        play, user, foe = feat.play, feat.actor, feat.attempt.targets[0]
        wins = outlook.wins[user.id]
        if not self._reaches(feat, Win(user, 0, 0, wins.skill)):
            return
        outlook.after = hit_chance(self._exchange(feat))
        chance, move = wins.chance * outlook.after, jump_of(feat, wins.skill).move
        theirs, mine = (collision_dice(max_hp(one.character), move) for one in (foe, user))
        floors, rocks = _outweighs(mine, theirs, 2), _outweighs(mine, theirs, 1)
        floors += (rocks - floors) * (1 - succeeds(sheet_of(foe.character).dx))
        for victim, mass, falls in ((foe, user, floors), (user, foe, _outweighs(theirs, mine, 2))):
            outlook.hurt(victim, chance, struck(play, victim, mass, move))
            outlook.begin(PRONE, victim, chance * falls, 1)
        outlook.attacks()


@lru_cache(maxsize=256)
def _outweighs(dealt: PlainDice, taken: PlainDice, times: int) -> float:
    """The chance that one's damage is at least so many times the other's."""
    pairs = product(dealt.ways().items(), taken.ways().items())
    ways = sum(m * n for (one, m), (other, n) in pairs if one >= max(1, times * other))
    return float(ways / 6 ** (dealt.count + taken.count))


def _topple(feat: Feat, who: Figure, balance: Check, *, surely: bool) -> None:
    play = feat.play
    if play.has(who.id, "prone"):
        return
    footing, effort = brace(play, who, 0, shock=False)
    floored = surely and footing == "loose"
    stay_up(play, who, "floored" if floored else footing, balance)
    if effort:
        tire(play, who.id, effort, "Extra Effort")


class Land(Block):
    fields = (Number("height", "The fall (m)", 5, low=0.1),)

    def describe(self, feat: Feat) -> str:
        return f"Takes {2 * feat.working_level} m a second off the fall. Kyberlink deals the rest."

    def attempted(self, feat: Feat) -> None:
        play, user, height = feat.play, feat.actor, feat.attempt.number("height")
        if user.token and user.token.elevation >= height and not play.has(user.id, "levitating"):
            token = play.draft.need(Token, user.token.id)
            play.draft.put(structs.replace(token, elevation=token.elevation - height))
        play.note("{0} falls {metres:g} m.", user.id, metres=height)
        land(play, user, height, feat.working_level if feat.worked else 0)


FLYING_LEAP = Skill(
    "flying_leap",
    "Flying Leap",
    "Leap a great way, slam a foe, or land from a fall.",
    (
        Mode("leap", "Leap", SelfWithTargets(), (Leap(),)),
        Mode("slam", "Slam the target", SelfWithTargets(), (Slam(),)),
        Mode("fall", "Land from a fall", Self(), (Land(),), reaction=True, tells_failure=True),
    ),
    Manual(
        "The usual jump is multiplied by half the effective skill, and the token moves, stopping at"
        " a wall. Move in the air is the greater of ground Move and a fifth of the longest jump. A"
        " slam rolls to hit, and each side takes the other's HP × that Move ÷ 100 dice. The skill"
        " is rolled by itself when the user falls, and takes twice its level off the speed.",
        "Encumbrance, and what happens in mid-air on a leap that lasts several turns.",
        "The usual jump is 2 × Move − 3 feet far and 6 × Move − 10 inches high, and is not halved"
        " in combat. A run-up at most doubles it. The token lands at once. Someone stunned cannot"
        " slow a fall by themselves. A slam hits on DX, Brawling or Sumo Wrestling. Whoever is"
        " dealt twice the other's damage falls, and a foe who is dealt at least as much rolls DX"
        " to stay up.",
    ),
    needs=Needs(("apportation",)),
    based_on="dx",
    reflex=Cushion(),
)
