"""Why a course is worth taking, in one line. It tells of the result that weighed most."""

from collections.abc import Iterable

from ..core.fighting import are_foes, side_of
from ..core.names import listed
from ..core.prospects import Enthrall, Hurt, Mend, Prospect, Result, Sway
from ..core.records import Temperament
from .courses import Course
from .fray import SUBDUED, Fray
from .worth import Scales

LIKELY = 0.15
CERTAIN = 1 - 1e-9
NOTICEABLE = 0.1
NAMES_TOLD = 2


def reason_for(fray: Fray, temperament: Temperament, course: Course, *, alone: bool) -> str:
    if course.reason:
        return course.reason
    if course.kind == "flee":
        return f"Is down to {fray.mettle.vigour:.0%} of their health, and would rather live."
    if course.prospect is None:
        return _idleness(fray) if alone else "Does nothing, and spends nothing."
    if course.kind == "close":
        turns = "next turn" if course.turns_away == 1 else f"in {course.turns_away} turns"
        metres, title = course.route.metres, course.prospect.title
        return f"Moves {metres:.0f} m, to be in range for {title} {turns}."
    return _of_prospect(Scales(fray, temperament), course.prospect)


def _idleness(fray: Fray) -> str:
    if fray.foes:
        return "Nothing that they can do to a foe is worth its risk or its cost."
    if held := [one for one in fray.enemies if fray.mettles[one.id].fragile]:
        return f"An attack would only bring {listed(one.name for one in held)} back into the fight."
    thralls = (one for one in fray.friends if are_foes(fray.liege, one.character))
    if fray.enemies or any(one.id != fray.me.id for one in thralls):
        return "Every foe in sight is out of the fight."
    if side_of(fray.liege) is None:
        return "Has no side, and so no foe."
    return "No foe is in sight."


def _of_prospect(scales: Scales, prospect: Prospect) -> str:
    fray = scales.fray
    weighed = sorted(prospect.results, key=lambda result: -scales.of_result(result))
    if not weighed:
        return "Does nothing unless a further price is paid."
    main, friends = weighed[0], {one.id for one in fray.friends}
    helped = (r for r in weighed[1:] if scales.of_result(r) > 0)
    others = (r for r in helped if (r.who in friends) == (main.who in friends))
    alike = {r.who: r for r in others if r.who != main.who and _gist(r) == _gist(main)}
    whom = _names(fray, [main.who, *alike]) + ("" if alike else _why_them(scales, main))
    line = _outcome(fray, main, whom, [main, *alike.values()])
    if isinstance(main, Sway | Enthrall) and not alike and main.chance < prospect.chance - 0.05:
        line += f", {_spread([main.chance])} of the time"
    harmed = (r.who for r in weighed if r.who != fray.me.id and scales.of_result(r) < 0)
    if risked := [who for who in dict.fromkeys(harmed) if who in friends]:
        line += f", at some risk to {_names(fray, risked)}"
    if prospect.turns > 1:
        line += f", after {prospect.turns} turns"
    return line.replace(",,", ",").rstrip(",") + "."


def _names(fray: Fray, ids: list[str]) -> str:
    names = ["themself" if id == fray.me.id else fray.figures[id].name for id in ids]
    if len(names) > NAMES_TOLD + 1:
        names[NAMES_TOLD:] = [f"{len(names) - NAMES_TOLD} others"]
    return listed(names)


def _why_them(scales: Scales, result: Result) -> str:
    fray = scales.fray
    mettle, others = fray.mettles[result.who], [o.id for o in fray.foes if o.id != result.who]
    if not others or len(others) == len(fray.foes):
        return ""
    if mettle.held and isinstance(result, Hurt):
        return ", who cannot strike back,"
    if all(mettle.menace > 1.2 * fray.mettles[id].menace for id in others):
        return ", the most dangerous foe,"
    if mettle.vigour < 0.7 and isinstance(result, Hurt):
        return ", who is hurt already,"
    return ""


def _gist(result: Result) -> object:
    """Results with the same gist can share a sentence."""
    match result:
        case Hurt(fells=chance) | Mend(revives=chance):
            return type(result), chance >= LIKELY
        case Sway(menace=menace, toughness=toughness):
            return menace <= -1, menace + toughness < 0, menace <= toughness
    return type(result)


def _outcome(fray: Fray, result: Result, whom: str, alike: list[Result]) -> str:
    if isinstance(result, Hurt):
        hurts = [one for one in alike if isinstance(one, Hurt)]
        if result.fells >= LIKELY:
            chances = _spread(hurt.fells for hurt in hurts)
            return f"Takes {whom} out of the fight {chances} of the time"
        return f"Wears down {whom} by {_spread(hurt.share for hurt in hurts)} on average"
    if isinstance(result, Mend):
        return f"Brings {whom} back into the fight" if result.revives >= LIKELY else f"Heals {whom}"
    if isinstance(result, Enthrall):
        return f"Turns {whom} to this side {_span(result.rounds)}"
    return f"{_swaying(fray, result, whom)} {_span(result.rounds)}"


def _swaying(fray: Fray, sway: Sway, whom: str) -> str:
    if sway.menace <= -1:
        return f"Stops {whom} acting"
    if sway.menace < 0 or sway.toughness < 0:
        change = sway.menace + sway.toughness
        if change < 0:
            return f"Hampers {whom}" if sway.menace <= sway.toughness else f"Lays {whom} open"
    own = sway.who == fray.me.id
    if not own:
        return f"Helps {whom} hit harder" if sway.menace > sway.toughness else f"Protects {whom}"
    gains = {_deadlier(sway.menace): sway.menace, "harder to hurt": sway.toughness}
    least = min(NOTICEABLE, max(gains.values()))
    return "Is " + listed(words for words, gain in gains.items() if gain >= least)


def _deadlier(gain: float) -> str:
    if gain < 0.95:
        return f"{_spread([gain])} deadlier"
    return "twice as deadly" if gain < 1.5 else "several times as deadly"


def _spread(shares: Iterable[float]) -> str:
    """What may or may not happen never reads as 0% or 100%."""
    figures = sorted(
        {100 if one > CERTAIN else min(99, max(1, round(100 * one))) for one in shares}
    )
    return f"{figures[0]}–{figures[-1]}%" if figures[1:] else f"{figures[0]}%"


def _span(rounds: float) -> str:
    if rounds > SUBDUED:
        return "for the rest of the fight"
    return "for a round" if rounds < 1.5 else f"for about {rounds:.0f} rounds"
