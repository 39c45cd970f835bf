"""Names on a sheet that the rules do not know, and what each might mean."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import NamedTuple

from .compiling import Compiled, entries
from .layout import Layout

# How alike two names must be for one to be offered, and for an ordinary skill to look like a slip.
RESEMBLES, MISSPELT = 0.6, 0.84


class Stranger(NamedTuple):
    id: str
    name: str
    place: str
    nearest: str  # a path such as "skills.confuse", if any is near
    doubtful: bool  # it looks meant for the Force, as most skills and traits do not


def meanings_on_offer(layout: Layout) -> dict[str, dict[str, str]]:
    """By a listing's title, each path with its name."""
    return {
        listing.title: {f"{listing.id}.{id}": name for id, name in listing.offered.items()}
        for listing in layout.listings
        if listing.offered and (listing.of_the_force or not listing.is_set)
    }


def strangers(layout: Layout, sheet: Compiled, meanings: Mapping[str, str]) -> list[Stranger]:
    offered = [path for paths in meanings_on_offer(layout).values() for path in paths]
    found = []
    for listing in layout.listings:
        # Among namesakes, such as a skill and a power, its own listing's wins.
        ordered = sorted(offered, key=lambda path: path.startswith(f"{listing.id}."))
        paths = {_stem(path.partition(".")[2]): path for path in ordered}
        for id in entries(sheet.sheet, listing.id):
            if listing.recognises(id) or id in meanings:
                continue
            source = sheet.source_of(f"{listing.id}.{id}")
            meant = listing.of_the_force or bool(source and source.of_the_force)
            meant |= _stem(id) != id
            near = get_close_matches(_stem(id), paths, 1, RESEMBLES if meant else MISSPELT)
            found.append(
                Stranger(
                    id,
                    (source and source.written[:60]) or listing.title_of(id),
                    source.place if source else listing.title,
                    paths[near[0]] if near else "",
                    meant or bool(near),
                )
            )
    return found


def _stem(id: str) -> str:
    """Half of all powers begin with the same word, which would make them all look alike."""
    return id.removeprefix("force_")
