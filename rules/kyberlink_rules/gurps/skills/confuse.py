from ...core.game import Manual, Status
from ..aims import Minds
from ..blocks import ResistedByWill
from ..conditions import GurpsCondition
from ..durations import Inflict
from ..modifiers import Gestures, Touch
from ..skill import Mode, Needs, Skill

CONFUSED = GurpsCondition(
    "confused",
    Status(
        "confused",
        "Confused",
        "Notices and remembers nothing. An injury or any interaction ends it.",
        "is confused",
        "is alert again",
        mark="swirl",
    ),
    stops_actions=True,
    stops_defenses=True,
    fragile=True,
)

CONFUSE = Skill(
    "confuse",
    "Confuse",
    "Daze people so that they notice nothing.",
    (
        Mode(
            "confuse",
            "Confuse",
            Minds(),
            (Touch(), Gestures(), ResistedByWill(), Inflict(CONFUSED, seconds_per_point=60)),
        ),
    ),
    Manual(
        "A Quick Contest against Will, at +2 by touch and −1 for each extra subject. Those who lose"
        " take no action and no defence for a minute per point of victory. An injury, an attack"
        " (even one that fails) or being lifted wakes them.",
        "Any other interaction that wakes them: remove the icon.",
        "Droids and objects cannot be confused.",
    ),
    needs=Needs(("send_thoughts",)),
)
