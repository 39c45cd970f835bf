"""Every phrase that the installed Kyberlink may show in Foundry."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import kyberlink_rules

from . import game_data, python_source, template_source
from .wordings import SLOT, phrases_in

SERVER, RULES = Path(__file__).parents[1], Path(kyberlink_rules.__file__).parent
# These speak in the terminal, to programs, or at the practice table.
_ELSEWHERE = (
    *("account.py", "app.py", "cli.py", "journal.py", "module_files.py", "scenario.py"),
    *("serving.py", "forecasting/simulation.py", "forecasting/terminal.py", "practice/"),
    *("house_rules/checking.py", "importers/showing.py", "foundry/gm_panel/markdown_log.py"),
    *("foundry_module/", "translating/", "safekeeping/"),
)
# A lone word in these is a key in another program's data.
_READERS = ("importers/", "systems/")


@cache
def all_phrases() -> Sequence[str]:
    """In the order of their files, so that those of one window or power stand together."""
    found: dict[str, str] = {}
    for wording in _wordings():
        for phrase in phrases_in(wording):
            found.setdefault(gist(phrase), phrase)
    return list(found.values())


def gist(phrase: str) -> str:
    """The module tells phrases apart by their words, and not by their placeholders' names."""
    return SLOT.sub("{}", phrase)


def _wordings() -> Iterator[str]:
    for path in sorted(SERVER.glob("foundry/templates/**/*.html")):
        yield from template_source.wordings(path.read_text("utf-8"))
    for package in (SERVER, RULES):
        for path in sorted(package.rglob("*.py")):
            name = path.relative_to(package).as_posix()
            if not name.startswith(_ELSEWHERE):
                found = python_source.wordings(path.read_text("utf-8"))
                yield from (one for one in found if " " in one or not name.startswith(_READERS))
    yield from game_data.wordings()
