"""What a prospect is worth to someone.

By Lanchester's square law, a side's strength is its total menace times its total toughness. A
result is worth the share by which it changes either, so fights of any size are on one scale.
"""

import math
from typing import NamedTuple

from ..core.places import space
from ..core.play import Figure
from ..core.prospects import Enthrall, Hurt, Mend, Mettle, Prospect, Result, Sway
from ..core.records import Temperament
from .fray import Fray, is_fighting

SHORTEST, LONGEST = 2, 8  # rounds that a fight is supposed to have left
PROGRESS = 0.6  # a wound that fells nobody brings the end of their menace only nearer
PATIENCE = 0.85  # what is left of a result for each turn that it must be waited for
FURTHER_USE = 0.85  # against the first, which has the pick of the targets
AT_LEISURE = 0.2  # of a toll, with no foe about
RECKLESS = 0.2  # the highest chance of felling itself that anyone takes
BYSTANDER = 0.3
NEVER = 10  # scruples


class Side(NamedTuple):
    menace: float
    toughness: float


def _side(mettles: list[Mettle]) -> Side:
    standing = [one for one in mettles if is_fighting(one)]
    menace, toughness = sum(one.menace for one in standing), sum(m.toughness for m in standing)
    return Side(max(menace, 0.01), max(toughness, 0.1))


