"""Actors from Foundry's "Export Data" and from compendiums. Each system's own reader reads them."""

from typing import Any

from msgspec import structs

from kyberlink_rules.core.errors import Invalid

from ..systems import SYSTEMS
from ..systems.system import Actor, Item, System
from ..systems.values import at, quoted, word
from . import effects, exports, ffg_items
from .format import Format, Found
from .typed import spelt

HOW = "In Foundry, right-click an actor and choose Export Data."
# A part that each system's actors have, and its Items do not.
SHAPES = {
    "gurps": "attributes.ST",
    "starwarsffg": "characteristics.Brawn",
    "od6s": "attributes.agi",
}
OTHER_DOCUMENTS = {
    "pages": "a journal",
    "walls": "a scene",
    "results": "a table",
    "command": "a macro",
}


def _entries(document: Any) -> list[Any] | None:
    records = document if isinstance(document, list) else [document]
    return records if any(map(_is_from_foundry, records)) else None


def _is_from_foundry(record: object) -> bool:
    if not isinstance(record, dict):
        return False
    has_data = exports.system_data(record) is not None
    return bool(exports.made_by(record)) or (has_data and ("type" in record or "name" in record))


def _name_of(record: object) -> str:
    return str(at(record, "name") or "")


def _read(record: Any) -> Found:
    system = _system_of(record)
    actor, remarks = exports.normalised(record), []
    if not actor["type"]:
        remarks.append("It does not say what type of actor it is, so it counts as a character.")
    for number, item in enumerate(record.get("items") or (), 1):
        if not (at(item, "type") and exports.system_data(item) is not None):
            name = at(item, "name") or (item if isinstance(item, str) else None)
            which = quoted(name) if name else number
            fate = "its figures are missing" if at(item, "type") else "it was left out"
            remarks.append(f"Its Item {which} is incomplete in this file, so {fate}.")
    version = exports.system_version(record)
    _spell_types(system, actor["items"], remarks)
    if system.id == "starwarsffg":
        ffg_items.settle(actor["items"], version, remarks)
    stored = Actor(
        system=actor["system"],
        name=actor["name"],
        type=word(actor["type"]) or "character",
        items=tuple(Item(item["name"], item["type"], item["system"]) for item in actor["items"]),
    )
    items = tuple(
        structs.replace(item, adds=effects.added_by(saved))
        for item, saved in zip(stored.items, actor["items"], strict=True)
    )
    effective = structs.replace(stored, system=effects.applied(actor, remarks), items=items)
    reading = system.read_export(stored, effective, {"version": version} if version else {})
    sheet = {"name": actor["name"]} | reading.sheet
    remarks += reading.remarks
    return Found(system.rulesets[0], sheet, remarks, reading.sources, reading.resources)


def _spell_types(system: System, items: list[exports.Json], remarks: list[str]) -> None:
    types = {spelt(type): type for type in system.item_paths}
    for item in items:
        item["type"] = type = types.get(spelt(item["type"]), word(item["type"]))
        if not exports.ITEM_TYPE.fullmatch(type):
            name = quoted(item["name"])
            remarks.append(f"Its Item {name} was left out: no system has the type {quoted(type)}.")


def _system_of(record: Any) -> System:
    if not isinstance(record, dict):
        raise Invalid("it is not an actor.")
    data = exports.system_data(record)
    shaped = next((id for id, path in SHAPES.items() if isinstance(at(data, path), dict)), None)
    if data is None:
        kinds = (kind for key, kind in OTHER_DOCUMENTS.items() if key in record)
        raise Invalid(f"it is {next(kinds, 'a document')} from Foundry, and no actor. {HOW}")
    if not (shaped or record.keys() & {"items", "prototypeToken", "token"}):
        raise Invalid(f"it is an Item of type {quoted(record.get('type'))}, and no actor. {HOW}")
    if not isinstance(record.get("items") or [], list):
        raise Invalid('its "items" are not a list.')
    id = exports.made_by(record) or shaped
    if id is None or id not in SYSTEMS:
        names = ", ".join(dict.fromkeys(system.name for system in SYSTEMS.values()))
        whose = f"the game system {quoted(id)}" if id else "an unknown game system"
        raise Invalid(f"it is an actor of {whose}. Kyberlink reads those of {names}.")
    return SYSTEMS[id]


FORMAT = Format("Foundry", _entries, _name_of, _read)
