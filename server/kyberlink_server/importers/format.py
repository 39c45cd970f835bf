"""What a character file's format supplies."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from ..systems.system import Source


class Found(NamedTuple):
    """One character of a file."""

    ruleset: str
    sheet: dict[str, Any]  # with its `name`
    remarks: Sequence[str] = ()  # what had to be assumed or left out
    sources: Mapping[str, Source] = {}  # as in a `Reading`
    resources: Mapping[str, int] = {}  # where the file has current values


class Format(NamedTuple):
    """A document is what JSON or TOML gives, or the root element of XML."""

    name: str  # as the GM knows it: "GCS"
    # None for a document of another format. Raises `Invalid` for its own that holds no character.
    entries: Callable[[Any], Sequence[Any] | None]
    name_of: Callable[[Any], str]  # of an entry, however broken. Empty if it has none
    read: Callable[[Any], Found]  # raises `Invalid`, naming the field


class Contents(NamedTuple):
    format: str
    characters: Sequence[Found]  # never empty
    problems: Sequence[str]  # one for each entry that was left out, with its name and why
