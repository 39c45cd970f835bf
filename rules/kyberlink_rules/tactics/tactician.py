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
from .search import Breadth, Search
from .worth import Scales

BREADTH = Breadth(first_targets=1, leaders=4, targets=3, within=0.4)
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
        judged = []
        for value, chore in map(judge, repertoire.chores()):
            if value > NEGLIGIBLE and chore.is_free and not chore.strides:
                yield chore  # nothing could outrank it, so a turn need not wait for the search
            else:
                judged.append((value, chore))
        trials = Search(repertoire, judge, priority).best(notions, BREADTH)
        judged += ((trial.value, trial.course) for trial in trials)
        judged.sort(key=lambda pair: -pair[0])
        best = next((value for value, course in judged if not course.is_free), 0)
        bars = {"close": max(NEGLIGIBLE, WORTH_CLOSING * best)}
        yield from _free_first([c for value, c in judged if value > bars.get(c.kind, NEGLIGIBLE)])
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


def _free_first(courses: list[Course]) -> list[Course]:
    """What is free goes ahead of the best action, unless it would take that action's stride."""
    action = next((course for course in courses if not course.is_free), None)
    walks = bool(action and action.route.points)
    return sorted(courses, key=lambda course: not course.is_free or (walks and course.strides))
