"""A Deflect skill by itself, against an attack that was rolled in the game system."""

from collections.abc import Iterable, Sequence

from ..core import effects
from ..core.fields import Number
from ..core.rolling.checks import Modifier
from ..core.targets import distance_to, other_target
from . import concentration, defenses, sight
from .aims import SelfWithTargets
from .feat import Feat
from .modifiers import Gestures
from .ranges import range_penalty
from .skill import Block, Mode, Win

AUTOMATIC = (
    "It is offered as a defence against {what}, at −1 for each full 2d of damage and −1 for each"
    " earlier use since the user's last turn. It counts as a parry, so stun, posture and Combat"
    " Reflexes apply and shock does not. If a friend's own defence fails, the user is asked whether"
    " to deflect for them, with range penalties. A hit that is rolled in the game system offers"
    " it to its target. To protect someone else from one, target them and use the skill by itself."
)
RULINGS = (
    "It rolls the full skill, and is never a repeated attempt. It cannot stop Force Lightning. Only"
    " someone who has learned it is asked to protect a friend, who must be in sight."
)


class Deflect(Block):
    fields = (Number("damage_dice", "The attack's dice of damage", 1, 1, 1000, whole=True),)

    def require(self, feat: Feat) -> None:
        if ward := other_target(feat.attempt, feat.title):
            feat.attempt.require_sight(ward)

    def modifiers(self, feat: Feat) -> Iterable[Modifier]:
        play, attempt, who = feat.play, feat.attempt, feat.actor.id
        dice = attempt.whole("damage_dice")
        yield from defenses.deflection_modifiers(play, who, feat.skill.id, dice)
        if ward := other_target(feat.attempt, feat.title):
            yield range_penalty(distance_to(attempt, ward))
        groping = sight.to_defend(play, feat.actor, invisible=False)
        if not groping.ready:
            yield groping.unaided

    def describe(self, feat: Feat) -> str:
        ward = other_target(feat.attempt, feat.title)
        return f"It protects {ward.name}." if ward else ""

    def attempted(self, feat: Feat) -> None:
        play = feat.play
        effects.end(play, sight.to_defend(play, feat.actor, invisible=False).ready, "expired")
        defenses.count(play, feat.actor, feat.skill.id)
        concentration.distract(play, feat.actor.id)

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        feat.play.note("{0} deflects it.", feat.actor.id, tone="good")

    def failed(self, feat: Feat) -> None:
        feat.play.note("{0} fails to deflect it.", feat.actor.id, tone="bad")


DEFLECT = Mode(
    "deflect",
    "Deflect",
    SelfWithTargets(),
    (Deflect(), Gestures()),
    reaction=True,
    defense=True,
    tells_failure=True,
)
