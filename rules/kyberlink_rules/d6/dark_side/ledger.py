"""Dark Side Points, the fall, and the way back."""

from ...core import effects
from ...core.events import Offered
from ...core.game import Ending, Status
from ...core.play import Figure, Play
from ...core.records import Effect
from ...core.rolling import pools
from ...core.rolling.checks import Modifier, PoolCheck
from ...core.rolling.pools import Reading
from ..codes import Code
from ..conditions import D6Condition
from ..dice import Dice
from ..sheet import settings_of, sheet_of

MOST_FALL_DICE = 10  # for one award: the seventh point is certain
POINTS_ON_RETURN = 5
ADVENTURES_PER_POINT = 2
_WARNINGS = {
    "always": "Trying it earns a Dark Side Point.",
    "on_success": "If it works, it earns a Dark Side Point.",
    "offered": "The GM may award a Dark Side Point for it.",
}


def _freed(play: Play, effect: Effect, how: Ending) -> None:
    """The tabletop will go on reporting the sheet's mark."""
    if sheet_of(play.character(effect.subject)).consumed:
        play.remember("returned_to_the_light", effect.subject, value=True)


CONSUMED = D6Condition(
    "consumed",
    Status(
        "consumed",
        "Consumed",
        "Turned to the dark side. Gets no bonus dice, and a Character Point for each Dark Side"
        " Point.",
        "is consumed by the dark side",
        "returns to the light",
    ),
    on_end=_freed,
    enduring=True,
)
ATONING = D6Condition(
    "atoning",
    Status(
        "atoning",
        "Atoning",
        "Loses a Dark Side Point for every two blameless adventures.",
        "begins to atone",
        "is no longer atoning",
        voluntary=True,
    ),
)


def is_consumed(play: Play, who: str) -> bool:
    """A plan for the players' eyes knows nothing of a secret fall."""
    if found := effects.of_kind(play, who, CONSUMED):
        return not (play.for_players and found[0].hidden)
    return sheet_of(play.character(who)).consumed and not play.recall("returned_to_the_light", who)


def is_secretly_consumed(play: Play, who: str) -> bool:
    found = effects.of_kind(play, who, CONSUMED)
    return is_consumed(play, who) and (found[0].hidden if found else play.character(who).npc)


def easing(play: Play, who: str, by: int) -> Modifier:
    """What being consumed takes from a difficulty."""
    return Modifier("Consumed", -by * is_consumed(play, who), is_secretly_consumed(play, who))


def is_tempted(play: Play, who: str) -> bool:
    return play.resource(who, "dark_side_points") > 0 and not is_consumed(play, who)


def is_offered_dice(play: Play, who: str) -> bool:
    return is_tempted(play, who) and settings_of(play).dark_dice


def consume(play: Play, figure: Figure, *, quietly: bool = False) -> None:
    if not play.has(figure.id, "consumed"):
        effects.end(play, effects.of_kind(play, figure.id, ATONING), "lost")
        # An icon would unmask an NPC, and a player must see their own.
        with play.overtly(), play.covertly(figure.character.npc):
            effects.begin(play, CONSUMED, figure, source=figure.id, quietly=quietly)


def earn(play: Play, figure: Figure, count: int, cause: str = "") -> None:
    who, secret = figure.id, play.has_secret_numbers(figure.id)
    before = play.resource(who, "dark_side_points")
    play.change(who, "dark_side_points", count, cause, secret=secret)
    effects.end(play, effects.of_kind(play, who, ATONING), "lost")
    rewarded = count if is_consumed(play, who) else 0
    for index in range(1, min(count, MOST_FALL_DICE) + 1):
        if _falls(play, who, before + index):
            consume(play, figure)
            rewarded = count - index
    secret = secret or is_secretly_consumed(play, who)
    play.change(who, "character_points", rewarded, "the dark side's reward", secret=secret)


def _falls(play: Play, who: str, total: int) -> bool:
    die, already = Dice(Code(1), "none"), is_consumed(play, who)
    cast = pools.cast(play, PoolCheck(who, "the fall die", "1D"), die)
    assert isinstance(cast.entry, int)
    below = cast.entry < total
    owed = f"{total} Dark Side Point{'s' * (total != 1)}"
    verdict = f"falls: below {owed}" if below else f"safe: not below {owed}"
    reading = Reading(cast.entry, verdict, "bad" if below else "good", drawn=die.drawn(cast))
    if already:
        reading = reading._replace(verdict="already consumed", tone="plain")
    # An NPC's fall is kept from the players even where its numbers are not.
    unmasks = is_secretly_consumed(play, who) or (below and play.character(who).npc)
    pools.show(play, cast, reading, secret=unmasks)
    return below and not already


def offer(play: Play, who: str, why: str) -> None:
    award = {"do": "adjust", "actor": who, "resource": "dark_side_points", "by": 1}
    award["reason"] = (why.rpartition(". ")[0] or why)[:200]  # without its question
    text = f"{play.character(who).name} {why}"
    play.tell(Offered(text, "Award a Dark Side Point", award, about=(who,), audience="gm"))


def answer_for(play: Play, user: Figure, power: str, *, worked: bool) -> None:
    """A dark power has been tried."""
    ruling = settings_of(play).dark_powers
    if ruling == "offered":
        offer(play, user.id, f"has tried {power}, a power of the dark side.")
    elif worked or ruling == "always":
        earn(play, user, 1, power)


def warning(play: Play) -> str:
    """For a dark power's window."""
    return _WARNINGS[settings_of(play).dark_powers]


def begin_atoning(play: Play, figure: Figure) -> None:
    with play.covertly(figure.character.npc):
        effects.begin(play, ATONING, figure, data={"adventures": 0})


def return_to_light(play: Play, figure: Figure) -> None:
    who = figure.id
    consume(play, figure, quietly=True)  # in case only the sheet said so
    effects.end(play, effects.of_kind(play, who, CONSUMED), "released")
    kept = {"dark_side_points": POINTS_ON_RETURN, "force_points": 0, "character_points": 0}
    for resource, most in kept.items():
        excess = max(0, play.resource(who, resource) - most)
        play.change(who, resource, -excess, "the way back", secret=play.has_secret_numbers(who))
    begin_atoning(play, figure)


def count_adventure(play: Play, who: str) -> None:
    for effect in effects.of_kind(play, who, ATONING):
        adventures = (int(effect.data["adventures"]) + 1) % ADVENTURES_PER_POINT
        effects.amend(play, effect, adventures=adventures)
        if adventures:
            text = "{0} has atoned for one adventure. Another will lift a Dark Side Point."
            play.note(text, who, secret=effect.hidden)
        elif play.resource(who, "dark_side_points") > 0:
            play.change(who, "dark_side_points", -1, "atonement", secret=effect.hidden)
        if play.resource(who, "dark_side_points") <= 0:
            effects.end(play, [effect], "expired")
