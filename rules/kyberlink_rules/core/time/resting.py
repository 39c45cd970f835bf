"""Resting: time passes, and those who spend it at ease mend as their game says."""

from msgspec import structs

from ..commands import Rest
from ..errors import NotAllowed
from ..events import Passed
from ..play import Play
from ..questions import take_defaults
from ..records import Character
from ..undo import history
from . import milestones, timeline
from .timeline import DAY


def rest(play: Play, command: Rest) -> None:
    """It ends the scene first, and each full day of it ends a day."""
    if play.clock.combat:
        raise NotAllowed("A combat is still running. End it before anyone rests.")
    named = None if command.who is None else {play.figure(id, "who").id for id in command.who}
    take_defaults(play)
    play.note("It is time to rest.")
    if not command.passed:
        play.tell(Passed(command.seconds))
    milestones.pass_by(play, "end_scene")
    saved: dict[str, int] = {}
    for begun in range(0, command.seconds, DAY):
        stretch = min(DAY, command.seconds - begun)
        if not command.passed:
            timeline.elapse(play, stretch)
        for figure in play.everyone():
            if _rests(figure.character, named):
                earlier = saved.get(figure.id, 0)
                saved[figure.id] = play.game.campaign.rest(play, figure, stretch, earlier)
        if stretch == DAY:
            milestones.pass_by(play, "end_day")
    if not command.passed:
        play.draft.put(structs.replace(play.clock, rested=play.clock.rested + command.seconds))
    history.record(play, "a rest")
    history.forget_undone(play)


def _rests(character: Character, named: set[str] | None) -> bool:
    return character.off_map is None if named is None else character.id in named
