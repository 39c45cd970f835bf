"""What an action looks like on the map, for a moment."""

from msgspec import structs

from .events import Began, Flash, Flourish
from .play import Figure, Play


def show(play: Play, actor: Figure, flourish: Flourish | None, metres: float = 0) -> None:
    """It goes on the action's announcement, and so is exactly as secret as that is."""
    if not (flourish and actor.token):
        return
    flash = Flash(flourish, actor.token.id, metres)
    for n, event in reversed(list(enumerate(play.events))):
        if isinstance(event, Began) and event.actor == actor.id:
            cover = event.cover and structs.replace(event.cover, flash=flash)
            play.events[n] = structs.replace(event, flash=flash, cover=cover)
            return
