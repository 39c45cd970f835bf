"""Every phrase that the installed Kyberlink may show in Foundry."""

from collections.abc import Iterator
from pathlib import Path

import kyberlink_rules
from kyberlink_rules import GAMES

from ..narration import amount
from . import python_source, template_source
from .wordings import SLOT, phrases_in

SERVER, RULES = Path(__file__).parents[1], Path(kyberlink_rules.__file__).parent
# These speak in the terminal, to programs, or at the practice table.
_ELSEWHERE = (
    *("account.py", "app.py", "cli.py", "journal.py", "module_files.py", "scenario.py"),
    *("serving.py", "forecasting/simulation.py", "forecasting/terminal.py", "practice/"),
    *("house_rules/checking.py", "importers/showing.py", "foundry/markdown_log.py"),
    *("foundry_module/", "translating/"),
)


def all_phrases() -> list[str]:
    """In the order of their files, so that those of one window or power stand together."""
    found: dict[str, str] = {}
    for wording in _wordings():
        for phrase in phrases_in(wording):
            first = found.setdefault(gist(phrase), phrase)
            # The module adds a capital where the English has one, but never takes one away.
            if first[0].isupper() and phrase[0].islower():
                found[gist(phrase)] = phrase
    return list(found.values())


def gist(phrase: str) -> str:
    """The module heeds neither capitals nor the placeholders' names."""
    return SLOT.sub("{}", phrase).lower()


def _wordings() -> Iterator[str]:
    for path in sorted(SERVER.glob("foundry/templates/**/*.html")):
        yield from template_source.wordings(path.read_text("utf-8"))
    for package in (SERVER, RULES):
        for path in sorted(package.rglob("*.py")):
            if not path.relative_to(package).as_posix().startswith(_ELSEWHERE):
                yield from python_source.wordings(path.read_text("utf-8"))
    yield from _inflected()


def _inflected() -> Iterator[str]:
    """Words that no file spells out, because they are made from ids or from other words."""
    for game in GAMES.values():
        for plural in game.resources.values():
            yield from (f"{{number}} {plural}", amount(1, plural))
