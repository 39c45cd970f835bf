from collections.abc import Sequence

from ...core.game import Manual, Status
from ..aims import Minds
from ..blocks import ForTheGM, ResistedByWill
from ..conditions import GurpsCondition
from ..durations import Maintain
from ..feat import Feat
from ..modifiers import Ranged
from ..ranges import range_penalty
from ..skill import Block, Mode, Needs, Skill, Win
from .send_thoughts import Reached

MIND_READ = GurpsCondition(
    "mind_read",
    Status(
        "mind_read",
        "Mind read",
        "Someone is listening to their thoughts.",
        "has their thoughts laid open",
        "has their thoughts to themselves",
    ),
)
LISTEN = ForTheGM("What does {0} hear {1} thinking?")


class ListenAgain(Block):
    """No dice are thrown, so there is no margin to give."""

    def describe(self, feat: Feat) -> str:
        return "The GM tells you what you hear."

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        for win in wins:
            feat.play.note(LISTEN.question, feat.actor.id, win.subject.id, secret=True)


READ_THOUGHTS = Skill(
    "read_thoughts",
    "Read Thoughts",
    "Listen to what someone is thinking.",
    (
        Mode(
            "read",
            "Read",
            Minds(several=False),
            (Ranged(range_penalty), ResistedByWill(), Maintain(MIND_READ), LISTEN),
        ),
        Mode("listen", "Listen again", Reached(), (ListenAgain(),), rolled=False),
    ),
    Manual(
        "A Quick Contest against Will, with range penalties. It is maintained, with a roll each"
        " minute.",
        "What the subject is thinking.",
    ),
    needs=Needs(("sense_force",)),
    covert=True,
    supplied=True,
)
