"""Where each side last saw its foes. It is kept in memory only, for as long as the combat lasts."""

from collections import defaultdict

from kyberlink_rules.core.fighting import side_of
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
        self._map: object = None

    def watch(self, stage: Stage) -> None:
        """Call whenever someone may have moved."""
        npcs = conduct.roll_call(stage)
        watching = sorted(
            t.id for who, t in npcs.items() if conduct.mode_of(stage, who) != "manual"
        )
        if self._map == (map := (stage.state.all(Token), stage.state.all(Scene), watching)):
            return
        self._map, play = map, Musing(stage.state, stage.table.game)
        seen = set()
        for watcher in (play.figure(token, "actor") for token in watching):
            if not is_fighting(play.game.fighting.mettle(play, watcher)):
                continue
            side = side_of(watcher.character)
            for other in play.figures_around(watcher):
                news = side_of(other.character) != side and (side, other.id) not in seen
                if news and other.token and perceives(play, watcher, other):
                    seen.add((side, other.id))
                    self._memories[side].sightings[other.id] = other.token

    def memory(self, stage: Stage, token: str) -> Memory:
        return self._memories[side_of(stage.table.browse().figure(token, "actor").character)]

    def fray(self, stage: Stage, token: str) -> Fray:
        return Fray(stage.state, stage.table.game, token, self.memory(stage, token))

    def tactician(self, stage: Stage, token: Token) -> Tactician:
        temperament = conduct.temperament_of(stage, token.character)
        return tactician_for(self.fray(stage, token.id), temperament)
