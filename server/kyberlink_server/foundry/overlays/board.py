"""Keeps a leading tab's pictures of the map up to date, by difference."""

from ...replies import Json
from ...tables import LiveTable
from ..pages import macros
from ..stage import Stage
from .flashes import flashes
from .lasting import Overlay, overlays
from .viewers import Viewer, veiled

STORIES_FLASHED = 25


class Board:
    """It lasts as long as an unbroken run of reports. So a reload gets all, and no flash again."""

    def __init__(self, table: LiveTable) -> None:
        self._table = table
        self._seq: int | None = None
        self._veiled: frozenset[str] = frozenset()
        self._sent: dict[str, dict[str, Overlay]] = {"gm": {}, "players": {}}

    def news(self, stage: Stage) -> Json:
        """For each audience that has any."""
        before, self._seq = self._seq, stage.state.seq
        veiled_before, self._veiled = self._veiled, veiled(stage)
        if (before, veiled_before) == (self._seq, self._veiled):
            return {}
        whole = before is None
        first = (before or 0) + 1
        stories = (
            [] if whole else self._table.stories(first, self._seq, STORIES_FLASHED, newest=True)
        )
        news = {}
        for audience, sent in self._sent.items():
            viewer = Viewer(self._table.browse(), audience == "gm", self._veiled)
            now = self._sent[audience] = overlays(viewer)
            pieces: dict[str, str | None] = dict.fromkeys(sent.keys() - now.keys())
            for token, overlay in now.items():
                if overlay != sent.get(token):
                    pieces[token] = str(macros("overlays").lasting(overlay))
            brief = flashes(stage, viewer, stories[::-1])
            if whole or pieces or brief:
                news[audience] = {"whole": whole, "pieces": pieces, "flashes": brief}
        return news
