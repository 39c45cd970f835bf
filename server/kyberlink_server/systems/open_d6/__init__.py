"""OpenD6 Space, under its first id and its fork's, for D6 and Version PI."""

import re
from collections.abc import Mapping
from typing import Any

from kyberlink_rules.d6.sheet import power_id
from kyberlink_rules.d6.skills import FORCE_SKILLS

from ..system import Actor, Data, Reading, System
from ..values import at, figure, quoted, whole
from . import gear, marks, skills, wounds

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
        *(*skills.PATHS, *gear.PATHS, *marks.PATHS, *wounds.PATHS),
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

    def __init__(self, id: str) -> None:
        self.id = id
        custom = (f"custom_field_{n}{end}" for n in CUSTOM_FIELDS for end in ("", "_actor_types"))
        self.settings = [f"{id}.{key}" for key in (*skills.SETTINGS, *wounds.SETTINGS, *custom)]

    def read(self, actor: Actor, settings: Data, aliases: Mapping[str, str] = {}) -> Reading:
        remarks: list[str] = []
        if actor.type not in PEOPLE:
            remarks.append("It counts as an object of Strength 2D. Damage is not written to it.")
            return Reading(marks.read(actor, "object", remarks), {}, remarks, {})
        world = {key.removeprefix(f"{self.id}."): value for key, value in settings.items()}
        dice = skills.Dice(world, remarks)
        sheet: dict[str, Any] = {
            **marks.read(actor, "beast" if actor.type == "creature" else "person", remarks),
            **skills.read(actor, world, dice),
            "powers": [id for item in actor.having("manifestation") if (id := power_id(item.name))],
            "armor": gear.armor(actor, dice),
        }
        if actor.type != "character":  # which alone has the box to tick
            sheet["force_sensitive"] |= any(skill in sheet["skills"] for skill in FORCE_SKILLS)
        sheet["weapons"] = gear.weapons(actor, sheet["specializations"], dice)
        held = {id: path for id, path in POINTS.items() if at(actor.system, path.split(".")[0])}
        if held != POINTS:
            remarks.append("It has no boxes for points, so Kyberlink counts them, starting at 0.")
        if path := self._dark_side_field(actor, world, remarks):
            held["dark_side_points"] = path
        resources = dict.fromkeys(POINTS, 0) | {
            id: figure(actor.system, path) for id, path in held.items()
        }
        pools = {id: f"system.{path}" for id, path in held.items()}
        # An object is destroyed where a person dies, and the sheet has no level for that.
        track = None if sheet["kind"] == "object" else wounds.track(actor, world, remarks)
        return Reading(sheet, resources, remarks, pools, track)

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
