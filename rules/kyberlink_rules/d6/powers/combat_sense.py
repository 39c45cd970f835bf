from collections.abc import Iterable, Mapping, Sequence

from ...core.game import Bearing, Manual, Status
from ...core.places import space, voids
from ...core.play import Figure, Play
from ...core.records import Effect, Value
from .. import ideas
from ..ability import Ability, Mode, Step, Way, Win
from ..aims import Others
from ..bearings import FIGHTING
from ..blocks import Grant
from ..codes import Code
from ..conditions import FOE, D6Condition, Task, can_act
from ..feat import Feat
from ..terms import At, PerExtra

BONUS = 2
BEARING = Bearing(
    "Combat Sense", FIGHTING, BONUS, f"+{BONUS} to attack and defend, against the chosen foes only"
)


def _bonus(play: Play, effect: Effect, task: Task) -> Code:
    return Code(0, BONUS * (f"{FOE}{task.foe}" in effect.data))


def _remind(play: Play, effect: Effect) -> None:
    play.note("{0} may choose when to act in this round.", effect.subject, secret=effect.hidden)


SENSING_FOES = D6Condition(
    "sensing_foes",
    Status(
        "sensing_foes",
        "Combat Sense",
        "+2 to attack and defend against the chosen foes, and chooses when to act.",
        "senses every move of the fight",
        "loses the sense of the fight",
    ),
    on_turn=_remind,
    bonus=_bonus,
    bears=lambda play, effect: [BEARING],
)


class Attend(Grant):
    def _nearest(self, feat: Feat) -> list[Figure]:
        play, here = feat.play, feat.actor.token
        foes = [
            (space.distance(here, one.token), one.id, one)
            for one in voids.reachable(play, play.figures_around(feat.actor))
            if here and one.token and play.sees(here, one.token) and not one.token.hidden
            if can_act(play, one) and not feat.is_willing(one)
        ]
        return [min(foes)[2]] if foes else []

    def data(self, feat: Feat, win: Win) -> Mapping[str, Value]:
        return {FOE + foe.id: True for foe in feat.targets or self._nearest(feat)}

    def bearers(self, feat: Feat) -> Sequence[Figure]:
        return [feat.actor]

    def ways(self, play: Play, user: Figure, mode: Mode) -> Iterable[Way]:
        able = ideas.foes_of(play, user) and super().suits(play, user)
        return [Way("foe", readies=True)] if able else ()

    def suits(self, play: Play, subject: Figure) -> bool:
        return True

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        self.grant(feat, wins[0]._replace(subject=feat.actor), None)


COMBAT_SENSE = Ability(
    "combat_sense",
    "Combat Sense",
    "Feel what your foes are about to do.",
    (
        Mode(
            Others(most=20, optional=True, living=False),
            (Step("sense", At("moderate"), PerExtra(3, "foe")),),
            (Attend(SENSING_FOES, rounds=10),),
        ),
    ),
    Manual(
        "For ten rounds, with no upkeep, the user has +2 to attack the targeted foes and to defend"
        " against them.",
        "The user chooses when to act in each round: move them in the tracker.",
        "With no target, it is the nearest foe in sight.",
    ),
    requires=("danger_sense", "life_detection"),
    covert=True,
)
