"""What keeps automatic play from going on for ever."""

from itertools import combinations

from kyberlink_rules.core.records import Token
from kyberlink_rules.tactics.fray import is_fighting, liege_of
from kyberlink_rules.tactics.knowledge import Musing, are_foes

from ..stage import Stage
from .tracker import Moment

MOST_ROUNDS = 10  # with no player's turn


class Brakes:
    def __init__(self) -> None:
        self._rounds: set[int] = set()  # played in since a player had a turn
        self._idle: set[str] = set()  # the combatants who have waited since anything was done

    def someone_acts(self, *, player: bool = False) -> None:
        self._idle.clear()
        if player:
            self._rounds.clear()

    def objection(self, stage: Stage, moment: Moment, token: Token) -> str:
        """Why an automatic turn must not begin. If it may, it is counted."""
        assert moment.place is not None
        if over := fight_is_over(stage, token):
            return over
        if moment.place.id in self._idle:
            return "A whole round has passed in which nobody could do anything."
        if len(self._rounds | {moment.round}) > MOST_ROUNDS:
            return f"{MOST_ROUNDS} rounds have passed with no player's turn."
        self._rounds.add(moment.round)
        self._idle.add(moment.place.id)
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
    return "" if goes_on else "No foe is left standing."
