"""A table's house rules as a file: reading one, the examples, and what is in force."""

import io
from importlib.resources import files as packaged
from typing import Any

from kyberlink_rules import GAMES
from kyberlink_rules.core.errors import Invalid
from kyberlink_rules.core.house.house_rules import Adopt
from kyberlink_rules.core.house.rulebook import recipes_in
from kyberlink_rules.core.reading import Id, Name, Strict, read, require_storable
from kyberlink_rules.core.records import Rulebook

from .. import files

MAX_BYTES = 100_000
TOO_LARGE = f"it is too large. House rules may be {MAX_BYTES // 1000} KB."


class Sent(Strict, frozen=True):
    """Loads house rules from a file's text and `name`, or `remove`s them. It cannot be undone."""

    do: str
    id: Id | None = None
    toml: str | None = None
    name: Name = ""
    remove: bool = False


def command_from(raw: object) -> Adopt:
    sent = read(raw, Sent)
    if sent.remove == (sent.toml is not None):
        raise Invalid('Give either "toml" or "remove".')
    try:
        return Adopt() if sent.toml is None else from_file(sent.name, sent.toml.encode())
    except Invalid as reason:
        raise Invalid(f"toml: {reason}") from None


def from_file(name: str, saved: bytes) -> Adopt:
    """Raises `Invalid`, with a reason that begins "it"."""
    if len(saved) > MAX_BYTES:
        raise Invalid(TOO_LARGE)
    text = files.text_of(saved, "House rules are plain text, as Notepad saves it.")
    text = io.StringIO(text, newline=None).read()
    rules = files.from_toml(text)
    require_storable(rules)
    return Adopt(rules, name, text)


def example(ruleset: str) -> str:
    return (packaged(__name__) / "examples" / f"{ruleset}.toml").read_text("utf-8")


def summary(book: Rulebook) -> dict[str, Any]:
    recipes, faults = recipes_in(GAMES[book.id], book)
    lost = [f"{id}, {why} This release cannot play it." for id, why in faults.items()]
    return {
        "name": book.name,
        "rulings": dict(book.rulings),
        "powers": {id: recipe.name for id, recipe in recipes.items()},
        "problems": [*book.problems, *lost],
    }


def as_written(value: object) -> str:
    """A ruling's value, as the file spells it."""
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:.10g}" if isinstance(value, float) else str(value)