class Scales:
    def __init__(self, fray: Fray, temperament: Temperament) -> None:
        self.fray, self.temperament = fray, temperament
        ours = _side([fray.mettles[one.id] for one in fray.friends])
        theirs = _side([fray.mettles[one.id] for one in fray.foes])
        self._friends = {one.id for one in fray.friends}
        self._sides = {one.id: theirs for one in fray.enemies} | dict.fromkeys(self._friends, ours)
        ends_in = min(theirs.toughness / ours.menace, ours.toughness / theirs.menace)
        self.horizon = min(LONGEST, max(SHORTEST, 1.3 * ends_in)) if fray.foes else LONGEST
        # The sooner the fight will end, the less likely that a walk or a boost will ever pay.
        self._later = min(1, ends_in / (1 + ends_in) / PATIENCE) if fray.foes else 1
        self._alone = sum(is_fighting(fray.mettles[one.id]) for one in fray.friends) < 2
        self._shares: dict[str, Side] = {}

    def shares(self, who: str) -> Side:
        """Of their side's. Their menace counts only for the rounds in which they can use it."""
        if who not in self._shares:
            mettle, side = self.fray.mettles[who], self._sides[who]
            idle = min(1, max(mettle.held, self._rounds_away(who, mettle)) / self.horizon)
            menace = min(1, mettle.menace / side.menace) * (1 - 0.8 * idle)
            self._shares[who] = Side(menace, min(1, mettle.toughness / side.toughness))
        return self._shares[who]

    def _rounds_away(self, who: str, mettle: Mettle) -> float:
        here, there = self.fray.me.token, self.fray.figures[who].token
        if who in self._friends or not (here and there):
            return 0
        far = space.distance(here, there) - mettle.reach - mettle.stride
        return max(0, far) / max(1, mettle.run)

    def of(self, prospect: Prospect, turns_away: int = 0) -> float:
        me, foes = self.fray.me.id, self.fray.foes
        results = prospect.results
        if any(isinstance(r, Hurt) and r.who == me and r.fells > RECKLESS for r in results):
            return -1
        gain = self.of_results(prospect) * (1 + FURTHER_USE * self._further_uses(prospect))
        turns = prospect.turns + turns_away
        if turns > 1:
            gain *= _per_turn(turns) if foes else PATIENCE**turns_away
        if turns_away or (turns and all(isinstance(r, Sway) and r.who == me for r in results)):
            gain *= self._later
        return self.less_tolls(gain, prospect)

    def hope(self, foe: Figure, turns_away: float) -> float:
        """What `of` would make of an even chance to be rid of them, after a walk."""
        keenness = max(self.temperament.harm, self.temperament.control)
        gain = sum(self.shares(foe.id)) * keenness / 2
        return gain * _per_turn(1 + turns_away) * self._later

    def _further_uses(self, prospect: Prospect) -> float:
        """How many of them can be expected to find a foe left."""
        if not prospect.again:
            return 0
        each = sum(_decisiveness(r) for r in prospect.results if r.who not in self._friends)
        left, uses = len(self.fray.foes) - each, 0.0
        for _ in prospect.again:
            wanted = max(0, min(1, left))
            uses, left = uses + wanted, left - wanted * each
        return uses

    def of_results(self, prospect: Prospect) -> float:
        return sum(map(self.of_result, prospect.results)) - self._waking(prospect)

    def less_tolls(self, gain: float, prospect: Prospect) -> float:
        if not prospect.tolls:
            return gain
        temperament = self.temperament
        dark = min(1, sum(toll.dark for toll in prospect.tolls))
        weight = sum(toll.weight for toll in prospect.tolls) * sum(self.shares(self.fray.me.id))
        qualms = abs(gain) * dark * temperament.scruples / NEVER
        return gain - qualms - weight * temperament.thrift * (1 if self.fray.foes else AT_LEISURE)

    def of_result(self, result: Result) -> float:
        who, temperament = result.who, self.temperament
        if who not in self.fray.figures:
            return 0
        kills = result.kills * temperament.mercy if isinstance(result, Hurt) else 0
        if who not in self._sides:
            return -BYSTANDER * temperament.care * (_harshness(result) + kills)
        good = self._good_done(result)
        if who == self.fray.me.id:
            sharper = isinstance(result, Sway) and result.menace > result.toughness
            return good * (temperament.harm if sharper else temperament.caution)
        if who in self._friends:
            # However keen it is to harm foes, it does not trade a friend for one.
            loath = max(0.5 + temperament.care, temperament.harm, temperament.control)
            return good * (temperament.care if good > 0 else loath)
        if isinstance(result, Hurt):
            qualms = kills / (kills + 1) * sum(self.shares(who))
            return (-good - qualms) * temperament.harm
        return -good * temperament.control

    def _good_done(self, result: Result) -> float:
        """To its subject's side."""
        who = result.who
        mettle, shares = self.fray.mettles[who], self.shares(who)
        menace, toughness = shares
        if isinstance(result, Mend):
            side = self._sides[who]
            back = result.revives * min(1, mettle.menace / side.menace)
            return (1 + PROGRESS) * min(1, result.toughness / side.toughness) + back
        if not is_fighting(mettle):
            return 0
        if isinstance(result, Hurt):
            nearer = result.fells + PROGRESS * (result.share - result.fells)
            return -result.share * toughness - nearer * menace
        if isinstance(result, Enthrall):
            span = min(1, result.rounds / self.horizon)
            return -1.8 * result.chance * span * (menace + toughness)
        return self._swayed(result, mettle, shares)

    def _swayed(self, sway: Sway, mettle: Mettle, shares: Side) -> float:
        fray = self.fray
        if not fray.foes or (mettle.held and sway.menace < 0):
            return 0
        if sway.status and fray.play.has(sway.who, sway.status):
            return 0
        left = self.horizon - (sway.who == fray.me.id and sway.menace > 0)
        # One on one, a turn spent to take a turn away only puts the fight off.
        traded = self._alone and sway.menace < 0 and sway.who not in self._friends
        span = max(0, min(sway.rounds - traded, left)) / self.horizon
        change = min(2, sway.menace) * shares.menace + min(2, sway.toughness) * shares.toughness
        return 2 * sway.chance * span * change

    def _waking(self, prospect: Prospect) -> float:
        """Whether it lands or not, an attack frees a foe from a fragile hold."""
        mettles = self.fray.mettles
        woken = {r.who for r in prospect.results if r.who in self._sides and mettles[r.who].fragile}
        lost = (mettles[who].menace / self._sides[who].menace for who in woken - self._friends)
        return sum(2 * min(1, share) + 1 for share in lost)


def _per_turn(turns: float) -> float:
    """What is left to each turn of a result that takes so many."""
    return math.pow(PATIENCE, turns - 1) / turns


def _decisiveness(result: Result) -> float:
    """The share of a foe that needs no more attention afterwards."""
    if isinstance(result, Hurt):
        return result.share
    if isinstance(result, Sway):
        return result.chance * (result.menace <= -1)
    return result.chance if isinstance(result, Enthrall) else 0


def _harshness(result: Result) -> float:
    if isinstance(result, Hurt):
        return result.share
    return result.chance / 2 if isinstance(result, Sway) and result.menace < 0 else 0
