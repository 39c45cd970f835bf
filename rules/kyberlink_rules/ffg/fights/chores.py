"""What may be worth doing besides a use: taking up a weapon, and getting committed dice back."""

from collections.abc import Iterator

from ...core import effects
from ...core.commands import Dismiss, Release
from ...core.names import listed
from ...core.play import Figure, Play
from ...core.prospects import FOR_GOOD, Chore, Prospect, Sway, Toll
from ...core.records import Effect
from ..conditions import HELPLESS, conditions_on, hindrance, kind_of
from ..dice import force_dice
from ..talents import talent
from . import prowess, swaying
from .health import room_of
from .outlook import is_gain

CLEARLY = 0.15  # an NPC takes up only what gains it something, so it never wavers between the two
RELIEF = Toll("", -0.02)  # of having the dice back, even with nobody left to use them on
ROUNDS_OF_UPKEEP = 2  # that they must still be able to pay


def of(play: Play, user: Figure) -> Iterator[Chore]:
    for _, kind in conditions_on(play, user.id):
        if kind.disarms and kind.status:
            yield from _rearm(play, user, kind.status.id)
            break
    holds: dict[str, list[Effect]] = {}
    for hold in effects.sustained_by(play, user.id):
        holds.setdefault(str(hold.power), []).append(hold)
        yield from _drop_own(play, user, hold)
    for power, together in holds.items():
        yield from _release(play, user, power, together)


def _actor(user: Figure) -> str:
    return user.token.id if user.token else user.id


def _rearm(play: Play, user: Figure, status: str) -> Iterator[Chore]:
    quick = bool(talent(user.character, "quick_draw"))
    if not hindrance(play, user.id, "incidental" if quick else "maneuver"):
        armed = [Sway(user.id, 1, FOR_GOOD, menace=2)]
        prospect = Prospect("Take up a weapon", 1, armed, [RELIEF], turns=0, rooted=not quick)
        yield Chore(Dismiss(_actor(user), status), prospect, "Has nothing in hand.")


def _drop_own(play: Play, user: Figure, hold: Effect) -> Iterator[Chore]:
    """What the user keeps up on themselves alone, where its dice would do more in a power."""
    effect, *more = effects.children(play, hold) or [hold]
    kind, dice = kind_of(play, effect), int(hold.data["dice"])
    if more or effect.subject != user.id or not (kind.changes_rolls and kind.status):
        return
    after = prowess.supposing(play, user.character, without=kind, dice=-dice)
    change = swaying.between(prowess.of(play, user.character), after)
    if is_gain(change, CLEARLY):
        freed = [Sway(user.id, 1, FOR_GOOD, *change)]
        prospect = Prospect(f"End {kind.status.name}", 1, freed, turns=0)
        reason = f"Would do more with the {force_dice(dice)} back."
        yield Chore(Dismiss(_actor(user), kind.status.id), prospect, reason)


def _release(play: Play, user: Figure, power: str, holds: list[Effect]) -> Iterator[Chore]:
    held = [child for hold in holds for child in effects.children(play, hold)]
    upkeep = max((int(e.data["strain"]) for e in held if kind_of(play, e).aloft), default=0)
    if upkeep * ROUNDS_OF_UPKEEP > room_of(play, user.character).spare_strain:
        reason = "The strain of it would soon incapacitate them."
    elif held and all(play.has(effect.subject, *HELPLESS) for effect in held):
        names = list(dict.fromkeys(play.character(effect.subject).name for effect in held))
        reason = f"{listed(names)} {'are' if names[1:] else 'is'} out of the fight."
    else:
        return
    title = f"Release {play.game.powers[power].name}"
    yield Chore(Release(_actor(user), power), Prospect(title, 1, (), [RELIEF], turns=0), reason)
