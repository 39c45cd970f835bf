"""The wordings in a Python file, from its syntax tree."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from .wordings import joined, slot

Locals = Mapping[str, ast.expr]

# What these are given is looked up, searched for, or meant for programmers and the reference.
_NOT_SHOWN = re.compile(
    r"(re|log|logging|_log|os)\.\w+|(.*\.)?(startswith|endswith|remove(pre|suf)fix|[lr]?strip"
    r"|r?split|r?partition|(get|has|set)attr|TypeVar|cast|encode|decode|Manual"
    r"|(Assertion|NotImplemented|Type|Key|Runtime)Error|print|field|Meta|strftime)"
)
_LOOK_UPS = {"get", "pop", "setdefault", "text", "number", "flag", "pick", "replace"}
_FIELD = re.compile(r"\{(\w*)(?:[!:][^{}]*)?\}")
_ID = re.compile(r"[a-z\d-]+")
_VAGUE = {"name", "names", "text", "self", "one", "value", "label", "lower", "title"}


def wordings(source: str) -> Iterator[str]:
    return _within(ast.parse(source), {})


def _within(node: ast.AST, known: Locals, *, worded: bool = False) -> Iterator[str]:
    """A lone word in small letters passes for an id, except where a sentence is being `worded`."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        known = _set_once(node)
    if _is_text(node):
        assert isinstance(node, ast.expr)
        yield from (one for one in _ways(node, known) if worded or not _ID.fullmatch(one))
        for part in _unspelled(node):
            yield from _within(part, known, worded=True)
    else:
        for child, is_worded in _shown_parts(node, worded):
            yield from _within(child, known, worded=is_worded)


def _shown_parts(node: ast.AST, worded: bool) -> list[tuple[ast.AST, bool]]:
    match node:
        case ast.Expr(value=ast.Constant()) | ast.Compare() | ast.Assert() | ast.pattern():
            return []
        case ast.Assign(targets=[ast.Name(id="__all__")]) | ast.arg():
            return []
        case ast.AnnAssign(target=ast.Name(id="unit"), value=ast.Constant() as value):
            return [(value, True)]
        case ast.ClassDef(body=body):
            return [(one, False) for one in body if not _is_for_the_reference(one)]
        case ast.Subscript(value=value) | ast.AnnAssign(value=ast.expr() as value):
            return [(value, worded)]
        case ast.AnnAssign():
            return []
        case ast.Call(func=func) if _NOT_SHOWN.fullmatch(_called(func)):
            return [(func, worded)]
        case ast.Call(func=ast.Name(id="Status")):
            return []  # the games' data has these, as whole sentences
        case ast.Call(func=ast.Attribute(attr=method) as func, args=[_, *rest], keywords=[]) if (
            method in _LOOK_UPS
        ):
            return [(func, worded), *((default, True) for default in rest)]
        case ast.Dict(keys=keys, values=values):
            # A table from ids to words has nothing but text in it.
            table = all(isinstance(one, ast.Constant | ast.Tuple) for one in values)
            return [*((key, False) for key in keys if key), *((one, table) for one in values)]
        case ast.IfExp(body=body, orelse=orelse):
            return [(body, True), (orelse, True)]
        case ast.BoolOp(op=ast.Or(), values=values):
            return [(one, True) for one in values]
        case ast.keyword(arg="blank" | "label" | "unit", value=value):
            return [(value, True)]
    return [(child, worded) for child in ast.iter_child_nodes(node)]


def _is_for_the_reference(member: ast.stmt) -> bool:
    match member:
        case ast.Assign(targets=[ast.Name(id="words")]):
            return True
    return False


def _called(func: ast.expr) -> str:
    match func:
        case ast.Name(id=name):
            return name
        case ast.Attribute(value=value, attr=name):
            return f"{_called(value)}.{name}"
    return ""


def _is_text(node: ast.AST) -> bool:
    match node:
        case ast.JoinedStr() | ast.Constant(value=str()):
            return True
        case ast.BinOp(op=ast.Add(), left=left, right=right):
            return any(_is_text(one) or _is_choice(one) for one in (left, right))
    return False


def _is_choice(node: ast.AST) -> bool:
    match node:
        case ast.IfExp(body=body, orelse=orelse):
            return any(_is_text(one) or _is_choice(one) for one in (body, orelse))
        case ast.BinOp(op=ast.Mult(), left=ast.Constant(value=str())):
            return True
    return False


def _set_once(function: ast.AST) -> Locals:
    """A clause that is kept in a variable belongs in its sentence, where a translator needs it."""
    stores = defaultdict[str, int](int)
    values = {}
    for node in ast.walk(function):
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                stores[name] += 1
            case ast.Assign(targets=[ast.Name(id=name)], value=value) if _is_choice(value):
                values[name] = value
    return {name: value for name, value in values.items() if stores[name] == 1}


def _ways(node: ast.expr, known: Locals) -> list[str]:
    match node:
        case ast.Constant(value=str() as text):
            return [_FIELD.sub(lambda f: slot("who" if f[1].isdigit() else f[1]), text)]
        case ast.JoinedStr(values=parts):
            return joined(_ways(part, known) for part in parts)
        case ast.FormattedValue(value=value):
            return _ways(value, known)
        case ast.BinOp(op=ast.Add(), left=left, right=right) if _is_text(node):
            return joined([_ways(left, known), _ways(right, known)])
        case ast.BinOp(op=ast.Mult(), left=ast.Constant(value=str()) as left):
            return [*_ways(left, known), ""]
        case ast.IfExp(body=body, orelse=orelse) if _is_choice(node):
            return [*_ways(body, known), *_ways(orelse, known)]
        case ast.Name(id=name) if name in known:
            return _ways(known[name], {})
    return [slot(_name_of(node))]


def _unspelled(text: ast.AST) -> Iterator[ast.AST]:
    """The expressions in a text, which may have words of their own."""
    match text:
        case ast.JoinedStr(values=parts):
            yield from (one.value for one in parts if isinstance(one, ast.FormattedValue))
        case ast.BinOp(left=left, right=right):
            for side in (left, right):
                yield from _unspelled(side) if _is_text(side) else [side]


def _name_of(node: ast.expr) -> str:
    match node:
        case ast.Name(id=name):
            return name
        case ast.Attribute(value=owner, attr=name):
            whose = _name_of(owner)
            return f"{whose}_{name}" if name in _VAGUE and whose not in _VAGUE else name
        case ast.Subscript(value=ast.Name(id="names") | ast.Attribute(attr="names")):
            return "who"
        case ast.Call(func=ast.Name(id="len" | "sum" | "min" | "max")) | ast.BinOp():
            return "number"
        case ast.Call(func=ast.Attribute(attr="join") | ast.Name(id="listed")):
            return "list"
        case ast.Call(func=ast.Name(id="abs" | "round" | "int" | "str"), args=[value, *_]):
            return _name_of(value)
        case ast.Call(func=ast.Attribute(value=value, attr="lower" | "title" | "replace" | "get")):
            return _name_of(value)
        case ast.Subscript(value=value) | ast.Call(func=value) | ast.IfExp(body=value):
            return _name_of(value)
        case ast.BoolOp(values=[value, *_]) | ast.UnaryOp(operand=value):
            return _name_of(value)
    return "text"
