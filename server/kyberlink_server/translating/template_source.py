"""The wordings in a Jinja template, from its syntax tree."""

import html
import re
from collections.abc import Iterable, Iterator

import jinja2
from jinja2 import nodes

from .wordings import MOST_WORDINGS, joined, slot

_TAG = re.compile(r"<[^<>]*>")
_SPOKEN = re.compile(r'\s(?:title|aria-label|placeholder|alt)="([^"]*)"')
_BREAK = "<>"  # a macro or a loop has markup of its own
_ID = re.compile(r"[a-z\d_-]+")


def wordings(source: str) -> list[str]:
    tree = jinja2.Environment(trim_blocks=True, lstrip_blocks=True).parse(source)
    found: list[str] = []
    _apart(tree.body, found)
    return [html.unescape(one) for one in found]


def _apart(body: Iterable[nodes.Node], found: list[str]) -> None:
    found += _follow(body, [""], found)


def _follow(body: Iterable[nodes.Node], begun: list[str], found: list[str]) -> list[str]:
    """`begun` is each way in which the text since the last tag may read."""
    for node in body:
        match node:
            case nodes.Output():
                for part in node.nodes:
                    begun = _extended(begun, _ways(part), found)
                    if not _in_a_tag(begun[0]):
                        found += _inner(part)
            case nodes.If():
                branches = [node.body, *(other.body for other in node.elif_), node.else_]
                ends = (end for branch in branches for end in _follow(branch, begun, found))
                begun = list(dict.fromkeys(ends))
            case nodes.For():
                _apart(node.body, found)
                _apart(node.else_, found)
                found += _inner(node.iter)
                begun = _extended(begun, [slot("list")], found)
            case nodes.Macro() | nodes.CallBlock() | nodes.AssignBlock():
                _apart(node.body, found)
                found += _inner(node.call) if isinstance(node, nodes.CallBlock) else []
            case nodes.Assign():
                found += _inner(node.node)
    return begun


def _in_a_tag(text: str) -> bool:
    return "<" in text


def _extended(begun: list[str], ways: list[str], found: list[str]) -> list[str]:
    if len(begun) * len(ways) > MOST_WORDINGS and len(ways) > 1:
        ways = [slot("more"), ""]
    rests = []
    for text in (start + way for start in begun for way in ways):
        *ended, rest = _TAG.split(text)
        found += [*ended, *(one for tag in _TAG.findall(text) for one in _SPOKEN.findall(tag))]
        rests.append(rest)
    return list(dict.fromkeys(rests))


def _ways(node: nodes.Node | None) -> list[str]:
    match node:
        case None:
            return [""]
        case nodes.TemplateData():
            return [node.data]
        case nodes.Const(value=str() as text):
            return [text]
        case nodes.Concat():
            return joined(map(_ways, node.nodes))
        case nodes.CondExpr():
            return [*_ways(node.expr1), *_ways(node.expr2)]
        case nodes.Or():
            return [*_ways(node.left), *_ways(node.right)]
        case nodes.Call(node=nodes.Getattr(node=nodes.Name(name="parts"))):
            return [_BREAK]
    return [slot(_name_of(node))]


def _inner(node: nodes.Node) -> Iterator[str]:
    """Words that an expression hands on, such as a button's label."""
    if isinstance(node, nodes.Const | nodes.Concat):
        yield from (one for one in _ways(node) if not _ID.fullmatch(one))
    if isinstance(node, nodes.CondExpr):
        for branch in filter(None, (node.expr1, node.expr2)):
            yield from _inner(branch)
    elif not isinstance(node, nodes.Compare | nodes.Test):
        for child in node.iter_child_nodes():
            if not (isinstance(node, nodes.Concat) and isinstance(child, nodes.Const)):
                yield from _inner(child)


def _name_of(node: nodes.Node | None) -> str:
    match node:
        case nodes.Name():
            return node.name
        case nodes.Getattr(node=nodes.Name(name=owner) | nodes.Getattr(attr=owner), attr="name"):
            return "name" if owner == "one" else f"{owner}_name"
        case nodes.Getattr():
            return node.attr
        case nodes.Filter(name="length" | "sum") | nodes.BinExpr():
            return "number"
        case nodes.Filter(name="duration" | "percent"):
            return node.name
        case nodes.Call(node=nodes.Getattr(node=owner, attr="get" | "removesuffix")):
            return _name_of(owner)
        case nodes.Filter() | nodes.Getitem() | nodes.Call():
            return _name_of(node.node)
    return "text"
