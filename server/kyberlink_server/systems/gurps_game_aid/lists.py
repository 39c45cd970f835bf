"""The layout of 0.18, which keeps everything in nested lists on the actor."""

from collections.abc import Iterator
from typing import Any

from kyberlink_rules.core.errors import Invalid
from kyberlink_rules.gurps.sheet import ATTRIBUTES, id_of

from ..system import Data
from ..values import at, flag, needed, part, rows, whole, word
from .entries import Row, names_the_force
from .figures import known, laden, torso_dr, weight
from .layout import Contents
from .weapons import Attack, first_damage

MOST_NESTING = 30
STORED_ST = "_source.attributes.ST.import"
POOLS = {"hp": "system.HP.value", "fp": "system.FP.value"}
PATHS = (
    *("attributes", "skills", "spells", "ads", "melee", "ranged", "equipment", "hitlocations"),
    *("encumbrance", "basicmove", "traits.weight", STORED_ST),
    *("conditions.exhausted", "conditions.reeling"),
    *(f"{pool}.{field}" for pool in ("HP", "FP") for field in ("value", "max")),
)


def contents(data: Data, *, live: bool) -> Contents:
    """The system works out `value` and `level` from `import` as it loads an actor."""
    scores: dict[str, int] = {id: _attribute(data, id.upper(), live=live) for id in ATTRIBUTES}
    attacks = [*_attacks(data, "melee", live=live), *_attacks(data, "ranged", live=live)]
    gear = _gear(data)
    at_hand = [attack for attack in attacks if _is_at_hand(attack, gear)]
    return Contents(
        scores,
        {id: needed(at(data, f"{id.upper()}.value"), f"{id.upper()}.value") for id in POOLS},
        [
            torso_dr(worn_on_torso(data), "Hit locations"),
            known("dodge", _dodge(data, live=live), "Encumbrance", "Dodge"),
            weight(at(data, "traits.weight"), "Description"),
        ],
        [*_rows(data, "skills", live=live), *_rows(data, "spells", live=live)],
        [
            Row(_name(entry), "Traits", entry.get("level"), of_the_force=forceful)
            for entry, forceful in _entries(part(data, "ads"))
        ],
        at_hand,
        len(at_hand) < len(attacks),
    )


def worn_on_torso(data: Data) -> object:
    for location in rows(data, "hitlocations").values():
        if word(location.get("where")) == "torso":
            return location.get("dr") or location.get("import") or 0
    return None


def _dodge(data: Data, *, live: bool) -> object:
    """Before Reeling and Tired, which the rules apply themselves."""
    levels = [level for _, level in sorted(rows(data, "encumbrance").items())]
    load = next((n for n, level in enumerate(levels) if flag(level.get("current"))), 0)
    halved = flag(at(data, "conditions.reeling")) or flag(at(data, "conditions.exhausted"))
    if levels and live and not halved and (shown := whole(levels[load].get("currentdodge"))):
        return shown  # with the bonuses of Items
    # The system goes by the first level alone, so an edit leaves the others stale.
    return laden(levels[0].get("dodge"), load) if levels else None


def _name(entry: Data) -> str:
    return str(entry.get("name") or "")


def _entries(listing: Data, forceful: bool = False, depth: int = 0) -> Iterator[tuple[Data, bool]]:
    """A list's rows and all that they hold, each with whether its folder is of the Force."""
    if depth > MOST_NESTING:
        raise Invalid(f"a list on it is nested more than {MOST_NESTING} deep.")
    for entry in listing.values():
        if isinstance(entry, dict) and not flag(entry.get("disabled")):
            yield entry, forceful
            within = forceful or names_the_force(_name(entry))
            for children in ("contains", "collapsed"):
                yield from _entries(part(entry, children), within, depth + 1)


def _attribute(data: Data, name: str, *, live: bool) -> int:
    attribute = part(data, f"attributes.{name}")
    # Actors from before there was an `import` have only the value.
    key = "value" if live or "import" not in attribute else "import"
    if name != "ST" or not flag(at(data, "conditions.exhausted")):
        return needed(attribute.get(key), f"attributes.{name}.{key}")
    # The system halves a tired character's ST, even its `import`, and the rules would again.
    stored = needed(at(data, STORED_ST), "attributes.ST.import")
    halved = whole(str(attribute.get("import")).partition(".")[0])
    value = whole(attribute.get("value")) if live else None
    return stored + (0 if value is None or halved is None else value - halved)


def _level(entry: Data, *, live: bool) -> Any:
    first, second = ("level", "import") if live else ("import", "level")
    return entry.get(first) or entry.get(second)


def _rows(data: Data, listing: str, *, live: bool) -> Iterator[Row]:
    for entry, forceful in _entries(part(data, listing), listing == "spells"):
        level, points = _level(entry, live=live), entry.get("points")
        if level or not (entry.get("contains") or entry.get("collapsed")):
            relative = entry.get("relativelevel")
            yield Row(_name(entry), listing.title(), level, points, relative, forceful)


def _attacks(data: Data, listing: str, *, live: bool) -> Iterator[Attack]:
    for entry, _ in _entries(part(data, listing)):
        yield Attack(
            _name(entry),
            f"{listing.title()} attacks",
            str(entry.get("mode") or ""),
            first_damage(entry.get("damage")),
            _level(entry, live=live),
            entry.get("reach"),
            (entry.get("range") or "") if listing == "ranged" else None,
            entry.get("parry"),
            entry.get("block"),
        )


def _gear(data: Data) -> dict[str, bool]:
    """Whether any piece of that name is equipped."""
    gear: dict[str, bool] = {}
    for where in ("carried", "other"):
        for entry, _ in _entries(part(data, f"equipment.{where}")):
            id = id_of(_name(entry))
            ready = where == "carried" and flag(entry.get("equipped", True))
            gear[id] = gear.get(id, False) or bool(ready and whole(entry.get("count")) != 0)
    return gear


def _is_at_hand(attack: Attack, gear: dict[str, bool]) -> bool:
    """As in the system, an attack belongs to the equipment whose name it begins with."""
    words = id_of(attack.name).split("_")
    names = ("_".join(words[:count]) for count in range(len(words), 0, -1))
    return next((gear[name] for name in names if name in gear), True)
