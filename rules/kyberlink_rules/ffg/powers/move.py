import math
from collections.abc import Iterable, Sequence

from ...core import effects
from ...core.errors import NotAllowed
from ...core.fields import Flag, Number, Someone
from ...core.game import Manual
from ...core.places import motion, space
from ...core.play import Figure, Play
from ...core.prospects import Options
from ...core.records import Token
from ...core.targets import one_target
from .. import checks, defenses
from ..aims import Targets, require_fit
from ..blocks import Tell
from ..conditions import DISARMED, GONE, is_disarmed
from ..defenses import Blow
from ..feat import Feat
from ..fights.health import Loss
from ..fights.outlook import Outlook
from ..fights.swaying import opponents
from ..lifting import SILHOUETTE, Aloft, LetGo, Lift, Steer, Things, held_up, holds
from ..power import ForcePower
from ..ranges import ENDS, SHORT, band_to
from ..rolls import SITUATION
from ..sheet import sheet_of, silhouette_of
from ..strikes import AUTO_FIRE, Strike
from ..terms import Term
from ..upgrades import Sustain
from ..use import Form, Means, Mode, Result


class Missiles(Things):
    """The targets are what is thrown at, and need no Magnitude of their own."""

    fields = (
        Someone("object", "What is hurled", "What is held, or something loose"),
        SILHOUETTE,
        Number("objects", "Number of objects", 1, 1, 40, whole=True),
    )

    def named(self, feat: Feat) -> Sequence[Figure]:
        return Targets.named(self, feat)

    def moved(self, feat: Feat) -> Sequence[Figure]:
        if id := feat.attempt.text("object"):
            return [feat.attempt.figure(id, "options.object")]
        holding = not feat.options["silhouette"] and held_up(feat.play, feat.actor.id)
        around = feat.play.figures_around(feat.actor) if holding else ()
        targeted = {target.id for target in feat.attempt.targets}
        return [one for one in around if holds(feat, one) and one.id not in targeted][:1]

    def touched(self, feat: Feat) -> Sequence[Figure]:
        return self.moved(feat)

    def count(self, feat: Feat) -> int:
        return max(feat.attempt.whole("objects"), len(feat.named))

    def farthest(self, feat: Feat) -> int:
        return max(band_to(feat.attempt, figure) for figure in (*feat.named, *self.moved(feat)))

    def require(self, feat: Feat) -> None:
        for missile in self.moved(feat):
            if missile.id in (figure.id for figure in (feat.actor, *feat.named)):
                raise NotAllowed("What is hurled cannot be the user, or one of the targets.")
            require_fit(feat, missile, "anything")

    def occasions(self, play: Play, user: Figure, form: Form) -> Sequence[Options]:
        """Something small is always lying about. Anything bigger must be on the map, and near."""
        if not (here := user.token):
            return [{}]
        gaps = {
            one.id: gap
            for one in play.figures_around(user)
            if one.token and not one.token.hidden
            if (gap := space.distance(here, one.token)) <= ENDS[SHORT]
        }
        things = [one for one in play.figures_around(user) if one.character.kind == "object"]
        found: list[Options] = [{}]
        for kind in (things, opponents(play, user)):
            near = [one for one in kind if one.id in gaps and silhouette_of(one.character)]
            near = [one for one in near if self.can_lift(form, one) and not play.has(one.id, *GONE)]
            if near:
                missile = min(near, key=lambda one: (silhouette_of(one.character), gaps[one.id]))
                found.append({"object": missile.token.id if missile.token else missile.id})
        return found

    def most(self, form: Form, means: Means) -> int:
        return 1

    def ease(self, play: Play, form: Form, target: Figure) -> float:
        return form.options.get("object") != (target.token.id if target.token else target.id)

    def detail(self, feat: Feat) -> str:
        return "throwing " + next((one.name for one in self.moved(feat)), "something small")


MISSILES = Missiles(SHORT, "anything")


class Hurl(Strike):
    def skill(self, feat: Feat) -> str:
        return "discipline"

    def difficulty(self, feat: Feat) -> Iterable[Term]:
        size = MISSILES.silhouette(feat)
        yield checks.difficulty(size, f"Silhouette {size}")
        yield AUTO_FIRE.times(MISSILES.count(feat) > 1)

    def blow(self, feat: Feat) -> Blow:
        return Blow("a hurled object", 10 * MISSILES.silhouette(feat) or 5)

    def most_hits(self, feat: Feat) -> int:
        return MISSILES.count(feat)

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        super().expect(feat, outlook)
        for missile in MISSILES.moved(feat):
            if missile.character.kind != "object":
                blows = [(self.blow(feat).less(-n), chance) for n, chance in outlook.successes]
                through = ((p, defenses.getting_through(feat.play, missile, b)) for b, p in blows)
                outlook.hurt(missile, *(Loss(*pair) for pair in through))

    def landed(self, feat: Feat, result: Result, victims: Sequence[Figure]) -> None:
        play, goal, blow = feat.play, victims[0].token, self.blow(feat)
        for missile in MISSILES.moved(feat):
            effects.end(play, holds(feat, missile), "released")
            if missile.token and goal and goal.scene == missile.token.scene:
                motion.carry(play, missile, math.inf, "toward", play.draft.need(Token, goal.id))
            defenses.suffer(play, missile, Blow("being hurled", blow.damage + result.successes))


