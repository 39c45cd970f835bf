from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ...core import effects
from ...core.game import Manual, Status
from ...core.prospects import Result
from .. import boons, harm, points, rounds
from ..ability import Ability, Mode, Step, Win
from ..aims import Others
from ..blocks import Assault
from ..closeness import PROXIMITY
from ..conditions import D6Condition
from ..damage import Hit, suffer
from ..feat import Feat
from ..rolls import ability, pooled, resistance
from ..terms import At, Opposed

AGONY = D6Condition(
    "agony",
    Status(
        "agony",
        "In agony",
        "Can neither act nor defend, this round and next.",
        "is racked with pain",
        "is free of the agony",
    ),
    hinders="pain",
)


class Rack(Assault):
    def conditions(self) -> Iterable[D6Condition]:
        return [AGONY]

    def describe(self, feat: Feat) -> str:
        return (
            "Alter is rolled again as stun damage. Any result stops actions, this round and next."
        )

    def _hit(self, feat: Feat) -> Hit:
        play, who, victim = feat.play, feat.actor.id, feat.subject
        damage = pooled(play, who, "Damage", ability(play, who, feat.task("alter")), points.MOST)
        bearing = replace(resistance(play, victim, "willpower"), label="Bearing the pain")
        return Hit(damage, stunning=True, resisted_by=bearing)

    def expect(self, feat: Feat) -> Iterable[Result]:
        play, victim = feat.play, feat.subject
        pain, chance = harm.of_hit(play, victim, self._hit(feat)), feat.likelihood(victim)
        agony = boons.supposed(feat, AGONY, victim, {}, rounds.end_of_next(play))
        racked = boons.results_of(feat, agony, chance * (pain.felt - pain.fells))
        return [pain.on(victim.id, chance), *racked]

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        play, who, victim = feat.play, feat.actor.id, feat.subject
        if suffer(play, victim, self._hit(feat)):
            effects.begin(play, AGONY, victim, source=who, ends=rounds.end_of_next(play))


INFLICT_PAIN = Ability(
    "inflict_pain",
    "Inflict Pain",
    "Rack someone with agony.",
    (
        Mode(
            Others(),
            (Step("control", At("very_easy"), PROXIMITY), Step("alter", Opposed(), PROXIMITY)),
            (Rack(),),
            hostile=True,
            dark=True,
        ),
    ),
    Manual(
        "Alter is rolled as stun damage, against the best of Control, Perception and Willpower. Any"
        " result stops the victim's actions, this round and next. It earns a Dark Side Point.",
        rulings="The damage is a second roll, with no penalty. A stun that Resist Stun ignores"
        " causes no agony.",
    ),
    requires=("control_pain", "life_sense"),
)
