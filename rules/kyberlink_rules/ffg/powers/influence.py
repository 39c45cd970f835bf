from ...core import effects
from ...core.fields import Pick
from ...core.game import Manual, Status
from ...core.play import Figure
from ...core.records import Due
from ..aims import Targets
from ..blocks import Inflict, Strain, Words
from ..conditions import ROUND, FfgCondition
from ..feat import Feat
from ..pips import Pips
from ..power import ForcePower
from ..rolls import SITUATION, AnyCheck, BuySymbols, Opposed
from ..upgrades import Repeatable, Steps, Upgrade
from ..use import Aid, Block, Mode

SOCIAL = dict.fromkeys(("charm", "coercion", "deception", "leadership", "negotiation"), "skills")
MINUTES = 5
DURATION = Steps(Upgrade("duration"), "more rounds, or minutes")

INFLUENCED = FfgCondition(
    "influenced",
    Status(
        *("influenced", "Influenced", "Feels an emotion, or believes a falsehood, not their own."),
        *("is influenced", "is no longer influenced"),
    ),
    beguiles=True,
)


class Emotion(Block):
    fields = (
        Pick(
            "emotion",
            "Emotion",
            {
                "neutral": "A belief, or a neutral one",
                "positive": "Positive: needs a light pip",
                "negative": "Negative: needs a dark pip",
            },
        ),
    )

    def colour(self, feat: Feat, points: int) -> Pips:
        emotion = feat.options["emotion"]
        return Pips(int(emotion == "positive"), int(emotion == "negative"))


def _lasting(feat: Feat, subject: Figure) -> Due:
    usual = 1 if feat.play.clock.combat else MINUTES
    return effects.after(feat.play, ROUND * (usual + DURATION.bought(feat)), feat.actor.id)


def _stress(feat: Feat) -> int:
    return feat.attempt.whole("activations") * (1 + bool(feat.owned("strength")))


_MINDS = Targets(who="mind", range=Upgrade("range", repeats=False))
_TRICK = (
    *(_MINDS, Emotion(), Words("The emotion or belief", "There is no need to fight"), DURATION),
    *(Inflict(INFLUENCED, "influence {}", _lasting), Opposed("discipline", "discipline")),
)

INFLUENCE = ForcePower(
    "influence",
    "Stress a mind, plant an emotion or a belief, or lend the Force to your words.",
    (
        Mode(
            "strain",
            "Stress the mind",
            (_MINDS, Repeatable(), Strain(_stress)),
            1,
            brief="stress",
            hostile=True,
        ),
        Mode("mind", "Mind trick", (*_TRICK, *SITUATION), 1, "mind", hostile=True, covert=True),
        Mode("skills", "Social check", (AnyCheck(SOCIAL), BuySymbols(), *SITUATION), 0, "skills"),
    ),
    Manual(
        "Each point inflicts 1 strain on an engaged living target, or 2 with Strength, ignoring"
        " soak. A mind trick needs 1 point and an opposed Discipline check in one roll, and lasts a"
        " round in combat or five minutes outside it. Range, Magnitude and Duration are 1 point"
        " each. With the skills upgrade, the Force dice join Charm, Coercion, Deception, Leadership"
        " and Negotiation, and each point buys a success or an advantage.",
        "How the target acts on the emotion or the belief. You may set a difficulty in place of"
        " the opposition.",
        "Several minds oppose with the best Discipline among them. Only the point that buys the"
        " emotion itself must be light for a positive one, or dark for a negative one. Range is"
        " activated once at most, and the rest as often as there are points.",
    ),
    Aid("influence", "Influence", SOCIAL, (BuySymbols(),)),
)
