from collections.abc import Iterable, Mapping

from ...core import effects
from ...core.errors import Invalid, NotAllowed
from ...core.fields import Flag, Number, Pick
from ...core.game import Ending, Manual, Status
from ...core.play import Play
from ...core.records import Effect, Value
from ...core.rolling.checks import Modifier
from ..aims import Self
from ..conditions import GurpsCondition
from ..durations import Maintain
from ..feat import Feat
from ..maintenance import MINUTE
from ..modifiers import Patience, SlowAndStill
from ..skill import Mode, Needs, Skill, Win


def _revert(play: Play, disguise: Effect, how: Ending) -> None:
    if disguise.parent and how == "lost" and not disguise.data.get("cancelled"):
        ends = effects.after(play, MINUTE, disguise.subject)
        effects.begin(play, DISGUISED, play.figure_of(disguise), ends=ends, data=disguise.data)


DISGUISED: GurpsCondition = GurpsCondition(
    "disguised",
    Status(
        "disguised",
        "Disguised",
        "Wears another face.",
        "has a changed appearance",
        "looks like themselves again",
    ),
    lingers=_revert,
)


class Reshape(Maintain):
    fields = (
        Number("cosmetic", "Penalty for cosmetic changes (1 to 5)", high=5, whole=True),
        Pick(
            "likeness",
            "Copy a face or voice",
            {"none": "No", "model": "From a model or picture (−5)", "memory": "From memory (−7)"},
        ),
        Number("hazy", "Further penalty for a hazy memory", 0, high=10, whole=True),
        Number("species", "Penalty for another species (2 to 10)", 0, high=10, whole=True),
        Number("appearance", "Levels of Appearance, up or down (−3 each)", 0, -9, 9, whole=True),
        Flag("gender", "Change gender (−5)"),
    )

    def require(self, feat: Feat) -> None:
        super().require(feat)
        if feat.attempt.whole("species") == 1:
            raise Invalid("options.species: another species is at least −2.")
        if not any(modifier.value for modifier in self.modifiers(feat)):
            raise NotAllowed("Choose something to change.")

    def modifiers(self, feat: Feat) -> Iterable[Modifier]:
        attempt = feat.attempt
        likeness = {"model": 5, "memory": 7 + attempt.whole("hazy")}
        bigger = [
            Modifier("A likeness", -likeness.get(attempt.text("likeness"), 0)),
            Modifier("Another species", -attempt.whole("species")),
            Modifier("Levels of Appearance", -3 * abs(attempt.whole("appearance"))),
            Modifier("Another gender", -5 * attempt.whole("gender")),
        ]
        # With nothing else chosen, it is the least of cosmetic changes.
        cosmetic = feat.options.get("cosmetic", not any(modifier.value for modifier in bigger))
        return [Modifier("Cosmetic changes", -int(cosmetic)), *bigger]

    def remember(self, feat: Feat, win: Win) -> Mapping[str, Value]:
        return {"appearance": feat.attempt.whole("appearance")}

    def take_hold(self, feat: Feat, hold: Effect) -> None:
        fading = [e for e in effects.of_kind(feat.play, hold.subject, DISGUISED) if not e.parent]
        effects.end(feat.play, fading, "dismissed")


DOPPLEGANGER = Skill(
    "doppleganger",
    "Doppleganger",
    "Change your face, voice and colouring.",
    (
        Mode(
            "change",
            "Change",
            Self(),
            (Reshape(DISGUISED, roll_each_minute=False), SlowAndStill(), Patience()),
        ),
    ),
    Manual(
        "It takes 20 seconds less the skill, without moving, and the penalties for each change add"
        " up. A changed Appearance reaches reaction rolls and Insignificance. If it is lost, the"
        " disguise lasts one more minute.",
        "The penalties that have a range, and who is taken in. Change the token's picture"
        " yourself.",
        "With no change chosen, it is a cosmetic one at −1.",
    ),
    needs=Needs(("body_control",), others=3),
    covert=True,
)
