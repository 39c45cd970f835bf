from collections.abc import Iterable, Sequence

from ...core.fields import Number
from ...core.game import Manual
from ...core.rolling.checks import Modifier
from ..aims import Touched
from ..blocks import ForTheGM
from ..conditions import is_alive
from ..feat import Feat
from ..modifiers import Fixed, Patience
from ..sensing import Aware
from ..skill import Block, Mode, Needs, Skill, Win

THREE_YEARS = 3 * 365.25  # in days
_OF_A_THING = ForTheGM("What does {0} learn of {1}'s past?")
_OF_THE_PLACE = ForTheGM("What does {0} learn of the past of this place, or of what they hold?")


class History(Block):
    fields = (Number("days_ago", "Days since it happened", 0, high=1e9),)

    def require(self, feat: Feat) -> None:
        if is_alive(feat.play, feat.subject.character) and feat.subject.id != feat.actor.id:
            feat.play.forbid(
                "Object Read is for objects and places. With no target, it is the place."
            )

    def modifiers(self, feat: Feat) -> Iterable[Modifier]:
        days = feat.attempt.number("days_ago")
        limits = (10, 100, *(THREE_YEARS * 10**power for power in range(7)))
        steps = (days >= 1) + sum(days > limit for limit in limits)
        return [Modifier(f"{days:,.0f} day{'s' * (round(days) != 1)} ago", -steps)]

    def describe(self, feat: Feat) -> str:
        return _OF_A_THING.describe(feat)

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        (_OF_THE_PLACE if feat.subject.id == feat.actor.id else _OF_A_THING).apply(feat, wins)

    def failed(self, feat: Feat) -> None:
        feat.play.note("{0} learns nothing.", feat.actor.id, secret=feat.mode.passive)


_THING = Touched(or_self=True)

OBJECT_READ = Skill(
    "object_read",
    "Object Read",
    "Sense the history of a thing or a place.",
    (
        Mode("read", "Read", _THING, (History(), Patience()), tells_failure=True),
        Mode(
            "impression",
            "Notice a strong impression",
            _THING,
            (Aware(), History(), Fixed(Modifier("Not looking for it", -4))),
            passive=True,
            tells_failure=True,
        ),
    ),
    Manual(
        "The user touches the target, or with none reads the place. It is at no penalty for today,"
        " −1 up to 10 days, −2 to 100 days, −3 to 3 years, and a further −1 for each factor of ten."
        " You are given the margin.",
        "What the user learns, and when a strong impression gets its secret roll at −4.",
        "The supplement breaks off within this skill. The roll at −4 is taken to be passive. A"
        " corpse counts as an object.",
    ),
    needs=Needs(("sense_force",)),
    based_on="per",
    default=("sense_force", -6),
    covert=True,
)
