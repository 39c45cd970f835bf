"""Spending Force Points, and what limits Character Points."""

from ..core import effects
from ..core.events import Offered
from ..core.game import Status
from ..core.play import Figure, Play
from . import rounds
from .conditions import D6Condition
from .dark_side import ledger

MOST = 2  # Character Points on a skill, an attribute or damage
MOST_DEFENDING = 5  # on a specialisation, a dodge, a parry or resisting damage

SURGE = Status(
    "force_surge",
    "Force surge",
    "Skill and attribute dice are doubled for the rest of the round, once for each Force Point.",
    "surges with the Force",
    "",
)
FORCE_POINT = D6Condition("force_point", SURGE, label="Force Point", doubles=True, enduring=True)


def spent_this_round(play: Play, who: str) -> bool:
    return bool(effects.of_kind(play, who, FORCE_POINT))


def character_points(play: Play, who: str) -> int:
    """Those that may be spent now."""
    barred = spent_this_round(play, who) or rounds.noted(play, "called", who)
    return 0 if barred else max(0, play.resource(who, "character_points"))


def spend_character_points(play: Play, who: str, count: int) -> None:
    if count:
        play.change(who, "character_points", -count, secret=play.has_secret_numbers(who))
        rounds.note(play, "character_points", who)


def require_force_points(play: Play, figure: Figure, count: int = 1) -> None:
    if play.resource(figure.id, "force_points") < count:
        lack = "no Force Point" if count == 1 else f"fewer than {count} Force Points"
        play.forbid(f"{figure.name} has {lack} to spend.")


def require_no_character_point_spent(play: Play, figure: Figure) -> None:
    if rounds.noted(play, "character_points", figure.id):
        wait = rounds.how_it_ends(play)
        play.forbid(f"{figure.name} has spent Character Points in this round.{wait}")


def can_surge(play: Play, who: str) -> bool:
    if play.resource(who, "force_points") < 1:
        return False
    return not (spent_this_round(play, who) or rounds.noted(play, "character_points", who))


def require_surge(play: Play, figure: Figure) -> None:
    if spent_this_round(play, figure.id):
        wait = rounds.how_it_ends(play)
        play.forbid(f"{figure.name} has spent this round's Force Point already.{wait}")
    require_no_character_point_spent(play, figure)
    require_force_points(play, figure)


def spend_force_point(play: Play, who: str, purpose: str) -> int:
    """It is remembered by its number, until the GM says what becomes of it."""
    price = min(1, play.resource(who, "force_points"))  # the GM may have let it pass
    play.change(who, "force_points", -price, secret=play.has_secret_numbers(who))
    number = int(play.recall("force_points_spent", who) or 0) + 1
    play.remember("force_points_spent", who, value=number)
    play.remember(f"force_point_{number}", who, value=purpose)
    return number


def settlement(who: str, number: int, outcome: str, text: str, label: str) -> Offered:
    options = {"point": number, "outcome": outcome}
    command = {"do": "use", "actor": who, "power": "settle_force_point", "options": options}
    return Offered(text, label, command, about=(who,), audience="gm")


def surge(play: Play, figure: Figure, purpose: str) -> None:
    number = spend_force_point(play, figure.id, purpose)
    effects.begin(play, FORCE_POINT, figure, source=figure.id, ends=rounds.end(play))
    if figure.character.npc:
        return
    if ledger.is_consumed(play, figure.id):
        text = f"A selfless, heroic act at the dramatic moment brings {figure.name} back."
        play.tell(settlement(figure.id, number, "redemption", text, "Return to the light"))
    else:
        text = f"If this Force Point serves evil, {figure.name} earns a Dark Side Point at once."
        play.tell(settlement(figure.id, number, "evil", text, "It serves evil"))
