"""Finding the best courses without asking the rules about every one.

Each idea is tried on its likeliest target. Only the leaders are then tried on further targets,
on groups, with their extras and from other spots, so the work hardly grows with the fight.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct

from ..core.play import Figure
from ..core.prospects import Idea, Options
from .courses import Course, Footwork, Notion, Repertoire

SHORTLIST = 12  # targets whose ease is asked
LARGEST_GROUP = 8
WORTH_THE_WALK = 1.1
PODIUM = 3  # the head of a list, where even what trails is tried with its extras
A_STEP = 2  # metres; so short a stride changes nothing
AT_HAND = 3  # metres

Judge = Callable[[Course], tuple[float, Course]]  # it may settle which prospect the course has
Hope = Callable[[Figure, float], float]  # the most to expect against a foe, so many turns away


class Breadth(NamedTuple):
    first_targets: int
    leaders: int
    targets: int
    within: float  # of the best value, for an idea to be a leader
    surprise: float  # how many times better than its promise a further target may turn out
    footwork: int  # trials that are tried from another spot


class Trial(Struct, frozen=True):
    value: float
    course: Course
    notion: Notion
    targets: tuple[Figure, ...]
    options: Options


class Aim(Struct, frozen=True):
    targets: tuple[Figure, ...]
    promise: float = 1  # a guess, to compare with the idea's other aims
    turns_away: float = 0


class Line(Struct, frozen=True):
    """An idea, and how far it has been followed."""

    notion: Notion
    aims: list[Aim]
    untried: list[Aim]
    trials: list[Trial]


class Search:
    def __init__(
        self,
        repertoire: Repertoire,
        breadth: Breadth,
        judge: Judge,
        priority: Callable[[Figure], float] = lambda figure: 1,
        hope: Hope = lambda foe, turns_away: math.inf,
    ) -> None:
        self.repertoire, self.breadth = repertoire, breadth
        self.judge, self.priority, self.hope = judge, priority, hope
        self._shortlists: dict[tuple[str, float], list[Aim]] = {}
        self._to_beat = 0.0
        self._put_off: list[tuple[Notion, Aim]] = []
        self._unfollowed: list[Line] = []

    def best(self, notions: Iterable[Notion]) -> list[Trial]:
        """For each idea and first target that was tried, the best way that was found."""
        breadth = self.breadth
        aimed = ((notion, self._aims(notion.idea)) for notion in notions)
        lines = [Line(notion, aims, aims[: breadth.targets], []) for notion, aims in aimed if aims]
        # What is within reach may show that no walk is worth taking.
        for line in sorted(lines, key=lambda line: line.aims[0].turns_away):
            self._open(line)
        lines = [line for line in lines if line.trials]
        found: list[Trial] = []
        strikes: list[float] = []  # a walk or a boost must not crowd them out of the lead
        for line in sorted(lines, key=lambda line: -line.trials[0].value):
            first = line.trials[0]
            close = not strikes or first.value >= breadth.within * strikes[0]
            if close and len(strikes) < breadth.leaders:
                found += self._follow(line)
            else:
                found += line.trials
                self._unfollowed.append(line)
            if first.course.kind == "use" and first.targets:
                strikes.append(first.value)
        found = _ranked(found)
        return _ranked([*map(self._moved, found[: breadth.footwork]), *found[breadth.footwork :]])

    def with_runners_up(self, found: Sequence[Trial]) -> list[Trial]:
        """What `best` found, and what it passed over because that could hardly have come first."""
        firsts = [line.trials[0] for line in self._unfollowed]
        plain = [one for one in found[:PODIUM] if one in firsts and one.course.kind == "use"]
        return _ranked(
            [
                *(self._with_extras(one) if one in plain else one for one in found),
                *(self._try(notion, aim.targets) for notion, aim in self._put_off),
            ]
        )

    def _open(self, line: Line) -> None:
        notion, idea = line.notion, line.notion.idea
        while line.untried and len(line.trials) < self.breadth.first_targets:
            aim = line.untried.pop(0)
            far = aim.turns_away and idea.aim == "foe"
            if far and idea.at_best * self.hope(aim.targets[0], aim.turns_away) < self._to_beat:
                self._put_off.append((notion, aim))
                break
            line.trials.extend(filter(None, [self._try(notion, aim.targets)]))
        line.trials.sort(key=lambda trial: -trial.value)

    def _follow(self, line: Line) -> list[Trial]:
        first, trials = line.trials[0], list(line.trials)
        promised = next(aim.promise for aim in line.aims if aim.targets is first.targets)
        for aim in line.untried:
            if 0 < self.breadth.surprise * first.value * aim.promise / promised < self._to_beat:
                self._put_off.append((line.notion, aim))
            else:
                trials += filter(None, [self._try(line.notion, aim.targets)])
        best, *others = _ranked(trials)
        return [self._refined(best, line.aims), *others]

    def _aims(self, idea: Idea) -> list[Aim]:
        if idea.aim == "nobody":
            return [Aim(())]
        aims = self._shortlist(idea)
        if ease := idea.ease:
            return _likeliest(
                [Aim(aim.targets, aim.promise * ease(*aim.targets), aim.turns_away) for aim in aims]
            )
        return aims

    def _shortlist(self, idea: Idea) -> list[Aim]:
        key, repertoire = (idea.aim, idea.reach), self.repertoire
        if key not in self._shortlists:
            aims = []
            for one in repertoire.subjects(idea):
                turns = repertoire.turns_to(one, idea.reach)
                aims.append(Aim((one,), self.priority(one) / (1 + turns) ** 2, turns))
            self._shortlists[key] = _likeliest(aims)[:SHORTLIST]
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
        if course is None:
            return None
        value, course = self.judge(course)
        if value > self._to_beat and not course.is_free:
            self._to_beat = value
        return Trial(value, course, notion, targets, options)

    def _refined(self, best: Trial, aims: Sequence[Aim]) -> Trial:
        if best.course.kind != "use":
            return best
        return self._with_extras(self._widened(best, [one for aim in aims for one in aim.targets]))

    def _with_extras(self, best: Trial) -> Trial:
        notion = best.notion
        for extra in notion.idea.extras:
            best = _better(best, self._try(notion, best.targets, {**best.options, **extra}))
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

    def _moved(self, trial: Trial) -> Trial:
        """The same use from another spot, where it is clearly better there."""
        repertoire, idea, course = self.repertoire, trial.notion.idea, trial.course
        standing = course.kind == "use" and idea.aim == "foe" and not course.route.points
        if not (standing and trial.value > 0 and repertoire.stride > A_STEP):
            return trial
        crowded = idea.reach > AT_HAND and repertoire.is_crowded(AT_HAND)
        if crowded and not repertoire.fray.game.fighting.cramped_up_close:
            return trial
        way: Footwork = "withdraw" if crowded else "advance"
        moved = self._try(trial.notion, trial.targets, trial.options, way)
        return moved if moved and moved.value > WORTH_THE_WALK * trial.value else trial


def _likeliest(aims: list[Aim]) -> list[Aim]:
    return sorted([aim for aim in aims if aim.promise > 0], key=lambda aim: -aim.promise)


def _ranked(trials: Sequence[Trial | None]) -> list[Trial]:
    return sorted(filter(None, trials), key=lambda trial: -trial.value)


def _better(best: Trial, other: Trial | None) -> Trial:
    return other if other and other.value > best.value else best
