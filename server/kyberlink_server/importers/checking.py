"""Puts a found sheet through the rules' own type, so that one bad skill loses only itself."""

from typing import Any, cast

import msgspec
from msgspec import inspect

from kyberlink_rules import GAMES
from kyberlink_rules.core.errors import Invalid
from kyberlink_rules.core.game import Game
from kyberlink_rules.core.reading import Amount, read
from kyberlink_rules.core.records import Character, Kind
from kyberlink_rules.core.roster import read_character

from ..systems.values import quoted
from . import typed
from .format import Found
from .tally import Tally

UNNAMED = "Unnamed"
EVERY_SHEET = {"name": inspect.StrType(), "kind": inspect.type_info(Kind)}
# Whatever is left out of these gets an ordinary value, which would pass for the character's own.
ALL_OR_NOTHING = ("attributes",)


def sheet_fields(game: Game) -> dict[str, inspect.Type]:
    sheet_type: type = game.sheet_type
    return EVERY_SHEET | typed.fields_of(sheet_type)


def character_of(found: Found) -> Character:
    return read_character(GAMES[found.ruleset], UNNAMED, found.sheet, "")


def checked(found: Found, tally: Tally) -> Found:
    """With the same fields, in plain JSON and under the rules' ids."""
    game, remarks = GAMES[found.ruleset], list(found.remarks)
    tally.keep(found.sheet)
    shapes = sheet_fields(game)
    sheet: dict[str, Any] = {}
    for field, value in typed.by_field(found.sheet, shapes, "sheet").items():
        shape = shapes[field]
        entries = None if field in ALL_OR_NOTHING else typed.entries_of(value, shape, field)
        if entries is not None:
            sheet[field] = _sound_entries(game, field, entries, remarks, tally)
        elif not typed.is_blank(value):
            sheet[field] = typed.fitted(value, shape, field)
        elif isinstance(shape, inspect.IntType | inspect.FloatType | inspect.BoolType) or (
            isinstance(shape, inspect.UnionType) and value is not None
        ):
            remarks.append(f"Its {quoted(field)} is empty, so the usual value is used.")
    if "name" not in sheet:
        remarks.append("It has no name.")
    character = character_of(found._replace(sheet=sheet))
    tidy = {"name": character.name} | {
        field: character.kind if field == "kind" else _plain(getattr(character.sheet, field))
        for field in sheet
        if field != "name"
    }
    sources = {
        path: source._replace(written=_storable(source.written))
        for path, source in found.sources.items()
        if _holds(tidy, path)
    }
    resources = read(dict(found.resources), dict[str, Amount], "resources")
    return Found(found.ruleset, tidy, list(map(_storable, remarks)), sources, resources)


def _sound_entries(
    game: Game, field: str, entries: list[tuple[Any, Any]], remarks: list[str], tally: Tally
) -> dict[str, Any] | list[str]:
    shape = cast(inspect.DictType | inspect.VarTupleType, sheet_fields(game)[field])
    if shape.max_length and len(entries) > shape.max_length:
        raise Invalid(f"{field} has {len(entries):,} entries. A sheet holds {shape.max_length:,}.")

    def known_of(some: list[tuple[Any, Any]]) -> Any:
        alone = {field: typed.collection(some, shape, field)}
        return _plain(getattr(read(alone, game.sheet_type), field))

    def parts_of(some: list[tuple[Any, Any]]) -> list[Any]:
        """Halved until each bad entry stands alone, since one by one is slow."""
        try:
            return [known_of(some)]
        except Invalid as reason:
            if half := len(some) // 2:
                return parts_of(some[:half]) + parts_of(some[half:])
            remarks.append(f"{quoted(some[0][0])} was left out: {str(reason).rstrip('.')}.")
            tally.leave_out(remarks[-1])
            return []

    sound: dict[str, Any] = {}
    clashing: dict[str, None] = {}
    for known in parts_of(entries) if entries else ():
        for id, one in (known if isinstance(known, dict) else dict.fromkeys(known)).items():
            if sound.setdefault(id, one) != one:
                clashing[id] = None
    for id in clashing:
        del sound[id]
        remarks.append(f"{quoted(id)} was left out: {field} has it twice, with different values.")
    return sound if isinstance(shape, inspect.DictType) else list(sound)


def _storable(text: str) -> str:
    """JSON can spell half of a character, which the journal could not hold."""
    return text.encode(errors="replace").decode()


def _plain(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def _holds(sheet: dict[str, Any], path: str) -> bool:
    field, id, *_ = (*path.split("."), "")
    return field in sheet and (
        not id or not isinstance(sheet[field], dict | list) or id in sheet[field]
    )
