"""Names on a sheet that the rules do not know, and what each might mean."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import NamedTuple

from .compiling import Compiled, entries
from .layout import Layout, Listing

QUALITIES = "Weapon qualities"
RESEMBLES = 0.7  # how alike two names must be for one to be offered
SHORTEST_SLIP = 5  # shorter names are a letter from many real words


class Stranger(NamedTuple):
    id: str
    name: str
    place: str
    nearest: str  # a path such as "skills.confuse", if any is near
    doubtful: bool  # it looks meant for the Force, as most skills and traits do not


def meanings_on_offer(layout: Layout) -> dict[str, dict[str, str]]:
    """By a listing's title, each path with its name."""
    qualities = {f"qualities.{id}": name for id, name in layout.qualities.items()}
    return _listed_meanings(layout) | ({QUALITIES: qualities} if qualities else {})


def _listed_meanings(layout: Layout) -> dict[str, dict[str, str]]:
    return {
        listing.title: {f"{listing.id}.{id}": name for id, name in listing.offered.items()}
        for listing in layout.listings
        if listing.offered and (listing.of_the_force or not listing.is_set)
    }


def strangers(layout: Layout, sheet: Compiled, meanings: Mapping[str, str]) -> list[Stranger]:
    offered = [path for paths in _listed_meanings(layout).values() for path in paths]
    anywhere = {_stem(path.partition(".")[2]): path for path in offered}
    found: dict[str, Stranger] = {}
    for listing in layout.listings:
        own = _own_names(layout, listing)
        for id in entries(sheet.sheet, listing.id):
            if listing.recognises(id) or id in meanings or id in found:
                continue
            source, stem = sheet.source_of(f"{listing.id}.{id}"), _stem(id)
            meant = listing.of_the_force or bool(source and source.of_the_force) or stem != id
            # Among namesakes, such as a skill and a power, its own listing's wins.
            paths = anywhere | own
            if stem in paths:
                near = [stem]
            elif meant:
                # A trait may stand for a skill, but a skill or a power only for its like.
                alike = own if listing.of_the_force or listing.id == "skills" else paths
                near = get_close_matches(stem, alike, 1, RESEMBLES)
            else:
                near = [name for name in own if _is_slip(stem, name)]
            found[id] = Stranger(
                id,
                (source and source.written[:60]) or listing.title_of(id),
                source.place if source else listing.title,
                paths[near[0]] if near else "",
                meant or bool(near),
            )
    for stranger in _strange_qualities(layout, sheet):
        if stranger.id not in meanings:
            found.setdefault(stranger.id, stranger)
    return list(found.values())


def _strange_qualities(layout: Layout, sheet: Compiled) -> Iterator[Stranger]:
    for weapon in entries(sheet.sheet, "weapons").values():
        for id in entries(weapon, "qualities"):
            if id not in layout.qualities:
                near = (f"qualities.{name}" for name in layout.qualities if _is_slip(id, name))
                nearest = next(near, "")
                yield Stranger(id, id.replace("_", " ").title(), QUALITIES, nearest, bool(nearest))


def _own_names(layout: Layout, listing: Listing) -> dict[str, str]:
    head = "skills" if listing.id in layout.by_skill else listing.id
    return {_stem(id): f"{head}.{id}" for id in listing.offered}


def _is_slip(written: str, name: str) -> bool:
    """One letter too many, too few or wrong, or two in each other's place."""
    start = max(n for n in range(len(name) + 1) if written.startswith(name[:n]))
    one, other = written[start:], name[start:]
    rests = one[1:], one, one[1::-1] + one[2:]
    return len(name) >= SHORTEST_SLIP and (other in rests or other[1:] in rests[:2])


def _stem(id: str) -> str:
    """Half of all powers begin with the same word, which would make them all look alike."""
    return id.removeprefix("force_")
