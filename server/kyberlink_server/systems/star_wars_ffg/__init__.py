"""Star Wars FFG 2.0, for Edge of the Empire."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from kyberlink_rules.core.commands import Adjust, Command, Harm
from kyberlink_rules.core.game import Bearing, Game, Incoming
from kyberlink_rules.ffg.game import Ffg
from kyberlink_rules.ffg.sheet import MOST_RANKS
from kyberlink_rules.ffg.skills import CHARACTERISTICS
from kyberlink_rules.ffg.trees import TREES, Tree

from ..system import Actor, Claims, Data, Die, EffectChange, Reading, Source, System
from ..values import at, capped, figure, needed, part
from . import attacks, exports, lending, marks, powers, skills, talents, vehicles, weapons
from .lending import lent
from .notes import Notes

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
        *("characteristics.*.value", "quantity.max", "unit_wounds.value"),
        *skills.PATHS,
        *marks.PATHS,
        *vehicles.PATHS,
    )
    item_paths = marks.ITEM_PATHS | talents.ITEM_PATHS | powers.ITEM_PATHS | weapons.ITEM_PATHS
    commons = {"destiny.light": "starwarsffg.dPoolLight", "destiny.dark": "starwarsffg.dPoolDark"}
    claims = Claims("starwarsffg.useGenericSlots", "flags.starwarsffg.combatClaims")
    statuses = {
        "starwarsffg-defeated": "incapacitated",
        "starwarsffg-immobilized": "immobilized",
        "starwarsffg-staggered": "staggered",
        **{theirs: ours for theirs, (ours, _) in skills.STATUSES.items()},
    }
    shows = {ours: theirs for theirs, ours in statuses.items()}
    faced = ("attacks", "defense")
    editing = "flags.starwarsffg.config.editModeActor"
    message_paths = attacks.PATHS
    # It numbers each die's sides in the same order as the rules here do.
    dice = {
        **System.dice,
        "proficiency": Die("p", 12),
        "ability": Die("a", 8),
        "boost": Die("b", 6),
        "challenge": Die("c", 12),
        "difficulty": Die("i", 8),
        "setback": Die("s", 6),
        "force": Die("f", 12),
    }

    def __init__(self, trees: Mapping[str, Tree] = TREES) -> None:
        self._trees = trees

    def playing(self, game: Game) -> "StarWarsFfg":
        return StarWarsFfg(cast(Ffg, game).trees)

    def read(self, actor: Actor, settings: Data) -> Reading:
        # An adversary buys no talents: its stat block gives one figure for its Force rating.
        notes = Notes(actor.aliases, trees=self._trees)
        return _reading(actor, notes, itemised=actor.type == "character")

    def read_export(self, stored: Actor, effective: Actor, settings: Data) -> Reading:
        notes = Notes()
        actor = exports.loaded(stored, effective, settings.get("version"), notes.remarks)
        return _reading(actor, notes, itemised=False)

    def changes(self, actor: Actor, bearing: Bearing, settings: Data) -> Sequence[EffectChange]:
        return lending.changes(actor, bearing)

    def attack_in(self, message: Data, attacker: Actor | None) -> Incoming | None:
        return attacks.read(message, attacker)

    def hand_edit(self, who: str, resource: str, by: int) -> Command:
        if resource == "wounds" and by > 0:
            return Harm(who, by, by_hand=True)
        return Adjust(who, resource, by)


def _reading(actor: Actor, notes: Notes, *, itemised: bool) -> Reading:
    if actor.type not in TYPES:
        return vehicles.read(actor)
    data, type, remarks = actor.system, TYPES[actor.type], notes.remarks
    sheet: dict[str, Any] = {"type": type, **marks.read(actor, remarks, notes.sources)}
    notes.sources["type"] = Source("The actor's type")
    for id in CHARACTERISTICS:
        path = f"characteristics.{id.title()}.value"
        score = needed(at(data, path), path) - lent(actor, path)
        sheet[id] = capped(score, 0, MOST_RANKS, id.title(), remarks)
        notes.sources[id] = Source("Characteristics")
    sheet |= _soak(actor, notes)
    sheet |= _thresholds(data, type, notes, quietly=sheet.get("kind") == "object")
    sheet |= skills.read(actor, notes)
    sheet |= talents.read(actor, notes, itemised=itemised)
    sheet["powers"] = powers.read(actor, notes)
    sheet["weapons"] = weapons.read(actor, notes)
    held = {
        id: path
        for id, (path, types) in POOLS.items()
        if type in types and part(data, path.removesuffix(".value"))
    }
    resources = {id: figure(data, path) for id, path in held.items()}
    pools = {id: f"system.{path}" for id, path in held.items()}
    return Reading(sheet, resources, remarks, pools, sources=notes.sources)


def _soak(actor: Actor, notes: Notes) -> dict[str, int]:
    path = "stats.soak.value"
    if at(actor.system, path) is None:
        notes.remarks.append("It has no soak, so its Brawn is used.")
        return {}
    notes.sources["soak"] = Source("Soak")
    soak = figure(actor.system, path) - lent(actor, path)
    return {"soak": capped(soak, 0, MOST_POINTS, "Soak", notes.remarks)}


def _thresholds(data: Data, type: str, notes: Notes, *, quietly: bool) -> dict[str, int]:
    paths = {"wound": ("stats.wounds.max", "Wounds")}
    if type == "minion":
        paths["wound"] = "unit_wounds.value", "Unit Wounds"
    if type in POOLS["strain"][1]:
        paths["strain"] = "stats.strain.max", "Strain"
    found, remarks = {}, [] if quietly else notes.remarks
    for name, (path, place) in paths.items():
        what = f"Its {name} threshold"
        if (points := figure(data, path)) > 0:
            found[f"{name}_threshold"] = capped(points, 1, MOST_POINTS, what, remarks)
            notes.sources[f"{name}_threshold"] = Source(place)
        else:
            remarks.append(f"{what} is not filled in, so the usual one is used.")
    if type == "minion":
        size = figure(data, "quantity.max")
        found["group_size"] = capped(size, 1, MOST_MINIONS, "The group's size", remarks)
        if size > 0:
            notes.sources["group_size"] = Source("Quantity")
    return found
