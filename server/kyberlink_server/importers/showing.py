"""What `kyberlink import` prints."""

import json
import shutil
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kyberlink_rules import GAMES
from kyberlink_rules.core.errors import Invalid

from .. import Unusable, files
from ..systems.values import listed
from . import MAX_BYTES, read_file
from .checking import character_of
from .defaults import written_out
from .format import Found

LABELS = {id: id.upper() for id in ("st", "dx", "iq", "ht", "hp", "fp", "dr")} | {
    "weight_kg": "Weight (kg)",
    "metal_armor": "Metal armour",
    "armor": "Armour",
    "melee_defense": "Melee defence",
    "ranged_defense": "Ranged defence",
    "specializations": "Specialisations",
}
# True of nearly everyone, or of use only to the rules.
UNSAID = {"kind": "person", "group_size": 1, "silhouette": 1}
DETAILS = ("name", "based_on")
WIDEST = 100


def show(path: Path, *, as_json: bool) -> None:
    try:
        saved = files.start_of(path, MAX_BYTES)
    except Invalid as reason:
        raise Unusable(f"{path}: {reason}") from None
    try:
        contents = read_file(path.name, saved)
    except Invalid as reason:
        raise Unusable(files.harmless(str(reason))) from None
    characters = contents.characters
    if as_json:
        sheets = [{"ruleset": found.ruleset, "sheet": _sheet(found)} for found in characters]
        print(json.dumps(sheets, indent=2))
        for found in characters:
            for remark in _notes(found):
                _warn(f"{found.sheet['name']}: {remark}")
    else:
        count = f"{len(characters):,} character{'s' * (len(characters) != 1)}"
        _say(f"{path.name}: {count}, in {contents.format} format.")
        for found in characters:
            _say(f"{found.sheet['name']} ({GAMES[found.ruleset].name})", gap=True)
            for line in _summary(found):
                _say(line, indent="  ")
    for problem in contents.problems:
        _warn(problem)


def _sheet(found: Found) -> dict[str, Any]:
    return written_out(character_of(found))


def _summary(found: Found) -> Iterator[str]:
    sheet = {
        field: value
        for field, value in _sheet(found).items()
        if field not in DETAILS and (value != UNSAID[field] if field in UNSAID else value)
    }
    lists = {field: value for field, value in sheet.items() if isinstance(value, dict | list)}
    if figures := {field: value for field, value in sheet.items() if field not in lists}:
        yield _words(figures)
    if "attributes" in lists:
        yield _words(lists.pop("attributes"))
    weapons = lists.pop("weapons", {})
    for field, value in lists.items():
        if found.sheet.get(field):
            yield f"{_label(field)}: {_words(value, ranked=field in ('traits', 'talents'))}"
    for id in weapons:
        said = {field: one for field, one in found.sheet["weapons"][id].items() if one}
        yield f"Weapon: {_title(id)} ({_words(said)})"
    if resources := {id: count for id, count in found.resources.items() if count or id in sheet}:
        labels = GAMES[found.ruleset].resources
        yield "Now: " + ", ".join(f"{labels.get(id, id)} {n}" for id, n in resources.items())
    for remark in _notes(found):
        yield f"Note: {remark}"


def _notes(found: Found) -> Iterator[str]:
    yield from found.remarks
    game = GAMES[found.ruleset]
    marked = (path for path, source in found.sources.items() if source.of_the_force)
    skills = [path.removeprefix("skills.") for path in marked if path.startswith("skills.")]
    meant = [*found.sheet.get("powers", ()), *(skills if found.ruleset == "gurps" else ())]
    if strange := [id for id in meant if id not in game.powers]:
        yield f"Kept, but not among the powers that Kyberlink has: {listed(map(_title, strange))}."


def _words(value: Any, *, ranked: bool = False) -> str:
    """A rank of 1 goes without saying in a list of traits."""
    if isinstance(value, dict):
        return ", ".join(_named(id, one, ranked) for id, one in value.items())
    if isinstance(value, list):
        names = any(isinstance(one, str) for one in value)
        return ", ".join(map(_title, value)) if names else "/".join(map(_words, value))
    if isinstance(value, float):
        return f"{round(value, 1):.10g}"
    return "no" if value is False else str(value).replace("_", " ")


def _named(id: str, value: Any, ranked: bool) -> str:
    if value is True or value == {} or (ranked and value == 1):
        return _label(id)
    if isinstance(value, dict):
        return f"{_label(id)} ({_words(value, ranked=True)})"
    return f"{_label(id)} {_words(value)}"


def _label(id: str) -> str:
    return LABELS.get(id) or _title(id)


def _title(id: str) -> str:
    return id.replace("_", " ").title()


def _say(text: str, indent: str = "", *, gap: bool = False) -> None:
    width = min(WIDEST, shutil.get_terminal_size((WIDEST, 0)).columns)
    lines = textwrap.fill(
        files.harmless(text), width, initial_indent=indent, subsequent_indent=f"{indent}  "
    )
    print("\n" * gap + lines)


def _warn(text: str) -> None:
    print(files.harmless(text), file=sys.stderr)
