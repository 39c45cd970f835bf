from collections.abc import Collection, Iterable, Mapping

from ...core.game import Manual, Status
from ...core.prospects import Options
from ...core.records import Effect, Value
from ..ability import Ability, Mode, Step, Win
from ..aims import Others
from ..blocks import Keep
from ..closeness import PROXIMITY
from ..codes import Code
from ..conditions import D6Condition
from ..feat import Feat
from ..terms import At, Opposed, PerExtra

PIPS_LOST = ((21, 9), (16, 6), (11, 3), (6, 2), (0, 1))  # by the least margin


def _dimmed(effect: Effect, names: Collection[str | None]) -> Code:
    return Code.of_pips(int(effect.data["pips"]) * ("perception" in names)).times(-1)


DIMMED = D6Condition(
    "dimmed",
    Status(
        "dimmed",
        "Senses dimmed",
        "Perception and its skills are lowered, by a pip to 3D.",
        "has dimmed senses",
        "senses clearly again",
    ),
    alters=_dimmed,
)


class Dim(Keep):
    def choices(self) -> Iterable[Options]:
        """No attack or defence is rolled with Perception."""
        return ()

    def data(self, feat: Feat, win: Win) -> Mapping[str, Value]:
        return {"pips": next(pips for least, pips in PIPS_LOST if win.margin >= least)}

    def begun(self, feat: Feat, win: Win, effect: Effect) -> None:
        play, who = feat.play, win.subject.id
        loss = _dimmed(effect, ["perception"]).signed()
        play.note(
            "{0}'s Perception is at {loss}.", who, loss=loss, secret=play.has_secret_numbers(who)
        )


DIM_ANOTHERS_SENSES = Ability(
    "dim_anothers_senses",
    "Dim Another's Senses",
    "Dull what others notice.",
    (
        Mode(
            Others(most=20),
            (
                Step("sense", At("easy"), PROXIMITY, PerExtra(3, "target")),
                Step("alter", Opposed()),
            ),
            (Dim(DIMMED),),
        ),
    ),
    Manual(
        "Perception and its skills lose a pip. With margins of 6, 11, 16 and 21 they lose 2 pips,"
        " 1D, 2D and 3D. Each target resists the one Alter roll."
    ),
    covert=True,
)
