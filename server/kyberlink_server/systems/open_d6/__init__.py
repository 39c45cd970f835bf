"""OpenD6 Space, under its first id and its fork's, for D6 and Version PI."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from kyberlink_rules import GAMES
from kyberlink_rules.core.game import Bearing, Game, Incoming
from kyberlink_rules.d6 import D6
from kyberlink_rules.d6.bearings import FORESEEN
from kyberlink_rules.d6.skills import FORCE_SKILLS

from ..system import Actor, Data, Die, EffectChange, Reading, Source, System
from ..values import at, figure, part, quoted, whole
from . import effects, gear, lending, marks, messages, notes, skills, wounds
from .notes import Notes

# Each has its bit, in this order, in the settings that say who has a custom field.
PEOPLE = ("character", "npc", "creature")
POINTS = {"force_points": "fatepoints.value", "character_points": "characterpoints.value"}
CUSTOM_FIELDS = (1, 2, 3, 4)
FORK = "nonex-ist-od6s"


class OpenD6(System):
    name = "OpenD6 Space"
    rulesets = ("d6", "d6_pi")
    paths = (
        *POINTS.values(),
        *(f"custom{n}" for n in CUSTOM_FIELDS),
        *(*skills.PATHS, *effects.PATHS, *gear.PATHS, *marks.PATHS, *wounds.PATHS),
    )
    item_paths = skills.ITEM_PATHS | gear.ITEM_PATHS | marks.ITEM_PATHS | {"manifestation": ()}
    wounds = wounds.LEVELS
    statuses = {
        **{id: id for id in ("stunned", "wounded", "incapacitated", "mortally_wounded", "dead")},
        "severely_wounded": "wounded_twice",
        "unconscious": "unconscious",
        "sleep": "unconscious",
        "poison": "poisoned",
    }
    # Not the wounds: the system takes those icons off whenever the wound level changes.
    shows = {"unconscious": "unconscious", "poisoned": "poison", "prone": "prone"}
    faced = (FORESEEN,)
    dice = {**System.dice, "wild": Die("w", 6, explodes=True)}

    def __init__(self, id: str, powers: Collection[str] = D6.abilities) -> None:
        self.id, self._powers = id, powers
        custom = (f"custom_field_{n}{end}" for n in CUSTOM_FIELDS for end in ("", "_actor_types"))
        keys = (*notes.SETTINGS, *skills.SETTINGS, *wounds.SETTINGS, *lending.SETTINGS, *custom)
        self.settings = [f"{id}.{key}" for key in keys]
        self.message_paths = [f"flags.{id}.{flag}" for flag in messages.FLAGS]

    def playing(self, game: Game) -> "OpenD6":
        own = game.powers.keys() - GAMES[game.id].powers.keys()
        return OpenD6(self.id, {*D6.abilities, *own}) if own else self

    def _world(self, settings: Data) -> Data:
        return {key.removeprefix(f"{self.id}."): value for key, value in settings.items()}

    def read(self, actor: Actor, settings: Data) -> Reading:
        world = self._world(settings)
        found = Notes(world, self._powers)
        if actor.type not in PEOPLE:
            return _thing(actor, found)
        sheet = _sheet(
            effects.without_effects(actor), actor, skills.Naming(world, actor.aliases), found
        )
        sheet["stun_dice"] = effects.stun_dice(actor, found)
        held = _points(actor, found)
        if path := self._dark_side_field(actor, world, found.remarks):
            held["dark_side_points"] = path
        pools = {id: f"system.{path}" for id, path in held.items()}
        # An object is destroyed where a person dies, and the sheet has no level for that.
        track = None if sheet["kind"] == "object" else wounds.track(actor, world, found.remarks)
        return Reading(sheet, _counts(actor, held), found.remarks, pools, track, found.sources)

    def read_export(self, stored: Actor, effective: Actor, settings: Data) -> Reading:
        """A file has none of its world's settings, which give some figures their meaning."""
        found = Notes({})
        if stored.type not in PEOPLE:
            return _thing(stored, found)
        sheet = _sheet(stored, effective, skills.Naming({}), found)
        counts = _counts(stored, _points(stored, found))
        if whole(at(stored.system, "wounds.value")) or whole(at(stored.system, "stuns.current")):
            found.remarks.append("Its wounds and stuns are left out.")
        if points := whole(at(stored.system, "custom1.value")):
            found.remarks.append(
                f"Its first custom field holds {points:,}. If those are Dark Side Points, add them"
                " by hand: a file does not say what the field is for."
            )
        return Reading(sheet, counts, found.remarks, {}, sources=found.sources)

    def changes(
        self, actor: Actor, bearing: Bearing, settings: Data
    ) -> Sequence[EffectChange] | None:
        if actor.type not in PEOPLE:
            return ()
        return lending.Lender(self.id, actor, self._world(settings)).changes(bearing)

    def attack_in(self, message: Data, attacker: Actor | None) -> Incoming | None:
        return messages.attack_in(part(message, f"flags.{self.id}"))

    def _dark_side_field(self, actor: Actor, world: Data, remarks: list[str]) -> str | None:
        """The system has none of its own, but a world may give one of its spare fields the name."""
        for n in CUSTOM_FIELDS:
            label, field = str(world.get(f"custom_field_{n}")), f"custom{n}"
            types = whole(world.get(f"custom_field_{n}_actor_types"))
            shown = types is None or types >> PEOPLE.index(actor.type) & 1
            if not shown or not re.search(r"(?i)dark\W?side|^\s*dsps?\s*$", label):
                continue
            stored = actor.system.get(field)
            if self.id == FORK and isinstance(stored, str):
                # Its character's first field is plain text, where the sheet expects an object.
                remarks.append(
                    f"The system cannot store {quoted(label)} on this sheet, so Kyberlink counts"
                    " them. To see them there, give the name to the second custom field."
                )
                return None
            value = stored.get("value") if isinstance(stored, dict) else stored
            if value in (None, "") or (isinstance(stored, dict) and whole(value) is not None):
                return f"{field}.value"
            remarks.append(
                f"Its {quoted(label)} hold {quoted(value)}, so Kyberlink counts them"
                " until a whole number is typed there."
            )
        return None


