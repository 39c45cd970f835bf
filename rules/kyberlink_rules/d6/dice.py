"""Throwing a pool, with or without a wild die, and drawing its faces."""

import re
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Literal

from ..core.errors import Invalid
from ..core.events import Face
from ..core.rolling.dice import Entry, Throw
from ..core.rolling.pools import Cast
from ..core.rolling.real_dice import faces_or_total, require_count
from . import spread
from .codes import Code
from .sheet import WildOne
from .spread import Spread

MOST_DICE = 100  # in one pool, however often it is doubled
MOST_REROLLS = 3  # in a typed total, beyond which it is likelier to be a slip
# A mark belongs to the face that it touches or to the first face, then to the next, then the last.
_MARKED = tuple(
    re.compile(pattern.format(r"(?:wild(?: die)?|w|!|\*)"), re.IGNORECASE)
    for pattern in (r"{}(\d+)", r"(\d+){}", r"^ *(\d+) +{}(?!:)", r"{}[ :]+(\d+)", r"(\d+)[ (]+{}")
)


@dataclass(frozen=True)
class Dice:
    """The wild die's faces come first: any sixes, and then the face that ended them."""

    code: Code
    wild: WildOne | Literal["none"]

    def __str__(self) -> str:
        return str(self.code)

    def throw(self, rng: Random) -> Throw:
        first = [rng.randint(1, 6)]
        while self.wild != "none" and first[-1] == 6:
            first.append(rng.randint(1, 6))
        others = [rng.randint(1, 6) for _ in range(self.code.dice - 1)]
        return self._thrown(first, others)

    def _thrown(self, first: list[int], others: list[int]) -> Throw:
        faces = (*first, *others)
        removed = 1 + max(others, default=0) if self.wild == "removes" and first == [1] else 0
        return Throw(str(self), sum(faces) - removed, faces)

    def can_show(self, entry: Entry) -> bool:
        dice = self.code.dice
        if not isinstance(entry, int) or entry < dice:
            return False
        # A wild die by itself never stops on a 6.
        return entry <= 6 * dice if self.wild == "none" else dice > 1 or entry % 6 > 0

    def read(self, text: str) -> Throw:
        """The wild die comes first unless it is marked, and its rerolls follow it."""
        dice, wild = self.code.dice, self.wild != "none"
        faces, equals, total = text.partition("=")
        if marked := next(filter(None, (mark.search(faces) for mark in _MARKED)), None):
            text = f"{marked[1]} {faces[marked.end() :]} {faces[: marked.start()]}{equals}{total}"
        most = 6 * (dice + MOST_REROLLS * wild)
        shown = faces_or_total(text, dice, most)
        if isinstance(shown, int):
            if shown > most or not self.can_show(shown):
                raise Invalid(f"the faces of {dice}D cannot come to {shown}.")
            return Throw(str(self), shown)
        sixes = next((n for n, face in enumerate(shown) if face != 6), len(shown)) * wild
        if sixes and dice <= len(shown) < dice + sixes:
            raise Invalid("the wild die shows 6. Roll it again, and type that right after the 6.")
        require_count(len(shown), dice if len(shown) < dice else dice + sixes)
        return self._thrown(shown[: sixes + 1], shown[sixes + 1 :])

    def how_to_type(self) -> str:
        if self.wild == "none":
            return "faces, or their sum"
        return (
            "wild die first, or the sum without pips"
            if self.code.pips
            else "wild die first, or the sum"
        )

    def spread(self, exact_to: int) -> Spread:
        dice, pips = self.code.dice, self.code.pips
        if self.wild == "none":
            return spread.plain(dice).shifted(pips)
        return spread.wild(dice, exact_to - pips, one_removes=self.wild == "removes").shifted(pips)

    def drawn(self, cast: Cast) -> list[Face]:
        faces = cast.faces
        wild = next((n for n, face in enumerate(faces, 1) if face != 6), 0) * (self.wild != "none")
        dropped = set()
        if faces and cast.entry != sum(faces):
            dropped = {0, max(range(len(faces)), key=lambda index: faces[index])}
            dropped |= {1} if dropped == {0} else set()  # every die shows 1
        # The number of dice would give away what was secretly added or taken.
        secret = any(share.secret for share in cast.check.shares)
        return [_drawn(face, n < wild, n in dropped, secret) for n, face in enumerate(faces)]


@cache
def _drawn(face: int, wild: bool, dropped: bool, secret: bool) -> Face:
    name = f"{'Wild die' if wild else 'Die'}: {face}" + ", removed" * dropped
    return Face(str(face), name, "red" if wild else "plain", dropped, secret, "wild" * wild, face)
