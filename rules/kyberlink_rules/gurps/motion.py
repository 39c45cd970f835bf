"""Moving tokens over the map, as far as the walls allow."""

import math

from msgspec import structs

from ..core import effects, space
from ..core.attempt import Attempt
from ..core.checks import Check, Modifier
from ..core.errors import NotAllowed
from ..core.fields import Pick
from ..core.play import Figure, Play
from ..core.records import Token
from ..core.space import COMPASS
from .checks import attribute_check, skill_check
from .conditions import HELPLESS, PRONE, mark
from .footing import Footing, balance, is_grounded
from .rolls import passes
from .sheet import sheet_of

POINTS = {point: point.title() for point in COMPASS}
DIRECTION = Pick(
    "direction", "Direction", {"away": "Away from the user", "toward": "Toward the user"} | POINTS
)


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
    (x, y), blocked = space.travel(play.walls(token), start, goal, token.size / 2)
    play.draft.put(structs.replace(token, x=x, y=y))
    return math.dist(start, (x, y)), blocked


def balance_check(play: Play, who: Figure, metres: int) -> Check:
    """To stay up: the best of DX, Acrobatics and Judo."""
    sheet = sheet_of(who.character)
    skill = sheet.best("acrobatics", "judo")
    check = attribute_check(play, who.character, "dx")
    if skill and sheet.skills[skill] > sheet.dx:
        check = skill_check(play, who.character, skill, ("dx", 0))
    check = structs.replace(check, label=f"{check.label} to stay up")
    return check.plus(Modifier("Knockback past a metre", -max(0, metres - 1)), balance(who))


def knock_back(play: Play, who: Figure, metres: int, direction: str, source: Token | None) -> None:
    moved, blocked = carry(play, who, metres, direction, source)
    if moved or blocked:
        text = "{0} is knocked back {metres:g} m" + (" and stops at a wall." if blocked else ".")
        play.note(text, who.id, metres=round(moved, 1), tone="bad")


def stay_up(play: Play, who: Figure, footing: Footing, check: Check) -> None:
    down = play.has(who.id, *HELPLESS) or effects.of_kind(play, who.id, PRONE)
    if footing == "firm" or down or who.character.kind == "object" or not is_grounded(play, who):
        return
    if footing == "floored" or not passes(play, check):
        mark(play, PRONE, who)