def _thing(actor: Actor, found: Notes) -> Reading:
    found.remarks.append("It counts as an object of Strength 2D. Damage is not written to it.")
    return Reading(marks.read(actor, "object", found), {}, found.remarks, {}, sources=found.sources)


def _sheet(plain: Actor, actor: Actor, naming: skills.Naming, found: Notes) -> dict[str, Any]:
    """Dice codes are the `plain` actor's, and what effects do to them is kept apart."""
    sheet: dict[str, Any] = {
        **marks.read(actor, "beast" if actor.type == "creature" else "person", found),
        **skills.read(plain, naming, found),
        "pip_modifiers": effects.modifiers(plain, actor, naming, found),
        "move": marks.move(actor, found),
        "armor": gear.armor(actor, found),
    }
    items = actor.having("manifestation")
    powers = {id: item for item in items if (id := effects.power_of(item, found.powers))}
    for id, item in powers.items():
        found.sources[f"powers.{id}"] = Source("Manifestations", item.name, of_the_force=True)
    trained = any(naming.aliases.get(id, id) in FORCE_SKILLS for id in sheet["skills"])
    if trained and actor.type != "character":  # which alone has the box to tick
        sheet["force_sensitive"] = True
        found.sources.setdefault("force_sensitive", Source("Its Force skills"))
    weapons = gear.weapons(actor, sheet["specializations"], naming, found)
    return sheet | {"powers": list(powers), "weapons": weapons}


def _points(actor: Actor, found: Notes) -> dict[str, str]:
    """Those that the sheet holds, with their paths."""
    held = {id: path for id, path in POINTS.items() if at(actor.system, path.split(".")[0])}
    if held != POINTS:
        found.remarks.append("It has no boxes for points, so Kyberlink counts them, starting at 0.")
    return held


def _counts(actor: Actor, held: Mapping[str, str]) -> dict[str, int]:
    return dict.fromkeys(POINTS, 0) | {id: figure(actor.system, path) for id, path in held.items()}
