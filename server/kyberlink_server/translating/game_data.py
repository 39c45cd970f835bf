"""Wordings that no file spells out, because the games make them from ids or from other words."""

import calendar
import sys
from collections.abc import Iterator, Mapping

from msgspec import Struct, structs

from kyberlink_rules import GAMES
from kyberlink_rules.core.fields import Pick
from kyberlink_rules.core.game import Status
from kyberlink_rules.core.places.space import COMPASS
from kyberlink_rules.d6 import codes, skills
from kyberlink_rules.ffg import dice, ranges

from ..narration import amount, duration
from ..sheets import ready_made
from ..sheets.layouts import LAYOUTS


def wordings() -> Iterator[str]:
    for id, game in GAMES.items():
        for plural in game.resources.values():
            yield from (f"{{number}} {plural}", amount(1, plural))
        yield from game.injuries.values()
        layout = LAYOUTS[id]
        yield from (figure.label for figure in layout.figures)
        yield from layout.qualities.values()
        for listing in layout.listings:
            weapons = ready_made.weapons(id) if listing.id == "weapons" else ()
            for entry in (*listing.offered, *weapons):
                yield listing.name_of(entry)
                yield from (name for name, _ in listing.upgrades(entry).values())
        yield from ready_made.templates(id)
    yield from (kind.title() for kind in dice.Dice._fields)
    yield from map(skills.title_of, codes.LEVELS)
    yield from (*COMPASS, *ranges.BANDS, *calendar.day_name, *calendar.month_name)
    yield from (duration(seconds).replace("1", "{number}") for seconds in (1, 60, 3600, 86_400))
    rules = [vars(module) for name, module in sorted(sys.modules.items()) if _is_ours(name)]
    yield from _labels(rules, set())


def _is_ours(module: str) -> bool:
    return module.startswith("kyberlink_rules.")


def _labels(value: object, seen: set[int]) -> Iterator[str]:
    """Those of every status and every list of choices that can be reached from a value."""
    if id(value) in seen:
        return
    seen.add(id(value))
    if isinstance(value, Status):
        yield from (value.name, value.summary, f"{{who}} {value.ends}.")
        yield from (f"{{who}} {value.begins}{end}" for end in (".", " for {duration}."))
    elif isinstance(value, Pick):
        yield from value.choices.values()
    else:
        for part in _parts(value):
            yield from _labels(part, seen)


def _parts(value: object) -> list[object]:
    if isinstance(value, Mapping):
        return list(value.values())
    if isinstance(value, list | tuple):
        return list(value)
    if isinstance(value, Struct):
        return list(structs.astuple(value))
    owner = value if isinstance(value, type) else type(value)
    return list(getattr(value, "__dict__", {}).values()) if _is_ours(owner.__module__) else []
