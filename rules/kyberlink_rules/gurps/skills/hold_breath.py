from collections.abc import Mapping

from ...core.game import Manual, Status
from ...core.records import Value
from ..ailments import need_air
from ..aims import Self
from ..blocks import Inflict
from ..conditions import GurpsCondition
from ..feat import Feat
from ..skill import Mode, Needs, Skill, Win

HOLDING_BREATH = GurpsCondition(
    "holding_breath",
    Status(
        "holding_breath",
        "Needs no air",
        "Does not suffocate. It is no help against vacuum or deep water's pressure.",
        "needs no air",
        "needs air again",
    ),
    on_end=need_air,
)


class Breathless(Inflict):
    def remember(self, feat: Feat, win: Win) -> Mapping[str, Value]:
        return {"air": 10}


HOLD_BREATH = Skill(
    "hold_breath",
    "Hold Breath",
    "Go without air for some minutes.",
    (Mode("hold", "Hold", Self(), (Breathless(HOLDING_BREATH, seconds_per_point=60),)),),
    Manual(
        "For a minute per point of margin, suffocation costs the user nothing.",
        "Where there is no air (mark them Suffocating), and what pressure does.",
    ),
    needs=Needs(("body_control",)),
    based_on="ht",
    difficulty="Average",
)
