"""Moving tokens over the map, as far as the walls allow."""

import math

from msgspec import structs

from ..attempt import Attempt
from ..errors import NotAllowed
from ..fields import Pick
from ..play import Figure, Play
from ..records import Effect, Token
from . import space
from .space import COMPASS

POINTS = {point: point.title() for point in COMPASS}
DIRECTION = Pick(
    "direction", "Direction", {"away": "Away from the user", "toward": "Toward the user"} | POINTS
)
# For the user's own move.
BEARING = Pick("direction", "Direction", {"toward": "Toward the target"} | POINTS)


def require_bearing(attempt: Attempt, subject: Figure) -> None:
    user, token = attempt.actor.token, subject.token
    relative = attempt.options["direction"] not in COMPASS
    if relative and token and (user is None or user.scene != token.scene):
        raise NotAllowed(f"{subject.name} is on another map. Choose a compass direction.")


def landmark(attempt: Attempt) -> Token | None:
    """The targeted token that the user's own move is reckoned from."""
    return next((t.token for t in attempt.targets if t.id != attempt.actor.id), None)


def carry(
    play: Play, subject: Figure, metres: float, direction: str, user: Token | None
) -> tuple[float, bool]:
    """Move a subject in a direction. Returns how far, and whether a wall stopped it."""
    if subject.token is None:
        character = play.character(subject.id)
        if (away := character.off_map) is not None:
            metres = min(metres, away) if direction == "toward" else metres
            change = {"toward": -metres, "away": metres}.get(direction, 0)
            play.draft.put(structs.replace(character, off_map=away + change))
        return metres, False
    token = play.draft.need(Token, subject.token.id)
    start = (token.x, token.y)
    if direction in COMPASS:
        angle = math.radians(45 * COMPASS.index(direction))
        ahead = (token.x + math.sin(angle), token.y - math.cos(angle))
    elif user is None or user.scene != token.scene:
        ahead = start
    elif direction == "toward":
        ahead = (user.x, user.y)
        metres = min(metres, max(0, math.dist(start, ahead) - (token.size + user.size) / 2))
    else:
        ahead = (2 * token.x - user.x, 2 * token.y - user.y)
    return slide(play, subject, space.toward(start, ahead, metres))


def slide(play: Play, subject: Figure, goal: space.Point) -> tuple[float, bool]:
    assert subject.token is not None
    token = play.draft.need(Token, subject.token.id)  # it may have fallen since it was named
    start = (token.x, token.y)
    (x, y), blocked = play.travel(token, goal, token.size / 2)
    play.draft.put(structs.replace(token, x=x, y=y))
    return math.dist(start, (x, y)), blocked


def set_height(play: Play, token: str, elevation: float) -> None:
    play.draft.put(structs.replace(play.draft.need(Token, token), elevation=round(elevation, 3)))


def holds_on(play: Play, who: str) -> list[Effect]:
    return [e for e in play.effects_on(who) if play.game.conditions[e.condition].aloft]


def ground_under(play: Play, subject: Figure) -> float:
    """Where the subject took off from, which may be a balcony."""
    if holds := holds_on(play, subject.id):
        return float(holds[0].data["ground"])
    return subject.token.elevation if subject.token else 0
