"""Values as people type them, made into what a sheet's own type asks for.

What cannot be understood is passed on unchanged, so that the rules refuse it in their own words.
"""

import re
import unicodedata
from collections.abc import Collection
from functools import cache, lru_cache
from typing import Any

from msgspec import inspect

from kyberlink_rules.core.errors import Invalid, printable, unknown
from kyberlink_rules.core.names import id_of

from ..systems.values import flag, kilograms, quoted, whole
from .documents import pairs_of

BRITISH = {"armour": "armor", "defence": "defense", "specialisation": "specialization"}
# In these, a name alone says that the character has it. A skill's level cannot be guessed so.
HAD = ("traits", "talents", "powers", "qualities")


@cache
def fields_of(shape: type) -> dict[str, inspect.Type]:
    described = inspect.type_info(shape)
    assert isinstance(described, inspect.StructType)
    return {field.name: field.type for field in described.fields}


def spelt(name: object) -> str:
    """`Wound Threshold`, `wound-threshold` and `woundThreshold` are one name."""
    return _spelt(str(name)[:200])


@lru_cache(maxsize=1000)  # every field of a file is compared with every field of a sheet
def _spelt(name: str) -> str:
    plain = re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold())
    for british, american in BRITISH.items():
        plain = plain.replace(british, american)
    return plain


def choice(name: object, known: Collection[str], field: str) -> str:
    if isinstance(name, str) and name in known:
        return name
    plain = spelt(name)
    for id in known:
        if spelt(id) == plain:
            return id
    raise unknown(field, name, known)


def by_field(given: dict[str, Any], known: Collection[str], where: str) -> dict[str, Any]:
    """Under the fields' own names. Raises `Invalid` for one that is misspelt or repeated."""
    fields: dict[str, Any] = {}
    for key, value in pairs_of(given):
        id = choice(key, known, where)
        if id in fields and fields[id] != value:
            raise Invalid(f"{where}: {quoted(id)} is given twice, with different values.")
        fields[id] = value
    return fields


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def names_in(text: str) -> list[str]:
    """They are parted by commas, semicolons or lines."""
    return re.findall(r"[^,;\s][^,;\n]*", text)


def entries_of(value: object, shape: inspect.Type, where: str) -> list[tuple[Any, Any]] | None:
    """The names and values of a list such as `skills`. None if it is no such list."""
    named = isinstance(shape, inspect.DictType)
    if named and isinstance(value, dict):
        return list(pairs_of(value))
    if isinstance(shape, inspect.VarTupleType) or (named and _is_had(where)):
        is_prose = isinstance(value, str) and whole(value) is None and flag(value) is None
        names = names_in(str(value)) if is_prose else value
        if isinstance(names, list | tuple):
            return [_ranked(name) if named else (name, True) for name in names]
    return None


def _ranked(name: object) -> tuple[object, object]:
    """`Pierce 2` is Pierce, at 2."""
    words, _, rank = str(name).strip().rpartition(" ")
    return (words, rank) if isinstance(name, str) and words and rank.isdecimal() else (name, True)


def fitted(value: Any, shape: inspect.Type, where: str) -> Any:
    match shape:
        case inspect.UnionType(types=(wanted, *_)):
            return None if is_blank(value) else fitted(value, wanted, where)
        case inspect.IntType():
            had = _is_had(where) and (answer := flag(value)) is not None
            number = int(bool(answer)) if had else _or_as_typed(whole(value), value)
            if type(number) is not int:
                raise Invalid(f"{where}: expected a whole number, got {quoted(value)}.")
            return number
        case inspect.FloatType() if isinstance(value, str):
            return _or_as_typed(
                kilograms(value, "kg") if where.endswith("_kg") else _decimal(value), value
            )
        case inspect.BoolType():
            return _or_as_typed(flag(value), value)
        case inspect.StrType() if type(value) in (str, int):
            return str(value).strip()
        case inspect.LiteralType(values=choices):
            return choice(value, [str(id) for id in choices], where)
        case inspect.StructType(cls=struct) if isinstance(value, dict):
            shapes = fields_of(struct)
            given = by_field(value, shapes, where)
            if "adds_brawn" in shapes and str(given.get("damage")).strip().startswith("+"):
                given.setdefault("adds_brawn", True)  # as the books write it
            return {id: fitted(one, shapes[id], f"{where}.{id}") for id, one in given.items()}
        case inspect.TupleType(item_types=shapes_in_turn):
            parts = value.split("/") if isinstance(value, str) else value
            if isinstance(parts, list | tuple) and len(parts) == len(shapes_in_turn):
                return [fitted(*pair, where) for pair in zip(parts, shapes_in_turn, strict=True)]
        case inspect.DictType() if _is_had(where) and (is_blank(value) or flag(value)):
            return {}  # a power with no upgrades
        case inspect.DictType() | inspect.VarTupleType():
            if (entries := entries_of(value, shape, where)) is not None:
                return collection(entries, shape, where)
    return value


def collection(entries: list[tuple[Any, Any]], shape: inspect.Type, where: str) -> Any:
    if isinstance(shape, inspect.VarTupleType):
        return [fitted(name, shape.item_type, where) for name, _ in entries]
    assert isinstance(shape, inspect.DictType)
    found: dict[str, Any] = {}
    for name, value in entries:
        if not isinstance(id := fitted(name, shape.key_type, where), str):
            raise Invalid(f"{where}: expected a name, got {quoted(name)}.")
        if isinstance(shape.value_type, inspect.DictType) and flag(value) is False:
            continue  # a power that they do not have
        if id in found:
            raise Invalid(f"{where}: {quoted(id)} is given twice.")
        found[id] = fitted(value, shape.value_type, f"{where}.{printable(id_of(id, {}))}")
    return found


def _is_had(where: str) -> bool:
    return where.partition(".")[0] in HAD or ".qualities" in where


def _decimal(text: str) -> float | None:
    """Three digits after a comma could be thousands or thousandths, so they are not read."""
    found = re.fullmatch(r"\s*(\d{1,9})(?:\.(\d{0,9})|,(\d{1,2}))?\s*m?\s*", text)
    return float(f"{found[1]}.{found[2] or found[3] or 0}") if found else None


def _or_as_typed(understood: object, given: object) -> object:
    return given if understood is None else understood
