"""From a file's bytes to a document: what JSON or TOML gives, or the root element of XML."""

import io
import re
from collections.abc import Iterable, Iterator
from typing import Any

from kyberlink_rules.core.commands import MAX_CHARACTERS
from kyberlink_rules.core.errors import Invalid

from .. import files
from ..files import MAX_DEPTH, TOO_DEEP, Pairs

MAX_BYTES = 10_000_000
MAX_TOML = 1_000_000  # characters. It is typed by hand, and slow to parse
MAX_VALUES = 500_000  # or XML elements
MAX_ENTRIES = MAX_CHARACTERS  # in any one list, whether of characters or of skills
READS = (
    "Kyberlink reads characters from GCS, Foundry's Export Data, sw-adversaries and OggDude's"
    ' generator, and its own sheets, which name their "ruleset".'
)

_TOO_MANY = f"it has too many values. Kyberlink reads about {MAX_VALUES:,} in one file."
_TOML_TABLE = re.compile(r"""\[\[?[ \t]*(?!true\b|false\b|null\b)[^\W\d][^\n\[\]{},]*\]""")


class Repeating(dict[str, Any]):
    """A JSON object that gives one key two different values. The last is the one it holds."""

    pairs: Pairs


def pairs_of(fields: dict[str, Any]) -> Iterable[tuple[str, Any]]:
    return fields.pairs if isinstance(fields, Repeating) else fields.items()


def repeats_in(document: object, but: Iterable[object] = ()) -> list[str]:
    """The keys whose earlier values were lost, anywhere but inside the given parts."""
    return [
        key
        for level in _levels(document, {id(part) for part in but})
        for part in level
        if isinstance(part, Repeating)
        for key, value in part.pairs
        if value != part[key]
    ]


def document_of(saved: bytes) -> Any:
    if len(saved) > MAX_BYTES:
        raise Invalid(f"it is too large. A character file may be {MAX_BYTES // 1_000_000} MB.")
    text = files.text_of(saved, READS)
    start = text.lstrip()
    if start.startswith("<"):
        return _from_xml(start)
    if start.startswith(("{", "[", "//", "/*")) and not _TOML_TABLE.match(start):
        if sum(map(text.count, "{[,")) > MAX_VALUES:
            raise Invalid(_TOO_MANY)
        document = files.from_json(text, _object_of)
    elif "=" not in text:
        raise Invalid(f"it is not JSON, TOML or XML. {READS}")
    elif len(text) > MAX_TOML:
        raise Invalid(f"it is not JSON or XML, and TOML may be only {MAX_TOML // 1_000_000} MB.")
    else:
        # Read as a text file is, with any line ends.
        document = files.from_toml(io.StringIO(text, newline=None).read())
    for depth, level in enumerate(_levels(document, set())):
        if depth == MAX_DEPTH:
            raise Invalid(TOO_DEEP)
        _require_short(max(map(len, level)))
    return document


def _require_short(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise Invalid(f"it has a list of {entries:,} entries. Kyberlink reads {MAX_ENTRIES:,}.")


def _object_of(pairs: Pairs) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) == len(pairs) or all(value == fields[key] for key, value in pairs):
        return fields
    repeating = Repeating(fields)
    repeating.pairs = pairs
    return repeating


def _levels(document: object, skipped: set[int]) -> Iterator[list[Any]]:
    """Its lists and objects, one depth at a time."""
    inside: Iterable[Any] = [document]
    while level := [p for p in inside if isinstance(p, dict | list) and id(p) not in skipped]:
        yield level
        inside = [child for part in level for child in _children(part)]


def _children(part: dict[str, Any] | list[Any]) -> Iterable[Any]:
    return part if isinstance(part, list) else (value for _, value in pairs_of(part))


def _from_xml(text: str) -> Any:
    from defusedxml import DefusedXmlException, ElementTree

    if text.count("<") - text.count("</") > MAX_VALUES:
        raise Invalid(_TOO_MANY)
    depth, element = 0, None
    try:
        for event, element in ElementTree.iterparse(io.StringIO(text), ("start", "end")):
            depth += 1 if event == "start" else -1
            if depth > MAX_DEPTH:
                raise Invalid(TOO_DEEP)
            _require_short(len(element))
    except DefusedXmlException:
        raise Invalid("it declares XML entities, which Kyberlink never expands.") from None
    except ElementTree.ParseError as error:
        raise Invalid(f"it is not valid XML: {error}") from None
    return element  # the root is the last to end
