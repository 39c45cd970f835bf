"""Remembering what follows from a character's sheet, so that it is worked out once."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from ..core.fighting import by_sheet
from ..core.records import Character

T = TypeVar("T")

MOST_NOTES = 512  # of one sheet


@by_sheet
def _notebook(character: Character) -> dict[Hashable, Any]:
    return {}


def noted(character: Character, key: Hashable, make: Callable[[], T]) -> T:
    """The key must hold all that it depends on, apart from the sheet."""
    notes = _notebook(character)
    found: T | None = notes.get(key)
    if found is None:
        found = make()
        if len(notes) >= MOST_NOTES:
            notes.clear()
        notes[key] = found
    return found
