"""Standing with the dark side, and what resting gives back, in both D6 rulesets."""

from collections.abc import Iterator

from ..core import effects
from ..core.campaign import Campaign, Standing
from ..core.play import Figure, Play
from ..core.time.timeline import DAY
from . import healing, wounds
from .ability import MINUTE
from .dark_side import calling, ledger
from .sheet import settings_of
from .skills import title_of

SIDES = 6

_RENEWED = {
    "dark_side_calls": "Calling upon the dark side is no longer harder for earlier calls.",
    "hastened_until": "The Force can hasten their healing again.",
}


def _facts(play: Play, who: str, points: int) -> Iterator[str]:
    if ledger.is_consumed(play, who):
        yield "Gains a Character Point for each new Dark Side Point, and none for an adventure."
    elif points:
        if points >= SIDES:
            yield "The next point is sure to consume them."
        else:
            yield f"The next point has a {points} in {SIDES} chance of consuming them."
        if settings_of(play).dark_dice:
            yield f"The dark side offers +{points}D to Force rolls."
    for vow in effects.of_kind(play, who, ledger.ATONING):
        done, needed = vow.data["adventures"], ledger.ADVENTURES_PER_POINT
        yield f"Has atoned for {done} of the {needed} adventures that lift a point."
    if calls := int(play.recall("dark_side_calls", who) or 0):
        added = calling.PER_EARLIER_CALL * calls
        yield f"Earlier calls upon it add {added} to the next one's difficulty."
    for name, dice in calling.lost_dice(play, who).items():
        yield f"It has taken {dice}D of {title_of(name)}."


class D6Campaign(Campaign):
    dark_counts = ("dark_side_points",)
    awarding = "Each Dark Side Point that you give rolls the fall die at once."
    resting = (
        "A minute clears stuns. A wound brings a Strength roll after 3 days in one rest, or 14 when"
        " incapacitated and 35 when mortally wounded. A low roll makes it worse."
    )

    def standing(self, play: Play, who: str) -> Standing:
        points = play.resource(who, "dark_side_points")
        facts = list(_facts(play, who, points))
        if ledger.is_consumed(play, who):
            return Standing("Consumed", facts)
        if points:
            return Standing("Atoning" if play.has(who, "atoning") else "Tempted", facts)
        return Standing("Untouched", facts, touched=bool(facts))

    def rest(self, play: Play, figure: Figure, seconds: int, saved: int) -> int:
        who = figure.id
        stuns = effects.of_kind(play, who, wounds.TALLIED, wounds.STUNNED)
        if stuns and seconds >= MINUTE:
            effects.end(play, stuns, "expired")
            play.note("{0} rests, and no stun counts against them any more.", who)
        recovery = healing.RECOVERIES.get(wounds.wound_of(play, who))
        if not (recovery and figure.character.is_living) or healing.is_dying(play, figure):
            return 0
        if saved + seconds < recovery.days * DAY:
            return saved + seconds
        healing.heal_naturally(play, figure)
        return 0

    def renewed(self, play: Play, topic: str) -> str:
        return _RENEWED.get(topic, "")
