"""Two simple policies, against which the tactician is measured."""

import math
from collections.abc import Iterable
from random import Random

from msgspec import structs

from ..core.commands import Choice, Use
from ..core.play import Figure
from ..core.prospects import Hurt, Sway
from ..core.records import Query
from .courses import Course, Notion, Repertoire
from .fray import Fray
from .policy import Policy
from .search import SHORTLIST, Breadth, Search

EVERYTHING = Breadth(
    first_targets=SHORTLIST,
    leaders=1000,
    targets=SHORTLIST,
    within=0,
    surprise=math.inf,
    footwork=1000,
)
LATER = 1e-3  # damage in a later turn only breaks ties
SLIGHT = 0.01


class Greedy(Policy):
    """The most damage in this turn, less any to its own side, at whatever cost."""

    def rank(self, repertoire: Repertoire, notions: Iterable[Notion]) -> list[Course]:
        fray, notions = repertoire.fray, list(notions)
        signs = {one.id: 1 for one in fray.foes} | {one.id: -1 for one in fray.friends}

        def judge(course: Course) -> tuple[float, Course]:
            assert course.prospect is not None
            prospect = course.prospect.tempted or course.prospect
            hurts = (result for result in prospect.results if isinstance(result, Hurt))
            damage = sum(signs.get(hurt.who, 0) * hurt.points for hurt in hurts)
            waits = course.turns_away + max(0, prospect.turns - 1)
            damage *= (1 + len(prospect.again)) * (LATER / waits if waits else 1)
            return damage, structs.replace(course, prospect=prospect)

        hostile = [notion for notion in notions if notion.idea.aim != "friend"]
        trials = Search(repertoire, EVERYTHING, judge).best(hostile)
        useful = [trial.course for trial in trials if trial.value > 0]
        now = [course for course in useful if course.kind == "use"]
        chores = sorted(repertoire.chores(), key=lambda chore: not chore.is_free)
        free = [*_boosts(repertoire, notions if now else []), *(c for c in chores if c.is_free)]
        return [*free, *now, *chores, *useful] if useful else [*chores, *_search(repertoire)]

    def answer(self, fray: Fray, query: Query, action: Use) -> Choice:
        return next((option.choice for option in query.options if option.best), query.default)


class Haphazard(Policy):
    """Any legal action that bears on the fight, each as likely as the next."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng

    def rank(self, repertoire: Repertoire, notions: Iterable[Notion]) -> list[Course]:
        uses: list[tuple[Notion, tuple[Figure, ...]]] = []
        for notion in notions:
            subjects = [(one,) for one in repertoire.subjects(notion.idea)]
            uses += [(notion, aim) for aim in ([()] if notion.idea.aim == "nobody" else subjects)]
        others = [*repertoire.chores(), *_search(repertoire), repertoire.wait()]
        for index in self.rng.sample(range(count := len(uses) + len(others)), count):
            if index >= len(uses):
                return [others[index - len(uses)]]
            notion, targets = uses[index]
            if course := repertoire.course(notion, targets, notion.idea.options):
                return [course]
        return []

    def answer(self, fray: Fray, query: Query, action: Use) -> Choice:
        return self.rng.choice(query.options).choice


def _boosts(repertoire: Repertoire, notions: list[Notion]) -> list[Course]:
    """Whatever adds to this turn's damage, and leaves the turn's action free."""

    def judge(course: Course) -> tuple[float, Course]:
        results = course.prospect.results if course.prospect and course.is_free else ()
        own = (one for one in results if isinstance(one, Sway) and one.who == repertoire.me.id)
        return math.prod(1 + sway.chance * sway.menace for sway in own) - 1, course

    unaimed = [notion for notion in notions if notion.idea.aim == "nobody"]
    trials = Search(repertoire, EVERYTHING, judge).best(unaimed)
    return [trial.course for trial in trials if trial.value > SLIGHT]


def _search(repertoire: Repertoire) -> list[Course]:
    return list(filter(None, [repertoire.search()]))
