"""The policy that weighs everything."""

import math
from collections.abc import Iterable, Iterator

from msgspec import structs

from ..core.commands import Choice, Use
from ..core.play import Figure
from ..core.records import Query, Temperament
from .courses import Course, Notion, Repertoire
from .fray import Fray
from .policy import Policy
from .search import Breadth, Search, Trial
from .worth import Scales

BREADTH = Breadth(first_targets=1, leaders=4, targets=3, within=0.4, surprise=3, footwork=1)
NEGLIGIBLE = 1e-4
WORTH_CLOSING = 0.25  # of the best action, for a turn of walking to be offered beside it


class Tactician(Policy):
    def __init__(self, temperament: Temperament) -> None:
        self.temperament, self.merciful = temperament, temperament.mercy > 0

    def rank(self, repertoire: Repertoire, notions: Iterable[Notion]) -> Iterator[Course]:
        fray = repertoire.fray
        scales = Scales(fray, self.temperament)

        def judge(course: Course) -> tuple[float, Course]:
            assert course.prospect is not None
            value, tempted = scales.of(course.prospect, course.turns_away), course.prospect.tempted
            if tempted and (more := scales.of(tempted, course.turns_away)) > value:
                return more, structs.replace(course, prospect=tempted)
            return value, course

        def priority(figure: Figure) -> float:
            """The most to be gained for the least."""
            mettle = fray.mettles[figure.id]
            return (sum(scales.shares(figure.id)) + 0.01) / math.sqrt(0.3 + mettle.toughness)

        if fray.mettle.vigour < self.temperament.flees_below:
            yield from filter(None, [repertoire.flight()])
        chores = []
        for value, chore in map(judge, repertoire.chores()):
            if value > NEGLIGIBLE and chore.is_free and not chore.strides:
                yield chore  # nothing could outrank it, so a turn need not wait for the search
            else:
                chores.append((value, chore))
        search = Search(repertoire, BREADTH, judge, priority, scales.hope)
        found = search.best(notions)

        def with_chores(trials: Iterable[Trial]) -> list[tuple[float, Course]]:
            return [*chores, *((trial.value, trial.course) for trial in trials)]

        best = max((value for value, course in with_chores(found) if not course.is_free), default=0)
        bars = {"close": max(NEGLIGIBLE, WORTH_CLOSING * best)}

        def worthwhile(trials: Iterable[Trial]) -> list[Course]:
            judged = sorted(with_chores(trials), key=lambda pair: -pair[0])
            return [course for value, course in judged if value > bars.get(course.kind, NEGLIGIBLE)]

        told = _up_to_the_action(worthwhile(found))
        yield from told
        # A turn stops at its action, so only a list of suggestions pays for the rest.
        yield from (one for one in worthwhile(search.with_runners_up(found)) if one not in told)
        if best <= NEGLIGIBLE and fray.mettle.vigour >= self.temperament.flees_below:
            yield from filter(None, [repertoire.search()])

    def answer(self, fray: Fray, query: Query, action: Use) -> Choice:
        prospects = fray.game.fighting.weigh(fray.play, query, action)
        if not prospects:
            return query.default
        scales = Scales(fray, self.temperament)
        values = {
            choice: scales.less_tolls(scales.of_results(prospect), prospect)
            for choice, prospect in prospects.items()
        }
        return max(values, key=lambda choice: (values[choice], choice == query.default))


def _up_to_the_action(courses: list[Course]) -> list[Course]:
    """What is free goes ahead of the best action, unless it would take a better action's stride."""
    action = next((course for course in courses if not course.is_free), None)
    if action is None:
        return courses
    place, walks = courses.index(action), bool(action.route.points)
    lesser = [one for one in courses[place:] if one.is_free and not (walks and one.strides)]
    return [*courses[:place], *lesser, action]
