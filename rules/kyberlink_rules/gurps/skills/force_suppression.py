from collections.abc import Sequence

from ...core import effects
from ...core.game import Manual
from ..aims import Minds
from ..blocks import ResistedByWill
from ..feat import Feat
from ..maintenance import cancel
from ..modifiers import Gestures, Patience, Ranged
from ..ranges import penalty_per_metre
from ..skill import Block, Mode, Needs, Skill, Win


class Suppress(Block):
    def describe(self, feat: Feat) -> str:
        return "Everything that the subject maintains ends at once."

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        feat.play.note("Whatever {0} was maintaining ends.", feat.subject.id)
        cancel(feat.play, effects.sustained_by(feat.play, feat.subject.id))


FORCE_SUPPRESSION = Skill(
    "force_suppression",
    "Force Suppression",
    "End every effect that another Force user maintains.",
    (
        Mode(
            "suppress",
            "Suppress",
            Minds(several=False),
            (Ranged(penalty_per_metre), Gestures(), Patience(), ResistedByWill(), Suppress()),
        ),
    ),
    Manual(
        "A Quick Contest against Will, at −1 for each metre. Everything that the subject maintains"
        " ends.",
        rulings="The effects count as lost: what was held up falls, and starting one again is a"
        " repeated attempt. Nothing lingers, not even control or a disguise. Effects with a time of"
        " their own run on.",
    ),
    needs=Needs(("sense_force",), others=4),
)
