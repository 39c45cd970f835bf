"""What a hit can be expected to do to someone, as they stand."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from operator import mul
from typing import TYPE_CHECKING, NamedTuple

from ..core.play import Figure, Play
from ..core.prospects import Hurt
from ..core.records import Value
from . import odds, wounds
from .bidding import bought
from .conditions import conditions_on, game_of
from .odds import Pool, Shape
from .rolls import code_of
from .wounds import Injury

if TYPE_CHECKING:
    from .damage import Hit

# The chance of each result or a worse one, in the order of `wounds.RESULTS`.
Severity = tuple[float, ...]

STEPS: dict[Injury | None, int] = {None: 0} | {level: n for n, level in enumerate(wounds.WOUNDS, 1)}
OUT = STEPS["incapacitated"]
STUN_STEP = 0.25
# The share of an unhurt soldier's staying power that is left, by steps. Only a power keeps
# anyone up at the last two.
_LEFT = (1, 0.7, 0.42, 0.25, 0.2, 0)
_WORN = 0.5  # of it, by a full tally of stuns


class Body(NamedTuple):
    wound: Injury | None
    stuns: int  # in the tally
    bears: int  # so many knock them out
    steeled: bool

    @property
    def vigour(self) -> float:
        return _LEFT[STEPS[self.wound]] * (1 - _WORN * min(1, self.stuns / self.bears))


class Harm(NamedTuple):
    """As a `Hurt`, in wound steps. A mortal wound counts as a kill."""

    points: float
    share: float
    fells: float
    kills: float
    felt: float  # the chance of a stun or worse

    def on(self, who: str, chance: float = 1) -> Hurt:
        points, share, fells, kills, _ = self
        return Hurt(who, chance * points, chance * share, chance * fells, chance * kills)

    def times(self, chance: float) -> "Harm":
        return Harm(*(chance * figure for figure in self))

    def as_stakes(self, prefix: str) -> dict[str, Value]:
        return {f"{prefix} {name}": figure for name, figure in zip(self._fields, self, strict=True)}

    @classmethod
    def from_stakes(cls, stakes: Mapping[str, Value], prefix: str) -> "Harm":
        return cls(*(float(stakes[f"{prefix} {name}"]) for name in cls._fields))


# For where the true ones are not known.
USUAL_ATTACK = (Pool(4, 0, "counts"),)
USUAL_HIT = Harm(1.2, 0.5, 0.35, 0.1, 0.8)


def body_of(play: Play, who: str) -> Body:
    def examine() -> Body:
        kinds = [kind for _, kind in conditions_on(play, who)]
        return Body(
            wounds.wound_of(play, who) if kinds else None,
            sum(kind is wounds.TALLIED for kind in kinds),
            max(1, code_of(play, who, "strength").dice),
            any(kind.shrugs_stuns for kind in kinds),
        )

    return play.keep_about(who, Body, examine)


def of_hit(play: Play, victim: Figure, hit: "Hit", *, warded: bool = True) -> Harm:
    soak = game_of(play).soak(play, victim, hit) if warded else None
    ward = soak and (soak.effort.shape, -sum(one.value for one in soak.modifiers))
    severity = _severity(hit.shape, hit.resistance(play, victim).shape, ward, hit.at_least)
    return of_severity(severity, body_of(play, victim.id), hit.stunning)


def exactly(level: Injury) -> Severity:
    return tuple(float(wounds.rank(level) >= wounds.rank(one)) for _, one in wounds.RESULTS)


def by_margin(chance_of: Callable[[int], float], body: Body) -> Harm:
    """Of a roll whose margin is read on the damage table."""
    return of_severity(tuple([chance_of(least) for least, _ in wounds.RESULTS]), body)


def with_points(excess: int, count: int, at_least: Injury | None) -> Severity:
    """Of damage that is ahead by so much, once Character Points are added to the resistance."""
    return _severity((Pool(0, excess),), bought(count), None, at_least)


@lru_cache(maxsize=odds.REMEMBERED)
def _severity(
    damage: Shape, resistance: Shape, ward: tuple[Shape, int] | None, at_least: Injury | None
) -> Severity:
    """A ward stops it all by matching the damage plus a figure."""
    sure = exactly(at_least) if at_least else (0,) * len(wounds.RESULTS)
    rows = [(least, always) for (least, _), always in zip(wounds.RESULTS, sure, strict=True)]
    if ward is None:
        return tuple(always or odds.chance(damage, least, (resistance,)) for least, always in rows)
    totals, passing = _past_a_ward(damage, *ward)
    return tuple(
        sum(passing)
        if always
        else sum(map(mul, passing, odds.at_most(resistance, totals.start - least, len(totals))))
        for least, always in rows
    )


@lru_cache(maxsize=4096)
def _past_a_ward(damage: Shape, ward: Shape, harder: int) -> tuple[range, list[float]]:
    """The totals of the damage, each with the chance that it is rolled and gets through."""
    dealt = odds.spread_of(damage)
    fails = odds.at_most(ward, dealt.low + harder - 1, len(dealt.weights))
    ways = dealt.ways
    passing = [weight / ways * chance for weight, chance in zip(dealt.weights, fails, strict=True)]
    return range(dealt.low, dealt.high + 1), passing


@lru_cache(maxsize=odds.REMEMBERED)
def of_severity(severity: Severity, body: Body, stunning: bool = False) -> Harm:
    sums = [0.0] * len(Harm._fields)
    for (_, level), this, worse in zip(wounds.RESULTS, severity, (*severity[1:], 0), strict=True):
        for index, figure in enumerate(_result(level, body, stunning)):
            sums[index] += max(0, this - worse) * figure
    return Harm(*sums)


@lru_cache(maxsize=4096)
def _result(level: Injury, body: Body, stunning: bool) -> Harm:
    before = STEPS[body.wound]
    if body.wound == "dead" or (body.steeled and level == "stunned"):
        return Harm(0, 0, 0, 0, 0)
    if level != "stunned" and not stunning:
        after = body._replace(wound=wounds.added(body.wound, level))
        steps = STEPS[after.wound]
        if steps >= OUT:
            return Harm(steps - before, 1, 1, float(steps > OUT), 1)
        return Harm(steps - before, 1 - after.vigour / body.vigour, 0, 0, 1)
    after = body._replace(stuns=body.stuns + 1)
    if (level != "stunned" and not body.steeled) or after.stuns >= body.bears or before >= OUT:
        return Harm(max(STUN_STEP, OUT - before), 1, 1, 0, 1)
    return Harm(STUN_STEP, 1 - after.vigour / body.vigour, 0, 0, 1)
