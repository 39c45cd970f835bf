"""The questions that NPCs answer for themselves, such as which defence to use."""

from kyberlink_rules.core.commands import Answer
from kyberlink_rules.core.records import Question

from ...tables import Work
from ..stage import Stage
from . import conduct
from .lookout import Lookout

MOST_AT_ONCE = 500


class Answers:
    def __init__(self) -> None:
        self._failed: set[str] = set()  # and so left to the GM

    def give(self, stage: Stage, work: Work, lookout: Lookout, playing: str | None) -> None:
        """`playing` is the character whose turn Kyberlink is in the middle of."""
        for _ in range(MOST_AT_ONCE):
            asked = (one for one in stage.state.all(Question) if one.id not in self._failed)
            question = next((one for one in asked if _is_ours(stage, one, playing)), None)
            if question is None:
                return
            self._failed.add(question.id)
            token = conduct.roll_call(stage)[question.query.who]
            fray, tactician = lookout.fray(stage, token.id), lookout.tactician(stage, token)
            choice = tactician.answer(fray, question.query, question.command)
            work.run(Answer(question.id, choice, ask=True))
            self._failed.remove(question.id)


def _is_ours(stage: Stage, question: Question, playing: str | None) -> bool:
    who, clock = question.query.who, stage.table.browse().clock
    if who not in conduct.roll_call(stage):
        return False
    # A GM who declares an NPC's action makes that action's choices too.
    carrying_on = who == playing or (clock.engaged and clock.actor == who)
    by_hand = who == question.participants[0] and not carrying_on
    mode = conduct.mode_of(stage, who)
    return mode == "automatic" or (mode == "suggest" and not by_hand)


def awaited(stage: Stage) -> str:
    """In words, if any is."""
    for question in stage.state.all(Question):
        return f"Waiting for {stage.table.browse().character(question.query.who).name} to answer."
    return ""
