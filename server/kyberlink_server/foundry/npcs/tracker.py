"""The turn tracker that the GM has open, and the turn that it stands on."""

from typing import NamedTuple

from kyberlink_rules.core.records import Token

from ..facts import PlaceFact
from ..stage import Stage


class Moment(NamedTuple):
    combat: str
    round: int
    slot: str  # the tracker's own combatant
    place: PlaceFact | None  # whoever has the turn. Nobody has a slot that is not claimed yet
    latest: bool  # the rules' clock is in this turn, and not in a later one

    @property
    def id(self) -> str:
        return f"{self.combat} {self.round} {self.place.id if self.place else 'slot ' + self.slot}"

    @property
    def where(self) -> dict[str, object]:
        return {"combat": self.combat, "round": self.round, "slot": self.slot}


def places(stage: Stage) -> tuple[PlaceFact, ...]:
    """From whoever has the turn."""
    return stage.facts.tracker.places if stage.facts.tracker else ()


def token_at(stage: Stage, place: PlaceFact | None) -> Token | None:
    return stage.state.get(Token, place.token) if place and place.token else None


def tokens(stage: Stage) -> list[Token]:
    return [token for place in places(stage) if (token := token_at(stage, place))]


def moment(stage: Stage) -> Moment | None:
    """None until the combat has begun."""
    tracker = stage.facts.tracker
    turn = next((t for t in stage.facts.combats if tracker and t.combat == tracker.combat), None)
    if not (tracker and tracker.places and turn and turn.combatant):
        return None
    reached = stage.world.rounds.get(turn.combat)
    last = reached and (reached.number, reached.combatants[-1:])
    place = next((place for place in tracker.places if place.id == turn.combatant), None)
    latest = last == (turn.round, (turn.combatant,))
    return Moment(turn.combat, turn.round, tracker.places[0].id, place, latest)


def fighters(stage: Stage) -> list[str]:
    """Their tokens, from whoever is next."""
    standing = (token_at(stage, place) for place in places(stage) if not place.defeated)
    return [token.id for token in standing if token]
