"""Reading what a person typed: case and spacing are free, and a slip gets a hint."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

from msgspec import inspect

from ..errors import Invalid, printable, unknown
from ..names import id_of
from ..reading import read

T = TypeVar("T")


_YES_OR_NO = {"true": True, "yes": True, "false": False, "no": False}


def plain(name: object) -> str:
    """`Seconds per point`, `seconds-per-point` and `secondsPerPoint` are one name."""
    return id_of(str(name), {}).replace("_", "").replace("defence", "defense")


def one_of(name: object, known: Iterable[str], field: str) -> str:
    ids = {plain(id): id for id in known}
    if not isinstance(name, str) or plain(name) not in ids:
        raise unknown(field, name, ids.values())
    return ids[plain(name)]


def bare(shape: inspect.Type) -> inspect.Type:
    return shape.type if isinstance(shape, inspect.Metadata) else shape


def structs_in(shape: inspect.Type) -> Iterator[inspect.StructType]:
    match bare(shape):
        case inspect.StructType() as struct:
            yield struct
        case inspect.UnionType(types=types):
            for one in types:
                yield from structs_in(one)
        case inspect.CollectionType(item_type=inner) | inspect.DictType(value_type=inner):
            yield from structs_in(inner)


def understand(raw: object, shape: type[T]) -> T:
    """As `read`, after putting right what can be."""
    return read(fitted(raw, inspect.type_info(shape), ""), shape)


def fitted(raw: Any, shape: inspect.Type, field: str) -> Any:
    match bare(shape):
        case inspect.UnionType(types=types):
            return _either(raw, [bare(one) for one in types], field)
        case inspect.StructType(tag=None) as struct:
            return _fields(raw, struct, field)
        case inspect.StructType() as brick:
            return _brick(raw, [brick], field)
        case inspect.VarTupleType(item_type=item, max_length=most):
            items = raw if isinstance(raw, list | tuple) else [raw]
            _require_few(len(items), most, field)
            return [fitted(one, item, field) for one in items]
        case inspect.DictType(key_type=key, value_type=value, max_length=most) if isinstance(
            raw, dict
        ):
            _require_few(len(raw), most, field)
            return {
                fitted(name, key, field): fitted(one, value, _within(field, name))
                for name, one in raw.items()
            }
        case inspect.DictType():
            raise Invalid(f"{field}: expected names with values, as in {{ name = 1 }}.")
        case inspect.LiteralType(values=values):
            named = {str(value): value for value in values}
            return named[one_of(raw if isinstance(raw, str) else str(raw), named, field)]
        case inspect.IntType() | inspect.FloatType() as number:
            return _number(raw, number, field)
        case inspect.BoolType():
            if plain(raw) not in _YES_OR_NO:
                raise Invalid(f"{field}: expected true or false.")
            return _YES_OR_NO[plain(raw)]
        case inspect.StrType() as text:
            return _text(raw, text, field)
    return raw


def _within(field: str, name: object) -> str:
    return f"{field}.{printable(name)}".lstrip(".")


def _require_few(count: int, most: int | None, field: str) -> None:
    if most is not None and count > most:
        raise Invalid(f"{field}: there may be at most {most}, and there are {count:,}.")


def _either(raw: Any, types: list[inspect.Type], field: str) -> Any:
    if bricks := [one for one in types if isinstance(one, inspect.StructType) and one.tag]:
        return None if raw is None else _brick(raw, bricks, field)
    if raw is None:
        return None
    kinds = [one for one in types if not isinstance(one, inspect.NoneType)]
    numbers = [one for one in kinds if isinstance(one, inspect.IntType | inspect.FloatType)]
    problems = []
    for one in kinds:
        try:
            return fitted(raw, one, field)
        except Invalid as problem:
            problems.append(problem)
    if not numbers or len(kinds) == 1:
        raise problems[0]
    as_a_number = problems.pop(kinds.index(numbers[0]))
    if re.match(r"[-+−]?\d", str(raw)):
        raise as_a_number
    raise Invalid(f"{problems[0]} It may also be {span_of(numbers[0])}.")


def _brick(raw: Any, bricks: list[inspect.StructType], field: str) -> Any:
    """A name alone stands for the block with its usual values."""
    key, by_tag = str(bricks[0].tag_field), {str(one.tag): one for one in bricks}
    given = dict(raw) if isinstance(raw, dict) else {key: raw}
    names = [name for name in given if plain(name) == key]
    if not names:
        raise Invalid(f'{field}: say which it is, as in {{ {key} = "{next(iter(by_tag))}" }}.')
    tag = one_of(given.pop(names[0]), by_tag, field)
    return {key: tag, **_fields(given, by_tag[tag], _within(field, tag))}


def _fields(raw: Any, struct: inspect.StructType, field: str) -> dict[str, Any]:
    shapes: Mapping[str, inspect.Field] = {one.name: one for one in struct.fields}
    if not isinstance(raw, dict):
        raise Invalid(f"{field}: expected its fields, as in {{ {next(iter(shapes))} = … }}.")
    found: dict[str, Any] = {}
    for key, value in raw.items():
        name = one_of(key, shapes, _within(field, key))
        if name in found:
            raise Invalid(f"{_within(field, name)}: it is given twice.")
        if not field:
            _require_in_place(name, value, shapes)
        found[name] = fitted(value, shapes[name].type, _within(field, name))
    for name, shape in shapes.items():
        if shape.required and name not in found:
            raise Invalid(f"{_within(field, name)}: it is missing.")
    return found


def _require_in_place(heading: str, lines: Any, shapes: Mapping[str, inspect.Field]) -> None:
    """In TOML, a line that is typed below a heading belongs to that heading."""
    own = {one.name for struct in structs_in(shapes[heading].type) for one in struct.fields}
    for key, value in lines.items() if isinstance(lines, dict) and heading != "blocks" else ():
        if key in shapes and key not in own and not isinstance(value, dict):
            raise Invalid(f"{heading}.{key}: it belongs above the heading [power.{heading}].")


def span_of(shape: inspect.IntType | inspect.FloatType) -> str:
    kind = "a whole number" if isinstance(shape, inspect.IntType) else "a number"
    bounded = shape.ge is not None and shape.le is not None
    return f"{kind} from {shape.ge:,.10g} to {shape.le:,.10g}" if bounded else kind


def _number(raw: Any, shape: inspect.IntType | inspect.FloatType, field: str) -> float:
    whole = isinstance(shape, inspect.IntType)
    try:
        number = float(str(raw).replace("−", "-"))
        fits = (shape.ge is None or number >= shape.ge) and (shape.le is None or number <= shape.le)
        if fits and (number.is_integer() or not whole):
            return int(number) if whole else number
    except ValueError:
        pass
    raise Invalid(f'{field}: expected {span_of(shape)}, and not "{printable(raw)}".')


def _text(raw: Any, shape: inspect.StrType, field: str) -> str:
    if not isinstance(raw, str):
        raise Invalid(f"{field}: expected text in quotation marks.")
    text = " ".join(raw.split())
    if shape.min_length and not text:
        raise Invalid(f"{field}: it is empty.")
    if shape.max_length is not None and len(text) > shape.max_length:
        raise Invalid(f"{field}: it may be at most {shape.max_length} characters long.")
    return text
