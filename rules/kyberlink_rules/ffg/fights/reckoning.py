"""A feat's prospect: the outlooks of its cases, weighted by their chances, and its tolls."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from msgspec import structs

from ...core.prospects import Hurt, Mend, Prospect, Result
from ..dice import Dice
from . import tolls
from .averages import Case, Odds, odds_of
from .outlook import Outlook

if TYPE_CHECKING:
    from ..feat import Feat


def _averaged(outlooks: Iterable[tuple[Outlook, float]]) -> list[Result]:
    """Results that are alike become one, weighted by their cases' chances."""
    merged: dict[object, Result] = {}
    for outlook, p in outlooks:
        for one in outlook.results:
            figures = structs.astuple(one)[1:]
            if isinstance(one, Hurt | Mend):
                key = type(one), one.who
                merged[key] = type(one)(one.who, *_added(merged.get(key), figures, p))
            else:
                alike = type(one), one.who, figures[1:]
                (chance,) = _added(merged.get(alike), [one.chance], p)
                merged[alike] = structs.replace(one, chance=chance)
    return [one for one in merged.values() if not isinstance(one, Hurt) or one.share]


def _added(earlier: Result | None, figures: Sequence[float], chance: float) -> list[float]:
    before = structs.astuple(earlier) if earlier else ()
    return [chance * new + (before[n] if before else 0) for n, new in enumerate(figures, 1)]


class Reckoning:
    """A feat's prospects, which share the work that their cases have in common."""

    def __init__(self, feat: "Feat") -> None:
        self.feat, self._outlooks = feat, dict[tuple[bool, object], Outlook]()
        self.owed, self.spare_strain = list(tolls.of_feat(feat)), tolls.spare_strain(feat)
        self._title = feat.headline
        self._coloured = any(block.heeds_colour for block in feat.blocks)

    def odds(self, most: int) -> Odds:
        feat, pool = self.feat, self.feat.pool
        if feat.named and not feat.subjects:
            return Odds((), 0, 0, 0)
        if pool is None:
            return odds_of(feat.stake, Dice(), 0, 0)
        return odds_of(feat.stake, pool.dice, pool.automatic.net_success, most)

    def outlook(self, case: Case) -> Outlook:
        key = self._coloured and case.spent.dark > 0, case.successes
        if key not in self._outlooks:
            self._outlooks[key] = Outlook(self.feat, case)
        return self._outlooks[key]

    def prospect(self, odds: Odds, tempted: Prospect | None = None) -> Prospect:
        feat = self.feat
        outlooks = [(self.outlook(case), chance) for case, chance in odds.cases]
        results = _averaged(outlooks)
        owed = [*dict.fromkeys(toll for outlook, _ in outlooks for toll in outlook.tolls)]
        owed += self.owed
        if odds.pays:
            owed.append(tolls.of_pips(feat.purse, odds))
        if results and self.spare_strain < 0:
            results.append(Hurt(feat.actor.id, 0, 1, 1))
        acts, moves = feat.effort == "action", feat.effort == "maneuver"
        return Prospect(self._title, odds.chance, results, owed, int(acts), moves, (), tempted)


def prospect_of(feat: "Feat") -> Prospect | None:
    if not feat.mode.bears:
        return None
    reckoning = Reckoning(feat)
    most = tolls.affordable_pips(feat, reckoning.spare_strain)
    odds = reckoning.odds(most) if most else None
    tempted = reckoning.prospect(odds) if odds and odds.pays else None
    prospect = reckoning.prospect(
        reckoning.odds(0), tempted if tempted and tempted.results else None
    )
    return prospect if prospect.results or prospect.tempted else None
