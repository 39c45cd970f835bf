from collections.abc import Iterable

from ...core.checks import Modifier
from ...core.errors import NotAllowed
from ...core.fields import Number
from ...core.game import Manual
from ..aims import Touched
from ..blocks import ForTheGM
from ..feat import Feat
from ..modifiers import Fixed, Patience
from ..sheet import is_living
from ..skill import Block, Mode, Needs, Skill

THREE_YEARS = 3 * 365.25  # in days


class History(Block):
    fields = (Number("days_ago", "Days since it happened", 0, high=1e9),)

    def require(self, feat: Feat) -> None:
        if feat.subject.id != feat.actor.id and is_living(feat.subject.character):
            raise NotAllowed(
                "Object Read is for objects and places. With no target, it is the place."
            )

    def modifiers(self, feat: Feat) -> Iterable[Modifier]:
        days = feat.attempt.number("days_ago")
        limits = (10, 100, *(THREE_YEARS * 10**power for power in range(7)))
        steps = (days >= 1) + sum(days > limit for limit in limits)
        return [Modifier(f"{days:,.0f} days ago", -steps)]


_THING = Touched(or_self=True)
_VISION = ForTheGM("What does {0} learn of its history?")

OBJECT_READ = Skill(
    "object_read",
    "Object Read",
    "Sense the history of a thing or a place.",
    (
        Mode("read", "Read", _THING, (History(), Patience(), _VISION)),
        Mode(
            "impression",
            "Notice a strong impression",
            _THING,
            (History(), Fixed(Modifier("Not looking for it", -4)), _VISION),
            passive=True,
        ),
    ),
    Manual(
        "The user touches the target, or with none reads the place. It is at no penalty for today,"
        " −1 up to 10 days, −2 to 100 days, −3 to 3 years, and a further −1 for each factor of ten."
        " You are given the margin.",
        "What the user learns, and when a strong impression gets its secret roll at −4.",
        "The supplement breaks off within this skill. The roll at −4 is taken to be passive.",
    ),
    needs=Needs(("sense_force",)),
    based_on="per",
    default=("sense_force", -6),
    covert=True,
)
