"""Names: between a sheet's and their ids, and in a sentence."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

T = TypeVar("T")


def id_of(name: str, spellings: Mapping[str, str]) -> str:
    """`Piloting (Space)` is `piloting_space`."""
    id = re.sub(r"[\W_]+", "_", name.casefold())[:200].strip("_")
    return spellings.get(id, id)


def by_id(named: Mapping[str, T], field: str, id_of: Callable[[str], str]) -> dict[str, T]:
    """For a sheet's `__post_init__`, where a `ValueError` becomes a refusal."""
    # A divider like "---" has no id.
    entries = [(id, value) for name, value in named.items() if (id := id_of(name))]
    if len(dict(entries)) < len(entries):
        raise ValueError(f"{field} has two spellings of one name")
    return dict(entries)


def listed(parts: Iterable[str]) -> str:
    *first, last = list(parts) or [""]
    return f"{', '.join(first)} and {last}" if first else last


def signed(number: int) -> str:
    """With a true minus sign."""
    return f"{number:+}".replace("-", "−")
