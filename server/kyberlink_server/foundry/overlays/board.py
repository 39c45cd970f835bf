"""Keeps a leading tab's pictures of the map up to date, by difference."""

from functools import lru_cache

from kyberlink_rules.core.events import Began

from ...replies import Json
from ...tables import LiveTable
from ..pages import macros
from ..stage import Stage
from .flashes import flashes
from .lasting import Overlay, overlays
from .viewers import Viewer

STORIES_FLASHED = 25
STORIES_REMEMBERED = 1024


class Board:
    """It lasts as long as an unbroken run of reports. So a reload gets all, and no flash again."""

    def __init__(self, table: LiveTable) -> None:
        self._table = table
        self._seq: int | None = None
        self._sent: dict[str, dict[str, Overlay]] = {"gm": {}, "players": {}}
        self._announced = lru_cache(STORIES_REMEMBERED)(self._actors_heard_of)

    def news(self, stage: Stage) -> Json:
        """For each audience that has any."""
        before, self._seq = self._seq, stage.state.seq
        if before == self._seq:
            return {}
        whole = before is None
        first = (before or 0) + 1
        stories = (
            [] if whole else self._table.stories(first, self._seq, STORIES_FLASHED, newest=True)
        )
        news = {}
        for audience, sent in self._sent.items():
            viewer = Viewer(self._table.browse(), audience == "gm", self._announced)
            now = self._sent[audience] = overlays(viewer)
            pieces: dict[str, str | None] = dict.fromkeys(sent.keys() - now.keys())
            for token, overlay in now.items():
                if overlay != sent.get(token):
                    pieces[token] = str(macros("overlays").lasting(overlay))
            brief = flashes(stage, viewer, stories[::-1])
            if whole or pieces or brief:
                news[audience] = {"whole": whole, "pieces": pieces, "flashes": brief}
        return news

    def _actors_heard_of(self, seq: int) -> set[str]:
        told = (event for story in self._table.stories(seq, seq) for event in story.public)
        return {event.actor for event in told if isinstance(event, Began)}
