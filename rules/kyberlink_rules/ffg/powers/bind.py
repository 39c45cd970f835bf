import math
from collections.abc import Iterable, Mapping

from ...core import effects, motion
from ...core.fields import Number, Pick
from ...core.game import Manual, Status
from ...core.play import Figure, Play
from ...core.records import Due, Effect, Value
from .. import harm
from ..aims import Targets
from ..blocks import Critical, Inflict, Wound, rounds
from ..conditions import DISORIENTED, IMMOBILIZED, STAGGERED, FfgCondition
from ..dice import counted
from ..feat import Feat
from ..power import ForcePower
from ..ranges import ENDS, ENGAGED, EXTREME, SHORT, band_to
from ..rolls import SITUATION, Opposed
from ..upgrades import Coloured, Extra, Steps, Sustain, Upgrade, if_dark, if_passed, unless_dark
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


def _through_their_turn(feat: Feat, subject: Figure) -> Due:
    return effects.end_of_next_turn(feat.play, subject.id)


class Disorient(Steps):
    def parts(self, feat: Feat) -> Iterable[Block]:
        if not (number := self.bought(feat)):
            return [self]
        phrase = f"disorient them for {counted(number, 'round')}"
        return [self, Inflict(DISORIENTED, phrase, lambda feat, subject: rounds(feat, number))]


class Shift(Block):
    """Each activation is a band, and they end just inside the last."""

    fields = (
        Pick("direction", "Direction", {"toward": "Closer", "away": "Farther"}),
        Number("bands", "Range bands, at 1 point each", 1, 1, EXTREME, whole=True),
    )

    def prices(self, feat: Feat) -> Iterable[Price]:
        return [Price("further bands", feat.attempt.whole("bands") - 1)]

    def describe(self, feat: Feat) -> str:
        way = "farther" if feat.options["direction"] == "away" else "closer"
        return f"move them {counted(feat.attempt.whole('bands'), 'band')} {way}"

    def apply(self, feat: Feat, result: Result) -> None:
        for subject in feat.subjects:
            if metres := self._metres(feat, subject):
                way = feat.attempt.text("direction")
                moved, _ = motion.carry(feat.play, subject, metres, way, feat.actor.token)
                feat.play.note("{0} is moved {metres:g} m.", subject.id, metres=round(moved, 1))

    def _metres(self, feat: Feat, subject: Figure) -> float:
        """Along the ground, although a band is measured through the air."""
        attempt, here, there = feat.attempt, feat.actor.token, subject.token
        band, bands = band_to(attempt, subject), attempt.whole("bands")
        away = feat.options["direction"] == "away"
        goal = min(EXTREME, band + bands) if away else max(ENGAGED, band - bands)
        if goal == band:
            return 0
        rise = there.elevation - here.elevation if here and there else 0
        lines = (attempt.distance(subject) or 0, ENDS[goal - 1] + 1 if away else ENDS[goal] - 1)
        now, then = (math.sqrt(max(0, line**2 - rise**2)) for line in lines)
        return abs(then - now)


_MASTERY = if_passed(
    unless_dark(Inflict(STAGGERED, "stagger {}", _through_their_turn, first_only=True, brief=True)),
    if_dark(Critical("Force points spent", lambda feat, result: 10 * sum(result.spent))),
)
_BIND = (
    Targets(SHORT, magnitude=Upgrade("magnitude", 2)),
    Inflict(IMMOBILIZED, "immobilize {}"),
    Disorient(Upgrade("strength"), "disorient"),
    Extra("strain", "Acting costs strain", Inflict(GRIPPED, "grip them", facts=_grip), points=1),
    Extra("shift", "Move them a range band", Shift(), points=1),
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
