"""Talents, and the three figures that the sheet's totals already include some of them in."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from kyberlink_rules.ffg.sheet import MOST_RANKS, id_of
from kyberlink_rules.ffg.skills import title_of

from ..system import Actor, Data, Source
from ..values import at, capped, figure, flag, rows
from . import powers
from .lending import lent
from .notes import Notes

_ADDS = ("isForceTalent", *(f"attributes.*.{field}" for field in ("mod", "modtype", "value")))
ITEM_PATHS: dict[str, Sequence[str]] = {
    "talent": ("ranks.ranked", "ranks.current", "description", *_ADDS),
    "specialization": tuple(
        f"talents.*.{field}" for field in ("name", "islearned", "isRanked", *_ADDS)
    ),
}
RATING = "force_rating"
DEFENSES = {"melee": "superior_reflexes", "ranged": "sixth_sense"}


class Owned(NamedTuple):
    id: str
    ranks: int
    adds: bool  # to the ranks from elsewhere
    source: Source
    data: Data


def with_rank(name: str) -> tuple[str, int | None]:
    """A stat block writes the rank after the name: "Adversary 2"."""
    id = id_of(name)
    found = re.fullmatch(r"(.+)_(\d{1,3})", id)
    return (id_of(found[1]), int(found[2])) if found else (id, None)


def read(actor: Actor, notes: Notes, *, itemised: bool) -> dict[str, Any]:
    """Where it is `itemised`, the ranks of Force Rating stand apart from the rest of the rating."""
    counts: Counter[str] = Counter()
    places: dict[str, Source] = {}
    for id, ranks, adds, source, _ in owned(actor):
        if (meant := notes.meaning(id)) in (RATING, *DEFENSES.values()):
            id = meant
        counts[id] = counts[id] + ranks if adds else max(counts[id], ranks)
        places.setdefault(id, source)
    talents = {
        id: capped(ranks, 0, MOST_RANKS, f"The rank of {title_of(id)[:40]}", notes.remarks)
        for id, ranks in counts.items()
        if id and ranks > 0
    }
    # The rules add these talents themselves, so they come off the totals.
    found = {RATING: _base_rating(actor, talents, places, notes, itemised=itemised)}
    for kind, talent in DEFENSES.items():
        path = f"stats.defence.{kind}"
        total = figure(actor.system, path) - lent(actor, path)
        total = capped(total, 0, MOST_RANKS, f"Its {kind} defence", notes.remarks)
        if talent in talents:
            talents[talent] = 1
            if not total:
                notes.remarks.append(f"Its {kind} defence is 0, but {title_of(talent)} makes it 1.")
        found[f"{kind}_defense"] = max(0, total - (talent in talents))
        if at(actor.system, path) is not None:
            less = f"without {title_of(talent)}" * (talent in talents)
            notes.sources[f"{kind}_defense"] = Source("Defense", less)
    notes.sources.update({f"talents.{id}": places[id] for id in talents})
    return found | {"talents": talents}


def owned(actor: Actor) -> Iterator[Owned]:
    for item in actor.having("talent"):
        if powers.in_prose(item.name):
            continue
        id, written = with_rank(item.name)
        ranked = bool(flag(at(item.system, "ranks.ranked")))
        ranks = figure(item.system, "ranks.current", item.name[:40]) if ranked else 1
        source = Source("Talents", item.name, flag(item.system.get("isForceTalent")) is True)
        yield Owned(id, written or ranks, ranked or bool(written), source, item.system)
    for item in actor.having("ability"):
        id, written = with_rank(item.name)
        if written and id in (RATING, "adversary", "parry", "reflect"):
            yield Owned(id, written, False, Source("Abilities", item.name), item.system)
    for tree in actor.having("specialization"):
        for box in rows(tree.system, "talents").values():
            if flag(box.get("islearned")):
                name = str(box.get("name") or "")
                source = Source(tree.name[:60], name, flag(box.get("isForceTalent")) is True)
                yield Owned(id_of(name), 1, flag(box.get("isRanked")) is not False, source, box)


def _base_rating(
    actor: Actor,
    talents: dict[str, int],
    places: dict[str, Source],
    notes: Notes,
    *,
    itemised: bool,
) -> int:
    """Leaves in `talents` the ranks of Force Rating that build on it."""
    path = "stats.forcePool.max"
    total = capped(figure(actor.system, path), 0, MOST_RANKS, "Its Force rating", notes.remarks)
    ranks = talents.pop(RATING, 0)
    if ranks and not total:
        # A published adversary's whole rating is written as ranks of the talent.
        notes.remarks.append(
            f"Its Force pool is 0, so its Force Rating talent gives the rating: {ranks}."
        )
        notes.sources[RATING] = places[RATING]
        return ranks
    if ranks > total or (ranks == total > 0 and actor.type == "character"):
        notes.remarks.append(
            f"Its Force pool of {total} is used, though its talents alone give {ranks}."
            " Check that the pool counts every point of Force rating."
        )
    if bought := min(ranks, max(0, total - 1)) * itemised:
        talents[RATING] = bought
    if at(actor.system, path) is not None:
        notes.sources[RATING] = Source(
            "Force Pool", "without the Force Rating talent" * bool(bought)
        )
    return total - bought
