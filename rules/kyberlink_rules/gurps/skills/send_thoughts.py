from ...core.game import Manual, Status
from ..aims import Anywhere, Held, Living
from ..blocks import Maintain, ResistedByWill, Words
from ..conditions import GurpsCondition
from ..modifiers import Ranged
from ..ranges import long_distance_penalty
from ..skill import Mode, Needs, Skill

IN_CONTACT = GurpsCondition(
    "in_contact",
    Status(
        "in_contact",
        "In contact",
        "Hears the thoughts that someone sends.",
        "hears a voice in their mind",
        "no longer hears the voice",
    ),
)
THOUGHT = Words("The thought (only the GM sees it)", "Tell {1}, from {0}: {words}", secret=True)

SEND_THOUGHTS = Skill(
    "send_thoughts",
    "Send Thoughts",
    "Speak into another mind, at any distance.",
    (
        Mode(
            "send",
            "Make contact",
            Anywhere(),
            (
                *(Living(), Ranged(long_distance_penalty), ResistedByWill(by_choice=True)),
                *(Maintain(IN_CONTACT), THOUGHT),
            ),
        ),
        Mode("speak", "Send another thought", Held(), (THOUGHT,), rolled=False),
    ),
    Manual(
        "It needs no sight, and takes the long-distance modifiers. The unwilling resist with Will,"
        " and a friend is asked. It is maintained, with a roll each minute.",
        "You pass the thought on, since a card would show it to everyone.",
    ),
    needs=Needs(("sense_force",)),
    supplied=True,
)