class Pull(Things):
    """The target is the holder, or a thing that is fixed in place."""

    fields = (SILHOUETTE, Flag("weapon", "It is their weapon", True))
    hostile = True

    def named(self, feat: Feat) -> Sequence[Figure]:
        if feat.attempt.targets:
            one_target(feat.attempt, feat.title)
        return super().named(feat)

    def moved(self, feat: Feat) -> Sequence[Figure]:
        return [figure for figure in feat.named if figure.character.kind == "object"]

    def describe(self, feat: Feat) -> str:
        if self.moved(feat) or not feat.named:
            return f"tear {feat.names or 'something'} from its mounting"
        return f"pull an item from the grasp of {feat.names}"

    def apply(self, feat: Feat, result: Result) -> None:
        play = feat.play
        if self.moved(feat) or not feat.named:
            play.note("{0} tears it from its mounting.", feat.actor.id, tone="good")
            return
        (holder,) = feat.subjects
        play.note("The item is torn from {0}'s grasp.", holder.id)
        if feat.options["weapon"] and not is_disarmed(play, holder.id):
            feat.begin(DISARMED, holder)

    def most(self, form: Form, means: Means) -> int:
        return 1

    def ease(self, play: Play, form: Form, target: Figure) -> float:
        return _is_armed(target) and not is_disarmed(play, target.id)

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        for holder in feat.subjects if feat.options["weapon"] else ():
            if _is_armed(holder):
                outlook.begin(DISARMED, holder)


def _is_armed(figure: Figure) -> bool:
    """Claws and fists cannot be pulled away."""
    weapons = sheet_of(figure.character).weapons.values()
    if not weapons:
        return figure.character.kind in ("person", "droid")
    return any(weapon.skill != "brawl" for weapon in weapons)


_LIFT = (Lift(SHORT, "anything"), Sustain(1, ""))
_HURL = (MISSILES, Hurl(), *SITUATION)
_PULL = (Pull(SHORT, "anything"),)
_FINE = Tell(
    "do anything that hands could",
    "{0} works with the Force, as with their own hands.",
    "What comes of it? Call for any check that hands would need.",
)

MOVE = ForcePower(
    "move",
    "Lift, hurl, pull and work things from afar.",
    (
        Mode("lift", "Lift or move", _LIFT, 1, brief="lift", tethered=True),
        Mode("hurl", "Hurl at the target", _HURL, 1, "hurl", brief="hurl", hostile=True),
        Mode("pull", "Pull from a grasp or a mounting", _PULL, 1, "pull", brief="disarm"),
        Mode("fine", "Fine work", (Things(SHORT, "anything"), _FINE), 1, "fine"),
        Mode("steer", "Move what is held", (Aloft(), Steer()), effort="maneuver"),
        Mode("let_go", "Let go", (Aloft(), LetGo()), brief="drop", effort="incidental"),
    ),
    Manual(
        "One point moves something of silhouette 0 within short range. Strength, Range and"
        " Magnitude are 1 point each, and are bought as often as its size, its start and end, and"
        " the number of things need. The token rises and moves, and stops at a wall. A committed"
        " die holds it up, for strain equal to its silhouette each round from silhouette 2. A hurl"
        " is a ranged attack with Discipline, against the silhouette in Difficulty dice. It deals"
        " 10 damage for each point of silhouette, or 5 at silhouette 0, plus the successes, and as"
        " much to what was hurled. Several objects are thrown as Auto-fire. A pull disarms.",
        "Whether a thing can be held beyond a round, and what fine work achieves.",
        "With no die committed, what is lifted is set down at the end of the user's next turn. It"
        " falls if the user drops or lets it, or if it is held and leaves the range that was paid"
        " for. Moving what is held is a maneuver, with no roll. A person is silhouette 1, and an"
        " object 0, unless the sheet says otherwise. A minion group counts as one thing. A lift of"
        " 1 m or less does not count toward the range.",
    ),
)
