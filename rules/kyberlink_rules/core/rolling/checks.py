"""A check is described once, with the source of every modifier, before anything is rolled."""

from typing import Literal

from msgspec import Struct, structs

Tone = Literal["plain", "good", "bad"]


class Modifier(Struct, frozen=True):
    label: str
    value: int
    secret: bool = False  # it would tell the players what only the GM knows


class Check(Struct, frozen=True):
    actor: str
    label: str
    base: int
    modifiers: tuple[Modifier, ...] = ()

    @property
    def target(self) -> int:
        total = self.base
        for modifier in self.modifiers:  # faster than `sum`, for so few
            total += modifier.value
        return total

    def plus(self, *modifiers: Modifier) -> "Check":
        kept = self.modifiers
        for modifier in modifiers:
            if modifier.value:
                kept += (modifier,)
        return self if kept is self.modifiers else Check(self.actor, self.label, self.base, kept)

    def without_secrets(self) -> "Check":
        kept = tuple(modifier for modifier in self.modifiers if not modifier.secret)
        return structs.replace(self, modifiers=kept)


class Share(Struct, frozen=True, omit_defaults=True):
    """What one source adds to a pool, or takes from it."""

    label: str
    dice: str  # in the game's own notation
    tone: Tone = "plain"
    secret: bool = False


class PoolCheck(Struct, frozen=True, omit_defaults=True):
    """A check in which skill is the number of dice, and a high roll is good."""

    actor: str
    label: str
    pool: str  # in the game's own notation
    shares: tuple[Share, ...] = ()
    difficulty: Check | None = None  # the total to reach
    counts: dict[str, int] = {}  # by kind, where the dice differ
    adds: int = 0

    def without_secrets(self) -> "PoolCheck":
        """A sum would give its secret terms away, so it goes with them."""
        known = self
        if any(share.secret for share in self.shares):
            shares = tuple(share for share in self.shares if not share.secret)
            known = structs.replace(self, pool="", counts={}, adds=0, shares=shares)
        if self.difficulty and self.difficulty != self.difficulty.without_secrets():
            known = structs.replace(known, difficulty=None)
        return known
