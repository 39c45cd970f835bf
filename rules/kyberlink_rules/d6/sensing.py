"""What the powers that gather news can read from the map."""

from ..core.places import space
from ..core.play import Figure, Play
from .conditions import is_gone, those


def seems_dead(play: Play, who: str) -> bool:
    return is_gone(play, who) or bool(those(play, who, lambda kind: kind.feigns_death))


def whereabouts(user: Figure, other: Figure) -> str:
    here, there = user.token, other.token
    if here and there and here.scene == there.scene:
        bearing = space.bearing((here.x, here.y), (there.x, there.y))
        return f"{space.distance(here, there):,.0f} m to the {bearing}"
    metres = other.character.off_map
    return "beyond this map" if metres is None else f"{metres:,.0f} m away"
