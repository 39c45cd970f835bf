"""Small changes that turn valid data, or a valid file, into something else."""

import re
from collections.abc import Iterator
from copy import deepcopy
from random import Random
from typing import Any


def _nested(levels: int) -> object:
    value: object = 0
    for level in range(levels):
        value = [value] if level % 2 else {"contains": value}
    return value


NUMBERS = (
    *(-1, 0, 0.5, -0.0, 31, 201, 1e-320, 99_999, -99_999, 10**9, 2**53 + 1, 2**63, -(10**40)),
    *(1e308, -1e308, float("inf"), float("nan")),
)
TEXTS = (
    *("", " ", "0", "-1", "1e999", "nan", "inf", "9" * 30, "9" * 5000, "²", "٣", "1_0", "1/0"),
    *("999999d6", "0d0", "99D+99", "-3D", "\0", "\n", "\ud83d", "😀", "İ", "x" * 201, "x" * 20_000),
    *("{0}", "{x", "{{ 1 }}", "%s", "<b>", ".", "a.b.c.d", "..", "__class__", "*", "\\", "(["),
)
OTHERS: tuple[object, ...] = (
    *(None, True, False, [], {}, [[]], [None], [{}], {"": {}}, {"0": None}, ["x"] * 201, b"x"),
    *(_nested(20), _nested(70), _nested(400)),
)
JUNK = (*NUMBERS, *TEXTS, *OTHERS)
SCRAPS = (
    *(b"\0", b"\xff\xfe", b"\xef\xbb\xbf", b"\xed\xa0\xbd", b"\\ud83d", b'"', b"'''", b"\\", b"\r"),
    *(b"[", b"]]", b"{", b"}", b",", b"=", b".", b"<", b"&x;", b"&#0;", b"<!DOCTYPE a [<!ENTITY"),
    *(b"[" * 2000, b"<a>" * 2000, b"a." * 2000, b'<?xml version="1.0" encoding="x"?>'),
)
LITERALS = (
    *(b"nan", b"-inf", b"1e999", b"-1", b"0", b"0.5", b"99999", b"9" * 30, b"9" * 5000, b"true"),
    *(b"[]", b"{}", b"[[1]]", b"[{}]", b'""', b'"x"', b'"{0}"', b"1979-05-27", b"07:32:00"),
)
_VALUE = re.compile(rb'"[^"\n]*"|-?\d+|true|false|(?<=>)[^<>]+(?=</)')
_ELEMENT = re.compile(rb"<(\w+)>[^<]*</\1>")


def spoilt(valid: object, rng: Random) -> Any:
    """A copy with one to three changes, anywhere in it."""
    holder = [deepcopy(valid)]
    places = list(_places(holder))
    for parent, key in rng.sample(places, min(len(places), rng.choice([1, 1, 2, 3]))):
        if isinstance(parent, list) or key in parent:
            _change(parent, key, rng, places)
    return holder[0]


def _places(parent: Any) -> Iterator[tuple[Any, Any]]:
    for key, value in parent.items() if isinstance(parent, dict) else enumerate(parent):
        yield parent, key
        if isinstance(value, dict | list):
            yield from _places(value)


def _change(parent: Any, key: Any, rng: Random, places: list[tuple[Any, Any]]) -> None:
    old, way = parent[key], rng.random()
    if way < 0.1 and isinstance(parent, dict):
        del parent[key]
    elif way < 0.2 and isinstance(parent, dict):
        parent[rng.choice([*TEXTS, f"{key}s", f"{key}.x"])] = parent.pop(key)
    elif way < 0.3:
        # An id or a name in the wrong place gets past every check of its shape.
        other, at = rng.choice(places)
        value = other.get(at) if isinstance(other, dict) else other[at]
        parent[key] = None if isinstance(value, dict | list) else value
    elif way < 0.35:
        parent[key] = old * rng.choice([0, 2, 201]) if isinstance(old, list) else [old]
    elif way < 0.75 and isinstance(old, str | int | float):
        parent[key] = rng.choice(TEXTS if isinstance(old, str) else NUMBERS)
    else:
        parent[key] = rng.choice(JUNK)


def spoilt_file(valid: bytes, rng: Random) -> bytes:
    start, way = rng.randrange(len(valid)), rng.random()
    end = start + rng.choice([0, 1, 1, 10, 200])
    if way < 0.05:
        return valid[:start]
    if way < 0.1:
        return valid.decode().encode(rng.choice(["utf-16", "utf-32", "cp037"]), "replace")[:-1]
    if way < 0.2:
        return valid[:end] + valid[start:]
    if way < 0.45:
        return valid[:start] + rng.choice([*SCRAPS, b"", rng.randbytes(4)]) + valid[end:]
    if way < 0.6 and (elements := list(_ELEMENT.finditer(valid))):
        found = rng.choice(elements)
        return valid[: found.start()] + found[0] * rng.choice([0, 2]) + valid[found.end() :]
    found = rng.choice(list(_VALUE.finditer(valid)))
    return valid[: found.start()] + rng.choice(LITERALS) + valid[found.end() :]
