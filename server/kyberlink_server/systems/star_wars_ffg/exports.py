"""What the system works out as an actor loads, and an export therefore lacks.

Before version 1.907 it had no effects. It added up `attributes`, the actor's and its Items'.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from copy import deepcopy
from typing import Any

from msgspec import structs

from kyberlink_rules.ffg.ranges import BANDS
from kyberlink_rules.ffg.skills import CHARACTERISTICS

from ..system import Actor, Data, Item
from ..values import at, figure, flag, part, rows, whole, word
from .skills import ADDED

FIRST_WITH_EFFECTS = 1.907
STATS = {
    "Wounds": ("wounds", "max"),
    "Strain": ("strain", "max"),
    "Soak": ("soak", "value"),
    "Defence-Melee": ("defence", "melee"),
    "Defence-Ranged": ("defence", "ranged"),
    "ForcePool": ("forcePool", "max"),
}
Totals = Counter[tuple[str, str]]  # by a modifier's type and what it modifies


def loaded(stored: Actor, effective: Actor, version: object, remarks: list[str]) -> Actor:
    actor = deepcopy(effective)
    if _is_before_effects(stored, effective, version):
        _add_up(actor, remarks)
    items = (_adjusted(actor, item) if item.type == "weapon" else item for item in actor.items)
    return structs.replace(actor, items=tuple(items))


def _is_before_effects(stored: Actor, effective: Actor, version: object) -> bool:
    if stored.system != effective.system or not rows(stored.system, "characteristics"):
        return False
    # Its versions are decimals: 1.71 comes before 1.8, and that before 1.907.
    if number := re.match(r"v?(\d{1,3}(?:\.\d{1,3})?)", str(version)):
        return float(number[1]) < FIRST_WITH_EFFECTS
    species = (rows(item.system, "attributes") for item in stored.having("species"))
    return bool(part(stored.system, "attributes.Brawn")) or any(species)


def _totals(holders: Iterable[Data], times: int = 1) -> Totals:
    found: Totals = Counter()
    for holder in holders:
        for modifier in rows(holder, "attributes").values():
            key = str(modifier.get("modtype")), str(modifier.get("mod"))
            found[key] += (whole(modifier.get("value")) or 0) * times
    return found


def _inner(data: Data, key: str) -> Iterator[tuple[str, Data]]:
    """Qualities, attachments and their mods are whole Items, in the layout of their day."""
    for row in rows(data, key).values():
        yield str(row.get("name") or ""), part(row, "system") or part(row, "data")


def _mods(data: Data) -> Iterator[tuple[str, Data]]:
    for _, attachment in _inner(data, "itemattachment"):
        yield from (mod for mod in _inner(attachment, "itemmodifier") if flag(mod[1].get("active")))


def _fittings(data: Data) -> Totals:
    """A weapon's or an armour's own modifiers, and those of whatever is on it."""
    found = _totals([data, *(on for _, on in (*_inner(data, "itemattachment"), *_mods(data)))])
    for _, quality in _inner(data, "itemmodifier"):
        rank = whole(quality.get("rank"))
        found.update(_totals([quality], 1 if rank is None else rank))
    return found


def _adjusted(actor: Actor, weapon: Item) -> Item:
    data, fitted = dict(weapon.system), _fittings(weapon.system)
    on = at(data, "characteristic.value")
    score = whole(at(actor.system, f"characteristics.{on}.value")) or 0
    for field, mod, more in (("damage", "damage", score), ("crit", "critical", 0)):
        written = whole(at(data, f"{field}.value")) or 0
        total = max(min(written, 1), written + fitted["Weapon Stat", mod] + more)
        data[field] = {**part(data, field), "adjusted": total}
    reach = word(at(data, "range.value"))
    if reach in BANDS:
        band = BANDS.index(reach) + fitted["Weapon Stat", "range"]
        reach = BANDS[min(max(band, 0), len(BANDS) - 1)]
    data["range"] = {**part(data, "range"), "adjusted": reach if reach in BANDS else None}
    ranks = Counter({name: whole(q.get("rank")) or 1 for name, q in _inner(data, "itemmodifier")})
    ranks.update(name for name, _ in _mods(data))
    data["adjusteditemmodifier"] = [{"name": q, "system": {"rank": n}} for q, n in ranks.items()]
    return structs.replace(weapon, system=data)


def _given_by(item: Item) -> Totals:
    data = item.system
    if item.type in ("weapon", "armour"):
        if not flag(at(data, "equippable.equipped")):
            return Counter()
        found = _fittings(data)
        for field, stats in (("soak", ["Soak"]), ("defence", ["Defence-Melee", "Defence-Ranged"])):
            worn = (whole(at(data, f"{field}.value")) or 0) + found["Armor Stat", field]
            found.update({("Stat", stat): worn for stat in stats})
        return found
    if item.type == "talent" and flag(at(data, "ranks.ranked")):
        # Written back, so that the reader can tell how many dice came from this talent.
        ranks = whole(at(data, "ranks.current")) or 0
        data["attributes"] = {
            key: {**modifier, "value": (whole(modifier.get("value")) or 0) * ranks}
            for key, modifier in rows(data, "attributes").items()
        }
    boxes = [*rows(data, "talents").values(), *rows(data, "upgrades").values()]
    quantity = whole(at(data, "quantity.value"))
    learned = (box for box in boxes if flag(box.get("islearned")))
    return _totals([data, *learned], 1 if quantity is None else quantity)


def _add_up(actor: Actor, remarks: list[str]) -> None:
    data: dict[str, Any] = actor.system
    given: Totals = Counter()
    for item in actor.items:
        given.update(_given_by(item))
    species = _totals(item.system for item in actor.having("species"))

    def own(key: str, stored: int) -> int:
        """Until a sheet is first saved, its plain values stand in for its attributes."""
        found = whole(rows(data, "attributes").get(key, {}).get("value"))
        return stored if found is None else found

    natural = {}
    for name in (id.title() for id in CHARACTERISTICS):
        if isinstance(score := at(data, f"characteristics.{name}"), dict):
            bought = own(name, figure(score, "value", name))
            natural[name] = bought + species["Characteristic", name]
            score["value"] = bought + given["Characteristic", name]
    for key, (stat, field) in STATS.items():
        if not isinstance(held := at(data, f"stats.{stat}"), dict):
            continue
        stored = figure(held, field, key)
        total = own(key, 0 if key == "Soak" else stored)
        if key == "Soak":
            total += whole(at(data, "characteristics.Brawn.value")) or 0
        elif key in ("Wounds", "Strain") and not total:
            total = natural.get("Brawn" if key == "Wounds" else "Willpower", 0)
        held[field] = total + given["Stat", key]
        if key == "Soak" and not rows(data, "attributes"):
            held[field] = max(held[field], stored)  # with nothing to add up, it is as typed
        if key == "Soak" and stored not in (0, held[field]):
            remarks.append(
                f"Its soak adds up to {held[field]}, though the file also has {stored}."
                " That one is right if its sheet had automatic soak turned off."
            )
    for name, skill in part(data, "skills").items():
        if isinstance(skill, dict):
            skill["rank"] = own(name, figure(skill, "rank", name[:40])) + given["Skill Rank", name]
            skill.update({field: given[modtype, name] for field, modtype in ADDED.items()})
