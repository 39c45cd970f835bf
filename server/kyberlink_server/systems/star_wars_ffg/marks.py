"""What the system has no field for, and a sheet says with an ability's name."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from kyberlink_rules.core.names import id_of
from kyberlink_rules.ffg.sheet import MOST_SILHOUETTE

from ..system import Actor, Item, Source
from ..values import at, capped, quoted, whole
from .prose import plain

PATHS = ("species.value", "morality.value", "metadata.tags")
ITEM_PATHS: dict[str, Sequence[str]] = {"ability": ("description",), "species": ()}
PLACES = {"ability": "Abilities", "talent": "Talents"}

DARK_BELOW = 30  # Morality
KINDS: Mapping[str, str] = {
    "object": "object",
    "droid": "droid",
    **dict.fromkeys(("beast", "animal", "creature"), "beast"),
}
_DARK = re.compile(r"dark_?side(_force)?(_user)?")
_IMMUNE = re.compile(r"force_immun(e|ity)|immune_to_(the_)?force")
_SILHOUETTE = re.compile(r"silhouette_(\d{1,3})")
_PIPS = "opposite_pips"


def read(
    actor: Actor, remarks: list[str], sources: dict[str, Source] | None = None
) -> dict[str, Any]:
    """Only the fields that are marked."""
    found: dict[str, Any] = {}
    for field, value, source in _marks(actor, remarks):
        found[field] = value
        if sources is not None:
            sources[field] = source
    return found


def _marks(actor: Actor, remarks: list[str]) -> Iterator[tuple[str, Any, Source]]:
    """A later mark outranks an earlier one."""
    named = [
        (id_of(item.name, {}), item, Source(PLACES[item.type], item.name))
        for item in actor.having(*PLACES)
    ]
    tags = at(actor.system, "metadata.tags")
    tagged = map(str, tags if isinstance(tags, list) else ())
    said = {tag.casefold(): Source("Tags", tag) for tag in tagged}
    said |= {id: source for id, _, source in named}
    for name in (at(actor.system, "species.value"), *(i.name for i in actor.having("species"))):
        if "droid" in id_of(str(name), {}).split("_"):
            said["droid"] = Source("Species", str(name))
    yield from [("kind", kind, said[word]) for word, kind in KINDS.items() if word in said][:1]
    if not any(_DARK.fullmatch(id) for id, _, _ in named) and _has_fallen(actor, remarks):
        yield "dark_side", True, Source("Morality")
    for id, item, source in named:
        if _DARK.fullmatch(id):
            yield "dark_side", True, source
        elif _IMMUNE.fullmatch(id):
            yield "force_immune", True, source
        elif id.startswith(_PIPS):
            yield _PIPS, _pip_cost(id.removeprefix(_PIPS), item.name, remarks), source
        elif size := _SILHOUETTE.fullmatch(id) or _described_size(id, item):
            yield (
                "silhouette",
                capped(int(size[1]), 0, MOST_SILHOUETTE, "Silhouette", remarks),
                source,
            )
        elif id.startswith("silhouette"):
            remarks.append(f'{quoted(item.name)} gives no size. Name it like "Silhouette 2".')


def _described_size(id: str, item: Item) -> re.Match[str] | None:
    """A small or a large species has an ability that says so, often with the word misspelt."""
    about_size = re.fullmatch(r"(reduced_|increased_)?silh?ouette|small|large|size", id)
    description = plain(item.system.get("description")) if about_size else ""
    return re.search(r"(?i)silh?ouette (?:of )?(\d{1,2})\b", description)


def _has_fallen(actor: Actor, remarks: list[str]) -> bool:
    """A table that does not use Morality leaves it at 0."""
    morality = whole(at(actor.system, "morality.value")) or 0
    if fallen := 0 < morality < DARK_BELOW:
        remarks.append(f"Its Morality is {morality}, so it counts as a dark side Force user.")
    return fallen


def _pip_cost(terms: str, name: str, remarks: list[str]) -> dict[str, Any]:
    if terms == "_never":
        return {"allowed": False}
    if terms == "_free":
        return {"flip": False, "strain": 0}
    if terms and (cost := re.fullmatch(r"(_no_flip)?(?:_(no|\d)_strain)?(_no_flip)?", terms)):
        strain = int((cost[2] or "1").replace("no", "0"))
        return {"flip": not (cost[1] or cost[3]), "strain": strain}
    remarks.append(
        f'{quoted(name)} is unclear, so the usual cost applies. End it with "free", "never",'
        ' "no flip", "no strain" or the like of "2 strain".'
    )
    return {}
