"""Write the commands and replies into the protocol's page, from their msgspec types."""

import re
from collections.abc import Iterable, Iterator
from inspect import getdoc
from pathlib import Path

import msgspec
from msgspec import inspect

from kyberlink_rules.core.commands import COMMANDS, Command
from kyberlink_rules.core.house.understanding import bare, structs_in
from kyberlink_server import house_rules, reply_types

PAGE = Path(__file__).parents[1] / "docs" / "protocol.md"
MARKED = re.compile(r"(?s)(<!-- types: (\w+) -->\n).*?(<!-- end of types -->)")
SENT: dict[str, type] = {**COMMANDS, "house_rules": house_rules.Sent}
RECEIVED = (reply_types.Accepted, reply_types.Look, reply_types.Refused)


def rewritten(page: str) -> str:
    parts = {"commands": _commands(), "replies": _objects(map(_struct, RECEIVED))}
    return MARKED.sub(lambda found: f"{found[1]}\n{parts[found[2]]}\n\n{found[3]}", page)


def _commands() -> str:
    common = _struct(Command)
    skipped = {"do", *(field.name for field in common.fields)}
    # Commands that differ only in their name share a row.
    rows: dict[str, list[str]] = {}
    for name, struct in zip(SENT, map(_struct, SENT.values()), strict=True):
        own = [field for field in struct.fields if field.name not in skipped]
        parents = [
            f"As `{other}`" for other, shape in SENT.items() if shape in struct.cls.__bases__
        ]
        fields = parents[0] if parents else _fields(own)
        rows.setdefault(f"{fields} | {_told(struct)}", []).append(f"`{name}`")
    table = [f"| {', '.join(names)} | {row} |" for row, names in rows.items()]
    inner = [one for shape in SENT.values() for one in _inside(_struct(shape))]
    return "\n\n".join(
        [
            "\n".join(["| `do` | Fields | Does |", "|---|---|---|", *table]),
            "Every command has the fields of Command too.",
            _objects([common, *inner]),
        ]
    )


def _objects(structs: Iterable[inspect.StructType]) -> str:
    found = {one.cls: one for struct in structs for one in (struct, *_inside(struct))}
    rows = [
        f"| {one.cls.__name__} | {_fields(one.fields)} | {_told(one)} |" for one in found.values()
    ]
    return "\n".join(["| Object | Fields | Meaning |", "|---|---|---|", *rows])


def _struct(shape: type) -> inspect.StructType:
    struct = inspect.type_info(shape)
    assert isinstance(struct, inspect.StructType)
    return struct


def _inside(struct: inspect.StructType) -> Iterator[inspect.StructType]:
    for field in struct.fields:
        for inner in structs_in(field.type):
            yield inner
            yield from _inside(inner)


def _told(struct: inspect.StructType) -> str:
    return " ".join((getdoc(struct.cls) or "").split())


def _fields(fields: Iterable[inspect.Field]) -> str:
    def line(field: inspect.Field) -> str:
        usual = isinstance(field.default, int | str) and field.default not in (False, "")
        default = f" = `{msgspec.json.encode(field.default).decode()}`" if usual else ""
        kind = _kind(field.type).removesuffix(" or null" if field.default is None else "")
        return f"`{field.name}{'' if field.required else '?'}` {kind}{default}"

    return "<br>".join(map(line, fields))


def _kind(shape: inspect.Type) -> str:
    match bare(shape):
        case inspect.StructType(cls=cls):
            return cls.__name__
        case inspect.UnionType(types=types):
            return " or ".join(dict.fromkeys(map(_kind, types)))
        case inspect.LiteralType(values=values):
            return " or ".join(f'`"{value}"`' for value in values)
        case inspect.IntType(ge=low, le=high):
            return "integer" + _span(low, high)
        case inspect.FloatType(ge=low, gt=above, le=high):
            return "number" + (_span(low, high) if above is None else f" above {above:g}")
        case inspect.CollectionType(item_type=item, min_length=low, max_length=high):
            each = f"({_kind(item)})" if isinstance(item, inspect.UnionType) else _kind(item)
            return f"[{each}{', …' if high is None else f' × {_count(low, high)}'}]"
        case inspect.TupleType(item_types=items):
            return f"[{_kind(items[0])} × {len(items)}]"
        case inspect.DictType(value_type=value):
            return "object" if isinstance(value, inspect.AnyType) else f"{{id: {_kind(value)}}}"
        case other:
            return _PLAIN[type(other)]


_PLAIN: dict[type, str] = {
    inspect.StrType: "text",
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
    inspect.AnyType: "anything",
}
WIDE = 100_000  # a bound beyond real use would only be noise here


def _span(low: float | None, high: float | None) -> str:
    if low is None or abs(low) >= WIDE:
        return ""
    ends = f" from {low:g}" if high is None or high >= WIDE else f" {low:g} to {high:g}"
    return ends.replace("-", "−")


def _count(low: int | None, high: int) -> str:
    return f"{high:,}" if low == high else f"{low or 0} to {high:,}"


if __name__ == "__main__":
    PAGE.write_text(rewritten(PAGE.read_text("utf-8")), "utf-8")
