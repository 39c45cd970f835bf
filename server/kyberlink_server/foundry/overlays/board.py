"""Keeps a leading tab's pictures of the map up to date, by difference."""

from kyberlink_rules.core.records import Character, Clock, Effect, Scene, Table, Token

from ...replies import Json
from ...tables import LiveTable
from ..pages import macros
from ..snapshots import Snapshot, shelf, under_way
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
        self._drawn: Snapshot | None = None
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
        news, (subjects, tokens) = {}, self._stale(stage)
        for audience, sent in self._sent.items():
            viewer = Viewer(self._table.browse(), audience == "gm", self._veiled)
            now = overlays(viewer, subjects)
            gone = (sent.keys() if tokens is None else tokens & sent.keys()) - now.keys()
            pieces: dict[str, str | None] = dict.fromkeys(gone)
            for token, overlay in now.items():
                if overlay != sent.get(token):
                    pieces[token] = str(macros("overlays").lasting(overlay))
            sent |= now
            for token in gone:
                del sent[token]
            brief = flashes(stage, viewer, stories[::-1])
            if whole or pieces or brief:
                news[audience] = {"whole": whole, "pieces": pieces, "flashes": brief}
        return news

    def _stale(self, stage: Stage) -> tuple[list[str], set[str] | None]:
        """Whose pictures may have changed, and their tokens. None stands for every token."""
        state, kinds = stage.state, (Table, Clock, Scene, Character, Token)
        shared = (self._table.game, self._veiled, *(shelf(state, kind) for kind in kinds))
        now = Snapshot(shared, shelf(state, Effect))
        changed, self._drawn = now.changed_since(self._drawn), now.kept()
        if changed is None:
            return list(dict.fromkeys(effect.subject for effect in state.all(Effect))), None
        subjects, draft = sorted(changed | under_way(state)), self._table.browse().draft
        return subjects, {token.id for who in subjects for token in draft.owned(Token, who)}
