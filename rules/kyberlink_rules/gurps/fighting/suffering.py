"""What an injury can be expected to do to someone's part in a fight."""

from collections.abc import Iterable
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from msgspec import Struct, structs

from ...core.play import Play
from ...core.records import Character
from ..conditions import conditions_on
from ..hindrances import MOST_SHOCK
from ..injury import CERTAIN_DEATH, against_pain, by_pain_threshold
from ..rolls import Result
from ..sheet import max_hp, sheet_of
from ..wounds import Hit, armor_against, basic_damage, injury_from
from .odds import TOTALS, Spread, succeeds

ROUNDS_AHEAD = 3  # for which harm that comes each second is counted


class Body(Struct, frozen=True):
    hp: int  # less what is on its way already
    most: int
    ht: int
    grit: int = 0  # against knockdown
    tenderness: int = 1  # the multiple of the usual shock

    @property
    def health(self) -> float:
        """In HP, with something for the time that they would stay up below zero."""
        reserve = self.most * succeeds(self.ht, True) ** 2 / 2
        return reserve + self.hp if self.hp > 0 else reserve * float(0.4 ** (-self.hp / self.most))

    @property
    def stays_up(self) -> float:
        """The chance, at the start of a turn."""
        return 1 if self.hp > 0 else succeeds(self.ht - -self.hp // self.most)


def body_of(play: Play, who: Character) -> Body:
    def work() -> Body:
        sheet, most = sheet_of(who), max_hp(who)
        sapped = sum(kind.saps(effect) for effect, kind in conditions_on(play, who.id) if kind.saps)
        hp = max(play.resource(who.id, "hp") - int(ROUNDS_AHEAD * sapped), 1 - CERTAIN_DEATH * most)
        grit = sum(modifier.value for modifier in against_pain(who))
        return Body(hp, most, sheet.ht, grit, by_pain_threshold(who, 1))

    return play.keep_about(who.id, Body, work)


class Suffering(NamedTuple):
    """Averages. The last four count only for the share of the victim that is left."""

    points: float = 0
    share: float = 0
    fells: float = 0  # at once, or by the roll to stay conscious before they next act
    kills: float = 0  # or wounds mortally
    floored: float = 0  # the chance: stunned, prone and disarmed
    stunned: float = 0  # the chance of that alone
    shock: float = 0
    crippled: float = 0  # the chance


def blend(cases: Iterable[tuple[float, Suffering]]) -> Suffering:
    chances, sufferings = tuple(zip(*cases, strict=True)) or ((), ())
    return Suffering(*[sum(map(mul, chances, row)) for row in zip(*sufferings, strict=True)])


def in_turn(first: Suffering, then: Suffering) -> Suffering:
    """One injury after another."""
    share, fells, kills = (1 - (1 - first[n]) * (1 - then[n]) for n in (1, 2, 3))
    rest = (first[n] + (1 - first.share) * then[n] for n in range(4, len(first)))
    return Suffering(first.points + then.points, share, fells, kills, *rest)


@lru_cache(maxsize=1024)
def _knocked_out(ht: int) -> float:
    results = ((Result(ht, total), chance) for total, chance in TOTALS)
    return sum(odds for r, odds in results if not r.success and (r.margin <= -5 or r.critical))


@lru_cache(maxsize=16384)
def suffer(
    body: Body, injury: int, knockdown: int | None = None, crippled: bool = False
) -> Suffering:
    if injury <= 0:
        return Suffering()
    after = structs.replace(body, hp=body.hp - injury)
    if after.hp <= -CERTAIN_DEATH * body.most:
        return Suffering(injury, 1, 1, 1)
    rolls = sum(after.hp <= -n * body.most < body.hp for n in range(1, CERTAIN_DEATH))
    lives = succeeds(body.ht, True) ** rolls
    shock = min(MOST_SHOCK, body.tenderness * (injury // max(1, body.most // 10)))
    major, down, out = crippled or 2 * injury > body.most, 0.0, 0.0
    if major or (knockdown is not None and shock):
        ht = body.ht + body.grit + (knockdown or 0) * major
        down, out = 1 - succeeds(ht, True), _knocked_out(ht)
    stays = lives * (1 - out) * (after.stays_up if body.hp > 0 else 1)
    left = stays * after.health / body.health
    floored = left * (down - out) / (1 - out)
    shocked = (left - floored) * shock
    return Suffering(injury, 1 - left, 1 - stays, 1 - lives, floored, 0, shocked, left * crippled)


@lru_cache(maxsize=4096)
def by_margin(body: Body, margins: Spread, times: int = 1) -> Suffering:
    """The margin in HP, which may come again each second."""

    def each(margin: int) -> Suffering:
        first = suffer(body, margin)
        if times == 1:
            return first
        whole, now = first, body
        for _ in range(times - 1):
            now = structs.replace(body, hp=max(now.hp - margin, 1 - CERTAIN_DEATH * body.most))
            whole = in_turn(whole, suffer(now, margin))
        return whole._replace(points=margin, floored=first.floored * (1 - whole.share))

    return blend((chance, each(max(1, margin))) for margin, chance in margins)


@lru_cache(maxsize=8192)
def by_dice(body: Body, hit: Hit, dr: int, split: float = 1, jolts: bool = False) -> Suffering:
    """`split` divides the damage before DR. A jolt calls for an HT roll against stun."""
    dice, cases = hit.damage.dice, []
    for total, ways in dice.ways().items():
        injury, crippled = injury_from(int(basic_damage(hit, total) / split), dr, hit, body.most)
        one = suffer(body, injury, hit.location.knockdown, crippled)
        if jolts and injury:
            stuns = 1 - succeeds(body.ht - injury // 2, True)
            stunned = (1 - one.share - one.floored) * stuns
            one = one._replace(stunned=stunned, shock=one.shock * (1 - stuns))
        cases.append((ways / 6**dice.count, one))
    return blend(cases)


def by_hit(
    play: Play, who: Character, hit: Hit, split: float = 1, jolts: bool = False
) -> Suffering:
    plain = Hit(hit.damage, "", hit.location, multiplier=hit.multiplier)
    return by_dice(body_of(play, who), plain, armor_against(play, who, hit), split, jolts)
