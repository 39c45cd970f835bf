"""Open questions, as cards and windows put them, and the window that calls on whoever is asked."""

from dataclasses import dataclass

from kyberlink_rules.core.events import Asked
from kyberlink_rules.core.records import Query, Question

from ..replies import Json
from .pages import render
from .requests import Request
from .stage import Stage


@dataclass(frozen=True)
class Open:
    id: str
    query: Query
    name: str  # of the character who is asked
    owners: tuple[str, ...]  # the players who may answer
    seconds: int | None


def seq_of(question: str) -> int:
    return int(question.partition(".")[0])


def open_questions(stage: Stage) -> dict[str, Open]:
    play = stage.table.browse()
    return {
        question.id: Open(
            question.id,
            question.query,
            play.character(question.query.who).name,
            _owners(stage, question),
            play.table.answer_seconds,
        )
        for question in stage.state.all(Question)
    }


def _owners(stage: Stage, question: Question) -> tuple[str, ...]:
    """A question of which the players were not told is the GM's, whoever it is about."""
    seq, actor = seq_of(question.id), stage.mirror.actors.get(question.query.who)
    heard = (event for story in stage.table.stories(seq, seq) for event in story.public)
    told = any(isinstance(event, Asked) and event.question == question.id for event in heard)
    return actor.owners if actor and told else ()


def show(stage: Stage, request: Request) -> Json:
    """With nothing to ask, the page is empty, and that closes its window."""
    mine = [
        question
        for question in open_questions(stage).values()
        if (not question.owners if request.gm else request.player in question.owners)
    ]
    names = ", ".join(dict.fromkeys(question.name for question in mine))
    return {"title": f"{names}: your choice", "html": render("questions", questions=mine)}
