"""What falls due, in order. The work grows with what happens, and not with the time that passes."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from ..errors import NotAllowed
from ..records import Due, Effect
from ..state import Draft

# In one command. More than the toughest sheet survives, yet too few to stall a server.
MOST_FIRINGS = 30_000


class Firing(NamedTuple):
    at: int
    is_pulse: bool  # at one moment, endings come first
    effect: str


def falling_due(
    draft: Draft, is_due: Callable[[Due], bool], heeds: Callable[[Effect], bool]
) -> Iterator[Firing]:
    """Each is carried out before the next is asked for, and may add others or call them off."""

    def firings_of(effect: Effect | None) -> list[Firing]:
        if effect is None:
            return []
        return [
            Firing(moment.at, is_pulse, effect.id)
            for is_pulse, moment in ((False, effect.ends), (True, effect.pulse))
            if moment and is_due(moment) and heeds(effect)
        ]

    timed = (effect for effect in draft.all(Effect) if effect.ends or effect.pulse)
    agenda = sorted(firing for effect in timed for firing in firings_of(effect))
    while agenda:
        firing = heappop(agenda)
        if firing not in firings_of(draft.get(Effect, firing.effect)):
            continue
        draft.firings += 1
        if draft.firings > MOST_FIRINGS:
            raise NotAllowed("Too much would happen in that time. End some effects, or wait less.")
        seen = len(draft.effects_put)
        yield firing
        for id in {*draft.effects_put[seen:]}:
            for later in firings_of(draft.get(Effect, id)):
                heappush(agenda, later)
