"""The window in which the GM changes the usual temperaments, and makes new ones."""

import secrets
from collections.abc import Mapping
from typing import NamedTuple

from msgspec import structs, to_builtins

from kyberlink_rules.core import temperaments
from kyberlink_rules.core.commands import Configure
from kyberlink_rules.core.errors import Invalid, NotAllowed, unknown
from kyberlink_rules.core.records import Temperament

from ...replies import Json
from ...tables import Work
from .. import forms
from ..pages import render
from ..requests import Request
from ..stage import Stage

LONGEST_NAME = 40
MOST_OF_OWN = 50


class Dial(NamedTuple):
    label: str
    meaning: str
    most: int = 10
    scale: int = 1  # from the stored figure to the one that is typed


DIALS: Mapping[str, Dial] = {
    "harm": Dial("Harm", "hurting foes"),
    "control": Dial("Control", "stopping foes, or turning them"),
    "care": Dial("Care", "healing and sparing friends"),
    "caution": Dial("Caution", "staying safe"),
    "thrift": Dial("Thrift", "saving strength and points"),
    "scruples": Dial("Scruples", "avoiding the dark side"),
    "mercy": Dial("Mercy", "avoiding a kill"),
    "flees_below": Dial("Flees at", "runs below this % of its health", 100, 100),
}


def show(stage: Stage, request: Request) -> Json:
    request.require_gm()
    table = stage.table.browse().table
    html = render(
        "temperaments",
        known=temperaments.of_table(table),
        usual=temperaments.BUILT_IN,
        changed=table.temperaments,
        dials=DIALS,
    )
    return {"title": "Temperaments", "html": html}


def edit(stage: Stage, work: Work, request: Request) -> Json:
    """Only the box that was changed, so that two GMs do not undo each other."""
    id, old = _chosen(stage, request)
    field = str(request.args.get("field"))
    typed = request.text(f"{id} {field}")
    if field == "name":
        return _save(stage, work, id, structs.replace(old, name=_name(stage, typed, id)))
    if field not in DIALS:
        raise unknown("field", field, DIALS)
    dial = DIALS[field]
    value = forms.number(typed, dial.label, 0, dial.most) / dial.scale
    return _save(stage, work, id, structs.replace(old, **{field: value}))


def add(stage: Stage, work: Work, request: Request) -> Json:
    request.require_gm()
    if len(stage.table.browse().table.temperaments.keys() - temperaments.BUILT_IN) >= MOST_OF_OWN:
        raise NotAllowed(f"A table keeps at most {MOST_OF_OWN} temperaments of its own.")
    # An id of its own, so that NPCs do not take up a later one that has a deleted one's name.
    id = secrets.token_hex(4)
    return _save(stage, work, id, Temperament(_name(stage, request.text("new"), id)))


def remove(stage: Stage, work: Work, request: Request) -> Json:
    """One of the usual ones goes back to what it was."""
    return _save(stage, work, _chosen(stage, request)[0], None)


def _chosen(stage: Stage, request: Request) -> tuple[str, Temperament]:
    request.require_gm()
    id, known = str(request.args.get("id")), temperaments.of_table(stage.table.browse().table)
    if id not in known:
        raise NotAllowed("That temperament has been deleted.")
    return id, known[id]


def _name(stage: Stage, typed: str, id: str) -> str:
    if not 0 < len(typed) <= LONGEST_NAME:
        raise Invalid(f"Type a name of at most {LONGEST_NAME} characters.")
    known = temperaments.of_table(stage.table.browse().table)
    if any(one.name.casefold() == typed.casefold() for key, one in known.items() if key != id):
        raise Invalid(f"There is a temperament called {typed} already.")
    return typed


def _save(stage: Stage, work: Work, id: str, new: Temperament | None) -> Json:
    own = stage.table.browse().table.temperaments | {id: new}
    kept = {key: one for key, one in own.items() if one and one != temperaments.BUILT_IN.get(key)}
    work.run(Configure({"temperaments": to_builtins(kept)}))
    return {"ok": True}
