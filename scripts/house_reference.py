"""Write each game's rulings, fields and blocks into its page on house rules."""

import re
from collections.abc import Iterable, Iterator, Sequence
from inspect import getdoc
from pathlib import Path

from msgspec import inspect

from kyberlink_rules import GAMES
from kyberlink_rules.core.game import Game
from kyberlink_rules.core.house.house_rules import ruling_shapes
from kyberlink_rules.core.house.understanding import bare, span_of, structs_in
from kyberlink_server.house_rules import as_written

PAGES = sorted((Path(__file__).parents[1] / "docs").glob("house-rules*.md"))
MARKED = re.compile(r"(?s)(<!-- reference: (\w+) -->\n).*?(<!-- end of reference -->)")


def rewritten(page: str) -> str:
    return MARKED.sub(lambda m: f"{m[1]}\n{reference(GAMES[m[2]])}\n\n{m[3]}", page)


def reference(game: Game) -> str:
    rulings = (
        f"| `{id}` | {_values(field)} | {game.rulings[id]} |"
        for id, field in ruling_shapes(game).items()
    )
    parts = ["### Rulings", _table("| Ruling | Values | Meaning |", *rulings)]
    if game.recipe_type:
        recipe = inspect.type_info(game.recipe_type)
        assert isinstance(recipe, inspect.StructType)
        parts += _sections("A power's fields", recipe, set())
    return "\n\n".join(parts)


def _sections(title: str, struct: inspect.StructType, told: set[type]) -> Iterator[str]:
    yield from (f"### {title}", _fields(struct.fields))
    yield from _nested(struct, told)


def _nested(struct: inspect.StructType, told: set[type]) -> Iterator[str]:
    for field in struct.fields:
        inner = [one for one in structs_in(field.type) if one.cls not in told]
        told.update(one.cls for one in inner)
        if bricks := [one for one in inner if one.tag]:
            yield "### Blocks" if field.name == "blocks" else f"### Blocks for `{field.name}`"
            yield from _bricks(bricks)
        for one in inner:
            title = f"The fields of `{field.name}`"
            yield from _nested(one, told) if one.tag else _sections(title, one, told)


def _fields(fields: Iterable[inspect.Field]) -> str:
    rows = (f"| `{one.name}` | {_values(one)} | {_meaning(one)} |" for one in fields)
    return _table("| Field | Values | Meaning |", *rows)


def _bricks(bricks: Sequence[inspect.StructType]) -> Iterator[str]:
    shared = [one for one in bricks[0].fields if all(one in brick.fields for brick in bricks)]
    yield _table("| Block | What it does | Its fields |", *(_brick(one, shared) for one in bricks))
    if shared:
        yield from ("Any block may also have:", _fields(shared))


def _brick(brick: inspect.StructType, shared: Sequence[inspect.Field]) -> str:
    own = (one for one in brick.fields if one not in shared)
    fields = (f"`{one.name}`: {_values(one)}. {_meaning(one)}".strip() for one in own)
    words = " ".join((getdoc(brick.cls) or "").split())
    return f"| `{brick.tag}` | {words} | {'<br>'.join(fields)} |"


def _meaning(field: inspect.Field) -> str:
    described = field.type.extra_json_schema if isinstance(field.type, inspect.Metadata) else None
    return str((described or {}).get("description", ""))


def _values(field: inspect.Field) -> str:
    kind, default = _kind(field.type), field.default
    if field.required:
        return f"{kind}; **required**"
    plain = isinstance(default, bool | int | float | str) and default != ""
    return f"{kind}; normally `{as_written(default)}`" if plain else kind


def _kind(shape: inspect.Type) -> str:
    match bare(shape):
        case inspect.UnionType(types=types):
            kinds = (_kind(one) for one in types if not isinstance(one, inspect.NoneType))
            return " or ".join(dict.fromkeys(kinds))
        case inspect.LiteralType(values=values):
            return ", ".join(f"`{value}`" for value in values)
        case inspect.IntType() | inspect.FloatType() as number:
            return span_of(number)
        case inspect.BoolType():
            return "true or false"
        case inspect.VarTupleType(item_type=item):
            return f"a list, each {_kind(item)}"
        case inspect.DictType(value_type=value):
            return f"names, each with {_kind(value)}"
        case inspect.StructType(tag=tag):
            return "a block" if tag else "fields of its own"
    return "text"


def _table(head: str, *rows: str) -> str:
    return "\n".join([head, "|---|---|---|", *rows])


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(rewritten(path.read_text("utf-8")), "utf-8")
