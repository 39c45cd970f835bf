"""What scenarios and character files share: reading a file, and parsing JSON or TOML."""

import json
import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from kyberlink_rules.core.errors import Invalid

Pairs = list[tuple[str, Any]]

MAX_DEPTH = 64
TOO_DEEP = f"it is nested too deeply. Kyberlink reads {MAX_DEPTH} levels."
# The TOML parser's work grows with the square of a dotted key's length.
_LONG_KEY = re.compile(
    rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{MAX_DEPTH}}}"""
)


def start_of(path: Path, limit: int) -> bytes:
    """One byte past the limit is enough to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise Invalid(f"{error.strerror}.") from None


def from_json(text: str | bytes, object_of: Callable[[Pairs], Any], hint: str = "") -> Any:
    """`object_of` decides what becomes of a key that is given twice."""
    return _parsed(lambda: json.loads(text, object_pairs_hook=object_of), f"JSON{hint}")


def from_toml(text: str) -> Any:
    if _LONG_KEY.search(text):
        raise Invalid(TOO_DEEP)
    return _parsed(lambda: tomllib.loads(text), "TOML")


def _parsed(parse: Callable[[], Any], form: str) -> Any:
    try:
        return parse()
    except RecursionError:
        raise Invalid(TOO_DEEP) from None
    except UnicodeDecodeError:
        raise
    except ValueError as error:
        cause = _likely_cause(error) if isinstance(error, json.JSONDecodeError) else ""
        raise Invalid(f"it is not valid {form}: {str(error)[:200]}.{cause}") from None


def _likely_cause(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if not rest or error.msg.startswith("Unterminated"):
        return " It seems to be cut short." if before else ""
    if rest.startswith(("//", "/*", "#")):
        return " JSON allows no comments."
    if rest.startswith(("“", "”", "'")):
        return ' JSON needs straight double quotes (").'
    if before.endswith(",") and rest.startswith(("]", "}")):
        return " Remove the comma before that bracket."
    return ""
