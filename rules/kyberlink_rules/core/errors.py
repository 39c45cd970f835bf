"""The ways in which a command is refused. A refusal changes nothing."""

from collections.abc import Iterable
from difflib import get_close_matches


class Refusal(Exception):
    code: str


class Invalid(Refusal):
    """The command is malformed, or names something unknown."""

    code = "invalid"


class NotAllowed(Refusal):
    """The rules forbid it."""

    code = "not_allowed"


class Forbidden(NotAllowed):
    """The rules forbid it, but could carry it out if the GM said so."""


def printable(name: object) -> str:
    """Someone else's text, made short and safe to quote in a refusal."""
    return str(name)[:80].encode(errors="backslashreplace").decode()


def unknown(field: str, name: object, known: Iterable[str]) -> Invalid:
    """Refuse a name, suggesting the nearest one that exists."""
    shown = printable(name)
    names = sorted(known)
    if nearest := get_close_matches(shown.lower(), names, n=1):
        return Invalid(f'{field}: "{shown}" is unknown. Did you mean "{nearest[0]}"?')
    hint = f" Choose from: {', '.join(names)}." if 0 < len(names) <= 20 else ""
    return Invalid(f'{field}: "{shown}" is unknown.{hint}')
