from collections.abc import Mapping

from ...core.fields import Flag, Number
from ...core.game import Manual, Status
from ...core.records import Value
from ..aims import Self
from ..conditions import GurpsCondition
from ..durations import Maintain
from ..feat import Feat
from ..force import FULL_CORRUPTION
from ..modifiers import Slow
from ..skill import Mode, Needs, Skill, Win

MASKED = GurpsCondition(
    "false_aura",
    Status(
        "false_aura",
        "False aura",
        "Shows Sense Force an aura that is not their own.",
        "puts on a false aura",
        "shows their true aura",
    ),
)


class Mask(Maintain):
    fields = (
        Flag("sensitive", "Seem Force Sensitive"),
        Number("penalty", "Seeming Dark Side Penalty", 0, high=FULL_CORRUPTION, whole=True),
    )

    def remember(self, feat: Feat, win: Win) -> Mapping[str, Value]:
        seeming = {f"seems_{id}": feat.attempt.whole(id) for id in ("sensitive", "penalty")}
        return {"masks_by": win.success, **seeming}


FALSE_AURA = Skill(
    "false_aura",
    "False Aura",
    "Show a false aura to those who sense the Force.",
    (Mode("mask", "Mask", Self(), (Mask(MASKED, roll_each_minute=False), Slow())),),
    Manual(
        "It takes 20 seconds less the skill. Whoever then uses Sense Force on the user is shown the"
        " false aura, unless their margin is as good as that of this roll.",
        rulings="An aura that does not seem Force Sensitive also hides the user from a search.",
    ),
    needs=Needs(("sense_force",)),
    covert=True,
)
