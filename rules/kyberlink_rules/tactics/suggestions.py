"""The tactician's courses, in words for the GM."""

from typing import NamedTuple

from ..core import temperaments
from ..core.commands import Release, Use
from ..core.game import Game
from ..core.names import listed
from ..core.prospects import Options
from ..core.state import State
from .courses import Course, Repertoire
from .fray import Fray, Memory
from .reasons import reason_for
from .tactician import Tactician

MOST_SUGGESTIONS = 10
_TIMES = {1: "", 2: ", twice", 3: ", three times", 4: ", four times"}


class Suggestion(NamedTuple):
    course: Course
    power: str  # or "move", "release", "dismiss" or "wait"
    targets: tuple[str, ...]
    options: Options
    title: str
    chance: float | None
    cost: str
    reason: str


def tactician_for(fray: Fray, temperament: str | None = None) -> Tactician:
    """A temperament that the GM has since deleted gives way to the usual one."""
    known = temperaments.of_table(fray.play.table)
    id = temperament or fray.me.character.temperament or temperaments.USUAL
    return Tactician(known.get(id) or known[temperaments.USUAL])


def suggest(
    state: State,
    game: Game,
    actor: str,
    temperament: str | None = None,
    memory: Memory | None = None,
) -> list[Suggestion]:
    """Best first. The last is always to wait."""
    fray = Fray(state, game, actor, memory)
    tactician = tactician_for(fray, temperament)
    *courses, wait = tactician.courses(Repertoire(fray))
    told = [describe(fray, tactician, one) for one in _varied(courses)[: MOST_SUGGESTIONS - 1]]
    return [*told, describe(fray, tactician, wait, alone=not courses)]


def _varied(courses: list[Course]) -> list[Course]:
    """The best way to each end: one walk toward a foe, and a use from only one spot."""
    ends: dict[object, Course] = {}
    for course in courses:
        targets = course.action.targets if isinstance(course.action, Use) else ()
        title = course.prospect.title if course.prospect and course.kind != "close" else ""
        ends.setdefault((course.kind, title, targets), course)
    return list(ends.values())


def describe(fray: Fray, tactician: Tactician, course: Course, *, alone: bool = True) -> Suggestion:
    action, prospect, metres = course.action, course.prospect, round(course.route.metres)
    reason = reason_for(fray, tactician.temperament, course, alone=alone)
    targets = tuple(map(str, action.targets)) if isinstance(action, Use) else ()
    names = listed(fray.play.figure(id, "targets").name for id in targets)
    if course.kind == "wait":
        return Suggestion(course, "wait", (), {}, "Wait", None, "", reason)
    if course.kind in ("close", "search", "flee"):
        title = {"close": f"Close in on {names}", "search": "Advance", "flee": "Flee"}[course.kind]
        x, y = course.route.points[-1]
        return Suggestion(course, "move", targets, {"x": x, "y": y}, title, None, "", reason)
    assert action is not None
    assert prospect is not None
    cost = "; ".join(toll.words for toll in prospect.tolls if toll.words)
    if not isinstance(action, Use):
        power, options = (
            ("release", {"power": action.power})
            if isinstance(action, Release)
            else ("dismiss", {"status": action.status})
        )
        return Suggestion(course, power, (), options, prospect.title, None, cost, reason)
    title = prospect.title + f" on {names}" * bool(names)
    title += _TIMES[1 + len(prospect.again)]
    title += f", after moving {max(1, metres)} m" * bool(course.route.points)
    return Suggestion(
        course, action.power, targets, action.options, title, prospect.chance, cost, reason
    )
