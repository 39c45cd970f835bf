"""Puts a sheet together: the actor's or a kept one, then the mapped names, then the GM's values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..ledger import Amendment, Kept
from ..systems.system import Data, Reading, Source
from ..systems.values import at
from .layout import Layout, Listing


@dataclass(frozen=True)
class Compiled:
    sheet: dict[str, Any]
    unchanged: Data  # before the GM's values
    sources: Mapping[str, Source]
    remarks: Sequence[str]
    heeded: Sequence[str]  # the remarks that the GM has dealt with
    resources: Mapping[str, int]  # to start with

    def source_of(self, path: str) -> Source | None:
        return self.sources.get(path) or self.sources.get(path.partition(".")[0])


def compiled(
    layout: Layout, reading: Reading, amendment: Amendment, meanings: Mapping[str, str]
) -> Compiled:
    if amendment.kept:
        reading = _standing_in(layout, reading, amendment.kept)
    sheet, sources = dict(reading.sheet), dict(reading.sources)
    for id, meaning in sorted(meanings.items()):
        sheet = _with_skill_renamed(layout, sheet, id, meaning)
        sheet = _with_quality_renamed(layout, sheet, id, meaning)
    for listing in layout.listings:
        for id in sorted(entries(sheet, listing.id).keys() & meanings.keys()):
            sheet = _mapped(layout, sheet, sources, listing, id, meanings[id])
    unchanged = sheet
    # A power comes before its upgrades.
    for path, value in sorted(amendment.values.items()):
        sheet = changed(layout, sheet, path, value)
    remarks = [remark for remark in reading.remarks if remark not in amendment.heeded]
    heeded = [remark for remark in reading.remarks if remark in amendment.heeded]
    return Compiled(sheet, unchanged, sources, remarks, heeded, reading.resources)


def entries(sheet: Data, listing: str) -> dict[str, Any]:
    found = sheet.get(listing, {})
    return dict(found) if isinstance(found, Mapping) else dict.fromkeys(found, True)


def value_at(layout: Layout, sheet: Data, path: str) -> Any:
    head = path.partition(".")[0]
    return at({head: entries(sheet, head)} if layout.listing(head) else sheet, path)


def changed(layout: Layout, sheet: Data, path: str, value: Any) -> dict[str, Any]:
    """A change inside an entry waits for as long as the entry is gone."""
    head, *keys = path.split(".")
    listing = layout.listing(head)
    if listing is None:
        return _with(sheet, [head, *keys], value)
    held = entries(sheet, head)
    if len(keys) == 1 and isinstance(value, dict) and keys[0] in held:
        return dict(sheet)  # the sheet has gained an entry that the GM had added
    if len(keys) == 1 or keys[0] in held:
        held = _with(held, keys, value)
    return {**sheet, head: list(held) if listing.is_set else held}


def _with(data: Data, keys: Sequence[str], value: Any) -> dict[str, Any]:
    key, *rest = keys
    if rest:
        return {**data, key: _with(data.get(key, {}), rest, value)}
    return {k: v for k, v in {**data, key: value}.items() if k != key or value is not None}


def _standing_in(layout: Layout, actor: Reading, kept: Kept) -> Reading:
    sheet = {field: value for field, value in kept.sheet.items() if field not in layout.passing}
    sheet |= {field: actor.sheet[field] for field in layout.passing if field in actor.sheet}
    remarks = list(kept.remarks)
    sources = dict(kept.sources)
    for field in layout.figures:
        if layout.anchored.get(field.id) in actor.pools and field.id in actor.sheet:
            own = actor.sheet[field.id]
            if sheet.get(field.id, own) != own:
                remarks.append(
                    f"{field.label}: this sheet says {sheet[field.id]}, but the actor's own keeps"
                    f" the count, so its {own} is used. Change it there."
                )
            sheet[field.id], sources[field.id] = own, Source("The actor's sheet")
    resources = kept.resources | {id: actor.resources[id] for id in actor.pools}
    return Reading(sheet, resources, remarks, actor.pools, sources=sources)


def _with_skill_renamed(
    layout: Layout, sheet: dict[str, Any], id: str, meaning: str
) -> dict[str, Any]:
    """In whatever goes by a skill's name, or a weapon would be left with no skill to roll."""
    skills, (head, _, meant) = layout.listing("skills"), meaning.partition(".")
    if skills is None or head != skills.id or skills.recognises(id):
        return sheet
    renamed: dict[str, Any] = {}
    for field in layout.by_skill:
        if id in (held := entries(sheet, field)):
            value = held.pop(id)
            held = held if meant in entries(sheet, head) else {meant: value} | held
            renamed[field] = held if isinstance(sheet[field], Mapping) else list(held)
    for name, weapon in entries(sheet, "weapons").items():
        if weapon["skill"] == id:
            renamed.setdefault("weapons", entries(sheet, "weapons"))
            renamed["weapons"][name] = weapon | {"skill": meant}
    return sheet | renamed


def _with_quality_renamed(
    layout: Layout, sheet: dict[str, Any], id: str, meaning: str
) -> dict[str, Any]:
    head, _, meant = meaning.partition(".")
    if head == "qualities" and id not in layout.qualities:
        for name, weapon in entries(sheet, "weapons").items():
            if id in (held := entries(weapon, head)):
                rank = held.pop(id)
                sheet = _with(sheet, ["weapons", name, head], {meant: rank} | held)
    return sheet


def _mapped(
    layout: Layout, sheet: Data, sources: dict[str, Source], listing: Listing, id: str, meaning: str
) -> dict[str, Any]:
    path, (head, _, meant) = f"{listing.id}.{id}", meaning.partition(".")
    target = layout.listing(head)
    if listing.recognises(id) or not (target or listing.of_the_force):
        return dict(sheet)
    value, sheet = value_at(layout, sheet, path), changed(layout, sheet, path, None)
    # What the sheet has under the right name stands.
    if target and meant not in entries(sheet, head):
        source = sources.get(path) or sources.get(listing.id) or Source(listing.title)
        sources[meaning] = source._replace(written=source.written or listing.title_of(id))
        value = value if target is listing else target.start(sheet, meant)
        sheet = changed(layout, sheet, meaning, value)
    return dict(sheet)
