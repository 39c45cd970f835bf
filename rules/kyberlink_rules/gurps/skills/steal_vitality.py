from collections.abc import Sequence

from ...core.game import Manual
from ..aims import Living, Touched
from ..blocks import Attack, ResistedByWill
from ..feat import Feat
from ..injury import injure
from ..mending import restore
from ..skill import Block, Mode, Needs, Skill, Win


class Drain(Block):
    def describe(self, feat: Feat) -> str:
        return "The subject loses the margin of victory in HP, and the user regains a third of it."

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        injure(feat.play, feat.subject.id, wins[0].margin, "Steal Vitality")
        restore(feat.play, feat.actor.id, wins[0].margin // 3, "Steal Vitality")


STEAL_VITALITY = Skill(
    "steal_vitality",
    "Steal Vitality",
    "Drain life by touch, to mend your own wounds.",
    (Mode("steal", "Steal", Touched(), (Living(), ResistedByWill(), Attack(), Drain())),),
    Manual(
        "A Quick Contest against Will, by touch. The subject loses the margin in HP, ignoring DR,"
        " and the user regains a third of it, up to full HP."
    ),
    needs=Needs(("body_control",)),
    side="dark",
    supplied=True,
)
