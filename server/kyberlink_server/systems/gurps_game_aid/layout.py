"""What one of the system's layouts must give the reader."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .entries import Part, Row
from .weapons import Attack


class Contents(NamedTuple):
    scores: Mapping[str, int]
    left: dict[str, int]  # of HP and FP
    figures: Sequence[Part]
    skills: Sequence[Row]
    traits: Sequence[Row]
    attacks: Sequence[Attack]
    stowed: bool  # there are other attacks, with things that are not equipped
