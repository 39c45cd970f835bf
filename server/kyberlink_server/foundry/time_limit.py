"""The optional limit on a question: after so many seconds of play, it takes its default."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable

from kyberlink_rules.core.commands import Answer
from kyberlink_rules.core.records import Question, Table
from kyberlink_rules.core.state import ONLY

from ..tables import LiveTable, reply_for

Sleep = Callable[[float], Awaitable[None]]


def answer_id(question: str) -> str:
    """Fixed, so that a question runs out only once."""
    return f"time limit {question}"


class TimeLimit:
    """The count is kept in memory, so a restart gives an open question its whole time again."""

    def __init__(self, table: LiveTable, in_play: Callable[[], bool], sleep: Sleep) -> None:
        self._table, self._in_play, self._sleep = table, in_play, sleep
        self._waited: Counter[str] = Counter()  # seconds, by question
        self._counting: asyncio.Task[None] | None = None

    def review(self) -> None:
        """Call whenever a question may have opened, or play may have resumed."""
        if self._running() and (self._counting is None or self._counting.done()):
            self._counting = asyncio.create_task(self._count())

    @property
    def _limit(self) -> int:
        table = self._table.state.get(Table, ONLY)
        return (table and table.answer_seconds) or 0

    def _running(self) -> set[str]:
        questions = self._table.state.all(Question) if self._limit and self._in_play() else []
        return {question.id for question in questions}

    async def _count(self) -> None:
        while before := self._running():
            await self._sleep(1)
            # Only a second that ran from end to end counts, so nobody is cut short.
            self._waited.update(before & self._running())
            for id in sorted(self._waited):
                if not self._table.state.get(Question, id):
                    del self._waited[id]
                elif self._is_due(id):
                    await self._take_default(id)

    def _is_due(self, id: str) -> bool:
        return id in self._running() and self._waited[id] >= self._limit

    async def _take_default(self, id: str) -> None:
        try:
            async with self._table.turn_to_write() as work:
                # An answer or a pause may have been ahead of this in the queue.
                if (question := self._table.state.get(Question, id)) and self._is_due(id):
                    answer = Answer(id, question.query.default, ask=True)
                    work.answer(answer_id(id), answer, lambda: answer)
        except Exception as error:
            reply_for(error)  # logs it
            del self._waited[id]
