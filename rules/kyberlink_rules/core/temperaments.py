"""The usual temperaments. A table may change them, and add its own."""

from collections.abc import Mapping

from .errors import unknown
from .records import Table, Temperament

USUAL = "pragmatist"

BUILT_IN: Mapping[str, Temperament] = {
    USUAL: Temperament("Pragmatist"),
    "guardian": Temperament("Guardian", harm=0.6, control=1.5, care=2, scruples=10, mercy=3),
    "aggressor": Temperament(
        "Aggressor", harm=2, control=0.5, care=0.5, caution=0.5, thrift=0.4, scruples=0
    ),
    "manipulator": Temperament("Manipulator", harm=0.5, control=2.5, scruples=0.3),
    "healer": Temperament("Healer", harm=0.6, care=4, thrift=0.7, scruples=10, mercy=1),
    "survivor": Temperament("Survivor", care=0.5, caution=3, thrift=1.5, flees_below=0.5),
}


def of_table(table: Table) -> Mapping[str, Temperament]:
    return {**BUILT_IN, **table.temperaments}


def named(table: Table, id: str, field: str) -> Temperament:
    known = of_table(table)
    if id not in known:
        raise unknown(field, id, known)
    return known[id]
