"""The NPC templates, and the weapons that they carry."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from ..importers import read_file
from ..importers.format import Found


@cache
def templates(ruleset: str) -> Mapping[str, Found]:
    name = f"{ruleset}.toml"
    saved = files(__package__).joinpath("templates", name).read_bytes()
    return {found.sheet["name"]: found for found in read_file(name, saved).characters}


def weapons(ruleset: str) -> dict[str, Any]:
    carried = (found.sheet.get("weapons", {}) for found in templates(ruleset).values())
    return dict(sorted({id: one for held in carried for id, one in held.items()}.items()))
