"""What the GM is offered in an NPC's turn."""

import hashlib
from typing import NamedTuple

from kyberlink_rules.core.records import Question
from kyberlink_rules.tactics.suggestions import Suggestion, suggest

from ... import faults
from ...ledger import Act
from ..stage import Stage
from . import conduct, slots, turn_log
from .lookout import Lookout
from .performance import act_of
from .tracker import Moment

SHOWN = 3


class Choice(NamedTuple):
    """One with neither a suggestion nor a claimant only passes the turn on."""

    id: str  # changes with anything that is shown or would be done, so a stale click finds none
    act: Act
    suggestion: Suggestion | None = None
    claimant: str | None = None  # the combatant for whom it claims an open slot

    @property
    def only_claims(self) -> bool:
        return bool(self.claimant) and not self.suggestion


def are_due(stage: Stage, moment: Moment) -> bool:
    """A turn that the tracker has left is offered again only if nothing came of it."""
    up = slots.next_up(stage, moment)
    if up is None or conduct.mode_of(stage, up.token.character) == "manual":
        return False
    return moment.latest or turn_log.is_unspent(stage, moment)


def offered(stage: Stage, moment: Moment, lookout: Lookout) -> list[Choice]:
    up = slots.next_up(stage, moment)
    if up is None or not are_due(stage, moment) or stage.state.all(Question):
        return []
    play, played = stage.table.browse(), turn_log.of(stage, moment)

    def choice(act: Act, one: Suggestion | None = None, claimant: str | None = None) -> Choice:
        meant = moment.id, played and played.number, act, one and one.course.commands, claimant
        return Choice(hashlib.sha256(repr(meant).encode()).hexdigest()[:16], act, one, claimant)

    if up.place.defeated:
        return [choice(Act("End the turn", reason="Is marked as defeated in the tracker."))]
    if not turn_log.is_unspent(stage, moment):
        return [choice(Act("End the turn", reason="Has had this turn already."))]
    token, claimant = up.token, None if moment.place else up.place.id
    temperament = conduct.temperament_of(stage, token.character)
    memory = lookout.memory(stage, token.id)
    best = faults.or_none(lambda: suggest(stage.state, play.game, token.id, temperament, memory))
    if best is None:
        why = "Kyberlink hit a fault of its own, and has no suggestions. Play this turn yourself."
        return [choice(Act("End the turn", reason=why))] if moment.place else []
    others = (o for o in slots.claimants(stage, moment) if o != up and slots.is_able(stage, o))
    return [
        *(choice(act_of(one), one, claimant) for one in best[:SHOWN]),
        *(choice(Act(play.character(o.token.character).name), None, o.place.id) for o in others),
    ]
