"""The range bands that a use can reach, for the map."""

from ..core.game import Reach, Ring
from .aims import Targets
from .dice import counted
from .ranges import BANDS, EXTREME, end_of
from .use import Form, Mode


def reach_of(mode: Mode, form: Form) -> Reach:
    aim = mode.aim
    if not isinstance(aim, Targets):
        return Reach()
    step = form.sheet.owned(form.power, aim.range.id)
    bands = range(aim.band, EXTREME, step or EXTREME)[: None if aim.range.repeats else 2]
    rings = []
    for activations, band in enumerate(bands):
        label, points = BANDS[band].capitalize(), activations * aim.range.points
        price = counted(points, "Force point")
        rings.append(Ring(end_of(band), f"{label}, +{price}" if points else label))
    return Reach(rings)
