"""The wound level: an index into one of five tables, which the world picks for each type."""

from collections.abc import Mapping, Sequence

from ..system import Actor, Data, Track
from ..values import at, quoted, whole

LEVELS = ("stunned", "wounded", "wounded_twice", "incapacitated", "mortally_wounded", "dead")
_STUNNED, _WOUNDED, _TWICE, _INCAPACITATED, *_WORST = LEVELS
TABLES: Mapping[int, Sequence[str | None]] = {
    1: (None, _STUNNED, _WOUNDED, _WOUNDED, _WOUNDED, _TWICE, _INCAPACITATED, *_WORST),
    2: (None, _STUNNED, _WOUNDED, _WOUNDED, _TWICE, _INCAPACITATED, *_WORST),
    3: (None, *LEVELS),
    4: (None, _WOUNDED, _TWICE, _INCAPACITATED, *_WORST),
    5: (None, _WOUNDED, _TWICE, *_WORST),
}
# For each type of actor, the setting and its default.
DEADLINESS = {
    "character": ("deadliness", 3),
    "npc": ("npc-deadliness", 4),
    "creature": ("creature-deadliness", 4),
}
LEVELS_FROM_BODY_POINTS = 1
# The dice that the system takes from its own rolls, at each level of each table.
PENALTIES: Mapping[int, Sequence[int]] = {
    1: (0, 0, 0, 1, 1, 2, 3, 0, 0),
    2: (0, 0, 1, 1, 2, 3, 0, 0),
    3: (0, 0, 1, 2, 3, 0, 0),
    4: (0, 1, 2, 3, 0, 0),
    5: (0, 1, 2, 3, 0),
}

PATHS = ("wounds.value", "stuns.value")
SETTINGS = (*(setting for setting, _ in DEADLINESS.values()), "bodypoints", "auto_status")


def track(actor: Actor, world: Data, remarks: list[str]) -> Track | None:
    setting, usual = DEADLINESS[actor.type]
    rungs, path = TABLES.get(whole(world.get(setting, usual)) or 0), "system.wounds.value"
    body_points = whole(world.get("bodypoints"))
    if body_points:
        remarks.append("This world uses body points. Wounds that Kyberlink deals take none off.")
        if body_points != LEVELS_FROM_BODY_POINTS:
            return None
        rungs = TABLES[3]
    written = at(actor.system, "wounds.value") or 0
    level = whole(written)
    if rungs is None or level is None or not 0 <= level < len(rungs):
        remarks.append(
            f"Its wound level, {quoted(written)}, is not in the world's deadliness table,"
            " so Kyberlink neither reads nor writes it."
        )
        return None
    stuns = whole(at(actor.system, "stuns.value")) or 0
    if body_points:
        return Track(rungs, level, stuns, None, drawn=False)
    return Track(rungs, level, stuns, path, drawn=world.get("auto_status") is True)


def penalty(actor: Actor, world: Data) -> int:
    found = track(actor, world, [])
    return next((PENALTIES[n][found.at] for n in TABLES if found and TABLES[n] == found.rungs), 0)


def has_room_for_a_stun(actor: Actor, world: Data) -> bool:
    """Then the system counts the stun itself, as the level is written."""
    found = track(actor, world, [])
    return bool(found and found.path and found.at == 0 and _STUNNED in found.rungs)
