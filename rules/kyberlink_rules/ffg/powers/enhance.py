import math
from collections.abc import Iterable, Sequence

from ...core.errors import NotAllowed
from ...core.fields import Field, Number, Pick
from ...core.game import Manual, Status
from ...core.places import motion
from ...core.places.space import COMPASS
from ...core.play import Figure
from ...core.targets import other_target
from ..aims import RANGE
from ..blocks import Commit
from ..conditions import HIGHEST_CHARACTERISTIC, Effort, FfgCondition, require_able
from ..feat import Feat
from ..power import ForcePower
from ..ranges import BANDS, SHORT, band_at
from ..rolls import SITUATION, AnyCheck, BuySymbols
from ..skills import Characteristic
from ..use import Aid, Aim, Form, Mode, Price, Result, offered

SKILLS = {"athletics": ""} | {
    skill: skill
    for skill in ("coordination", "resilience", "brawl", "piloting_planetary", "piloting_space")
}
USUAL_LEAP = 5


class Leap(Aim):
    """A target only marks the way."""

    takes_targets = True

    def offers(self, form: Form) -> Iterable[Field]:
        ways = {"toward": "Toward the target", "away": "Away from the target"} | motion.POINTS
        upward = offered(form.owns("vertical"))
        return [
            Pick("direction", "Direction", ways),
            Number("metres", "Distance (m)", high=1000, blank="auto"),
            Number("height", "Up, or down (m)", 0, -1000, 1000, offered_to=upward),
        ]

    def effort(self, feat: Feat) -> Effort:
        return "maneuver" if feat.owned("maneuver") else "action"

    def named(self, feat: Feat) -> Sequence[Figure]:
        other_target(feat.attempt, "A leap")
        return (feat.actor,)

    def require(self, feat: Feat) -> None:
        require_able(feat.play, feat.actor, "maneuver")
        here, mark = feat.actor.token, motion.landmark(feat.attempt)
        if motion.holds_on(feat.play, feat.actor.id):
            feat.play.forbid(f"{feat.actor.name} is held in the air.")
        if feat.options["height"]:
            feat.require_owned("vertical", "vertical")
        aimed = feat.options["direction"] in COMPASS or (here and mark and here.scene == mark.scene)
        if not aimed and self.metres(feat):
            raise NotAllowed("Target a token to leap toward, or choose a compass direction.")
        if not (self.metres(feat) or feat.options["height"]):
            raise NotAllowed(f"{feat.actor.name} is there already. Give a distance or a height.")

    def metres(self, feat: Feat) -> float:
        here, mark = feat.actor.token, motion.landmark(feat.attempt)
        if "metres" in feat.options:
            return feat.attempt.number("metres")
        if here and mark and feat.options["direction"] == "toward":
            between = math.dist((here.x, here.y), (mark.x, mark.y))
            return max(0, between - (here.size + mark.size) / 2)
        return 0 if feat.options["height"] else USUAL_LEAP

    def prices(self, feat: Feat) -> Iterable[Price]:
        band = band_at(math.hypot(self.metres(feat), feat.attempt.number("height")))
        too_far = f"That is {BANDS[band]} range, beyond {feat.actor.name}'s leap."
        return [RANGE.price(feat, band - SHORT, too_far)]

    def describe(self, feat: Feat) -> str:
        return f"leap {math.hypot(self.metres(feat), feat.attempt.number('height')):.0f} m"

    def apply(self, feat: Feat, result: Result) -> None:
        play, attempt, token = feat.play, feat.attempt, feat.actor.token
        way, mark, height = (
            attempt.text("direction"),
            motion.landmark(attempt),
            attempt.number("height"),
        )
        moved, blocked = motion.carry(play, feat.actor, self.metres(feat), way, mark)
        if token and height:
            motion.set_height(play, token.id, token.elevation + height)
        text = "{0} leaps {metres:g} m" + (", as far as a wall." if blocked else ".")
        play.note(text, feat.actor.id, metres=round(math.hypot(moved, height), 1), tone="good")


class Raise(Commit):
    def require(self, feat: Feat) -> None:
        super().require(feat)
        for characteristic in self.condition.raises:
            if feat.sheet.score(characteristic) >= HIGHEST_CHARACTERISTIC:
                raise NotAllowed(f"Enhance cannot raise {characteristic.title()} past 6.")


def _raising(characteristic: Characteristic, id: str, comparative: str) -> Mode:
    name = characteristic.title()
    status = Status(
        *(id, f"Enhanced {name}", f"{name} is 1 higher."),
        *(f"grows {comparative}", f"loses the enhanced {name}"),
        voluntary=True,
    )
    raised = Raise(FfgCondition(id, status, raises={characteristic: 1}), f"raise {name} by 1")
    return Mode(characteristic, f"Commit a die to {name}", (raised,), needs=characteristic)


ENHANCE = ForcePower(
    "enhance",
    "Run, leap and fight beyond the body's limits.",
    (
        Mode("skills", "Physical check", (AnyCheck(SKILLS), BuySymbols(), *SITUATION)),
        Mode("leap", "Force leap", (Leap(),), 1, "leap", "Force leap"),
        _raising("brawn", "enhanced_brawn", "stronger"),
        _raising("agility", "enhanced_agility", "quicker"),
    ),
    Manual(
        "The Force dice join Athletics and, with their upgrades, Coordination, Resilience, Brawl"
        " and either Piloting; each point buys a success or an advantage. That includes a Brawl"
        " attack. One point leaps anywhere within short range, and the token moves. Upgrades allow"
        " a leap up or down, add Range for 1 point, and make it a maneuver. A committed die raises"
        " Brawn or Agility by 1, to at most 6.",
        "Whether there is somewhere to land.",
        "Brawn raises soak and the damage that it adds to, but not the wound threshold. A wall"
        " stops a leap. Someone immobilized, or held in the air, cannot leap.",
    ),
    Aid("enhance", "Enhance", SKILLS, (BuySymbols(),)),
)
