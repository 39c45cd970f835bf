"""What the GM is offered in an NPC's turn."""

import hashlib
from typing import NamedTuple

from kyberlink_rules.core.records import Question
from kyberlink_rules.tactics.suggestions import Suggestion, suggest

from ...ledger import Act
from ..stage import Stage
from . import conduct, slots, tracker, turn_log
from .lookout import Lookout
from .performance import act_of
from .tracker import Moment

SHOWN = 3


class Choice(NamedTuple):
    """One with neither a suggestion nor a claimant only passes the turn on."""

    id: str  # changes with anything that is shown or would be done, so a stale click finds none
    act: Act
    suggestion: Suggestion | None = None
    claimant: str | None = None


def are_due(stage: Stage, moment: Moment) -> bool:
    """An earlier turn is offered again only if the GM has undone it."""
    if moment.place is None:
        return bool(slots.claimants(stage, moment, "suggest", "automatic"))
    token, played = tracker.token_at(stage, moment.place), turn_log.of(stage, moment)
    if token is None or conduct.mode_of(stage, token.character) == "manual":
        return False
    return moment.latest or bool(played and played.undone)


def offered(stage: Stage, moment: Moment, lookout: Lookout) -> list[Choice]:
    if not are_due(stage, moment) or stage.state.all(Question):
        return []
    play, played = stage.table.browse(), turn_log.of(stage, moment)

    def choice(act: Act, one: Suggestion | None = None, claimant: str | None = None) -> Choice:
        meant = moment.id, played and played.number, act, one and one.course.commands, claimant
        return Choice(hashlib.sha256(repr(meant).encode()).hexdigest()[:16], act, one, claimant)

    token = tracker.token_at(stage, moment.place)
    if token is None or moment.place is None:
        able = slots.able_first(stage, slots.claimants(stage, moment, "suggest", "automatic"))
        return [
            choice(Act(f"Give the slot to {play.character(one.character).name}"), None, place.id)
            for place, one in able[:SHOWN]
        ]
    if moment.place.defeated:
        return [choice(Act("End the turn", reason="Is marked as defeated in the tracker."))]
    if played and not played.undone:
        return [choice(Act("End the turn", reason="Has had this turn already."))]
    temperament = conduct.temperament_of(stage, token.character)
    best = suggest(stage.state, play.game, token.id, temperament, lookout.memory(stage, token.id))
    return [choice(act_of(one), one) for one in best[:SHOWN]]
