"""The history: a table's stories as entries, and the GM's tab that pages through them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from kyberlink_rules.core import events as heard
from kyberlink_rules.core.records import Deed, Reversal

from ...narration import Line, capitalised, narrate
from ...stories import Story
from .. import cards, forms
from ..pages import render
from ..requests import Request
from ..stage import Stage

PAGE = 20  # stories
MOST_LINES = 8  # of one entry on the page. The export has them all


@dataclass(frozen=True)
class Entry:
    story: Story
    title: str
    lines: Sequence[Line]
    secret: bool  # the players heard nothing of it
    aside: bool = False  # an undo or a redo that set nothing off

    def hides(self, line: Line) -> bool:
        """Whether the line needs a mark of its own. An undo shows on the players' cards."""
        turning = isinstance(line.event, heard.Undone | heard.Redone)
        return line.secret and not (self.secret or turning)

    @property
    def ruled(self) -> bool:
        return any(isinstance(line.event, heard.Ruled) for line in self.lines)

    @property
    def when(self) -> datetime | None:
        """By the clock of the GM's computer. An older journal has no times."""
        return datetime.fromtimestamp(self.story.at).astimezone() if self.story.at else None

    @property
    def day(self) -> str:
        return f"{self.when:%A} {self.when.day} {self.when:%B %Y}" if self.when else ""


def told_once(stories: Sequence[Story], later: Sequence[Story] = ()) -> list[Story]:
    """A question whose answer tells it all again, here or in `later`, is told only there."""
    by_seq = {story.seq: story for story in stories}
    retold = {
        seq
        for story in (*stories, *later)
        for seq in cards.revises(story)
        if seq in by_seq and cards.retells(story, by_seq[seq])
    }
    return [story for story in stories if story.seq not in retold]


def entries(
    stage: Stage, stories: Sequence[Story], later: Sequence[Story], *, gm: bool
) -> list[Entry]:
    told = (_entry(stage, story, gm=gm) for story in told_once(stories, later))
    return [entry for entry in told if entry]


def _entry(stage: Stage, story: Story, *, gm: bool) -> Entry | None:
    lines = cards.news(stage, story, gm=gm)
    turns = [event for event in story.events if isinstance(event, heard.Undone | heard.Redone)]
    if gm and turns:
        # An undo comes last to the deed that was asked for. A redo begins with it.
        turned = narrate(turns, story.names, stage.table.game)
        asked = turned.pop(-1 if isinstance(turns[0], heard.Undone) else 0)
        return Entry(story, asked.text, [*turned, *lines], secret=False, aside=not lines)
    secret = bool(lines) and not story.public
    first = next((line for line in lines if not isinstance(line.event, heard.Ruled)), None)
    # A deed's label may name whom the players have never seen.
    if gm and story.label and not (first and isinstance(first.event, heard.Began | heard.Passed)):
        return Entry(story, f"{capitalised(story.label)}.", lines, secret)
    if not lines:
        return None
    first = first or lines[0]
    return Entry(story, first.text, [line for line in lines if line is not first], secret)


def tab(stage: Stage, request: Request) -> str:
    """A page is named by its newest seq, so finding it costs the same however long the past is."""
    request.require_gm()
    table, newest = stage.table, stage.state.seq
    top = min(forms.seq(request.text("history.page"), newest), newest)
    found = table.stories(0, top, PAGE + 1, newest=True)
    later = table.stories(top + 1, newest, PAGE + 1)
    return render(
        "gm_panel/history",
        entries=entries(stage, found[:PAGE], later, gm=True),
        here=top if later else "",
        newer=later[PAGE - 1].seq if len(later) > PAGE else "",
        older=found[PAGE].seq if len(found) > PAGE else "",
        undoable={deed.seq for deed in stage.state.all(Deed)},
        redoable={reversal.deed.seq for reversal in stage.state.all(Reversal)},
        most_lines=MOST_LINES,
    )
