"""Turns plain data into typed values, with errors that name the field."""

import math
import re
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta

from .errors import Invalid, printable

T = TypeVar("T")

Id = Annotated[str, Meta(min_length=1, max_length=200)]
Name = Annotated[str, Meta(max_length=200)]
Amount = Annotated[int, Meta(ge=-100_000, le=100_000)]
Metres = Annotated[float, Meta(ge=0, le=1e9)]
Coordinate = Annotated[float, Meta(ge=-1e9, le=1e9)]

MAX_DEPTH = 16

_SURROGATE = re.compile("[\ud800-\udfff]")
_PATH = re.compile(r"(.*) - at (?:`key` in )?`\$((?:\.\w+|\[\d+\]|\[\.\.\.\])*)`", re.DOTALL)
_UNION = re.compile(r"(?<=^Expected )`[\w |]+`")
_PLAIN_WORDS = {
    "`int`": "a whole number",
    "`float`": "a number",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "an object",
    "`null`": "nothing",
    "Object contains ": "",
    "Object missing ": "missing ",
    "Invalid enum value": "not one of the choices:",
}


class Strict(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Input in which a misspelt field is an error and never a silent default."""


def read(raw: object, shape: type[T], field: str = "") -> T:
    require_storable(raw, field)
    try:
        return msgspec.convert(raw, shape)
    except msgspec.ValidationError as error:
        located = _PATH.fullmatch(str(error))
        problem, path = located.groups() if located else (str(error), "")
        path = _with_keys(path, raw, shape, str(error))
        problem = _UNION.sub(lambda found: found[0].replace(" | ", "` or `"), problem)
        for jargon, plain in _PLAIN_WORDS.items():
            problem = problem.replace(jargon, plain)
        problem = problem[0].lower() + problem[1:200].replace("`", '"')
        where = (field + path).lstrip(".")
        raise Invalid(f"{where}: {problem}" if where else problem) from None


def require_storable(raw: object, field: str = "") -> None:
    """Refuse what Python's JSON reader lets through but the journal could not hold."""
    if found := _flaw(raw, MAX_DEPTH):
        where, problem = (field + found[0]).lstrip("."), found[1]
        raise Invalid(f"{where}: {problem}" if where else problem)


def _flaw(raw: object, depth: int) -> tuple[str, str] | None:
    if isinstance(raw, str):
        return ("", "the text is not valid Unicode") if _SURROGATE.search(raw) else None
    if isinstance(raw, int):
        return None if abs(raw) < 2**63 else ("", "the number is too large")
    if isinstance(raw, float):
        return None if math.isfinite(raw) else ("", "expected a finite number")
    if not isinstance(raw, dict | list | tuple):
        return None
    if not depth:
        return "", "nested too deeply"
    keyed = isinstance(raw, dict)
    for key, value in raw.items() if isinstance(raw, dict) else enumerate(raw):
        if keyed and not isinstance(key, str):
            return "", "expected text for each name"
        if found := (keyed and _flaw(key, 0)) or _flaw(value, depth - 1):
            return (f".{printable(key)}" if keyed else f"[{key}]") + found[0], found[1]
    return None


def _with_keys(path: str, raw: Any, shape: type[Any], error: str) -> str:
    """msgspec writes a dictionary's key as `[...]`: find the entry that fails the same way."""
    steps: list[str | int] = []
    here, shown = raw, ""
    for name, index in re.findall(r"\.(\w+)|\[(\d+|\.\.\.)\]", path):
        try:
            if index == "...":
                alone = ((key, _replacing(raw, steps, {key: here[key]})) for key in here)
                name, raw = next(pair for pair in alone if _error_of(pair[1], shape) == error)
            steps.append(int(index) if index.isdigit() else name)
            here = here[steps[-1]]
        except (LookupError, TypeError, StopIteration):
            return path  # a field's own name looked like a path
        shown += f"[{index}]" if index.isdigit() else f".{printable(name)}"
    return shown


def _error_of(raw: object, shape: type[Any]) -> str | None:
    try:
        msgspec.convert(raw, shape)
    except msgspec.ValidationError as error:
        return str(error)
    return None


def _replacing(raw: Any, steps: list[str | int], value: object) -> object:
    if not steps:
        return value
    copy: Any = dict(raw) if isinstance(raw, dict) else list(raw)
    copy[steps[0]] = _replacing(raw[steps[0]], steps[1:], value)
    return copy
