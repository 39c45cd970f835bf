"""GURPS Game Aid, in the layouts of 0.18 and of 1.0."""

from collections.abc import Collection, Mapping, Sequence
from typing import cast

from msgspec import structs

from kyberlink_rules.core.commands import Adjust, Command, Harm
from kyberlink_rules.core.errors import Invalid
from kyberlink_rules.core.game import Bearing, Game, Incoming
from kyberlink_rules.gurps.game import Gurps
from kyberlink_rules.gurps.sheet import ATTRIBUTES, id_of
from kyberlink_rules.gurps.skill import Skill

from ..system import Actor, Data, EffectChange, Reading, Source, Stance, System
from ..values import at, listed, needed
from . import items, lists
from .entries import FORCE_SKILLS, Part, force_skill_in, joined, read_entries
from .figures import known
from .layout import Contents
from .messages import Hit, hit_in
from .statuses import SHOWS, STATUSES, TAG_SETTING, carries, showing, tagged
from .weapons import read_weapons

# Outside a combat, 0.18 has the word "undefined" for a maneuver.
CONCENTRATE = Stance(
    "concentrating", "replaceManeuver", "concentrate", "conditions.maneuver", ("undefined", "")
)


class GurpsGameAid(System):
    id = "gurps"
    name = "GURPS Game Aid"
    rulesets = ("gurps",)
    paths = (*lists.PATHS, *items.PATHS, CONCENTRATE.path)
    item_paths = items.ITEM_PATHS
    settings = (TAG_SETTING,)
    statuses = STATUSES
    shows = SHOWS
    stance = CONCENTRATE
    faced = ("dr",)
    message_paths = ("content",)

    def __init__(self, force_skills: Mapping[str, Skill] = FORCE_SKILLS) -> None:
        self._force_skills = force_skills

    def playing(self, game: Game) -> "GurpsGameAid":
        return GurpsGameAid({skill.id: skill for skill in cast(Gurps, game).skills})

    def read(self, actor: Actor, settings: Data) -> Reading:
        return _reading(actor, self._force_skills, live=True)

    def read_export(self, stored: Actor, effective: Actor, settings: Data) -> Reading:
        system = effective.system | {"_source": stored.system}
        reading = _reading(
            structs.replace(effective, system=system), self._force_skills, live=False
        )
        if helped := [item.name for item in stored.items if item.system.get("bonuses")]:
            reading.remarks.append(
                f"A file lacks the bonuses that the game system adds for {listed(helped)}."
            )
        return reading

    def showing(self, status: str, bearings: Sequence[Bearing]) -> str | None:
        return showing(status, bearings)

    def carries(self, bearing: Bearing) -> bool:
        return carries(bearing)

    def changes(self, actor: Actor, bearing: Bearing, settings: Data) -> Sequence[EffectChange]:
        return tagged(bearing, settings)

    def attack_in(self, message: Data, attacker: Actor | None) -> Incoming | None:
        hit = hit_in(message.get("content"))
        if hit is None:
            return None
        weapon = _weapon_used(attacker, hit, self._force_skills) if attacker else None
        named = weapon or force_skill_in(hit.title, self._force_skills) or id_of(hit.title)
        return Incoming(weapon=named or None, ranged=hit.ranged)

    def hand_edit(self, who: str, resource: str, by: int) -> Command:
        if resource == "hp" and by < 0:
            return Harm(who, -by, by_hand=True)
        return Adjust(who, resource, by)


def _contents(actor: Actor, *, live: bool) -> Contents:
    if items.is_layout_of(actor.system):
        return items.contents(actor, live=live)
    return lists.contents(actor.system, live=live)


def _reading(actor: Actor, force_skills: Mapping[str, Skill], *, live: bool) -> Reading:
    data, found = actor.system, _contents(actor, live=live)
    scores = dict(found.scores)
    most = {pool.lower(): needed(at(data, f"{pool}.max"), f"{pool}.max") for pool in ("HP", "FP")}
    names = [*ATTRIBUTES.items(), ("hp", "HP"), ("fp", "FP")]
    entries = read_entries(found.skills, found.traits, scores, force_skills)
    skills = entries.fields["skills"]
    sheet, sources, remarks = joined(
        Part(
            scores | most | {"hp": max(1, most["hp"])},
            {id: Source("Attributes", name) for id, name in names},
            [],
        ),
        known("move", at(data, "basicmove.value"), "Attributes", "Basic Move"),
        *found.figures,
        entries,
        read_weapons(found.attacks, scores["st"], skills, force_skills, stowed=found.stowed),
    )
    if items.is_layout_of(data):
        return Reading(sheet, found.left, remarks, items.POOLS, sources=sources, spent=most)
    return Reading(sheet, found.left, remarks, lists.POOLS, sources=sources)


def _weapon_used(attacker: Actor, hit: Hit, force_skills: Collection[str]) -> str | None:
    try:
        found = _contents(attacker, live=True)
        armed = read_weapons(found.attacks, found.scores["st"], force_skills=force_skills)
    except Invalid:  # the attack was made all the same
        return None
    for id, weapon in armed.fields["weapons"].items():
        named = id_of(armed.sources[f"weapons.{id}"].written) == id_of(hit.title)
        if named and hit.ranged in (None, "range" in weapon):
            return str(id)
    return None
