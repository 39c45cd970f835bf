from collections.abc import Mapping, Sequence

from ...core.fields import Field, Number, Pick, read_option
from ...core.game import Manual
from ...core.records import Value
from ...core.rolling.checks import Check, Modifier
from ..ability import MINUTE, Ability, Block, Mode, Step, Term, Win
from ..aims import Others
from ..closeness import PROXIMITY, RELATIONSHIP
from ..feat import Feat
from ..terms import At, Opposed

WHEN = Pick(
    "when", "Look at", {"present": "The present", "past": "The past", "future": "The future"}
)
REMOTENESS = {"past": (5, 20), "future": (10, 30)}
# The least margin, and the accuracy in per cent: of the past or present, and of the future.
ACCURACY = ((31, 100, 75), (21, 90, 50), (11, 75, 25), (0, 50, 10))


class Remoteness(Term):
    words = "5 to 20 for the past, or 10 to 30 for the future"

    def offers(self, options: Mapping[str, Value]) -> Sequence[Field]:
        span = REMOTENESS.get(str(read_option(WHEN, options.get("when"))))
        if span is None:
            return [WHEN]
        return [WHEN, Number("remoteness", "Added for how far off", span[0], *span, whole=True)]

    def weigh(self, feat: Feat, check: Check) -> Check:
        added = int(feat.attempt.options.get("remoteness", 0))
        return check.plus(Modifier(WHEN.choices[feat.attempt.text("when")], added))


class See(Block):
    def describe(self, feat: Feat) -> str:
        return "A vision, as accurate as the Sense roll's margin makes it."

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        play, who, when = feat.play, feat.actor.id, feat.attempt.text("when")
        row = next(row for row in ACCURACY if wins[0].margin >= row[0])
        play.note("{0} has a vision of the {when}.", who, when=when, tone="good")
        text = "Describe it to {0}. It is {accuracy}% accurate."
        play.note(text, who, accuracy=row[2 if when == "future" else 1], secret=True)


FARSEEING = Ability(
    "farseeing",
    "Farseeing",
    "See a person or a place far away, now or at another time.",
    (
        Mode(
            Others(optional=True, living=False, dead_too=True),
            (
                Step("control", At("very_easy"), Remoteness(), PROXIMITY),
                Step("sense", Opposed("very_easy"), RELATIONSHIP),
            ),
            (See(),),
            seconds=MINUTE,
        ),
    ),
    Manual(
        "You are told how accurate the vision is: 50%, or 75%, 90% and 100% with margins of 11, 21"
        " and 31. For the future it is 10%, 25%, 50% and 75%.",
        "What is seen, and how much a distant time adds.",
        "The margin is the Sense roll's. For a place, take no target and name its proximity.",
    ),
    requires=("life_sense",),
    covert=True,
)
