"""The JSON of sw-adversaries: its own data files, and the export of a GM's custom adversaries."""

import html
import re
from collections.abc import Sequence
from typing import Any

from kyberlink_rules.core.errors import Invalid
from kyberlink_rules.ffg.sheet import id_of
from kyberlink_rules.ffg.skills import CHARACTERISTICS

from ..systems.star_wars_ffg.prose import plain
from ..systems.star_wars_ffg.talents import RATING, with_rank
from ..systems.star_wars_ffg.weapons import qualities_in
from ..systems.system import Data, Source
from ..systems.values import needed, quoted
from . import stock_weapons
from .format import Format, Found
from .stat_block import Arm, StatBlock, few
from .typed import is_blank, names_in, spelt

DASHES = ("-", "–", "—")
_OTHER_BASE = re.compile(rf"(.+)_({'|'.join(CHARACTERISTICS)})")
_PLUS = re.compile(r"(?i)\s*(?:br(?:awn)?\s*)?\+\s*(\d{1,6})\s*")
# Two powers have a second wording, which an adversary names by its id.
_SECOND_WORDING = re.compile(r"(?i)^force-power-(\w+)-rots$")


def _entries(document: Any) -> Sequence[Any] | None:
    entries = document if isinstance(document, list) else [document]
    return entries if any(map(_is_adversary, entries)) else None


def _is_adversary(entry: object) -> bool:
    keys = set(map(spelt, entry)) if isinstance(entry, dict) else set()
    return len(keys & {"characteristics", "derived", "skills"}) > 1 and bool(
        keys & {"derived", "type"}
    )


def _name_of(entry: object) -> str:
    """The site stores a custom adversary's name as HTML."""
    pairs = entry.items() if isinstance(entry, dict) else [("name", entry)]
    name = next((value for key, value in pairs if spelt(key) == "name"), "")
    return html.unescape(name).strip() if isinstance(name, str) else ""


def _prose(ability: object) -> str:
    """The site writes a symbol as its name between colons."""
    text = plain(ability.get("description")) if isinstance(ability, dict) else ""
    return re.sub(r" ?:([a-z-]+):", r" [\1]", text).strip()


def _read(entry: object) -> Found:
    fields = _fields(entry, "it")
    scores = _fields(fields.get("characteristics", {}), "characteristics")
    derived = _fields(fields.get("derived", {}), "derived")
    if "silhouette" in scores and "brawn" not in scores:
        raise Invalid("it is a vehicle, not a character.")
    block = StatBlock(_name_of(entry))
    likeliest = "nemesis" if "strain" in derived else "rival"
    if fields.get("skills") and isinstance(fields["skills"], list):
        likeliest = "minion"
    block.type(str(fields.get("type", "")).strip(), likeliest, "Type")
    for id in CHARACTERISTICS:
        block.put(id, needed(scores.get(id), id.title()), Source("Characteristics", id.title()))
    _derived(block, derived)
    _skills(block, fields.get("skills"))
    tags = [tag for tag in _list(fields.get("tags"), "tags") if isinstance(tag, str)]
    species = " ".join(tag for tag in tags if id_of(tag).startswith("species_"))
    block.nature({"species": {"value": species}, "metadata": {"tags": tags}}, Source("Tags"))
    for place in ("talents", "abilities"):
        for one in _list(fields.get(place), place):
            if name := _SECOND_WORDING.sub(r"Force Power: \1", _name_of(one)):
                block.named(name, place.title(), is_talent=place == "talents", prose=_prose(one))
            elif not is_blank(one):
                block.remarks.append(f"One of its {place} has no name, and is left out.")
    is_light = block.sheet.get(RATING) and not block.sheet.get("dark_side")
    if is_light and "darkside" in map(spelt, tags):
        block.remarks.append(
            'It is tagged "darkside" but has no "Darkside Force User" ability, so it uses light'
            " pips. You can change that on the Force sheet."
        )
    for weapon in _list(fields.get("weapons"), "weapons"):
        with block.entry("weapon", name := _name_of(weapon)):
            if id_of(name) in block.sheet.get("powers", ()):
                raise Invalid("use the Force power of that name.")
            block.weapon(_arm(name, weapon), Source("Weapons", name))
    return block.found()


