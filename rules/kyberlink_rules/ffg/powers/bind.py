from collections.abc import Iterable, Mapping

from ...core.fields import Number, Pick
from ...core.game import Manual, Status
from ...core.play import Play
from ...core.records import Effect, Value
from .. import harm
from ..aims import Targets
from ..blocks import Critical, Inflict, Wound, rounds, through_their_turn
from ..conditions import DISORIENTED, IMMOBILIZED, STAGGERED, FfgCondition
from ..dice import counted
from ..feat import Feat
from ..power import ForcePower
from ..ranges import EXTREME, SHORT
from ..riders import Coloured, if_dark, if_passed, unless_dark
from ..rolls import SITUATION, Opposed
from ..shifting import Shift
from ..upgrades import Extra, Steps, Sustain, Upgrade
from ..use import Block, Mode, Price, Result


def _squeeze(play: Play, effect: Effect) -> None:
    harm.strain(play, effect.subject, int(effect.data["strain"]), "acting while bound")


GRIPPED = FfgCondition(
    "gripped",
    Status("gripped", "Gripped", "Each action costs strain.", "is gripped", "is no longer gripped"),
    on_action=_squeeze,
    burden=lambda effect: int(effect.data["strain"]),
    reminds=lambda effect: f"each action costs {effect.data['strain']} strain",
)


def _grip(feat: Feat, result: Result) -> Mapping[str, Value]:
    return {"strain": feat.score("willpower")}


class Disorient(Steps):
    def parts(self, feat: Feat) -> Iterable[Block]:
        if not (number := self.bought(feat)):
            return [self]
        phrase = f"disorient them for {counted(number, 'round')}"
        return [self, Inflict(DISORIENTED, phrase, lambda feat, subject: rounds(feat, number))]


class Haul(Shift):
    """Each activation is a band."""

    fields = (
        Pick("direction", "Direction", {"toward": "Closer", "away": "Farther"}),
        Number("bands", "Range bands, at 1 point each", 1, 1, EXTREME, whole=True),
    )

    def prices(self, feat: Feat) -> Iterable[Price]:
        return [Price("further bands", feat.attempt.whole("bands") - 1)]

    def course(self, feat: Feat) -> tuple[str, int]:
        return feat.attempt.text("direction"), feat.attempt.whole("bands")


_MASTERY = if_passed(
    unless_dark(Inflict(STAGGERED, "stagger {}", through_their_turn, first_only=True, brief=True)),
    if_dark(Critical("Force points spent", lambda feat, result: 10 * sum(result.spent))),
)
_BIND = (
    Targets(SHORT, magnitude=Upgrade("magnitude", 2)),
    Inflict(IMMOBILIZED, "immobilize {}"),
    Disorient(Upgrade("strength"), "disorient"),
    Extra("strain", "Acting costs strain", Inflict(GRIPPED, "grip them", facts=_grip), points=1),
    Extra("shift", "Move them a range band", Haul(), points=1),
    Sustain(3),
    Coloured(),
    if_dark(Wound(lambda feat: feat.points)),
    Extra(
        *("mastery", "Mastery: opposed Discipline", _MASTERY),
        *(Opposed("discipline", "discipline", optional=True), *SITUATION),
    ),
)

BIND = ForcePower(
    "bind",
    "Hold an enemy fast, or crush them.",
    (Mode("bind", "Bind", _BIND, 1, hostile=True),),
    Manual(
        "One point immobilizes a target within short range until the end of the user's next turn."
        " If any point came from a dark pip, each target also suffers a wound for every point"
        " spent, ignoring soak. Range is 1 point, and Magnitude 2. For 1 point each, Strength"
        " disorients for a round per upgrade, the target's every action costs strain equal to the"
        " user's Willpower, or the target moves a range band. Duration commits 3 dice to keep it"
        " all up. Mastery adds an opposed Discipline check against the first target: a success"
        " staggers them through their next turn or, with a dark pip, inflicts a Critical Injury at"
        " +10 for each point spent.",
        rulings="A failed Mastery check leaves the rest standing. Committed dice do not prolong the"
        " stagger, or repeat the wounds. A target is moved along the ground, to just inside"
        " its new band.",
    ),
)
