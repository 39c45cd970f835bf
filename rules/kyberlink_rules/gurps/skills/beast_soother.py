from collections.abc import Mapping, Sequence

from ...core import effects
from ...core.errors import NotAllowed
from ...core.game import Manual, Status
from ...core.play import Play
from ...core.records import Effect, Value
from ...core.rolling.checks import Modifier
from ..aims import Beasts, Touched
from ..blocks import ResistedByWill
from ..conditions import Clash, GurpsCondition, kinds_on
from ..durations import Grant
from ..feat import Feat
from ..modifiers import Fixed, Gestures
from ..reactions import VERY_GOOD
from ..sheet import POUNDS_PER_KG, sheet_of
from ..skill import Mode, Needs, Skill, Win


def _is_calm(play: Play, effect: Effect, clash: Clash) -> str:
    calm = clash.hostile and clash.actor.id == effect.subject
    return f"{clash.actor.name} is soothed, and attacks nobody." if calm else ""


MOUNT = GurpsCondition(
    "mount",
    Status(
        "mount",
        "Mount",
        "Carries its soother like a trained, loyal riding animal.",
        "accepts a rider",
        "will not be ridden any more",
    ),
    fragile=True,
)
SOOTHED = GurpsCondition(
    "soothed",
    Status(
        "soothed",
        "Soothed",
        "Attacks nobody, and reacts very well to its soother, until it is disturbed.",
        "is soothed",
        "is no longer soothed",
    ),
    fragile=True,
    pacifies=True,
    forbids=_is_calm,
)


class Soothe(Grant):
    def remember(self, feat: Feat, win: Win) -> Mapping[str, Value]:
        return {"reaction": VERY_GOOD}

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        for win in wins:
            moods = (kind for kind in kinds_on(feat.play, win.subject.id) if kind.mood)
            effects.end(feat.play, effects.of_kind(feat.play, win.subject.id, *moods), "dismissed")
        super().apply(feat, wins)


class Ride(Grant):
    def require(self, feat: Feat) -> None:
        beast, rider = feat.subject, feat.actor
        if all(e.source != rider.id for e in effects.of_kind(feat.play, beast.id, SOOTHED)):
            raise NotAllowed(f"{rider.name} must soothe {beast.name} first.")
        basic_lift = sheet_of(beast.character).st ** 2 / 5 / POUNDS_PER_KG
        if sheet_of(rider.character).weight_kg > 10 * basic_lift:
            feat.play.forbid(f"{beast.name} cannot carry {rider.name}.")

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        play, beast = feat.play, feat.subject
        for calm in effects.of_kind(play, beast.id, SOOTHED):
            if not effects.tied(play, calm):
                effects.begin(play, MOUNT, beast, source=feat.actor.id, tied_to=calm)


BEAST_SOOTHER = Skill(
    "beast_soother",
    "Beast-Soother",
    "Calm animals, and ride one.",
    (
        Mode("soothe", "Soothe", Beasts(), (Gestures(), ResistedByWill(), Soothe(SOOTHED))),
        Mode(
            "ride",
            "Mount a soothed beast",
            Touched(),
            (Gestures(), Fixed(Modifier("To ride it", -3)), Ride(MOUNT)),
            own_feat=True,
        ),
    ),
    Manual(
        "A Quick Contest against Will, at −1 for each extra animal. They attack nobody, and react"
        " very well to the user, until an injury, an attack or a grab. Another roll at −3 makes one"
        " a mount.",
        "Anything else that disturbs them, and when a Riding roll is due.",
        "It carries no upkeep, and ends a beast's rage. A mount carries up to ten times its Basic"
        " Lift.",
    ),
    needs=Needs(("sense_force",)),
)
