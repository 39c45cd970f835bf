"""What a Force user's death leaves behind: a spirit, or a mark on the place."""

from math import ceil
from typing import TYPE_CHECKING, cast

from ..core.events import Offered
from ..core.play import Play
from .sheet import sheet_of

if TYPE_CHECKING:
    from .game import Gurps

MASTERY = 20
SPIRIT_WILL = 14
METRES_PER_LEVEL = 10
CALM = 2


def spirit_hindrance(play: Play, who: str) -> str:
    """Why the character cannot become a Force Spirit, if they cannot."""
    sheet = sheet_of(play.character(who))
    if sheet.skills.get("harmony", 0) < MASTERY or sheet.score("will") < SPIRIT_WILL:
        return f"It takes Harmony {MASTERY} and Will {SPIRIT_WILL} to become a Force Spirit."
    if play.resource(who, "dark_side_points") or play.resource(who, "dark_side_penalty"):
        return "Nobody with a Dark Side Point or Penalty becomes a Force Spirit."
    return ""


def leave_legacy(play: Play, who: str) -> None:
    character = play.character(who)
    sheet, penalty = sheet_of(character), play.resource(who, "dark_side_penalty")
    token = next(iter(play.tokens_here(who)), None)
    if not spirit_hindrance(play, who):
        become = {"do": "use", "actor": token.id if token else who, "power": "force_spirit"}
        text = f"{character.name} can live on as a Force Spirit."
        play.tell(Offered(text, "Become a Force Spirit", become, audience="gm"))
    known = [skill for skill in cast("Gurps", play.game).skills if sheet.skills.get(skill.id)]
    master = any(skill.side == "light" and sheet.skills[skill.id] >= MASTERY for skill in known)
    dark = penalty > 0 and bool(known or sheet.trait("force_sensitive"))
    if token and (dark or master):
        level, aspect = (ceil(penalty / 2), "dark") if dark else (CALM, "light")
        radius, name = METRES_PER_LEVEL * level, f"Where {character.name} died"[:200]
        place = {"at": token.id, "level": level, "radius": radius, "aspect": aspect, "name": name}
        text = (
            f"This death can {'taint' if dark else 'calm'} the place: +{level} in the"
            f" {aspect.title()} Side here, fading over {radius} m."
        )
        play.tell(Offered(text, "Mark the place", {"do": "add_zone", **place}, audience="gm"))
