from collections.abc import Sequence

from ...core.fields import Pick, Text
from ...core.game import Manual
from ...core.rolling.checks import Check, Modifier
from ..ability import Ability, Block, Mode, Step, Term, Win
from ..aims import Others
from ..closeness import PROXIMITY, RELATIONSHIP
from ..feat import Feat
from ..terms import At, Opposed

VOICES = {"aloud": ("Aloud", 0), "silent": ("Silently", 5), "still": ("Silent and unmoving", 10)}


class Voice(Term):
    words = "5 or 10 if silent"
    fields = (Pick("voice", "Spoken", {id: f"{text} (+{n})" for id, (text, n) in VOICES.items()}),)

    def weigh(self, feat: Feat, check: Check) -> Check:
        return check.plus(Modifier(*VOICES[feat.attempt.text("voice")]))


class Send(Block):
    fields = (Text("message", "A feeling, or a few words"),)

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        play, hearer, message = feat.play, feat.subject, feat.attempt.text("message")
        text = (
            "{0} hears in their mind: “{message}”" if message else "A feeling reaches {0}'s mind."
        )
        with play.overtly(not hearer.character.npc):
            play.note(text, hearer.id, message=message)


PROJECTIVE_TELEPATHY = Ability(
    "projective_telepathy",
    "Projective Telepathy",
    "Send a feeling or a few words to another mind.",
    (
        Mode(
            Others(),
            (
                Step("control", At("very_easy"), PROXIMITY, Voice()),
                Step("sense", Opposed("very_easy"), RELATIONSHIP),
            ),
            (Send(),),
        ),
    ),
    Manual(
        "Delivers the message. A player character hears it even when the sender is a secret.",
        "Whether the hearer knows who sent it.",
    ),
    requires=("receptive_telepathy",),
    covert=True,
)
