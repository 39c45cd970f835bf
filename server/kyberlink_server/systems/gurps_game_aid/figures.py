"""Single values of a sheet that people write as text."""

import re

from kyberlink_rules.gurps.sheet import GurpsSheet

from ..system import Source
from ..values import kilograms, quoted, whole
from .entries import Part


def known(field: str, written: object, place: str, name: str) -> Part:
    """Without it, the rules work it out from the attributes."""
    if (value := whole(written)) is not None and value >= 0:
        return Part({field: value}, {field: Source(place, name)}, [])
    remark = f"Its {name}, {quoted(written)}, is unclear, so DX and HT give it."
    return Part({}, {}, [] if written in (None, "") else [remark])


def laden(dodge: object, load: int) -> object:
    """What is no number is passed on, to be named. A new actor has 0."""
    if (basic := whole(dodge)) is None:
        return dodge
    return max(1, basic - load) if basic else None


def weight(written: object, place: str) -> Part:
    text = str(written or "")
    if (kg := kilograms(text, "lb")) is not None:
        return Part({"weight_kg": kg}, {"weight_kg": Source(place, "Weight")}, [])
    usual = GurpsSheet().weight_kg
    problem = f"Its weight, {quoted(text)}, is unclear" if text.strip() else "It has no weight"
    remark = f'{problem}, so {usual:g} kg is used. Write it like "150 lb" or "68 kg".'
    return Part({"weight_kg": usual}, {}, [remark])


def torso_dr(written: object, place: str) -> Part:
    """None stands for a body with no torso."""
    if written is None:
        return Part({"dr": 0}, {}, ["It has no hit location named Torso, so DR 0 is used."])
    # Split DR is written "12/5", and flexible DR "4*".
    if first := re.match(r"\s*(\d{1,4})", str(written).strip() or "0"):
        return Part({"dr": int(first[1])}, {"dr": Source(place, "Torso")}, [])
    return Part({"dr": 0}, {}, [f"Its torso DR, {quoted(written)}, is no number, so 0 is used."])
