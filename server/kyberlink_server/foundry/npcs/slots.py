"""Turns that belong to a side until one of its members claims them."""

from typing import NamedTuple

from kyberlink_rules.core.records import Token
from kyberlink_rules.tactics.fray import Fray, is_fighting

from ...ledger import Mode
from ..facts import PlaceFact
from ..stage import Stage
from . import conduct, tracker
from .tracker import Moment


class Claimant(NamedTuple):
    place: PlaceFact
    token: Token


def claimants(stage: Stage, moment: Moment, *modes: Mode) -> list[Claimant]:
    """The NPCs who could have an open slot. It is of the side of the token that rolled it."""
    seated = [Claimant(p, t) for p in tracker.places(stage) if (t := tracker.token_at(stage, p))]
    if moment.place or not moment.latest or not seated or seated[0].place.id != moment.slot:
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
        if one.place.id not in had and conduct.mode_of(stage, one.token.character) in modes
    ]


def able_first(stage: Stage, claimants: list[Claimant]) -> list[Claimant]:
    def is_out(one: Claimant) -> bool:
        mettle = Fray(stage.state, stage.table.game, one.token.id).mettle
        return one.place.defeated or not is_fighting(mettle)

    return sorted(claimants, key=is_out)
