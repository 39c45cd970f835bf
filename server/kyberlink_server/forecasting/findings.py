"""A forecast in a reader's terms, for the terminal and the window alike."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kyberlink_rules.tactics.fight import MOST_ROUNDS, NPCS, Encounter
from kyberlink_rules.tactics.forecast import FATES, Estimate, Forecast, wilson

from ..narration import amount, capitalised
from .absentees import character_of

LEAST_CHANGE = 0.05  # a smaller average would be shown as nothing
LEAST_ROUNDS = 8  # that the chart of lengths shows
STALEMATES = 0.2  # the share of fights from which the GM is warned of them

LIMITS = (
    "Nobody is hidden. A side has lost when all of it is dead, down, fled or subdued (held for"
    f" long, or turned). A fight is a draw after {MOST_ROUNDS} rounds, or when nobody is left."
)


class Chance(NamedTuple):
    side: str | None  # None for a draw
    name: str
    fights: int
    estimate: Estimate

    @property
    def margin(self) -> str:
        """Rounded up, so that it never claims too much."""
        points = self.estimate.margin * 100
        return f"±{math.ceil(points) if points > 1 else math.ceil(points * 10) / 10:g}"

    @property
    def interval(self) -> str:
        return f"{math.floor(self.estimate.low * 100)}–{math.ceil(self.estimate.high * 100)}%"


class Troop(NamedTuple):
    """Those of one name on one side. Its figures are for any one of them."""

    name: str
    falls: float
    fates: Mapping[str, float]
    costs: Sequence[str]


class Findings(NamedTuple):
    runs: int
    chances: Sequence[Chance]  # draws come last
    stalemate: str  # a warning, or empty
    length: str
    lengths: Mapping[int, float]  # the share of fights, for every round up to the longest
    troops: Mapping[str, Sequence[Troop]]  # by their side's name
    fates: Sequence[str]  # those that anyone met
    commons: str


def findings(encounter: Encounter, forecast: Forecast) -> Findings:
    """Of at least one fight."""
    runs, lengths = forecast.runs, forecast.lengths
    sides = sorted(forecast.wins)  # not by their chances, or the rows would jump as it runs
    counts = [(side, side_name(side), forecast.wins[side]) for side in sides]
    chances = [Chance(*one, wilson(one[2], runs)) for one in counts]
    chances.append(Chance(None, "Draw", forecast.draws, wilson(forecast.draws, runs)))
    return Findings(
        runs,
        chances,
        _stalemate(forecast),
        _length(forecast),
        {n: lengths[n] / runs for n in range(min(1, *lengths), max(LEAST_ROUNDS, *lengths) + 1)},
        {side_name(side): _troops(encounter, forecast, side) for side in sides},
        [fate for fate in FATES if any(met[fate] for met in forecast.fates.values())],
        ", ".join(_changes(forecast.averaged(forecast.commons), encounter.game.commons)),
    )


def side_name(side: str) -> str:
    return "NPCs" if side == NPCS else capitalised(side)


def _stalemate(forecast: Forecast) -> str:
    if min(forecast.lengths[MOST_ROUNDS], forecast.draws) < STALEMATES * forecast.runs:
        return ""
    return (
        f"Many fights were undecided after {MOST_ROUNDS} rounds. A closed door may part the"
        " sides, or someone is out of reach, or too tough to hurt."
    )


def _length(forecast: Forecast) -> str:
    low, median, high = map(forecast.rounds_within, (10, 50, 90))
    usual = f"About {amount(median, 'rounds')}"
    return f"{usual}. Most fights take {low} to {high}." if low < high else f"{usual}."


def _troops(encounter: Encounter, forecast: Forecast, side: str) -> list[Troop]:
    namesakes: dict[str, list[str]] = {}
    for token, its_side in encounter.sides.items():
        if its_side == side and (character := character_of(encounter.state, token)):
            namesakes.setdefault(character.name, []).append(token)
    troops = []
    for name, tokens in sorted(namesakes.items()):
        fates: Counter[str] = Counter()
        changes: Counter[str] = Counter()
        for token in tokens:
            fates.update(forecast.fates[token])
            changes.update(forecast.changes[token])
        lives = len(tokens) * forecast.runs
        troops.append(
            Troop(
                name + f" ×{len(tokens)}" * (len(tokens) > 1),
                fates.total() / lives,
                {fate: fates[fate] / lives for fate in FATES},
                _changes({id: n / lives for id, n in changes.items()}, encounter.game.resources),
            )
        )
    return troops


def _changes(averages: Mapping[str, float], labels: Mapping[str, str]) -> list[str]:
    shown = (id for id in labels if abs(averages.get(id, 0)) >= LEAST_CHANGE)
    return [f"{averages[id]:+.1f}".replace("-", "−") + f" {labels[id]}" for id in shown]
