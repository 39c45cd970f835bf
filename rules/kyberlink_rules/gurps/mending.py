"""HP coming back, and what mends with them."""

from ..core import effects
from ..core.play import Play
from .ailments import CRIPPLED
from .sheet import max_hp


def mend(play: Play, who: str) -> None:
    """End what lasts only until HP come back."""
    hp, ended = play.resource(who, "hp"), []
    if hp > 0:
        ended += effects.with_status(play, who, "collapsing")
    if hp >= max_hp(play.character(who)):
        ended += [e for e in effects.of_kind(play, who, CRIPPLED) if e.data.get("temporary")]
    effects.end(play, ended, "expired")
    missing = max(0, max_hp(play.character(who)) - hp)
    for effect in play.effects_on(who):
        if int(effect.data.get("unmending", 0)) > missing:
            effects.amend(play, effect, unmending=missing)


def restore(play: Play, who: str, hp: int, cause: str) -> None:
    """Heal, up to full HP. A crippled limb's share is counted first."""
    hp = max(0, min(hp, max_hp(play.character(who)) - play.resource(who, "hp")))
    play.change(who, "hp", hp, cause)
    for limb in effects.of_kind(play, who, CRIPPLED):
        if share := min(hp, int(limb.data.get("unhealed", 0))):
            effects.amend(play, limb, unhealed=int(limb.data["unhealed"]) - share)
            hp -= share
    mend(play, who)
