"""Finding the best courses without asking the rules about every one.

Each idea is tried on its likeliest target. Only the leaders are then tried on further targets,
on groups, with their extras and from other spots, so the work hardly grows with the fight.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from ..core.play import Figure
from ..core.prospects import Idea, Options
from .courses import Course, Footwork, Notion, Repertoire

SHORTLIST = 12  # targets whose ease is asked
LARGEST_GROUP = 8
WORTH_THE_WALK = 1.1
A_STEP = 2  # metres; so short a stride changes nothing
AT_HAND = 3  # metres

Judge = Callable[[Course], tuple[float, Course]]  # it may settle which prospect the course has


class Breadth(NamedTuple):
    first_targets: int
    leaders: int
    targets: int
    within: float  # of the best value, for an idea to be a leader


class Trial(Struct, frozen=True):
    value: float
    course: Course
    notion: Notion
    targets: tuple[Figure, ...]
    options: Options


class Search:
    def __init__(
        self, repertoire: Repertoire, judge: Judge, priority: Callable[[Figure], float]
    ) -> None:
        self.repertoire, self.judge, self.priority = repertoire, judge, priority
        self._shortlists: dict[tuple[str, float], list[tuple[float, Figure]]] = {}

    def best(self, notions: Iterable[Notion], breadth: Breadth) -> list[Trial]:
        """For each idea and first target that was tried, the best way that was found."""
        lines = [self._open(notion, breadth) for notion in notions]
        lines = sorted((line for line in lines if line[0]), key=lambda line: -line[0][0].value)
        found: list[Trial] = []
        strikes: list[float] = []  # a walk or a boost must not crowd them out of the lead
        for trials, aims, rest in lines:
            close = not strikes or trials[0].value >= breadth.within * strikes[0]
            leads = close and len(strikes) < breadth.leaders
            if trials[0].course.kind == "use" and trials[0].targets:
                strikes.append(trials[0].value)
            if leads:
                more = (self._try(trials[0].notion, aim) for aim in rest)
                first, *others = _ranked([*trials, *more])
                trials = [self._refined(first, [aim[0] for aim in aims if aim]), *others]
            found += trials
        return _ranked(found)

    def _open(
        self, notion: Notion, breadth: Breadth
    ) -> tuple[list[Trial], list[tuple[Figure, ...]], list[tuple[Figure, ...]]]:
        """The first trials, every aim, and the aims that a leader has yet to try."""
        aims = self.aims(notion.idea)
        trials, left = list[Trial](), aims[: breadth.targets]
        while left and len(trials) < breadth.first_targets:
            trials += filter(None, [self._try(notion, left.pop(0))])
        return _ranked(trials), aims, left

    def aims(self, idea: Idea) -> list[tuple[Figure, ...]]:
        """The likeliest first."""
        if idea.aim == "nobody":
            return [()]
        listed = self._shortlist(idea)
        if ease := idea.ease:
            eased = ((weight * ease(one), one) for weight, one in listed)
            listed = sorted((pair for pair in eased if pair[0] > 0), key=lambda pair: -pair[0])
        return [(one,) for _, one in listed]

    def _shortlist(self, idea: Idea) -> list[tuple[float, Figure]]:
        key, repertoire = (idea.aim, idea.reach), self.repertoire
        if key not in self._shortlists:
            weighed = [
                (self.priority(one) / (1 + repertoire.turns_to(one, idea.reach)) ** 2, one)
                for one in repertoire.subjects(idea)
            ]
            weighed.sort(key=lambda pair: -pair[0])
            self._shortlists[key] = [pair for pair in weighed[:SHORTLIST] if pair[0] > 0]
        return self._shortlists[key]

    def _try(
        self,
        notion: Notion,
        targets: tuple[Figure, ...],
        options: Options | None = None,
        footwork: Footwork | None = None,
    ) -> Trial | None:
        options = notion.idea.options if options is None else options
        course = self.repertoire.course(notion, targets, options, footwork)
        return Trial(*self.judge(course), notion, targets, options) if course else None

    def _refined(self, best: Trial, others: Sequence[Figure]) -> Trial:
        if best.course.kind != "use":
            return best
        notion = best.notion
        best = self._widened(best, others)
        for extra in notion.idea.extras:
            best = _better(best, self._try(notion, best.targets, {**best.options, **extra}))
        if notion.idea.aim == "foe" and not best.course.route.points:
            for way, bar in self._footwork(notion.idea):
                moved = self._try(notion, best.targets, best.options, way)
                if moved and moved.value > bar * best.value > 0:
                    return moved
        return best

    def _widened(self, best: Trial, others: Sequence[Figure]) -> Trial:
        room, misses = min(best.notion.idea.most, LARGEST_GROUP), 0
        for other in others:
            if len(best.targets) >= room or misses == 2:
                break
            if other.id != best.targets[0].id:
                wider = _better(best, self._try(best.notion, (*best.targets, other), best.options))
                best, misses = wider, misses + (wider is best)
        return best

    def _footwork(self, idea: Idea) -> Iterator[tuple[Footwork, float]]:
        """Each way to go first, with the share of the value that the use must then have."""
        repertoire = self.repertoire
        if repertoire.stride <= A_STEP:
            return
        if idea.reach > AT_HAND and repertoire.is_crowded(AT_HAND):
            yield "withdraw", WORTH_THE_WALK
        else:
            yield "advance", WORTH_THE_WALK


def _ranked(trials: Sequence[Trial | None]) -> list[Trial]:
    return sorted(filter(None, trials), key=lambda trial: -trial.value)


def _better(best: Trial, other: Trial | None) -> Trial:
    return other if other and other.value > best.value else best
