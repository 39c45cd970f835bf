from ...core.game import Manual, Status
from ..aims import Held, Minds
from ..blocks import ForTheGM, Maintain, ResistedByWill
from ..conditions import GurpsCondition
from ..modifiers import Ranged
from ..ranges import range_penalty
from ..skill import Mode, Needs, Skill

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
        Mode("listen", "Listen again", Held(), (LISTEN,), rolled=False),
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
