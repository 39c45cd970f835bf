"""A GCS character's attributes, pools, Dodge, DR and weight."""

from collections.abc import Iterator

from kyberlink_rules.core.errors import Invalid
from kyberlink_rules.gurps.sheet import ATTRIBUTES

from ...systems.gurps_game_aid.entries import Part
from ...systems.gurps_game_aid.figures import torso_dr, weight
from ...systems.system import Data, Source
from ...systems.values import at, capped, kilograms, needed, part, quoted, rows, whole, word

SAVE_AGAIN = "Open it in a current GCS, save it, and use the new file."
HIGHEST = 2000
NAMES = dict[str, str](ATTRIBUTES.items()) | {"hp": "HP", "fp": "FP", "move": "Basic Move"}
# A campaign may do without these. The rules then work each out from the others.
OPTIONAL = {"will": "IQ", "per": "IQ", "hp": "ST", "fp": "HT", "move": "what DX and HT give"}
LOADS = (1, 2, 3, 6)  # the multiples of Basic Lift at which each level of encumbrance ends
TRUNK = ("torso", "chest", "body")


def attributes(character: Data) -> tuple[Part, dict[str, int]]:
    """With what is left in each pool."""
    by_id = _by_id(character)
    fields, sources, current = {}, {}, {}
    remarks: list[str] = []
    for id, name in NAMES.items():
        row = by_id.get("basic_move" if id == "move" else id)
        if row is None and id in OPTIONAL:
            remarks.append(f"It has no {name}, so {OPTIONAL[id]} is used.")
            continue
        if row is None or "calc" not in row:
            raise Invalid(f"it holds no figure for {name}. {SAVE_AGAIN}")
        score = needed(rounded_down(at(row, "calc.value")), name)
        fields[id] = capped(score, int(id == "hp"), HIGHEST, f"Its {name}", remarks)
        sources[id] = Source("Attributes", name)
        if id in ("hp", "fp"):
            left = at(row, "calc.current")
            lost = needed(rounded_down(row.get("damage") or 0), f"The damage to {name}")
            left = score - lost if left is None else needed(rounded_down(left), f"Current {name}")
            current[id] = left + fields[id] - score
    return Part(fields, sources, remarks), current


def _by_id(character: Data) -> dict[str, Data]:
    listed = rows(character, "attributes").values()
    return {word(row.get("attr_id")): row for row in listed}


def _is_worn_out(character: Data) -> bool:
    """Reeling or tired, with no more than a third of a pool left."""
    scores, current = attributes(character)
    return any(3 * left <= scores.fields[id] for id, left in current.items())


def rounded_down(value: object) -> object:
    """A campaign's own formulas, and some traits' levels, leave fractions."""
    before, _, after = str(value).partition(".")
    return before if after.strip().isdecimal() else value


def dodge(character: Data) -> Part:
    """GCS lists it for every level of encumbrance, without saying which applies."""
    listed, lift = at(character, "calc.dodge"), _kg(character, at(character, "calc.basic_lift"))
    level = 0
    remarks = []
    carried = [_kg(character, text) for text in _weights(character)]
    if lift is None or None in carried:
        remarks.append("Its load is unclear, so its Dodge is without encumbrance.")
    else:
        load = sum(filter(None, carried))
        level = sum(load > lift * times + 0.01 for times in LOADS)
    score = whole(listed[level]) if isinstance(listed, list) and level < len(listed) else None
    if _is_worn_out(character):
        # GCS has halved the listed ones, and the rules would halve them again.
        speed = whole(rounded_down(at(_by_id(character).get("basic_speed"), "calc.value")))
        bonus = whole(at(character, "calc.dodge_bonus")) or 0
        score = None if speed is None else max(1, speed + 3 + bonus - level)
    if score is None:
        return Part({}, {}, ["It holds no Dodge, so DX and HT give it, without encumbrance."])
    fields = {"dodge": capped(score, 0, HIGHEST, "Its Dodge", remarks)}
    return Part(fields, {"dodge": Source("Encumbrance, Move & Dodge")}, remarks)


def _weights(character: Data) -> Iterator[object]:
    for row in rows(character, "equipment").values():
        yield at(row, "calc.extended_weight")


def _kg(character: Data, text: object) -> float | None:
    unit = str(at(character, "settings.default_weight_units") or "lb")
    return kilograms(str(text), unit)


def torso(character: Data) -> Part:
    body = part(character, "settings.body_type") or part(character, "settings.hit_locations")
    locations = list(_locations(body or part(character, "body_type")))
    trunks = (one for id in TRUNK for one in locations if word(one.get("id")) == id)
    # A body with no torso, such as a slime's, is struck wherever its table begins.
    location = next(trunks, locations[0] if locations else {})
    dr = at(location, "calc.dr")
    if dr is None:
        return Part({}, {}, ["It holds no DR for its torso, so 0 is used."])
    found = torso_dr(dr.get("all", 0) if isinstance(dr, dict) else dr, "Hit locations")
    remarks = list(found.remarks)
    if word(location.get("id")) not in TRUNK:
        remarks.append(f"It has no torso, so the DR of its {quoted(location.get('id'))} is used.")
    if isinstance(dr, dict) and (kinds := [kind for kind in dr if kind != "all" and dr[kind]]):
        remarks.append(f"Its DR against only {quoted(', '.join(kinds))} is left out.")
    return Part(found.fields, found.sources, remarks)


def _locations(table: Data) -> Iterator[Data]:
    for location in rows(table, "locations").values():
        yield location
        yield from _locations(part(location, "sub_table"))


def body_weight(character: Data) -> Part:
    written = str(at(character, "profile.weight") or "").strip()
    unit = at(character, "settings.default_weight_units")
    return weight(
        f"{written} {unit}" if unit and written[-1:].isdigit() else written, "Description"
    )
