"""The range bands that a use can reach, for the map."""

from ..core.attempt import Attempt
from ..core.game import Reach, Ring
from ..core.targets import sweep
from .aims import Targets
from .dice import counted
from .ranges import BANDS, EXTREME, end_of
from .use import Form, Mode


def reach_of(attempt: Attempt, mode: Mode) -> Reach:
    form = Form(attempt.actor.character, attempt.power.id, attempt.options)
    for block in mode.blocks:
        if (band := block.sweeps(attempt.options)) is not None:
            return sweep(attempt, Ring(end_of(band), BANDS[band].capitalize()))
    return Reach(_bands(mode.aim, form)) if isinstance(mode.aim, Targets) else Reach()


def _bands(aim: Targets, form: Form) -> list[Ring]:
    """One for each activation of Range. Extreme range has no edge, so the last ring tells of it."""
    step = form.sheet.owned(form.power, aim.range.id)
    most = 0 if not step else EXTREME if aim.range.repeats else 1
    rings = []
    for activations in range(most + 1):
        band = aim.band + activations * step
        if band >= EXTREME:
            break
        label = BANDS[band].capitalize() + (f", {_price(aim, activations)}" if activations else "")
        farther = activations < most and band + step >= EXTREME
        beyond = f"Any farther, {_price(aim, activations + 1)}" if farther else ""
        rings.append(Ring(end_of(band), label, beyond))
    return rings


def _price(aim: Targets, activations: int) -> str:
    return "+" + counted(activations * aim.range.points, "Force point")
