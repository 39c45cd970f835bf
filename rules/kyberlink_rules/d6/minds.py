"""How far a swayed mind follows, for whoever must choose its actions. No rule binds it."""

from typing import TYPE_CHECKING

from ..core import effects
from ..core.play import Play
from ..core.records import Character, Effect
from .conditions import master_of, those

if TYPE_CHECKING:
    from .actions import Action

# In an effect's data.
TURNED = "turned"  # they have changed sides
LULLED = "lulled until"  # they hold their fire


def is_turned(effect: Effect) -> bool:
    return bool(effect.data.get(TURNED))


def lull_on(play: Play, who: str) -> Effect | None:
    swayed = those(play, who, lambda kind: kind.sways)
    return next((e for e in swayed if play.clock.now < int(e.data.get(LULLED, 0))), None)


def defy(action: "Action", effect: Effect) -> None:
    """Whoever attacks the side that swayed them is its foe again, whatever the icon says."""
    play = action.play
    master = play.draft.get(Character, effect.source or "")
    victims = (one for one in action.attempt.targets if not master_of(play, one.id))
    if action.hostile and master and any(one.character.is_ally_of(master) for one in victims):
        effects.amend(play, effect, **{TURNED: False, LULLED: 0})
