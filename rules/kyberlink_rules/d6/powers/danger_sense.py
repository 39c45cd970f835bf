from collections.abc import Mapping

from ...core.game import Bearing, Manual, Status
from ...core.records import Value
from ..ability import Ability, Mode, Step, Win
from ..aims import Oneself
from ..bearings import FORESEEN
from ..blocks import Keep
from ..conditions import D6Condition
from ..feat import Feat
from ..terms import At

BEARING = Bearing("Danger Sense", FORESEEN, 0, "attacks on them are declared a round early")
WATCHFUL = D6Condition(
    "watchful",
    Status(
        "watchful",
        "Danger Sense",
        "Attacks on this character must be declared a round early.",
        "is alert to danger",
        "is no longer alert to danger",
    ),
    foresees=True,
    bears=lambda play, effect: [BEARING],
)


class Watch(Keep):
    def data(self, feat: Feat, win: Win) -> Mapping[str, Value]:
        return {"total": win.total}


DANGER_SENSE = Ability(
    "danger_sense",
    "Danger Sense",
    "Know of an attack a round before it comes.",
    (Mode(Oneself(), (Step("sense", At("moderate")),), (Watch(WATCHFUL, usually=True),)),),
    Manual(
        "Each attacker's first attack on the user, by weapon or by the Force, is only declared: the"
        " user is forewarned, and it can be made from the next round. An attacker with Control"
        " strikes at once if that beats the user's Sense roll.",
        rulings="Declaring uses up the attacker's action. After that, their attacks are taken to be"
        " declared a round ahead, and go on as usual.",
    ),
    requires=("life_detection",),
    covert=True,
)
