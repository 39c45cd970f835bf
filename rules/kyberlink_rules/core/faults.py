"""Getting past a fault in one power, where a command cannot be done without.

A refused `use` leaves everything else open. A refused turn would stop the table for good.
"""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from .errors import Refusal
from .play import Play, Unanswered

P = ParamSpec("P")


def survives(
    play: Play, step: Callable[Concatenate[Play, P], object], *args: P.args, **more: P.kwargs
) -> bool:
    """Only a play with `on_fault` survives one. Nothing is then left of the step that failed."""
    if play.on_fault is None:
        step(play, *args, **more)
        return True
    before, written, told = dict(vars(play)), dict(play.draft.written), len(play.events)
    try:
        step(play, *args, **more)
    except (Refusal, Unanswered):
        raise
    except Exception as fault:
        play.on_fault(fault)
        vars(play).clear()
        vars(play).update(before)
        play.draft.revert(written)
        del play.events[told:]
        return False
    return True


def or_skip(
    play: Play, step: Callable[Concatenate[Play, P], object], *args: P.args, **more: P.kwargs
) -> None:
    """For what a game does by itself at some moment, for all its powers at once."""
    if not survives(play, step, *args, **more):
        play.note(
            "Kyberlink hit a fault of its own, and skipped what the Force does by itself here."
            " Rule on that yourself. If this keeps coming, end the power that is running.",
            tone="bad",
            secret=True,
        )
