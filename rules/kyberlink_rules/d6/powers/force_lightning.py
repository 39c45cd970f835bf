from collections.abc import Iterable, Sequence

from ...core.errors import NotAllowed
from ...core.game import Manual
from ...core.prospects import Result
from .. import harm, points
from ..ability import Ability, Mode, Step, Win
from ..aims import Others
from ..blocks import Assault
from ..closeness import PROXIMITY
from ..codes import Code
from ..damage import Hit, suffer
from ..efforts import Source
from ..feat import Feat
from ..rolls import ability, pooled, total_of
from ..terms import At, Opposed


class Shock(Assault):
    def _dice(self, feat: Feat) -> int:
        return total_of(ability(feat.play, feat.actor.id, feat.task("alter"))).dice // 2

    def require(self, feat: Feat) -> None:
        if self._dice(feat) < 1:
            raise NotAllowed(f"{feat.title} does no damage with less than 2D of Alter.")

    def describe(self, feat: Feat) -> str:
        return f"It does {self._dice(feat)}D damage, ignoring armour."

    def _hit(self, feat: Feat) -> Hit:
        source = Source("1D for each 2D of Alter", Code(self._dice(feat)))
        damage = pooled(feat.play, feat.actor.id, "Damage", [source], points.MOST)
        return Hit(damage, energy=True, armor="ignored")

    def expect(self, feat: Feat) -> Iterable[Result]:
        victim = feat.subject
        return [
            harm.of_hit(feat.play, victim, self._hit(feat)).on(victim.id, feat.likelihood(victim))
        ]

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        suffer(feat.play, feat.subject, self._hit(feat))


FORCE_LIGHTNING = Ability(
    "force_lightning",
    "Force Lightning",
    "Hurl bolts of hatred from your fingers.",
    (
        Mode(
            Others(living=False, sight=True),
            (Step("control", At("difficult"), PROXIMITY), Step("alter", Opposed())),
            (Shock(),),
            hostile=True,
            dark=True,
        ),
    ),
    Manual(
        "Does 1D for each full 2D of Alter, against Strength without armour. Absorb/Dissipate"
        " Energy can stop it. It earns a Dark Side Point.",
        rulings="A Force Point doubles the Alter that sets the damage. Penalties and the dark"
        " side's bonus dice do not change it.",
    ),
)
