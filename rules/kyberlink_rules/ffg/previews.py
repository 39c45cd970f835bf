"""What the window says of a feat before its dice: the odds, the price and what it would do."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..core.game import Preview
from ..core.names import listed
from .dice import counted
from .ranges import at_range, band_to
from .skills import title_of

if TYPE_CHECKING:
    from .feat import Feat


def preview_of(feat: "Feat") -> Preview:
    purse, task = feat.purse, feat.task
    chance, tempted = feat.chance(purse.willing), feat.chance(purse.limit)
    others = {f"with {purse.colours[1]} pips": tempted} if tempted != chance else {}
    if task and task.optional and feat.points:
        both = feat.chance(purse.willing, feat.stake._replace(must_succeed=True))
        others[f"with the {title_of(task.skill)} check passed too"] = both
    costs = {"committed": feat.dues.dice, "strain": feat.dues.strain}
    return Preview(
        feat.title,
        [feat.pool.check] if feat.pool else [],
        chance,
        {resource: amount for resource, amount in costs.items() if amount},
        list(_notes(feat)),
        partial=bool(task and task.unopposed),
        price=_price(feat),
        other_chances=others,
    )


def headline_of(feat: "Feat") -> str:
    """Its name in a list of suggestions, where it must be told from the power's other uses."""
    mode, given = feat.mode, feat.attempt.command.options
    plain = mode.title or "control" not in given or feat.title in (mode.label, mode.brief)
    label = mode.brief or mode.label[:1].lower() + mode.label[1:]
    name = feat.title if plain else f"{feat.title}: {label}"
    details = [detail for block in feat.blocks if (detail := block.detail(feat))]
    return f"{name} ({', '.join(details)})" if details else name


def _price(feat: "Feat") -> str:
    parts = ", ".join(f"{price.label} {price.points}" for price in feat.prices)
    points = counted(feat.points, "Force point") + f" ({parts})" * (len(feat.prices) > 1)
    needs = [points] * bool(feat.points)
    needs += [counted(feat.dues.flips, "Destiny Point")] * bool(feat.dues.flips)
    return f"Needs {listed(needs)}" if needs else ""


def _notes(feat: "Feat") -> Iterable[str]:
    attempt, purse = feat.attempt, feat.purse
    if buys := feat.bought_with(None):
        yield f"To {buys}."
    for target in attempt.targets:
        if target.id != feat.actor.id and attempt.distance(target) is not None:
            yield f"{target.name} is {at_range(band_to(attempt, target))}."
    for colour, least in feat.stake.least._asdict().items():
        if least:
            yield f"It needs {counted(least, f'{colour} pip')}."
    if feat.points and purse.barred:
        yield f"No {purse.colours[1]} pips can be used: {purse.barred}."
    if feat.pool and feat.points > 2 * feat.pool.dice.force:
        yield f"The Force dice cannot show more than {2 * feat.pool.dice.force} pips."
