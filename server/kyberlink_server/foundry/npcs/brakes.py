"""What keeps automatic play from going on for ever."""

from itertools import combinations

from kyberlink_rules.core.fighting import are_foes
from kyberlink_rules.core.records import Token
from kyberlink_rules.tactics.fray import is_fighting, liege_of
from kyberlink_rules.tactics.knowledge import Musing

from ..stage import Stage
from .tracker import Moment

MOST_ROUNDS = 10


class Brakes:
    """They count from the last turn that was a person's to play."""

    def __init__(self) -> None:
        self._rounds: set[int] = set()
        self._idle: dict[str, int] = {}  # who has waited since anything was done, from which round

    def someone_acts(self) -> None:
        self._idle.clear()

    def objection(self, stage: Stage, moment: Moment, token: Token) -> str:
        """Why an automatic turn must not begin. If it may, it is counted."""
        if over := fight_is_over(stage, token):
            return over
        if self._idle.setdefault(token.id, moment.round) < moment.round:
            return "A whole round has passed in which nobody could do anything."
        self._rounds.add(moment.round)
        if len(self._rounds) > MOST_ROUNDS:
            return f"NPCs have played {MOST_ROUNDS} rounds by themselves."
        if stage.table.browse().clock.engaged:
            self.someone_acts()
        return ""


def fight_is_over(stage: Stage, token: Token) -> str:
    play, camps = Musing(stage.state, stage.table.game), {}
    me = play.figure(token.id, "actor")
    for one in (me, *play.figures_around(me)):
        if one.character.kind == "object":
            continue
        if is_fighting(mettle := play.game.fighting.mettle(play, one)):
            liege = liege_of(play, one.character, mettle)
            camps[liege.side, liege.npc] = liege
    goes_on = any(are_foes(*pair) for pair in combinations(camps.values(), 2))
    return "" if goes_on else "Only one side is still fighting."
