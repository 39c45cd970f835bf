"""Turns that belong to a side until one of its members claims them."""

from typing import NamedTuple

from kyberlink_rules.core.records import Token
from kyberlink_rules.tactics.fray import Fray, is_fighting

from ..facts import PlaceFact
from ..stage import Stage
from . import conduct, tracker
from .tracker import Moment


class Claimant(NamedTuple):
    place: PlaceFact
    token: Token


def claimants(stage: Stage, moment: Moment) -> list[Claimant]:
    """The NPCs who could have an open slot. It is of the side of the token that rolled it."""
    if moment.place or not moment.latest:
        return []
    seated = [Claimant(p, t) for p in tracker.places(stage) if (t := tracker.token_at(stage, p))]
    if not seated or seated[0].place.id != moment.slot:
        return []
    disposition = {one: stage.mirror.tokens[one.token.id].disposition for one in seated}
    side = [one for one in seated if disposition[one] == disposition[seated[0]]]
    # Players share out their side's slots themselves. An ally takes only the one that it rolled.
    if any(conduct.is_players(stage, one.token.character) for one in side):
        side = side[:1]
    had = stage.world.rounds[moment.combat].combatants
    return [
        one
        for one in side
        if one.place.id not in had and conduct.is_npc(stage, one.token.character)
    ]


def is_able(stage: Stage, one: Claimant) -> bool:
    if one.place.defeated or one.token.hidden:
        return False
    return is_fighting(Fray(stage.state, stage.table.game, one.token.id).mettle)


def next_up(stage: Stage, moment: Moment) -> Claimant | None:
    """Whoever has the turn, or is first in line for an open slot."""
    if moment.place:
        token = tracker.token_at(stage, moment.place)
        return Claimant(moment.place, token) if token else None
    line = claimants(stage, moment)
    return next((one for one in line if is_able(stage, one)), line[0] if line else None)
