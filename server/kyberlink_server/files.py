"""What the files that people give us share: reading a file, and parsing JSON or TOML."""

import json
import re
import tomllib
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Any

from kyberlink_rules.core.errors import Invalid, printable

Pairs = list[tuple[str, Any]]

MAX_DEPTH = 64
TOO_DEEP = f"it is nested too deeply. Kyberlink reads {MAX_DEPTH} levels."
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_NOT_TEXT = {"image/": "a picture", "pdf": "a PDF", "zip": "a zip archive or an office document"}
# Normalising takes the square of a run of accents, so it is done a stretch at a time.
_STRETCH = re.compile(r"(?s).{1,100}[^\x00-\x7f]{0,30}")
_CURLY = ("“", "”", "„", "\N{LEFT SINGLE QUOTATION MARK}", "’")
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
    except ValueError:
        raise Invalid("no file can have that name.") from None


def text_of(saved: bytes, expected: str, *, hard_spaces: bool = False) -> str:
    """`expected` is a sentence for someone who has given a file that is not text."""
    import chardet  # a server that is never given a file need not load it

    found = chardet.detect(saved, max_bytes=len(saved) or 1, include_encodings=ENCODINGS)
    if not found["encoding"]:
        kinds = (kind for word, kind in _NOT_TEXT.items() if word in str(found["mime_type"]))
        raise Invalid(f"it is {next(kinds, 'not text')}. {expected}")
    try:
        text = saved.decode(found["encoding"])
    except UnicodeError:
        raise Invalid(
            "its text is damaged or in a rare encoding. Save it again as UTF-8."
        ) from None
    # macOS may keep an accent apart from its letter.
    text = _STRETCH.sub(lambda some: unicodedata.normalize("NFC", some[0]), text)
    if not hard_spaces:
        text = text.replace("\N{NO-BREAK SPACE}", " ")  # as in what is copied from a web page
    start = text.lstrip()
    if not start:
        raise Invalid("it is empty.")
    if start.startswith("```"):
        raise Invalid("it was copied with the ``` lines around it. Remove those.")
    if start.startswith("{\\rtf"):
        raise Invalid("it was saved as rich text. Save it again as plain text.")
    return text


def harmless(text: str) -> str:
    """A name in a file must not steer the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def from_json(text: str | bytes, object_of: Callable[[Pairs], Any], hint: str = "") -> Any:
    """`object_of` decides what becomes of a key that is given twice."""
    return _parsed(lambda: json.loads(text, object_pairs_hook=object_of), f"JSON{hint}")


def from_toml(text: str) -> Any:
    if _LONG_KEY.search(text):
        raise Invalid(TOO_DEEP)
    return _parsed(lambda: tomllib.loads(text), "TOML", text)


def _parsed(parse: Callable[[], Any], form: str, text: str = "") -> Any:
    try:
        return parse()
    except RecursionError:
        raise Invalid(TOO_DEEP) from None
    except UnicodeDecodeError:
        raise
    except ValueError as error:
        if isinstance(error, json.JSONDecodeError):
            cause = _likely_cause(error)
        else:
            cause = _likely_slip(str(error), text) if text else ""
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


def _likely_slip(problem: str, text: str) -> str:
    """The TOML parser gives its place only in its message."""
    place = re.search(r"at line (\d+), column (\d+)", problem)
    if place is None:
        return " A bracket or a quotation mark is never closed." if "end of doc" in problem else ""
    line = text.split("\n")[int(place[1]) - 1]
    rest = line[int(place[2]) - 1 :]
    curly = rest.startswith(_CURLY) or (not rest and line.rstrip(" ,}]").endswith(_CURLY))
    slips = {
        'Use straight quotation marks ("), and not curly ones.': curly,
        "Use a plain hyphen (-) for a minus sign.": rest.startswith(("−", "–")),
        "Write true and false in small letters.": rest.casefold().startswith(("true", "false")),
        "That name or heading is given twice.": "overwrite" in problem or "twice" in problem,
        "Whatever is in { } must be on one line, with no comma at its end.": "{" in line
        and rest.strip(" ,") in ("", "}"),
        "A quotation mark is missing.": not rest and line.count('"') % 2 == 1,
        "A comma or a ] is missing before this.": "Unclosed array" in problem,
        "Text needs quotation marks around it.": "Invalid value" in problem and rest[:1].isalpha(),
        "Write name = value, with _ for any space in the name.": "Expected '='" in problem,
    }
    hint = next((f" {words}" for words, fits in slips.items() if fits), "")
    return f"{hint} The line reads: {printable(line.strip())}"
