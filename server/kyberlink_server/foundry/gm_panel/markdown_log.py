"""The history as a Markdown file. It is written a piece at a time, so that play goes on."""

import html
import re
from collections.abc import Iterator
from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, field

from kyberlink_rules.core import events as heard
from kyberlink_rules.core.reading import Name, Strict, read

from ...narration import working
from ...replies import Json
from ..requests import Request
from ..stage import Stage
from . import history

PIECE = 500  # stories
# Markup anywhere, markup that begins a line, and what a viewer would turn into a link.
_MARKUP = re.compile(
    r"[\\`*_\[\]{}#|~$@^]|(?<=%)%|(?<==)=|^[-+=]|(?<=\d)[.)](?= )|:(?=\S)|(?<=www)\.", re.I
)


class Piece(Strict, frozen=True):
    reader: Literal["gm", "players"] = field(name="for")
    after: Annotated[int, Meta(ge=0, le=2**53)] = 0  # the seq at which the last piece ended
    day: Name = ""  # and its latest heading


def export(stage: Stage, request: Request) -> Json:
    """`next` has the arguments that ask for the piece after this one."""
    request.require_gm()
    piece = read(request.args, Piece)
    gm, day = piece.reader == "gm", piece.day
    found = stage.table.stories(piece.after + 1, stage.state.seq, PIECE + history.PAGE)
    stories, later = found[:PIECE], found[PIECE:]
    blocks = [] if piece.after else [_front(stage, gm=gm)]
    for entry in history.entries(stage, stories, later, gm=gm):
        if entry.day != day:
            blocks.append(f"## {(day := entry.day)}")
        blocks.append("\n".join(_told(entry)))
    today, whose = datetime.now().astimezone().date(), "gm-secrets" if gm else "players"
    file = {
        "name": f"kyberlink-history-{today}-{whose}.md",
        "text": "".join(f"{block}\n\n" for block in blocks),
        "next": {"for": piece.reader, "after": stories[-1].seq, "day": day} if later else None,
    }
    return {"file": file}


def _front(stage: Stage, *, gm: bool) -> str:
    note = (
        "This is the GM's copy. It has secrets in it, so keep it from the players."
        if gm
        else "This is the players' copy. It has only what they were told at the table."
    )
    return f"# The Force at our table: {as_text(stage.table.game.name)}\n\n{note}"


def _told(entry: history.Entry) -> Iterator[str]:
    time = f"{entry.when:%H:%M} " if entry.when else ""
    marks = " *(secret)*" * entry.secret + " *(taken back by the GM)*" * entry.story.undone
    yield f"{time}**{as_text(entry.title)}**{marks}" + "\n" * bool(entry.lines)
    for line in entry.lines:
        event = line.event
        check = (event.pooled or event.check) if isinstance(event, heard.Rolled) else None
        sources = f" ({how})" if check and (how := working(check)) else ""
        yield f"- {as_text(line.text + sources)}" + " *(secret)*" * entry.hides(line)


def as_text(words: str) -> str:
    """On one line, with nothing left in it that Markdown or HTML would act on."""
    plain = _MARKUP.sub(r"\\\g<0>", " ".join(words.split()))
    return html.escape(plain, quote=False)
