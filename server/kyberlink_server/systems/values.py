"""Values as game systems really hold them: often as text, and sometimes not at all."""

import re
from collections.abc import Iterable, MutableMapping
from itertools import islice
from typing import Any, TypeVar

from kyberlink_rules.core.errors import Invalid, printable
from kyberlink_rules.gurps.sheet import POUNDS_PER_KG

from .system import Data

T = TypeVar("T")

NAMES_LISTED = 12
MOST_ROWS = 5000
MOST_WEAPONS = 100
YES_OR_NO = dict.fromkeys(("true", "yes", "y", "on", "1"), True)
YES_OR_NO |= dict.fromkeys(("false", "no", "n", "off", "0"), False)
KG_PER_UNIT = {
    **dict.fromkeys(("#", "lb", "lbs", "pound", "pounds"), 1 / POUNDS_PER_KG),
    **dict.fromkeys(("kg", "kgs", "kilo", "kilos", "kilogram", "kilograms"), 1),
    **dict.fromkeys(("tn", "ton", "tons"), 2000 / POUNDS_PER_KG),
    **dict.fromkeys(("t", "tonne", "tonnes"), 1000),
    "oz": 1 / 16 / POUNDS_PER_KG,
    "g": 0.001,
}


def at(data: object, path: str) -> Any:
    for key in path.split("."):
        data = data.get(key) if isinstance(data, dict) else None
    return data


def part(data: Data, path: str) -> Data:
    found = at(data, path)
    return found if isinstance(found, dict) else {}


def rows(data: Data, path: str) -> dict[str, Data]:
    """The entries of a list, or of an object that serves as one, by their keys."""
    found = at(data, path)
    entries = enumerate(found) if isinstance(found, list) else part(data, path).items()
    return {str(key): row for key, row in entries if isinstance(row, dict)}


def gathered(found: Iterable[T], what: str) -> list[T]:
    """From all the folders of a list, which may each be short."""
    first = list(islice(found, MOST_ROWS + 1))
    if len(first) > MOST_ROWS:
        raise Invalid(f"it has too many {what}. Kyberlink reads {MOST_ROWS:,}.")
    return first


def whole(value: object) -> int | None:
    found = re.fullmatch(r"([+-]?\d{1,6})(\.0*)?", str(value).strip().replace("−", "-"))
    return int(found[1]) if found else None


def flag(value: object) -> bool | None:
    """A box, in which the text "false" is no tick. None if it says neither."""
    return YES_OR_NO.get(word(value)) if isinstance(value, str | int) else None


def word(value: object) -> str:
    """One of a fixed set of choices, however it was typed."""
    return str(value).strip().casefold()


def needed(value: object, field: str) -> int:
    number = whole(value)
    if number is None:
        shown = "missing" if value in (None, "") else f"{quoted(value)}, not a whole number"
        raise Invalid(f"{field} is {shown}.")
    return number


def figure(data: Data, path: str, owner: str = "") -> int:
    """For a field that shows as 0 when it is left empty."""
    value = at(data, path)
    return 0 if value in (None, "") else needed(value, f"{owner} {path}".lstrip())


def capped(value: int, low: int, high: int, what: str, remarks: list[str]) -> int:
    allowed = min(max(value, low), high)
    if allowed != value:
        remarks.append(f"{what} is {value:,}, so {allowed:,} is used.")
    return allowed


def kilograms(text: str, usual_unit: str) -> float | None:
    found = re.match(
        r"\s*(\d{1,3}(?:,\d{3})+(?!\d)|\d{1,9})(?:[.,](\d{1,9}))?\s*([a-z#]*)\.?\s*(?:$|[(/])",
        text.casefold(),
    )
    if not found or (unit := found[3] or usual_unit) not in KG_PER_UNIT:
        return None
    return round(float(f"{found[1].replace(',', '')}.{found[2] or 0}") * KG_PER_UNIT[unit], 3)


def rack(weapons: MutableMapping[str, Data], id: str, weapon: Data) -> str:
    """Gives the id that it has there. A spare is left out, and a namesake gets a number."""
    stem = id[:100] or "weapon"
    names = (stem, *(f"{stem}_{n}" for n in range(2, len(weapons) + 2)))
    name = next(name for name in names if weapons.get(name, weapon) == weapon)
    if name not in weapons and len(weapons) == MOST_WEAPONS:
        raise Invalid(f"Kyberlink reads only {MOST_WEAPONS} weapons.")
    weapons[name] = weapon
    return name


def quoted(value: object) -> str:
    return f'"{printable(str(value)[:40])}"'


def listed(names: Iterable[str]) -> str:
    shown = [quoted(name) for name in dict.fromkeys(names)]
    more = len(shown) - NAMES_LISTED
    return ", ".join(shown[:NAMES_LISTED]) + (f" and {more} more" if more > 0 else "")
