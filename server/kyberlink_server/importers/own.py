"""Kyberlink's own sheets, alone, in a list or in a scenario, as people type them."""

from difflib import get_close_matches
from typing import Any, NamedTuple

from msgspec import inspect, structs

from kyberlink_rules import GAMES
from kyberlink_rules.core.commands import Member
from kyberlink_rules.core.errors import Invalid
from kyberlink_rules.core.game import Game

from ..systems.system import Source
from ..systems.values import needed
from .checking import sheet_fields
from .documents import pairs_of
from .format import Format, Found
from .typed import by_field, choice, fitted, is_blank, spelt

PLACE = "The file"
AROUND_A_SHEET = ("ruleset", *(field.name for field in structs.fields(Member)))
AROUND_CHARACTERS = ("ruleset", "characters", "table", "walls", "seed", "steps")
RULESETS = {spelt(name): id for id, game in GAMES.items() for name in (id, game.name)}


class Entry(NamedTuple):
    fields: Any
    ruleset: object = None  # the whole file's
    key: str = ""  # its id in a scenario


def _entries(document: Any) -> list[Entry] | None:
    if isinstance(document, list):
        return list(map(Entry, document)) if any(map(_is_ours, document)) else None
    if not _is_ours(document):
        return None
    if _given(document, "characters") is None:
        return [Entry(document)]
    top = by_field(document, AROUND_CHARACTERS, "at the top")
    characters, ruleset = top["characters"], top.get("ruleset")
    if isinstance(characters, list):
        return [Entry(fields, ruleset) for fields in characters]
    if isinstance(characters, dict):
        return [Entry(fields, ruleset, key) for key, fields in pairs_of(characters)]
    raise Invalid('"characters" is neither a list of sheets nor a table of them.')


def _is_ours(fields: object) -> bool:
    """One with a misspelt or missing ruleset is ours too, so that it is told what is wrong."""
    if not isinstance(fields, dict):
        return False
    keys = [spelt(key) for key in fields]
    return "sheet" in keys or "characters" in keys or bool(_like_ruleset(keys))


def _like_ruleset(keys: list[str]) -> list[str]:
    return get_close_matches("ruleset", keys[:100], n=1, cutoff=0.8)


def _given(fields: object, name: str) -> Any:
    pairs = fields.items() if isinstance(fields, dict) else ()
    return next((value for key, value in pairs if spelt(key) == name), None)


def _name_of(entry: Entry) -> str:
    name = _given(_given(entry.fields, "sheet"), "name") or _given(entry.fields, "name")
    return name if isinstance(name, str) else entry.key


def _read(entry: Entry) -> Found:
    if not isinstance(entry.fields, dict):
        raise Invalid("it is not a sheet.")
    game = _game(entry)
    own = sheet_fields(game)
    beside = by_field(entry.fields, [*AROUND_A_SHEET, *own], "field")
    around = {field: beside.pop(field) for field in AROUND_A_SHEET if field in beside}
    if not (beside or entry.key or "sheet" in around):
        raise Invalid('it names a ruleset, but has no "sheet" and no "characters".')
    if not isinstance(inside := around.get("sheet", {}), dict):
        raise Invalid('its "sheet" is not a table of fields.')
    sheet = by_field(inside, own, "sheet")
    for field, value in beside.items():
        if field in sheet and sheet[field] != value:
            raise Invalid(f'"{field}" is given both in its sheet and beside it.')
        sheet[field] = value
    sources = {field: Source(PLACE, "", field == "powers") for field in sheet if field != "name"}
    if is_blank(sheet.get("name")):
        sheet["name"] = entry.key
    if game.id == "ffg" and fitted(around.get("npc"), inspect.BoolType(), "npc") is True:
        sheet = _as_npc(sheet)
    return Found(game.id, sheet, (), sources, _resources(game, around.get("resources", {})))


def _game(entry: Entry) -> Game:
    name = _given(entry.fields, "ruleset") or entry.ruleset
    if name is None:
        for key in _like_ruleset(list(map(spelt, entry.fields))):
            choice(key, ["ruleset"], "field")
        raise Invalid(f'it has no "ruleset". Choose from: {", ".join(GAMES)}.')
    return GAMES[RULESETS.get(spelt(name)) or choice(name, GAMES, "ruleset")]


def _as_npc(sheet: dict[str, Any]) -> dict[str, Any]:
    """Without its scenario, a sheet that gives no type would pass for a player character's."""
    if sheet.get("type") or "group_size" in sheet:
        return sheet
    return sheet | {"type": "rival" if is_blank(sheet.get("strain_threshold")) else "nemesis"}


def _resources(game: Game, given: object) -> dict[str, int]:
    if not isinstance(given, dict):
        raise Invalid('its "resources" are not a table of numbers.')
    counts = by_field(given, game.resources, "resources")
    return {id: needed(count, f"resources.{id}") for id, count in counts.items()}


FORMAT = Format("Kyberlink", _entries, _name_of, _read)
