"""Dark Side Points, and the reckoning at the end of the day."""

from math import ceil

from ...core import effects
from ...core.commands import MAX_WAIT
from ...core.game import Status
from ...core.play import Figure, Play
from ...core.records import Tally
from ...core.rolling.checks import Check, Modifier
from ..checks import attribute_check
from ..conditions import GONE, GurpsCondition, mark
from ..force import FULL_CORRUPTION
from ..rolls import roll

POINTS_PER_FAILURE = 5
GAVE_WAY = "a failed roll against the dark side"

CORRUPTED = GurpsCondition(
    "corrupted",
    Status(
        "corrupted",
        "Corrupted",
        "Wholly given to the dark side, with glowing yellow eyes.",
        "is wholly corrupted",
        "is no longer wholly corrupted",
    ),
)


def _tally(who: str) -> str:
    return f"earned today {who}"


def earned_today(play: Play, who: str) -> int:
    return play.tallied(_tally(who))


def earn(play: Play, who: str, points: int, cause: str = "") -> None:
    """Taking points away also takes them out of today's."""
    play.change(who, "dark_side_points", points, cause, secret=play.has_secret_numbers(who))
    before = earned_today(play, who)
    if (today := max(0, before + points)) != before:
        play.draft.put(Tally(_tally(who), today, play.clock.now + MAX_WAIT))


def change_penalty(play: Play, who: str, by: int, cause: str = "") -> None:
    before = play.resource(who, "dark_side_penalty")
    after = max(0, min(before + by, FULL_CORRUPTION))
    secret = play.has_secret_numbers(who)
    play.change(who, "dark_side_penalty", after - before, cause, secret=secret)
    if after < FULL_CORRUPTION:
        effects.end(play, effects.of_kind(play, who, CORRUPTED), "expired")
    elif before < FULL_CORRUPTION:
        mark(play, CORRUPTED, Figure(play.character(who), None))
        text = "Replace {0}'s virtuous disadvantages with dark ones, and add the yellow eyes (−1)."
        play.note(text, who, secret=True)


def reckoning(play: Play, who: str, today: int) -> Check:
    fallen = play.resource(who, "dark_side_penalty") >= FULL_CORRUPTION
    return attribute_check(play, play.character(who), "will", "against the dark side").plus(
        Modifier("Dark Side Points gained today", -today),
        Modifier("Wholly corrupted", 10 * fallen),
    )


def reckon(play: Play, who: str) -> None:
    tally = play.tally(_tally(who))
    if tally is None:
        return
    play.draft.drop(tally)
    if not tally.count or play.has(who, *GONE):
        return
    fallen = play.resource(who, "dark_side_penalty") >= FULL_CORRUPTION
    result = roll(play, reckoning(play, who, tally.count))
    failure = max(1, -result.margin)
    if result.success:
        play.note("{0} holds the dark side at bay.", who, secret=play.has_secret_numbers(who))
    elif fallen:
        secret = play.has_secret_numbers(who)
        play.change(who, "forfeited_points", POINTS_PER_FAILURE * failure, GAVE_WAY, secret=secret)
        text = "Take them from {0}'s attributes or advantages, or add disadvantages."
        play.note(text, who, secret=True)
    else:
        change_penalty(play, who, ceil(failure / 10), GAVE_WAY)
