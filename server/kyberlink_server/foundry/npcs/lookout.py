"""Where each side last saw its foes. It is kept in memory only, for as long as the combat lasts."""

from collections import defaultdict

from kyberlink_rules.core.fighting import side_of
from kyberlink_rules.core.play import Figure
from kyberlink_rules.core.records import Scene, Token
from kyberlink_rules.tactics.fray import Fray, Memory, is_fighting
from kyberlink_rules.tactics.knowledge import Musing, perceives
from kyberlink_rules.tactics.suggestions import tactician_for
from kyberlink_rules.tactics.tactician import Tactician

from ..stage import Stage
from . import conduct


class Lookout:
    def __init__(self) -> None:
        self._memories: defaultdict[str | None, Memory] = defaultdict(Memory)  # by side
        self._scenes: list[Scene] = []
        self._known: dict[str, object] = {}  # how each token stood when it was last looked at

    def watch(self, stage: Stage) -> None:
        """Call whenever someone may have moved. It looks only from and at those who changed."""
        play, npcs = Musing(stage.state, stage.table.game), conduct.roll_call(stage)
        watching = {t.id for who, t in npcs.items() if conduct.mode_of(stage, who) != "manual"}
        changed = self._changed(stage, play, watching)
        moved = [play.figure(token, "actor") for token in changed]
        seen = set()
        for id in watching if changed else ():
            watcher = play.figure(id, "actor")
            side = side_of(watcher.character)
            for other in play.figures_around(watcher) if id in changed else moved:
                news = side_of(other.character) != side and (side, other.id) not in seen
                if news and other.token and _notices(play, watcher, other):
                    seen.add((side, other.id))
                    self._memories[side].sightings[other.id] = other.token

    def _changed(self, stage: Stage, play: Musing, watching: set[str]) -> set[str]:
        scenes, known = stage.state.all(Scene), self._known
        now: dict[str, object] = {
            token.id: (token, token.id in watching, play.effects_on(token.character))
            for token in stage.state.all(Token)
        }
        rebuilt, self._scenes, self._known = scenes != self._scenes, scenes, now
        return {id for id in now if rebuilt or now[id] != known.get(id)}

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
