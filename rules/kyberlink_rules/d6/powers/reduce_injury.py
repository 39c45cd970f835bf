from collections.abc import Iterable, Mapping, Sequence

from ...core.errors import NotAllowed
from ...core.game import Manual
from ...core.play import Figure, Play
from ...core.prospects import Result
from .. import boons, points, wounds
from ..ability import Ability, Mode, Step, Win
from ..aims import Oneself
from ..blocks import Care
from ..feat import Feat
from ..mending import is_fresh, require_fresh
from ..terms import ByInjury

INJURY = ByInjury(incapacitated="moderate", mortally_wounded="difficult", dead="very_difficult")


class Lessen(Care):
    def require(self, feat: Feat) -> None:
        if wounds.wound_of(feat.play, feat.actor.id) not in INJURY.levels:
            raise NotAllowed(f"{feat.actor.name} is not incapacitated or worse.")
        require_fresh(feat, list(wounds.WOUNDS.values()))
        points.require_force_points(feat.play, feat.actor, 1 + feat.force_point)

    def price(self, feat: Feat) -> Mapping[str, int]:
        return {"force_points": 1}

    def describe(self, feat: Feat) -> str:
        return "The injury becomes a single wound."

    def suits(self, play: Play, subject: Figure) -> bool:
        who = subject.id
        if (
            play.resource(who, "force_points") < 1
            or wounds.wound_of(play, who) not in INJURY.levels
        ):
            return False
        return is_fresh(play, who, list(wounds.WOUNDS.values()))

    def expect(self, feat: Feat) -> Iterable[Result]:
        user = feat.actor
        return [boons.revival(feat.play, user, feat.likelihood(user), "wounded")]

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        play, who = feat.play, feat.actor.id
        killed = wounds.wound_of(play, who) == "dead"
        points.spend_force_point(play, who, feat.title)
        wounds.set_wound(play, feat.actor, "wounded")
        if killed:
            play.note("{0} cheats death, but bears a lasting injury of the GM's choosing.", who)


REDUCE_INJURY = Ability(
    "reduce_injury",
    "Reduce Injury",
    "Spend a Force Point to turn a terrible injury into a wound.",
    (
        Mode(
            Oneself(),
            (Step("control", INJURY),),
            (Lessen(),),
            despite=("injury", "unconscious", "death", "pain"),
        ),
    ),
    Manual(
        "In the round of the injury or the next, the user becomes merely wounded, and wakes. It"
        " can be used while unconscious, or just killed.",
        "The lasting injury of someone who cheats death.",
        "The Force Point is paid only if it works. It cannot undo bleeding to death, or the dark"
        " side's price.",
    ),
    requires=("control_pain",),
)
