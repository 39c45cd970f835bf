from collections.abc import Collection, Iterable, Mapping, Sequence

from ...core import effects
from ...core.errors import NotAllowed
from ...core.fields import Number, Pick
from ...core.game import Manual, Status
from ...core.prospects import Options
from ...core.records import Due, Effect, Value
from .. import points, rounds
from ..ability import Ability, Mode, Step, Win
from ..aims import Oneself
from ..blocks import Grant
from ..codes import Code
from ..conditions import D6Condition
from ..feat import Feat
from ..skills import ATTRIBUTES, title_of
from ..terms import At

GAINS = ((26, 3, 1), (14, 2, 2), (0, 1, 3))  # the least margin, the dice and the rounds


def _raised(effect: Effect, names: Collection[str | None]) -> Code:
    return Code(int(effect.data["dice"]) * (effect.data["attribute"] in names))


ENHANCED = D6Condition(
    "enhanced",
    Status(
        "enhanced",
        "Enhanced",
        "One attribute and its skills gain 1D for 3 rounds, 2D for 2 or 3D for 1, by the margin.",
        "is enhanced",
        "is no longer enhanced",
    ),
    alters=_raised,
)


def _gain(win: Win) -> tuple[int, int]:
    return next((dice, lasts) for least, dice, lasts in GAINS if win.margin >= least)


class Enhance(Grant):
    fields = (
        Pick("attribute", "Attribute", {id: title_of(id) for id in ATTRIBUTES}),
        Number("extra_rounds", "Character Points for more rounds", 0, high=100, whole=True),
    )

    def choices(self) -> Iterable[Options]:
        return [{"attribute": "dexterity"}, {"attribute": "strength"}]

    def wording(self, feat: Feat) -> str:
        return f" ({title_of(feat.attempt.text('attribute'))})"

    def _affordable(self, feat: Feat) -> int:
        spendable = 0 if feat.force_point else points.character_points(feat.play, feat.actor.id)
        return min(feat.attempt.whole("extra_rounds"), spendable)

    def require(self, feat: Feat) -> None:
        if self._affordable(feat) < feat.attempt.whole("extra_rounds"):
            raise NotAllowed(f"{feat.actor.name} cannot spend that many Character Points now.")

    def price(self, feat: Feat) -> Mapping[str, int]:
        return {"character_points": feat.attempt.whole("extra_rounds")}

    def data(self, feat: Feat, win: Win) -> Mapping[str, Value]:
        return {"attribute": feat.attempt.text("attribute"), "dice": _gain(win)[0]}

    def detail(self, feat: Feat, win: Win) -> str:
        return f"{title_of(feat.attempt.text('attribute'))} +{_gain(win)[0]}D"

    def ends(self, feat: Feat, win: Win) -> Due:
        lasts = _gain(win)[1] + self._affordable(feat)
        return effects.after(feat.play, rounds.SECONDS * lasts, feat.actor.id)

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        super().apply(feat, wins)
        points.spend_character_points(feat.play, feat.actor.id, self._affordable(feat))


ENHANCE_ATTRIBUTE = Ability(
    "enhance_attribute",
    "Enhance Attribute",
    "Be stronger, quicker or sharper for a few rounds.",
    (Mode(Oneself(), (Step("control", At("moderate")),), (Enhance(ENHANCED),)),),
    Manual(
        "One attribute and its skills gain 1D for three rounds. With a margin of 14 it is 2D for"
        " two rounds, and with 26, 3D for one. Each Character Point adds a round.",
        rulings="A new use replaces the old. The points are paid only if it works.",
    ),
    covert=True,
)