def _derived(block: StatBlock, derived: Data) -> None:
    figures = {"soak": "soak", "wounds": "wound_threshold"}
    if block.sheet["type"] == "nemesis" or str(derived.get("strain", 0)).strip() != "0":
        figures["strain"] = "strain_threshold"
    for key, field in figures.items():
        value = None if _is_dash(derived.get(key)) else needed(derived[key], key.title())
        if value or key != "strain" or block.sheet["type"] == "nemesis":
            block.figure(field, value, Source("Derived values", key.title()))
    if block.sheet["type"] != "nemesis" and "strain_threshold" in block.sheet:
        block.remarks.append(
            f"It has a strain threshold, but a {block.sheet['type']} takes strain as wounds."
        )
    if _is_dash(both := derived.get("defense")):
        return
    both = re.split(r"[|/,]", both) if isinstance(both, str) else both
    if not (isinstance(both, list) and len(both) == 2):
        raise Invalid(f"Defence is {quoted(derived['defense'])}, not [melee, ranged].")
    for kind, value in zip(("melee", "ranged"), both, strict=True):
        if not _is_dash(value):
            what = f"{kind.title()} defence"
            block.put(f"{kind}_defense", needed(value, what), Source("Derived values", what))


def _skills(block: StatBlock, skills: object) -> None:
    pairs = skills.items() if isinstance(skills, dict) else ()
    listed = [] if isinstance(skills, dict) else _list(skills, "skills")
    for name, rank in (*few(list(pairs), "skills"), *((name, None) for name in listed)):
        with block.entry("skill", name):
            if not isinstance(name, str):
                raise Invalid("it is no name.")
            bare, written = with_rank(name) if rank is None else (id_of(name), rank)
            id, based_on = _skill(bare)
            ranks = 0 if block.sheet["type"] == "minion" else needed(written, "its rank")
            block.skill(id, ranks, Source("Skills", name), based_on)


def _skill(id: str) -> tuple[str, str | None]:
    """With the characteristic that follows its name, as in "Lightsaber (Agility)"."""
    found = _OTHER_BASE.fullmatch(id := re.sub("^pilot_", "piloting_", id))
    return (id_of(found[1]), found[2]) if found else (id, None)


def _arm(name: str, weapon: object) -> Arm:
    if isinstance(weapon, str):
        if stock := stock_weapons.by_name(name):
            return stock
        raise Invalid("the file gives only its name, and Kyberlink does not know its figures.")
    fields = _fields(weapon, "it")
    written = fields.get("plusdamage", fields.get("damage"))
    plus = _PLUS.fullmatch(str(written))
    qualities = ";".join(map(_name_of, _list(fields.get("qualities"), "qualities")))
    return Arm(
        name,
        _skill(id_of(str(fields.get("skill", ""))))[0],
        0 if _is_dash(written) else needed(plus[1] if plus else written, "its damage"),
        bool(plus) or "plusdamage" in fields,
        0 if _is_dash(fields.get("critical")) else needed(fields["critical"], "its critical"),
        str(fields.get("range", "")),
        # The site's own data has this spelling, and the quality changes the dice.
        qualities_in(re.sub("(?i)innacurate", "inaccurate", qualities)),
    )


def _fields(value: object, what: str) -> dict[str, Any]:
    """Those that are filled in, under names with no case or punctuation."""
    if not isinstance(value, dict):
        raise Invalid(f"{what} is {quoted(value)}, not a table of fields.")
    fields: dict[str, Any] = {}
    for key, one in value.items():
        if not is_blank(one) and fields.setdefault(spelt(key), one) not in (one,):
            raise Invalid(f"{quoted(key)} is given twice, with different values.")
    return fields


def _list(value: object, what: str) -> Sequence[Any]:
    if isinstance(value, str):
        value = names_in(value)
    if not isinstance(value, list | None):
        raise Invalid(f"its {what} are not a list.")
    return few(value or [], what)


def _is_dash(value: object) -> bool:
    return is_blank(value) or str(value).strip() in DASHES


FORMAT = Format("sw-adversaries", _entries, _name_of, _read)
