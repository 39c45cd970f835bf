"""What a Star Wars FFG export's Items say outside the parts that a live actor reports."""

import re

from kyberlink_rules.ffg.sheet import id_of
from kyberlink_rules.ffg.trees import TREES

from ..systems.star_wars_ffg.powers import in_prose
from ..systems.values import at, flag, quoted
from .exports import Json
from .oggdude.keys import POWERS

# From this version, what is not equipped gives nothing, though its effects may stay enabled.
FIRST_TO_ASK = (2, 0, 4)


def settle(items: list[Json], version: str | None, remarks: list[str]) -> None:
    asks = tuple(map(int, re.findall(r"\d{1,4}", version or ""))) >= FIRST_TO_ASK
    for item in items:
        if item["type"] == "forcepower":
            _name_by_key(item, remarks)
        elif asks and item["type"] in ("armour", "weapon") and _is_put_away(item):
            item["effects"] = []


def _is_put_away(item: Json) -> bool:
    return flag(at(item, "system.equippable.equipped")) is False


def _name_by_key(item: Json, remarks: list[str]) -> None:
    """A translated data set keeps OggDude's keys."""
    power = POWERS.get(str(at(item, "flags.starwarsffg.ffgimportid")).upper(), "")
    if power in TREES and (in_prose(item["name"]) or id_of(item["name"])) not in TREES:
        name = TREES[power].name
        remarks.append(f"{quoted(item['name'])} is read as {name}, which it was imported as.")
        item["name"] = name
