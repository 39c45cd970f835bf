from ...core.game import Manual
from ...core.play import Figure, Play
from .. import wounds
from ..ability import Ability, Mode, Step
from ..aims import Oneself
from ..conditions import UNCONSCIOUS
from ..feat import Feat
from ..mending import Rouse, is_fresh, require_fresh
from ..terms import ByInjury

INJURY = ByInjury(stunned="easy", incapacitated="moderate", mortally_wounded="difficult")
FELLING = (UNCONSCIOUS, *wounds.WOUNDS.values())


class HoldOn(Rouse):
    def require(self, feat: Feat) -> None:
        super().require(feat)
        if not feat.play.has(feat.actor.id, "stunned"):
            require_fresh(feat, FELLING)

    def suits(self, play: Play, subject: Figure) -> bool:
        return super().suits(play, subject) and is_fresh(play, subject.id, FELLING)


REMAIN_CONSCIOUS = Ability(
    "remain_conscious",
    "Remain Conscious",
    "Stay awake for one last action.",
    (Mode(Oneself(), (Step("control", INJURY),), (HoldOn(),), despite=("injury", "unconscious")),),
    Manual(
        "Someone who has just been knocked out, incapacitated or mortally wounded may take one more"
        " action. If that is Control Pain, they stay awake.",
        rulings="It is rolled in the round of the injury or the next, and the action must come by"
        " the end of the round after the roll.",
    ),
    requires=("control_pain",),
)
