"""A way of choosing, and a turn played by it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence

from ..core.commands import Choice, Command, Use
from ..core.prospects import Idea, Options
from ..core.records import Query
from .courses import Course, Notion, Repertoire
from .fray import Fray

MOST_FREE_COURSES = 3


class Policy(ABC):
    merciful = False

    @abstractmethod
    def rank(self, repertoire: Repertoire, notions: Iterable[Notion]) -> Iterable[Course]:
        """Those that are worth taking, best first."""

    @abstractmethod
    def answer(self, fray: Fray, query: Query, action: Use) -> Choice: ...

    def courses(self, repertoire: Repertoire) -> Iterator[Course]:
        """Best first. The last is always to wait."""
        if not (why := repertoire.hindrance()):
            yield from self.rank(repertoire, repertoire.notions(merciful=self.merciful))
        yield repertoire.wait(why)

    def turn(
        self, look: Callable[[], Fray], first: Course | None = None
    ) -> Iterator[tuple[Course, Command | None]]:
        """Each command of one turn, with its course. Carry it out before asking for the next.

        `look` gives the table as it is by then. A turn is finite, whatever the commands do.
        """
        walked, done = False, list[object]()
        for free in range(MOST_FREE_COURSES, -1, -1):
            course = first or next(
                one
                for one in self.courses(Repertoire(look(), walked=walked))
                if not one.is_free or (free and one.action not in done)
            )
            commands: Sequence[Command | None] = course.commands
            yield from ((course, command) for command in commands or [None])
            if not course.is_free:
                yield from self._again(look, course)
                return
            walked |= course.strides
            first, done = None, [*done, course.action]

    def _again(self, look: Callable[[], Fray], course: Course) -> Iterator[tuple[Course, Command]]:
        """Each further use has its own target, since the first may have fallen."""
        use = course.action
        if course.kind != "use" or not (isinstance(use, Use) and course.prospect):
            return
        for options in course.prospect.again:
            if not (further := self._further(Repertoire(look(), walked=True), use, options)):
                return
            yield from ((further, command) for command in further.commands)

    def _further(self, repertoire: Repertoire, use: Use, options: Options) -> Course | None:
        if repertoire.hindrance():
            return None
        notion = Notion(repertoire.fray.game.power(use.power), Idea(options, "foe"))
        return next((one for one in self.rank(repertoire, [notion]) if one.kind == "use"), None)
