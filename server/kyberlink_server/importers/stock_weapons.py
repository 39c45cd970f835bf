"""The figures of the published weapons that a file gives only a name or a key for.

Where sw-adversaries and OggDude's generator disagree, each has a row, and the former's is first.
"""

import csv
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from kyberlink_rules.ffg.sheet import id_of

from ..systems.star_wars_ffg.weapons import qualities_in
from .stat_block import Arm


def by_name(name: str) -> Arm | None:
    return _tables()[0].get(id_of(name))


def by_key(key: str) -> Arm | None:
    return _tables()[1].get(key)


@cache
def _tables() -> tuple[dict[str, Arm], dict[str, Arm]]:
    text = (files(__package__) / "stock_weapons.csv").read_text("utf-8")
    rows = list(csv.DictReader(text.splitlines()))
    named = {id_of(row["name"]): _arm(row) for row in reversed(rows)}
    return named, {row["oggdude_key"]: _arm(row) for row in rows if row["oggdude_key"]}


def _arm(row: Mapping[str, str]) -> Arm:
    return Arm(
        row["name"],
        row["skill"],
        int(row["damage"]),
        row["damage"].startswith("+"),
        int(row["critical"]),
        row["range"],
        qualities_in(row["qualities"]),
    )
