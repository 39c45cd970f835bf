"""A sheet's values one by one, each with where it came from."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from kyberlink_rules.core.fields import Field, Flag, Pick

from ..systems.system import Data
from .compiling import Compiled, entries, value_at
from .layout import Layout, Listing

LONGEST_NAME = 60


@dataclass(frozen=True)
class Row:
    path: str
    label: str
    origin: str
    changed: bool  # by the GM
    control: str = ""  # the path of the value that can be typed
    value: str | bool = ""
    choices: Mapping[str, str] = field(default_factory=dict)
    assumed: bool = False
    detail: str = ""
    upgrades: tuple[tuple[str, str, int, int], ...] = ()  # path, name, how many owned and to own
    prose: str = ""  # what the sheet says of a power, for the GM to tick its upgrades by
    removed: bool = False


class Rows:
    def __init__(self, layout: Layout, sheet: Compiled, changes: Data, played: Data) -> None:
        """`played` is the sheet with its defaults written out."""
        self.layout, self.sheet, self.changes, self.played = layout, sheet, changes, played

    def figures(self) -> Iterator[Row]:
        for one in self.layout.figures:
            path, read = one.id, value_at(self.layout, self.sheet.unchanged, one.id)
            source = "" if read is None else self._source(path, one.label)
            changed = path in self.changes
            yield Row(
                path,
                one.label,
                _yours(one, read) if changed else source or "default",
                changed,
                path,
                _shown(one, value_at(self.layout, self.played, path)),
                one.choices if isinstance(one, Pick) else {},
                assumed=not (source or changed),
            )

    def entries(self, listing: Listing) -> Iterator[Row]:
        now, before = (entries(s, listing.id) for s in (self.sheet.sheet, self.sheet.unchanged))
        played = entries(self.played, listing.id)
        for id in sorted(now | before, key=listing.name_of):
            path, label = f"{listing.id}.{id}", listing.name_of(id)
            if id not in now:
                if path in self.changes:
                    yield Row(path, label, "removed by the GM", True, removed=True)
                continue
            one, entry = listing.value, played.get(id, now[id])
            control = ".".join(filter(None, (path, one.id))) if one else ""
            changed = any(f"{key}.".startswith(f"{path}.") for key in self.changes)
            origin, prose = self._source(path, label), ""
            source = self.sheet.source_of(path)
            if source and len(source.written) > LONGEST_NAME:
                origin, prose = source.place, source.written
            if id not in before:
                origin = "added by the GM"
            elif changed and one:
                origin = _yours(one, value_at(self.layout, self.sheet.unchanged, control))
            yield Row(
                path,
                label,
                origin,
                changed,
                control,
                _shown(one, entry[one.id] if one.id else entry) if one else "",
                detail=listing.describe(entry),
                prose=prose,
                upgrades=tuple(
                    (f"{path}.{upgrade}", name, entry.get(upgrade, 0), most)
                    for upgrade, (name, most) in listing.upgrades(id).items()
                ),
            )

    def _source(self, path: str, label: str) -> str:
        source = self.sheet.source_of(path)
        if source is None:
            return ""
        renamed = source.written and source.written.casefold() != label.casefold()
        return f"{source.place}: “{source.written}”" if renamed else source.place


def _shown(one: Field, value: Any) -> str | bool:
    if isinstance(one, Flag):
        return bool(value)
    return "" if value is None else f"{value:.10g}" if isinstance(value, float) else str(value)


def _yours(one: Field, read: Any) -> str:
    if read is None or isinstance(one, Flag):
        return "set by the GM"
    was = one.choices.get(read, read) if isinstance(one, Pick) else _shown(one, read)
    return f"set by the GM, in place of {was}"
