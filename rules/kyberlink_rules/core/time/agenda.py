"""What falls due, in order. The work grows with what happens, and not with the time that passes."""

from collections.abc import Callable, Iterable, Iterator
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

    def firings_of(effects: Iterable[Effect | None]) -> list[Firing]:
        return [
            Firing(moment.at, is_pulse, effect.id)
            for effect in effects
            if effect and (effect.ends or effect.pulse)
            for is_pulse, moment in ((False, effect.ends), (True, effect.pulse))
            if moment and is_due(moment) and heeds(effect)
        ]

    agenda = sorted(firings_of(draft.all(Effect)))
    while agenda:
        firing = heappop(agenda)
        if firing not in firings_of([draft.get(Effect, firing.effect)]):
            continue
        draft.firings += 1
        if draft.firings > MOST_FIRINGS:
            raise NotAllowed("Too much would happen in that time. End some effects, or wait less.")
        seen = len(draft.effects_put)
        yield firing
        for later in firings_of(draft.get(Effect, id) for id in {*draft.effects_put[seen:]}):
            heappush(agenda, later)
