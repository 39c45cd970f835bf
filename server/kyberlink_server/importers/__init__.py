"""Character files. Each format is known by its content, whatever the file is called."""

from collections.abc import Sequence
from typing import Any

from kyberlink_rules.core.errors import Invalid, printable

from ..systems.values import listed, quoted
from . import foundry, gcs, oggdude, own, sw_adversaries
from .checking import checked
from .documents import MAX_BYTES, READS, document_of, repeats_in
from .format import Contents, Format, Found
from .tally import Tally, TooMuch

__all__ = ["MAX_BYTES", "Contents", "Found", "read_file"]

FORMATS = (own.FORMAT, gcs.FORMAT, foundry.FORMAT, sw_adversaries.FORMAT, oggdude.FORMAT)
PROBLEMS_SHOWN = 3


def read_file(name: str, saved: bytes) -> Contents:
    """Raises `Invalid`, with the file's name and the reason, unless it holds a character."""
    try:
        document = document_of(saved)
        for format in FORMATS:
            if (entries := format.entries(document)) is not None:
                return _contents(format, document, entries)
        raise Invalid(f"it holds no character. {READS}")
    except Invalid as reason:
        raise Invalid(f"{printable(name)}: {reason}") from None


def _contents(format: Format, document: Any, entries: Sequence[Any]) -> Contents:
    if not entries:
        raise Invalid("it holds no character.")
    # Kyberlink's own format refuses a repeated key. The others' own programs take the last.
    lenient = format is not own.FORMAT
    characters, problems, tally = [], [], Tally()
    for number, entry in enumerate(entries, 1):
        try:
            found = checked(format.read(entry), tally)
        except Invalid as reason:
            if len(entries) == 1 or isinstance(reason, TooMuch):
                raise
            name = format.name_of(entry)
            which = f"{quoted(name)} (entry {number})" if name else f"Entry {number}"
            problems.append(f"{which} was left out: {reason}")
        else:
            repeats = _repeats(entry) if lenient else []
            characters.append(found._replace(remarks=[*found.remarks, *repeats]))
    if not characters:
        shown = " ".join(f"{problem.rstrip('.')}." for problem in problems[:PROBLEMS_SHOWN])
        raise Invalid(f"none of its {len(entries):,} entries could be read. {shown}")
    if lenient:
        problems += _repeats(document, entries)
    return Contents(format.name, characters, problems)


def _repeats(part: object, but: Sequence[object] = ()) -> list[str]:
    keys = repeats_in(part, but)
    return (
        [f"Given twice, with different values: {listed(keys)}. The last is used."] if keys else []
    )
