"""A pool is the sum of its terms, each of which names its source."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct, structs

from ..core.play import Play
from ..core.rolling import pools
from ..core.rolling.checks import PoolCheck, Share, Tone
from .dice import HOSTILE, Dice, Symbols, counted, named_dice


class Term(Struct, frozen=True):
    label: str
    proficiency: int = 0
    ability: int = 0
    boost: int = 0
    challenge: int = 0
    difficulty: int = 0
    setback: int = 0
    force: int = 0
    upgrades: int = 0
    difficulty_upgrades: int = 0
    success: int = 0
    failure: int = 0
    advantage: int = 0
    threat: int = 0
    triumph: int = 0
    secret: bool = False

    @property
    def amounts(self) -> tuple[int, ...]:
        return structs.astuple(self)[1:-1]

    @property
    def changes_own_dice(self) -> bool:
        return any((self.proficiency, self.ability, self.boost, self.force, self.upgrades))

    def times(self, ranks: int) -> "Term":
        return Term(self.label, *(ranks * n for n in self.amounts))  # type: ignore[arg-type]

    def hidden(self, secret: bool) -> "Term":
        return structs.replace(self, secret=True) if secret else self

    def share(self) -> Share:
        hurts = sum(self.amounts[3:6]) + self.difficulty_upgrades - min(0, self.force)
        hurts += self.failure + self.threat - min(0, self.boost)
        basic = self.proficiency or self.ability or self.challenge or self.difficulty
        tone: Tone = "plain" if basic or self.force > 0 else "bad" if hurts > 0 else "good"
        return Share(self.label, ", ".join(self._parts()), tone, self.secret)

    def _parts(self) -> Iterator[str]:
        for kind, number in zip(Dice._fields, self.amounts, strict=False):
            if number:
                yield named_dice(kind, number)
        added = {
            "upgrade": self.upgrades,
            "difficulty upgrade": self.difficulty_upgrades,
            "success": self.success,
            "failure": self.failure,
            "advantage": self.advantage,
            "threat": self.threat,
            "Triumph": self.triumph,
        }
        yield from (counted(number, noun) for noun, number in added.items() if number)


_share = lru_cache(maxsize=1024)(Term.share)


class Pool(NamedTuple):
    actor: str
    label: str
    terms: Sequence[Term]
    dice: Dice
    automatic: Symbols

    @property
    def check(self) -> PoolCheck:
        """In words, for a window or a card."""
        shares = tuple(_share(term) for term in self.terms if any(term.amounts))
        dice, adds = self.dice, self.automatic.success
        return PoolCheck(self.actor, self.label, str(dice), shares, counts=dice.counts(), adds=adds)


def upgraded(basic: int, better: int, times: int) -> tuple[int, int]:
    """With no basic die left to upgrade, an upgrade adds one."""
    for _ in range(times):
        basic, better = (basic - 1, better + 1) if basic else (1, better)
    return basic, better


def assemble(actor: str, label: str, terms: Sequence[Term]) -> Pool:
    columns = list(zip(*map(structs.astuple, terms), strict=True))
    total = Term("", *map(sum, columns[1:-1]))  # type: ignore[arg-type]
    ability, proficiency = upgraded(total.ability, total.proficiency, total.upgrades)
    difficulty, challenge = upgraded(
        max(0, total.difficulty), total.challenge, total.difficulty_upgrades
    )
    boost, setback, force = max(0, total.boost), max(0, total.setback), max(0, total.force)
    dice = Dice(proficiency, ability, boost, challenge, difficulty, setback, force)
    adds = total.success - total.failure
    automatic = Symbols(adds, 0, total.advantage, total.threat, total.triumph)
    return Pool(actor, label, terms, dice, automatic)


def hostile_dice(terms: Sequence[Term]) -> int:
    """A measure for choosing the hardest of several targets."""
    dice = assemble("", "", terms).dice._asdict()
    return sum(dice[kind] * weight for kind, weight in zip(HOSTILE, (9, 6, 4), strict=True))


def roll(play: Play, pool: Pool, *, judged: bool) -> Symbols:
    """Throw and tell a pool. It is `judged` where its own symbols settle whether it succeeds."""
    cast = pools.cast(play, pool.check, pool.dice)
    assert isinstance(cast.entry, dict)
    symbols = Symbols(**cast.entry).plus(pool.automatic._replace(success=cast.check.adds))
    left, passed = symbols.cancelled(), symbols.net_success > 0
    secret = any(share.secret for share in cast.check.shares)
    drawn = tuple(Dice(**cast.check.counts).drawn(cast.faces, hide_hostile=secret))
    if secret and any(term.secret and term.changes_own_dice for term in pool.terms):
        drawn = tuple(structs.replace(face, secret=True) for face in drawn)
    verdict = ("passed" if passed else "failed") if judged else ""
    reading = pools.Reading(
        symbols.net_success,
        verdict,
        ("good" if passed else "bad") if judged else "plain",
        verdict,
        drawn,
        left.shown(),
        left.words() if any(left) else "no symbols left",
    )
    pools.show(play, cast, reading)
    return symbols
