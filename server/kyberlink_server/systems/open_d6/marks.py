"""What the system has no field for, and a sheet says with a special ability's name."""

import re
from collections.abc import Sequence
from typing import Any

from kyberlink_rules.core import names
from kyberlink_rules.d6.sheet import MAX_KG, MAX_MOVE, D6Sheet
from kyberlink_rules.d6.skills import id_of

from ..system import Actor, Source
from ..values import at, capped, flag, kilograms, quoted, whole
from .notes import Notes

PATHS = ("species.content", "weight.content", "metaphysicsextranormal.value", "move.value")
ITEM_PATHS: dict[str, Sequence[str]] = dict.fromkeys(
    ("specialability", "advantage", "disadvantage"), ()
)
PLACE = "Special abilities"
KINDS = ("object", "droid", "beast")
FLAGS = {
    **dict.fromkeys(("force_sensitive", "force_sensitivity"), "force_sensitive"),
    **dict.fromkeys(("consumed", "consumed_by_the_dark_side"), "consumed"),
    "unbeliever": "unbeliever",
}
NO_SPECIES = ("various", "any", "varies")
_AFFINITY = re.compile(r"(?:force_)?affinit(?:y|ies)(?:_for|_with)?(_.+)?")


def read(actor: Actor, usual_kind: str, notes: Notes) -> dict[str, Any]:
    named = {names.id_of(item.name, {}): item.name for item in actor.having(*ITEM_PATHS)}
    species = str(at(actor.system, "species.content") or "").strip()
    species = re.sub(r"(?i)^usually\s+", "", species)[:100]
    if species:
        notes.sources["species"] = Source("Species")
    ticked = flag(at(actor.system, "metaphysicsextranormal.value"))
    if ticked is not None:
        notes.sources["force_sensitive"] = Source("The Force-sensitive box")
    flags = {"force_sensitive": ticked is True, "unbeliever": False, "consumed": False}
    for id in named.keys() & FLAGS.keys():
        flags[FLAGS[id]], notes.sources[FLAGS[id]] = True, Source(PLACE, named[id])
    kind, notes.sources["kind"] = _kind(named, species, usual_kind)
    return flags | {
        "kind": kind,
        "species": "" if species.casefold() in NO_SPECIES else species,
        "affinities": _affinities(named, notes),
        "weight_kg": _weight_kg(actor, named, kind, notes),
    }


def _kind(named: dict[str, str], species: str, usual: str) -> tuple[str, Source]:
    for kind in KINDS if usual != "object" else ():
        if kind in named:
            return kind, Source(PLACE, named[kind])
        if kind in names.id_of(species, {}).split("_"):
            return kind, Source("Species", species)
    return usual, Source("The actor's type")


def move(actor: Actor, notes: Notes) -> int:
    written, usual = at(actor.system, "move.value"), D6Sheet().move
    metres = whole(written)
    if metres is None:
        shown = "missing" if written in (None, "") else quoted(written)
        notes.remarks.append(f"Its Move is {shown}, so {usual} m is used.")
        return usual
    notes.sources["move"] = Source("Move")
    return capped(metres, 0, MAX_MOVE, "Its Move", notes.remarks)


def _affinities(named: dict[str, str], notes: Notes) -> list[str]:
    found = []
    for id, name in named.items():
        if not (affinity := _AFFINITY.fullmatch(id)):
            continue
        if not affinity[1]:
            notes.remarks.append(f'{quoted(name)} names no skill. Name it like "Affinity: Dodge".')
        # Several may share one line.
        first, *others = name.split(",")
        head = _AFFINITY.fullmatch(names.id_of(first, {}))
        for skill in filter(None, map(id_of, ((head and head[1]) or "", *others))):
            found.append(skill)
            notes.sources[f"affinities.{skill}"] = Source(PLACE, name)
    return found


def _weight_kg(actor: Actor, named: dict[str, str], kind: str, notes: Notes) -> float:
    """Only a character has the field, and a container cannot have abilities."""
    marked = (name for id, name in named.items() if re.match(r"weight_\d", id))
    in_name = re.search(r"\((\d[\d,. ]*(?:kg|t|lb))\)", actor.name.casefold())
    places = {
        "Weight": str(at(actor.system, "weight.content") or "").strip(),
        PLACE: re.sub(r"^\D+", "", next(marked, "")),
        "The actor's name": in_name[1] if in_name else "",
    }
    place, text = next(((place, text) for place, text in places.items() if text), ("", ""))
    usual, kg = D6Sheet().weight_kg, kilograms(text, "kg")
    if kg is not None:
        notes.sources["weight_kg"] = Source(place, text)
    if kg is not None and kg > MAX_KG:
        notes.remarks.append(f"It weighs {kg:,.0f} kg, so {MAX_KG:,} kg is used.")
    elif kg is None and text:
        notes.remarks.append(f"Its weight, {quoted(text)}, is unclear, so {usual:g} kg is used.")
    elif kg is None and kind in ("object", "beast"):
        notes.remarks.append(
            f'It counts as {usual:g} kg. End the actor\'s name with the like of "(90 kg)".'
        )
    return usual if kg is None else min(kg, MAX_KG)
