"""What the GM is asked after an interruption, in their own words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kyberlink_rules.core.events import Began, Changed, Rolled, Started
from kyberlink_rules.core.names import signed
from kyberlink_rules.core.records import Character, Token
from kyberlink_rules.core.time.catching_up import Missed

from ...ledger import Account, Count
from ...narration import amount, capitalised, duration
from ...replies import Json
from ..pages import render
from ..requests import Request
from ..stage import Stage
from .absence import Absence
from .marks import Doubt
from .stranger import Difference
from .undelivered import Undelivered

VIEW, ANSWER = "interruption", "settle_interruption"
GM_MUST_ANSWER = "Kyberlink has a question for you first. Click its name under the players' list."
WAIT_FOR_THE_GM = "Kyberlink is back, and is waiting for the GM to answer a question."


class Item(NamedTuple):
    key: str
    name: str
    what: str
    details: Sequence[str]


class Missing(NamedTuple):
    items: Sequence[Item]


class Stranger(NamedTuple):
    doubt: Doubt
    differences: Sequence[Difference]


Question = Missing | Stranger


def draw(question: Question, request: Request) -> Json:
    if isinstance(question, Missing):
        html = render("missed", items=question.items, form=request.form, do=ANSWER)
        return {"title": "While Kyberlink was away", "html": html}
    html = render("stranger", doubt=question.doubt, differences=question.differences, do=ANSWER)
    return {"title": "Before anything changes", "html": html}


def missed(absence: Absence) -> Missing | None:
    stage = absence.stage
    items = [
        *(_order(stage, order) for order in absence.orders),
        *(_happening(stage, one) for one in absence.missed),
    ]
    return Missing(items) if items else None


def _name(stage: Stage, id: str) -> str:
    token = stage.state.get(Token, id)
    character = stage.state.get(Character, token.character if token else id)
    return character.name if character else "Someone"


def _order(stage: Stage, order: Undelivered) -> Item:
    game, held = stage.table.game, order.without
    if isinstance(held, Count):
        name, what = "The table", "A change that was never made"
        details = [f"{signed(by)} {game.commons[id]}" for id, by in order.by.items()]
    elif isinstance(held, Account):
        name, what = _name(stage, held.id), "An outcome that never reached the sheet"
        details = [f"{signed(by)} {game.resources[id]}" for id, by in order.by.items()]
        if order.wound is not None:
            details.append(game.statuses[order.wound].name if order.wound else "Unhurt")
    else:
        name, what, details = _name(stage, held.id), "A move that never reached the map", []
    if order.edited:
        details.append("It has been changed by hand since, so this may be in it already.")
    return Item(order.key, name, what, details)


def _happening(stage: Stage, one: Missed) -> Item:
    what, details = one.cause, list(dict.fromkeys(_details(stage, one)))
    if one.unanswered:
        details = ["It was waiting for an answer, and would go on with the default."]
    elif not one.events or any(isinstance(event, Began) for event in one.events):
        details = ["The concentration is over, and the power would be rolled."]
    elif one.seconds and any(isinstance(event, Changed) for event in one.events):
        length = amount(one.seconds, "seconds") if one.seconds < 60 else duration(one.seconds)
        what = f"{length} of {one.cause}"
    return Item(one.key, _name(stage, one.who), capitalised(what), details)


def _details(stage: Stage, one: Missed) -> Iterator[str]:
    game = stage.table.game
    changes = [event for event in one.events if isinstance(event, Changed)]
    for event in one.events:
        if isinstance(event, Changed):
            change = f"{signed(event.by)} {game.resources[event.resource]}"
            if event.who != one.who:
                change = f"{_name(stage, event.who)}: {change}"
            yield f"{change} each time, {one.times:,} times" if one.times > 1 else change
        elif isinstance(event, Started) and not changes:
            yield f"Begins: {game.statuses[event.status].name}"
        elif isinstance(event, Rolled) and not changes:
            label = event.label
            yield f"Up to {one.times:,} rolls: {label}" if one.times > 1 else f"A roll: {label}"
