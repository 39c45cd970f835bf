"""Personal weapons, with their attachments and qualities."""

import re
from collections.abc import Iterator, Mapping, Sequence
from html import unescape

from kyberlink_rules.core.errors import Invalid
from kyberlink_rules.ffg.ranges import BANDS
from kyberlink_rules.ffg.sheet import MOST_RANKS, id_of
from kyberlink_rules.ffg.skills import SKILLS, title_of

from ..system import Actor, Data, Item, Source
from ..values import at, capped, figure, flag, quoted, rack, rows, whole, word
from .lending import lent
from .notes import Notes
from .talents import with_rank

MOST_DAMAGE = 1000
PLAYED = ("accurate", "auto_fire", "breach", "inaccurate", "pierce", "stun_damage", "vicious")
LONGEST_QUALITY = 3  # words
# The second is the first with what attachments add, and is there once the actor has loaded.
_LISTS = ("itemmodifier", "adjusteditemmodifier")
_QUALITY = ("name", "system.rank", "system.rank_current")
ITEM_PATHS: dict[str, Sequence[str]] = {
    "weapon": (
        *("skill.value", "skill.useBrawn", "characteristic.value", "special.value"),
        *("damage.value", "damage.adjusted", "crit.value", "crit.adjusted"),
        *("range.value", "range.adjusted"),
        *(f"{qualities}.*.{field}" for qualities in _LISTS for field in _QUALITY),
    )
}


def read(actor: Actor, notes: Notes) -> dict[str, Data]:
    found: dict[str, Data] = {}
    for id, item in carried(actor, notes):
        weapon = _weapon(actor, item, notes)
        qualities = within_ranks(weapon["qualities"], item.name, notes.remarks)
        found[id] = {**weapon, "qualities": qualities}
        notes.sources[f"weapons.{id}"] = Source("Weapons", item.name)
        written = at(item.system, "crit.value")
        if whole(written) is None and str(written or "").strip(" -–—"):
            notes.remarks.append(
                f"The critical rating of {quoted(item.name)}, {quoted(written)}, is no number,"
                " so it has none."
            )
    return found


def carried(actor: Actor, notes: Notes) -> Iterator[tuple[str, Item]]:
    """Each that can be read, with its id on the sheet."""
    weapons: dict[str, Data] = {}
    for item in actor.having("weapon"):
        try:
            weapon, before = _weapon(actor, item, notes), len(weapons)
            id = rack(weapons, id_of(item.name), weapon)
        except Invalid as reason:
            notes.remarks.append(f"The weapon {quoted(item.name)} is left out: {reason}")
        else:
            if len(weapons) > before:
                yield id, item


def base_damage(actor: Actor, item: Item) -> int:
    """As it stands just now, with any characteristic that the Force has raised."""
    written, characteristic = (
        figure(item.system, "damage.value"),
        _added_characteristic(item.system),
    )
    score = figure(actor.system, f"characteristics.{characteristic}.value") if characteristic else 0
    if characteristic and not at(item.system, "characteristic.value"):
        return written + score
    return whole(at(item.system, "damage.adjusted")) or written + score


def qualities_in(text: str) -> dict[str, int]:
    """People write rules in the same box. Of a sentence, only a quality that is played counts."""
    found: dict[str, int] = {}
    for sentence in re.split(r"[.;\n]", unescape(re.sub(r"<[^<>]*>", "\n", text))):
        named = [(id, rank) for id, rank in map(with_rank, sentence.split(",")) if id]
        is_list = all(id.count("_") < LONGEST_QUALITY for id, _ in named)
        found |= {id: rank or 1 for id, rank in named if is_list or id in PLAYED}
    return found


def within_ranks(qualities: Mapping[str, int], weapon: str, remarks: list[str]) -> dict[str, int]:
    return {
        id: capped(rank, 0, MOST_RANKS, f"{title_of(id)} of {quoted(weapon)}", remarks)
        for id, rank in qualities.items()
    }


def _weapon(actor: Actor, item: Item, notes: Notes) -> Data:
    data = item.system
    skill, reach = at(data, "skill.value"), at(data, "range.adjusted") or at(data, "range.value")
    if notes.meaning(str(skill)) not in SKILLS:
        raise Invalid(f"its skill, {quoted(skill)}, is unknown.")
    if word(reach) not in BANDS:
        raise Invalid(f"its range, {quoted(reach)}, is no range band.")
    damage, adds_brawn = _damage(actor, item)
    critical = whole(at(data, "crit.adjusted")) or whole(at(data, "crit.value")) or 0
    if not (0 <= damage <= MOST_DAMAGE and 0 <= critical <= MOST_RANKS):
        raise Invalid(f"its damage of {damage} or critical rating of {critical} cannot be right.")
    return {
        "skill": notes.meaning(str(skill)),
        "damage": damage,
        "adds_brawn": adds_brawn,
        "critical": critical,
        "range": word(reach),
        "qualities": _qualities(data),
    }


def _added_characteristic(data: Data) -> str:
    """The system's adversary importer marks Brawn in a way of its own."""
    return str(
        at(data, "characteristic.value") or ("Brawn" if flag(at(data, "skill.useBrawn")) else "")
    )


def _damage(actor: Actor, item: Item) -> tuple[int, bool]:
    """Brawn comes back off the total, since a power may raise it."""
    total, characteristic = base_damage(actor, item), _added_characteristic(item.system)
    path = f"characteristics.{characteristic}.value"
    if characteristic == "Brawn":
        return total - figure(actor.system, path), True
    return total - lent(actor, path), False


def _qualities(data: Data) -> dict[str, int]:
    found = qualities_in(str(at(data, "special.value") or ""))
    for quality in (rows(data, _LISTS[1]) or rows(data, _LISTS[0])).values():
        id, written = with_rank(re.sub(r"(?i)\bquality\b", "", str(quality.get("name") or "")))
        rank = whole(at(quality, "system.rank_current")) or whole(at(quality, "system.rank"))
        found[id] = written or rank or 1
    return {id: rank for id, rank in found.items() if id and rank > 0}
