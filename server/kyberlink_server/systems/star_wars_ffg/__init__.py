"""Star Wars FFG 2.0, for Edge of the Empire."""

from collections.abc import Mapping
from typing import Any

from kyberlink_rules.core.commands import Adjust, Command, Harm
from kyberlink_rules.ffg.sheet import MOST_RANKS, MOST_SILHOUETTE, id_of
from kyberlink_rules.ffg.skills import CHARACTERISTICS, SKILLS

from ..system import Actor, Claims, Data, Reading, System
from ..values import at, capped, figure, needed, part, rows
from . import marks, powers, talents, weapons

MOST_POINTS = 1000
MOST_MINIONS = 100
TYPES = {"character": "pc", "minion": "minion", "rival": "rival", "nemesis": "nemesis"}
# Each with the types that have it on their sheets. A minion's strain is stored, but never shown.
POOLS = {
    "wounds": ("stats.wounds.value", ("pc", "minion", "rival", "nemesis")),
    "strain": ("stats.strain.value", ("pc", "nemesis")),
    "committed": ("stats.forcePool.value", ("pc", "minion", "rival", "nemesis")),
    "conflict": ("conflict.value", ("pc",)),
}


class StarWarsFfg(System):
    id = "starwarsffg"
    name = "Star Wars FFG"
    rulesets = ("ffg",)
    paths = (
        *(path for path, _ in POOLS.values()),
        *(f"stats.{stat}.max" for stat in ("wounds", "strain", "forcePool")),
        *("stats.soak.value", "stats.defence.melee", "stats.defence.ranged"),
        *("characteristics.*.value", "stats.silhouette.value", "quantity.max", "unit_wounds.value"),
        *(f"skills.*.{field}" for field in ("rank", "characteristic", "groupskill")),
        *marks.PATHS,
    )
    item_paths = marks.ITEM_PATHS | talents.ITEM_PATHS | powers.ITEM_PATHS | weapons.ITEM_PATHS
    commons = {"destiny.light": "starwarsffg.dPoolLight", "destiny.dark": "starwarsffg.dPoolDark"}
    claims = Claims("starwarsffg.useGenericSlots", "flags.starwarsffg.combatClaims")
    statuses = {
        "starwarsffg-defeated": "incapacitated",
        "starwarsffg-disoriented": "disoriented",
        "starwarsffg-immobilized": "immobilized",
        "starwarsffg-staggered": "staggered",
    }

    def read(self, actor: Actor, settings: Data, aliases: Mapping[str, str] = {}) -> Reading:
        if actor.type not in TYPES:
            return _vehicle(actor)
        data, type = actor.system, TYPES[actor.type]
        remarks: list[str] = []
        sheet: dict[str, Any] = {"type": type, **marks.read(actor, remarks)}
        for id in CHARACTERISTICS:
            path = f"characteristics.{id.title()}.value"
            score = needed(at(data, path), path)
            sheet[id] = capped(score, 0, MOST_RANKS, id.title(), remarks)
        sheet["soak"] = capped(figure(data, "stats.soak.value"), 0, MOST_POINTS, "Soak", remarks)
        sheet |= _thresholds(data, type, [] if sheet["kind"] == "object" else remarks)
        sheet |= _skills(data, type, remarks)
        sheet |= talents.read(actor, remarks)
        sheet["powers"] = powers.read(actor, remarks)
        sheet["weapons"] = weapons.read(actor, remarks)
        held = {
            id: path
            for id, (path, types) in POOLS.items()
            if type in types and part(data, path.removesuffix(".value"))
        }
        resources = {id: figure(data, path) for id, path in held.items()}
        pools = {id: f"system.{path}" for id, path in held.items()}
        return Reading(sheet, resources, remarks, pools)

    def hand_edit(self, who: str, resource: str, by: int) -> Command:
        if resource == "wounds" and by > 0:
            return Harm(who, by, by_hand=True)
        return Adjust(who, resource, by)


def _vehicle(actor: Actor) -> Reading:
    remarks = ["It counts as an object. Its armour is not read, nor is damage written to it."]
    path = "stats.silhouette.value"
    if at(actor.system, path) is None:
        remarks.append(f"It has no silhouette, so {MOST_SILHOUETTE} is used.")
        return Reading({"kind": "object", "silhouette": MOST_SILHOUETTE}, {}, remarks, {})
    size = capped(figure(actor.system, path), 0, MOST_SILHOUETTE, "Its silhouette", remarks)
    return Reading({"kind": "object", "silhouette": size}, {}, remarks, {})


def _thresholds(data: Data, type: str, remarks: list[str]) -> dict[str, int]:
    paths = {"wound": "unit_wounds.value" if type == "minion" else "stats.wounds.max"}
    if type in POOLS["strain"][1]:
        paths["strain"] = "stats.strain.max"
    found = {}
    for name, path in paths.items():
        what = f"Its {name} threshold"
        if (points := figure(data, path)) > 0:
            found[f"{name}_threshold"] = capped(points, 1, MOST_POINTS, what, remarks)
        else:
            remarks.append(f"{what} is not filled in, so the usual one is used.")
    if type == "minion":
        size = figure(data, "quantity.max")
        found["group_size"] = capped(size, 1, MOST_MINIONS, "The group's size", remarks)
    return found


def _skills(data: Data, type: str, remarks: list[str]) -> dict[str, Any]:
    ranks, based_on, shared = {}, {}, []
    for name, skill in rows(data, "skills").items():
        id, characteristic = id_of(name), str(skill.get("characteristic")).casefold()
        if type == "minion" and skill.get("groupskill"):
            # The rank that the sheet shows falls with each member, and the rules count them.
            shared.append(id)
        elif rank := figure(skill, "rank", name[:40]):
            ranks[id] = capped(rank, 0, MOST_RANKS, f"The rank of {name[:40]}", remarks)
        if characteristic in CHARACTERISTICS and characteristic != SKILLS.get(id):
            based_on[id] = characteristic
    return {"skills": ranks, "based_on": based_on, "group_skills": [id for id in shared if id]}
