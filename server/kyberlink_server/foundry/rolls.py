"""The dice that the players saw, as the data of Foundry's own evaluated Rolls."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby, islice
from operator import attrgetter

from kyberlink_rules.core.events import Event, Face, Rolled

from ..replies import Json
from ..systems.system import Die

MOST_ROLLS = 12  # on one card. An hour under Force Grip has hundreds


def of_card(public: Iterable[Event], dice: Mapping[str, Die]) -> list[Json]:
    """A roll that was replayed after a question has been on that question's card."""
    fresh = (event for event in public if isinstance(event, Rolled) and not event.replayed)
    return list(islice(filter(None, (_of_event(event, dice) for event in fresh)), MOST_ROLLS))


def samples(dice: Mapping[str, Die]) -> list[Json]:
    """For the self-check: a roll of each kind of die that this game system should have."""
    return [_roll([Face("", "", kind=kind, number=2)], dice, 2) for kind in dice]


def _of_event(event: Rolled, dice: Mapping[str, Die]) -> Json | None:
    """None for a total that was typed in, or dice that this game system has no faces for."""
    faces = event.drawn or [Face("", "", number=number) for number in event.faces]
    if not faces or not all(face.number and face.kind in dice for face in faces):
        return None
    return _roll(faces, dice, event.total if event.symbols is None else None)


def _roll(faces: Sequence[Face], dice: Mapping[str, Die], total: int | None) -> Json:
    """Symbols have no `total`."""
    parts = [_term(dice[kind], list(alike)) for kind, alike in groupby(faces, attrgetter("kind"))]
    formulas, terms = [formula for formula, _ in parts], [parts[0][1]]
    for _, term in parts[1:]:
        terms += [_operator("+"), term]
    formula = " + ".join(formulas)
    shown = sum(face.number for face in faces if not face.dropped)
    if total is not None and (adds := total - shown):
        sign = "+" if adds > 0 else "-"
        terms += [_operator(sign), {"class": "NumericTerm", "number": abs(adds), "evaluated": True}]
        formula += f" {sign} {abs(adds)}"
    roll = {"class": "Roll", "formula": formula, "terms": terms, "total": total or 0}
    return roll | {"evaluated": True}


def _operator(sign: str) -> Json:
    return {"class": "OperatorTerm", "operator": sign, "evaluated": True}


def _term(die: Die, faces: Sequence[Face]) -> tuple[str, Json]:
    """Its formula and its data. The module looks its `class` up by the `denomination`."""
    number, modifiers = (1, [f"x{die.sides}"]) if die.explodes else (len(faces), [])
    results = [
        {"result": face.number, "active": not face.dropped}
        | ({"discarded": True} if face.dropped else {})
        | ({"exploded": True} if die.explodes and face.number == die.sides else {})
        for face in faces
    ]
    term = {
        **{"denomination": die.denomination, "number": number, "faces": die.sides},
        **{"modifiers": modifiers, "results": results, "evaluated": True},
        "options": {"colorset": die.colour} if die.colour else {},
    }
    name = f"{die.sides}{''.join(modifiers)}" if die.denomination == "d" else die.denomination
    return f"{number}d{name}", term
