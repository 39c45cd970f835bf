from collections.abc import Mapping, Sequence

from ...core.game import Manual, Status
from ...core.records import Value
from ..aims import Beasts
from ..blocks import ResistedByWill
from ..conditions import GurpsCondition, disturb
from ..durations import Inflict
from ..feat import Feat
from ..modifiers import Gestures
from ..reactions import VERY_BAD
from ..skill import Mode, Needs, Skill, Win

ENRAGED = GurpsCondition(
    "enraged",
    Status("enraged", "Enraged", "Reacts very badly to everyone.", "is enraged", "calms down"),
    mood=True,
)


class Rouse(Inflict):
    def remember(self, feat: Feat, win: Win) -> Mapping[str, Value]:
        return {"reaction": VERY_BAD}

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        for win in wins:
            disturb(feat.play, win.subject.id)
        super().apply(feat, wins)


BEAST_ROUSER = Skill(
    "beast_rouser",
    "Beast-Rouser",
    "Drive animals into a rage.",
    (Mode("rouse", "Rouse", Beasts(), (Gestures(), ResistedByWill(), Rouse(ENRAGED, 60))),),
    Manual(
        "A Quick Contest against Will, at −1 for each extra animal. For a minute per point of"
        " victory, every reaction roll of theirs is very bad.",
        "What an enraged animal does.",
        "A beast is anything living with IQ 6 or less. Rousing one ends its soothing.",
    ),
    needs=Needs(("sense_force",)),
    side="dark",
)
