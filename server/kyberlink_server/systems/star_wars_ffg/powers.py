"""Force powers. An upgrade's kind is nowhere but in its name."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from kyberlink_rules.ffg.sheet import MOST_RANKS, id_of
from kyberlink_rules.ffg.trees import TREES, Tree

from ..system import Actor, Data, Source
from ..values import flag, listed, quoted, rows
from .notes import Notes
from .prose import plain

ITEM_PATHS: dict[str, Sequence[str]] = {
    "forcepower": tuple(
        f"upgrades.*.{field}" for field in ("name", "description", "islearned", "visible")
    )
}
COLUMNS = 4
PLAIN = ("range", "magnitude", "strength", "duration", "mastery")
# The words that give each Control away. In a name, the first that fits decides.
CONTROLS: Mapping[str, Mapping[str, str]] = {
    "sense": {
        "thoughts": "thought",
        "defense": "defen[cs]|difficulty|incoming",
        "offense": "offen[cs]|ability|combat",
    },
    "influence": {"mind": "mind|emotion|belie", "skills": "skill|social|coercion|charm"},
    "move": {"hurl": "hurl|throw", "pull": "pull|disarm", "fine": "fine|manipulat"},
    "bind": {"strain": "strain", "shift": "move|shift|closer"},
    "protect_unleash": {
        "all_attacks": "all (types of )?attack|ensnare",
        "destiny": "destiny|incidental",
        "advantage": "advantage|defen[cs]e|strain",
    },
    "heal_harm": {
        "critical": "critical",
        "status": "status",
        "strain": "strain",
        "medicine": "medicine",
    },
    "enhance": {
        "maneuver": "maneuver|manoeuvre",
        "vertical": "vertical",
        "leap": "leap|horizontal",
        "piloting_planetary": "planetary",
        "piloting_space": "space",
        **{id: id for id in ("coordination", "resilience", "brawl", "brawn", "agility")},
    },
    "misdirect": {
        "disguise": "disguise|appearance",
        "illusion": "illus",
        "threat": "threat|combat",
    },
    "foresee": {
        "maneuver": "maneuver|manoeuvre",
        "defense": "defen[cs]e",
        "initiative": "initiative",
    },
    "seek": {"pierce": "pierce", "skills": "skill|vigilance", "target": "target"},
    "battle_meditation": {"orders": "order", "planetary": "planetary"},
}
_TITLE = re.compile(r"\s*force\s+powers?\b", re.IGNORECASE)


def in_prose(name: str) -> str | None:
    """A published adversary's powers are abilities, with their upgrades in the description."""
    return (_untitled(name) or None) if _TITLE.match(name) else None


def _untitled(name: str) -> str:
    """Its id, without "Force Power" before it."""
    return id_of(_TITLE.sub("", name, count=1))


def read(actor: Actor, notes: Notes) -> dict[str, dict[str, int]]:
    found: dict[str, dict[str, int]] = {}
    for item in actor.having("forcepower"):
        whole_name = id_of(item.name)
        if id := whole_name if whole_name in notes.trees else _untitled(item.name):
            power = notes.meaning(id)
            learned = _learned(power, item.system, notes) if power in notes.trees else Counter()
            owned = learned | Counter(found.get(id))
            found[id] = {upgrade: min(n, MOST_RANKS) for upgrade, n in owned.items()}
            notes.sources[f"powers.{id}"] = Source("Force Powers", item.name, of_the_force=True)
    return found | _read_prose(actor, found, notes)


def _read_prose(actor: Actor, ticked: Collection[str], notes: Notes) -> dict[str, dict[str, int]]:
    """The powers that only an ability or a talent names, which have no upgrades."""
    found: dict[str, dict[str, int]] = {}
    bare = []
    for item in actor.having("ability", "talent"):
        if not (id := in_prose(item.name)) or id in ticked:
            continue
        found[id], written = {}, item.name
        if notes.meaning(id) in notes.trees:
            bare.append(item.name)
            written = ": ".join(filter(None, (written, plain(item.system.get("description")))))
        # Heal and Harm are one power, and may be two abilities.
        earlier = notes.sources.get(f"powers.{id}")
        place = "Abilities" if item.type == "ability" else "Talents"
        written = f"{earlier.written} {written}" if earlier else written
        notes.sources[f"powers.{id}"] = Source(place, written, of_the_force=True)
    if bare:
        notes.remarks.append(
            f"A power in prose gives only the basic power: {listed(bare)}."
            " Tick its upgrades on the Force sheet."
        )
    return found


def upgrade_named(power: str, name: str, description: str = "") -> str | None:
    words = id_of(name).split("_")
    kinds = [kind for kind in PLAIN if kind in words and kind in TREES[power].upgrades]
    if kinds and "control" not in words:
        return kinds[0]
    if named := _controls_in(power, name):
        return named[0]
    described = _controls_in(power, description) if "control" in words else []
    return described[0] if len(described) == 1 else None


def _learned(power: str, data: Data, notes: Notes) -> Counter[str]:
    tree, found, remarks = notes.trees[power], Counter[str](), notes.remarks
    guesses, unknown = [], []
    for key, box in rows(data, "upgrades").items():
        # Hidden boxes pad out the wide ones.
        if not flag(box.get("islearned")) or flag(box.get("visible")) is False:
            continue
        name, description = str(box.get("name") or ""), str(box.get("description") or "")
        if power in TREES:
            upgrade, placed = upgrade_named(power, name, description), _printed_at(power, key, name)
        else:
            upgrade, placed = _own_upgrade(tree, name), None
        if upgrade:
            found[upgrade] += 1
        elif placed:
            found[placed] += 1
            if placed not in _controls_in(power, description):
                guesses.append(f"{quoted(name)} for {placed.replace('_', ' ')}")
        else:
            unknown.append(name)
    if guesses:
        taken = ", ".join(dict.fromkeys(guesses))
        remarks.append(f"By their places in {tree.name}'s tree, Kyberlink takes {taken}.")
    if unknown:
        remarks.append(
            f"These upgrades of {tree.name} are not recognised: {listed(unknown)}."
            " Tick them on the Force sheet."
        )
    return found


def _own_upgrade(tree: Tree, name: str) -> str | None:
    """A table's own power has no printed tree, so a box's name must hold the upgrade's."""
    spellings = f"_{id_of(name)}_", f"_{'_'.join(map(id_of, id_of(name).split('_')))}_"
    held = (id for id in tree.upgrades if any(f"_{id}_" in words for words in spellings))
    return max(held, key=len, default=None)


def _controls_in(power: str, text: str) -> list[str]:
    signs = CONTROLS[power].items()
    return [id for id, words in signs if re.search(rf"\b(?:{words})", text.casefold())]


def _printed_at(power: str, key: str, name: str) -> str | None:
    number = re.fullmatch(r"upgrade(\d{1,2})", key)
    if not number:
        return None
    row, column = divmod(int(number[1]), COLUMNS)
    place = 10 * (row + 1) + column + 1
    found = next((box.upgrade for box in TREES[power].boxes if box.place == place), None)
    return None if "control" in id_of(name).split("_") and found not in CONTROLS[power] else found
