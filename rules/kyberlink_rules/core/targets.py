"""Whom an action is aimed at, and refusals about that."""

import math

from .attempt import Attempt
from .errors import NotAllowed
from .game import Reach, Ring
from .places import voids
from .play import Figure


def one_target(attempt: Attempt, title: str) -> Figure:
    if len(attempt.targets) != 1:
        raise NotAllowed(f"{title} {'takes one' if attempt.targets else 'needs a'} target.")
    if attempt.targets[0].id == attempt.actor.id:
        raise NotAllowed(f"{attempt.actor.name} cannot be their own target for {title}.")
    return attempt.targets[0]


def other_target(attempt: Attempt, title: str) -> Figure | None:
    """The one target, where having none means the user."""
    alone = all(target.id == attempt.actor.id for target in attempt.targets)
    return None if alone else one_target(attempt, title)


def sweep(attempt: Attempt, ring: Ring) -> Reach:
    """For a power that feels for whatever lives within a ring, through walls."""
    around = voids.reachable(attempt.play, attempt.play.figures_around(attempt.actor))
    living = (one for one in around if one.token and one.character.is_living)
    inside = [one for one in living if round(distance_to(attempt, one), 3) <= ring.metres]
    return Reach([ring] if ring.metres < math.inf else [], inside)


def distance_to(attempt: Attempt, target: Figure) -> float:
    metres = attempt.distance(target)
    if metres is None:
        raise NotAllowed(f"{target.name} is on another map. The GM can give the distance.")
    return metres
