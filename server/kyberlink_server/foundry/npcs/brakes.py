"""What keeps automatic play from going on for ever."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from kyberlink_rules.core.commands import Release
from kyberlink_rules.core.fighting import are_foes
from kyberlink_rules.core.play import Figure, Play
from kyberlink_rules.core.prospects import Mettle
from kyberlink_rules.core.records import Character, Token
from kyberlink_rules.tactics.fray import is_fighting, liege_of
from kyberlink_rules.tactics.knowledge import Musing

from ..stage import Stage
from .tracker import Moment

MOST_ROUNDS = 10
REMARKS_TOLD = 4

Fighters = Sequence[tuple[Figure, Mettle]]


class Brakes:
    """They count from the last turn that was a person's to play."""

    def __init__(self) -> None:
        self._rounds: set[int] = set()
        self._idle: dict[str, int] = {}  # who has waited since anything was done, from which round

    def someone_acts(self) -> None:
        self._idle.clear()

    def objection(self, stage: Stage, moment: Moment, token: Token) -> str:
        """Why an automatic turn must not begin. If it may, it is counted."""
        if (over := fight_is_over(stage, token)) and not _would_let_go(stage, token):
            return over
        if self._idle.setdefault(token.id, moment.round) < moment.round:
            return "A whole round has passed in which nobody could do anything."
        self._rounds.add(moment.round)
        if len(self._rounds) > MOST_ROUNDS:
            return f"NPCs have played {MOST_ROUNDS} rounds by themselves."
        if stage.table.browse().clock.engaged:
            self.someone_acts()
        return ""


def _would_let_go(stage: Stage, token: Token) -> bool:
    """Of someone whom it holds. The end of the fight must not keep it from that."""
    play = Musing(stage.state, stage.table.game)
    chores = play.game.fighting.chores(play, play.figure(token.id, "actor"))
    return any(isinstance(one.command, Release) and one.command.target for one in chores)


def fight_is_over(stage: Stage, token: Token) -> str:
    """If so, with what the map does not make plain."""
    play, camps = Musing(stage.state, stage.table.game), {}
    me = play.figure(token.id, "actor")
    around = (one for one in (me, *play.figures_around(me)) if one.character.kind != "object")
    fighters = [(one, play.game.fighting.mettle(play, one)) for one in around]
    for one, mettle in fighters:
        if is_fighting(mettle):
            liege = liege_of(play, one.character, mettle)
            camps[liege.side, liege.npc] = liege
    if any(are_foes(*pair) for pair in combinations(camps.values(), 2)):
        return ""
    remarks = [*_holds_on_the_fallen(play, fighters), *_overcome_on_their_feet(play, fighters)]
    return " ".join(["Only one side is still fighting.", *remarks[:REMARKS_TOLD]])


def _holds_on_the_fallen(play: Play, fighters: Fighters) -> Iterator[str]:
    """A grip goes on killing when time passes."""
    for one, mettle in fighters:
        for hold in () if mettle.toughness or mettle.dead else play.effects_on(one.id):
            user = play.draft.get(Character, hold.source) if hold.parent and hold.source else None
            if user and hold.power and are_foes(user, one.character):
                power = play.game.power(hold.power).name
                yield f"{user.name} still has {power} on {one.name}, who is down."


def _overcome_on_their_feet(play: Play, fighters: Fighters) -> Iterator[str]:
    for one, mettle in fighters:
        liege, status = liege_of(play, one.character, mettle), play.game.statuses.get(mettle.holder)
        if is_fighting(mettle) and are_foes(liege, one.character):
            yield f"{one.name} is under {liege.name}'s control."
        elif mettle.toughness and not is_fighting(mettle) and status:
            yield f"{one.name} counts as out of it: {status.name.lower()}."
