from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ...core.game import Manual
from ...core.play import Figure
from .. import force
from ..aims import Living, Seen
from ..conditions import conditions_on
from ..feat import Feat
from ..force_skill import ForceSkill
from ..sensing import Sweep, graded, sweeps
from ..sheet import sheet_of
from ..skill import Block, Mode, Skill, Win


class Aura(NamedTuple):
    sensitive: bool
    penalty: int
    resistance: int = 0
    susceptibility: int = 0

    def __str__(self) -> str:
        levels = zip(
            ("Dark Side Penalty", "Force Resistance", "Force Susceptibility"), self[1:], strict=True
        )
        marks = [f"{name} {level}" for name, level in levels if level]
        return ", ".join(["Force Sensitive" if self.sensitive else "not Force Sensitive", *marks])


def _false_aura(feat: Feat, subject: Figure, margin: int) -> Aura | None:
    for effect, _ in conditions_on(feat.play, subject.id):
        if int(effect.data.get("masks_by", -1)) > margin:
            return Aura(bool(effect.data["seems_sensitive"]), int(effect.data["seems_penalty"]))
    return None


def _true_aura(feat: Feat, subject: Figure) -> Aura:
    sensitive = sheet_of(subject.character).trait("force_sensitive") > 0
    penalty = feat.play.resource(subject.id, "dark_side_penalty")
    return Aura(sensitive, penalty, *force.resistance_levels(subject.character))


def _presence(feat: Feat, other: Figure, win: Win) -> str:
    if not (_false_aura(feat, other, win.margin) or _true_aura(feat, other)).sensitive:
        return ""
    skills, powers = sheet_of(other.character).skills, feat.play.game.powers
    best = max((n for id, n in skills.items() if isinstance(powers.get(id), ForceSkill)), default=0)
    return graded(best, 12, 16)


class FeelThePlace(Block):
    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        play, user = feat.play, feat.actor
        level, light, dark = (
            force.force_level(play, side, user.token).value for side in ("neither", "light", "dark")
        )
        lean = (
            ", and leans to the " + ("light" if light > dark else "dark") if light != dark else ""
        )
        strength = f"{'strong' if level > 0 else 'weak'} ({level:+})" if level else "normal"
        if level or lean:
            play.note("{0} feels that the Force here is {how}.", user.id, how=strength + lean)
        else:
            self.failed(feat)

    def failed(self, feat: Feat) -> None:
        """An ordinary place feels just as a failure does, or the secret roll would be out."""
        if not feat.mode.passive:
            feat.play.note("{0} feels nothing unusual in the Force here.", feat.actor.id)


class ReadAura(Block):
    def chance(self, feat: Feat, win: Win) -> Fraction:
        fooled = feat.knows(win.subject.id) and _false_aura(feat, win.subject, win.margin)
        return Fraction(not fooled)

    def describe(self, feat: Feat) -> str:
        return "The GM rolls in secret."

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        play, subject = feat.play, feat.subject
        false, true = _false_aura(feat, subject, wins[0].margin), _true_aura(feat, subject)
        play.note(
            "{0} reads {1}'s aura: {aura}.", feat.actor.id, subject.id, aura=str(false or true)
        )
        if false:
            feat.worked = False
            play.note(
                "That is a false aura. {0} is {aura}.", subject.id, aura=str(true), secret=True
            )

    def failed(self, feat: Feat) -> None:
        feat.play.note("{0} makes nothing of {1}'s aura.", feat.actor.id, feat.subject.id)


SENSE_FORCE = Skill(
    "sense_force",
    "Sense Force",
    "Feel Force users and the Force around you, or read an aura.",
    (
        *sweeps(Sweep("presence in the Force", _presence), FeelThePlace()),
        Mode(
            "aura", "Read an aura", Seen(), (Living(), ReadAura()), secret=True, tells_failure=True
        ),
    ),
    Manual(
        "It works as Energy Sense does, finding the nearest Force Sensitive character, and tells"
        " the Force level and its aspect. An aura shows Force Sensitive, Dark Side Penalty, Force"
        " Resistance and Force Susceptibility. False Aura contests both uses.",
        "When to roll it passively. You alone are told of a hidden token.",
        "A presence is faint if its best Force skill is under 12, and strong from 16.",
    ),
    based_on="per",
    passive=True,
    covert=True,
    supplied=True,
)
