"""Where each side last saw its foes. It is kept in memory only, for as long as the combat lasts."""

from collections import defaultdict

from kyberlink_rules.core.fighting import side_of
from kyberlink_rules.core.play import Figure
from kyberlink_rules.core.records import Character, Effect, Scene, Token
from kyberlink_rules.tactics.fray import Fray, Memory, is_fighting
from kyberlink_rules.tactics.knowledge import Musing, perceives
from kyberlink_rules.tactics.suggestions import tactician_for
from kyberlink_rules.tactics.tactician import Tactician

from ...ledger import Amendment, Conduct
from ..snapshots import Snapshot, shelf
from ..stage import Stage
from . import conduct, tracker


class Lookout:
    def __init__(self) -> None:
        self._memories: defaultdict[str | None, Memory] = defaultdict(Memory)  # by side
        self._last: Snapshot | None = None
        self._scenes: list[Scene] = []
        self._played: dict[str, bool] = {}  # whether Kyberlink has a hand in it, by character
        self._watching: set[str] = set()  # tokens
        self._known: dict[str, object] = {}  # how each token stood when it was last looked at

    def watch(self, stage: Stage) -> None:
        """Call whenever someone may have moved. It looks only from and at those who changed."""
        now = _snapshot(stage)
        stirred = now.changed_since(self._last)
        if stirred is not None and not stirred:
            return
        play = Musing(stage.state, stage.table.game)
        changed = self._changed(stage, play, self._take_stock(stage, play, stirred))
        self._last = now.kept()
        moved = [play.figure(token, "actor") for token in changed]
        seen = set()
        for id in self._watching if changed else ():
            side = side_of(play.character(play.draft.need(Token, id).character))
            for other in play.figures_around(play.figure(id, "actor")) if id in changed else moved:
                news = side_of(other.character) != side and (side, other.id) not in seen
                if news and other.token and _notices(play, play.figure(id, "actor"), other):
                    seen.add((side, other.id))
                    self._memories[side].sightings[other.id] = other.token

    def _take_stock(self, stage: Stage, play: Musing, stirred: set[str] | None) -> list[Token]:
        """Works out who is watching. Returns the tokens that may stand otherwise than they did."""
        if stirred is None:
            self._played = {}
        for who in stirred or ():
            self._played.pop(who, None)
        fighters = {token.character: token.id for token in tracker.tokens(stage)}
        for who in fighters.keys() - self._played.keys():
            self._played[who] = conduct.mode_of(stage, who) != "manual"
        before, self._watching = self._watching, {fighters[w] for w in fighters if self._played[w]}
        if stirred is None:
            self._known = {t.id: self._known.get(t.id) for t in stage.state.all(Token)}
            return stage.state.all(Token)
        ids = stirred | (before ^ self._watching)
        ids |= {token.id for who in stirred for token in play.draft.owned(Token, who)}
        for id in ids - shelf(stage.state, Token).keys():
            self._known.pop(id, None)
        return [token for id in ids if (token := stage.state.get(Token, id))]

    def _changed(self, stage: Stage, play: Musing, tokens: list[Token]) -> set[str]:
        scenes = stage.state.all(Scene)
        rebuilt, self._scenes = scenes != self._scenes, scenes
        now = {t.id: (t, t.id in self._watching, play.effects_on(t.character)) for t in tokens}
        changed = {id for id in now if rebuilt or now[id] != self._known.get(id)}
        self._known |= now
        return changed

    def memory(self, stage: Stage, token: str) -> Memory:
        return self._memories[side_of(stage.table.browse().figure(token, "actor").character)]

    def fray(self, stage: Stage, token: str) -> Fray:
        return Fray(stage.state, stage.table.game, token, self.memory(stage, token))

    def tactician(self, stage: Stage, token: Token) -> Tactician:
        temperament = conduct.temperament_of(stage, token.character)
        return tactician_for(self.fray(stage, token.id), temperament)


def _notices(play: Musing, watcher: Figure, other: Figure) -> bool:
    return perceives(play, watcher, other) and play.keep(
        ("watchful", watcher.id), lambda: is_fighting(play.game.fighting.mettle(play, watcher))
    )


def _snapshot(stage: Stage) -> Snapshot:
    """All that decides who is watching, and how each token stands."""
    state, ledger, mirror = stage.state, stage.table.ledger, stage.mirror
    shared = (tracker.places(stage), shelf(state, Scene), shelf(ledger, Amendment), state.ruleset)
    own = shelf(state, Token), shelf(state, Character), shelf(ledger, Conduct)
    return Snapshot(shared, shelf(state, Effect), (*own, mirror.actors, mirror.readings))
