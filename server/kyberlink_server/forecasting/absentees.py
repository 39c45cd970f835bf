"""Who takes no part in a forecast, and why."""

import heapq
from collections.abc import Iterable

from kyberlink_rules.core.places import space
from kyberlink_rules.core.records import Character, Token
from kyberlink_rules.core.state import State
from kyberlink_rules.tactics import walking
from kyberlink_rules.tactics.fight import Encounter
from kyberlink_rules.tactics.knowledge import Musing

SOUGHT = 3  # the nearest foes, to whom a way is looked for
ANY_DISTANCE = 1e9


def character_of(state: State, token: str) -> Character | None:
    found = state.get(Token, token)
    return state.get(Character, found.character) if found else None


def sideless(state: State, encounter: Encounter, tokens: Iterable[str]) -> list[str]:
    """The names of those among `tokens` who have no side."""
    others = (character_of(state, token) for token in tokens if token not in encounter.sides)
    return sorted({one.name for one in others if one and one.kind != "object" and not one.side})


def without_the_shut_away(encounter: Encounter) -> tuple[Encounter, list[str]]:
    """One guard behind a closed door would make a draw of every victory. Their names follow."""
    play, sides = Musing(encounter.state, encounter.game), encounter.sides
    tokens = [play.draft.need(Token, id) for id in sides]

    def meets_a_foe(one: Token) -> bool:
        foes = [other for other in tokens if sides[other.id] != sides[one.id]]
        nearest = heapq.nsmallest(SOUGHT, foes, key=lambda foe: space.distance(one, foe))
        ways = (walking.approach(play, one, foe, ANY_DISTANCE) for foe in nearest)
        sights = (play.sees(one, foe) or play.sees(foe, one) for foe in foes)
        return any(sights) or any(way is not None for way in ways)

    present = {one.id: sides[one.id] for one in tokens if meets_a_foe(one)}
    # A side that is all shut away stays, since nobody has beaten it.
    absent = [one for one in tokens if one.id not in present and sides[one.id] in present.values()]
    names = sorted({play.character(one.character).name for one in absent})
    encounter.state.apply({(Token, one.id): None for one in absent})
    left = {id: side for id, side in sides.items() if encounter.state.get(Token, id)}
    order = [id for id in encounter.order if id in left]
    return encounter._replace(sides=left, order=order), [f"{name} (shut away)" for name in names]
