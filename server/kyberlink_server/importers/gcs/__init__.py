"""GURPS Character Sheet, formats 2 to 5. GCS's own results are read as it stored them."""

from typing import Any
from xml.etree.ElementTree import Element

from kyberlink_rules.core.errors import Invalid

from ...systems.gurps_game_aid.entries import joined, read_entries
from ...systems.gurps_game_aid.weapons import read_weapons
from ...systems.system import Data
from ...systems.values import at, gathered, quoted, whole
from ..format import Format, Found
from . import figures, lists

OLDEST, NEWEST = 2, 5
OPEN_A_SHEET = "Add it to a character in GCS, and use that character's .gcs file."
_LISTS = ("traits", "advantages", "skills", "spells", "equipment")


def _entries(document: Any) -> list[Data] | None:
    if isinstance(document, Element):
        # OggDude's root is "Character", with a capital.
        if document.tag == "character" and document.find("profile") is not None:
            raise Invalid(f"it is in GCS's old XML format. {figures.SAVE_AGAIN}")
        if document.tag == "template" or document.tag.endswith("_list"):
            raise Invalid(f"it is a GCS template or library, and no character. {OPEN_A_SHEET}")
        return None
    if not isinstance(document, dict):
        return None
    type = str(document.get("type")).casefold()
    if "version" in document and ("rows" in document or type.endswith("_list")):
        raise Invalid(f"it is a GCS library, and no character. {OPEN_A_SHEET}")
    if "profile" in document and document.keys() & {"version", "attributes"}:
        return [document]
    if "version" not in document or not document.keys() & {"id", "type", "attributes", *_LISTS}:
        return None
    if isinstance(document.get("attributes"), list) and type in ("character", "none"):
        return [document]
    if type == "template" or document.keys() & _LISTS:
        raise Invalid(f"it is a GCS template, and no character. {OPEN_A_SHEET}")
    return None


def _name_of(character: Data) -> str:
    return str(at(character, "profile.name") or "").strip()[:200]


def _read(character: Data) -> Found:
    version = whole(character.get("version"))
    if version is None:
        raise Invalid(f"its GCS format is not given as a number. {figures.SAVE_AGAIN}")
    if version < OLDEST:
        raise Invalid(
            f"it is in GCS format {version}, which stores no skill levels. {figures.SAVE_AGAIN}"
        )
    if version > NEWEST:
        raise Invalid(
            f"it is in GCS format {version}, and Kyberlink reads {OLDEST} to {NEWEST}."
            " Look for a newer Kyberlink."
        )
    remarks = [
        f"Its {quoted(key)} are not a list, so they were left out."
        for key in _LISTS
        if not isinstance(character.get(key) or [], list)
    ]
    scores, resources = figures.attributes(character)
    skills, traits = gathered(lists.skills(character), "skills"), lists.traits(character)
    entries = read_entries(skills, traits, scores.fields)
    attacks, stowed = lists.attacks(character, skills), lists.has_stowed_weapons(character)
    read = joined(
        scores,
        figures.dodge(character),
        figures.torso(character),
        figures.body_weight(character),
        entries,
        read_weapons(attacks, scores.fields["st"], entries.fields["skills"], stowed=stowed),
    )
    sheet = {"name": _name_of(character), **read.fields}
    return Found("gurps", sheet, [*remarks, *read.remarks], read.sources, resources)


FORMAT = Format("GCS", _entries, _name_of, _read)
