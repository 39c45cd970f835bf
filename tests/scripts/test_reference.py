import runpy
from pathlib import Path

import pytest

from kyberlink_rules import GAMES

SCRIPT = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "reference.py"))
each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@each_game
def test_the_manuals_reference_is_what_the_rules_say(game):
    written = (SCRIPT["DOCS"] / SCRIPT["PAGES"][game.id].file).read_text("utf-8")
    assert written == SCRIPT["page"](game), "Run: .venv/bin/python scripts/reference.py"


@each_game
def test_it_has_every_power_with_what_is_automatic(game):
    entries = SCRIPT["page"](game).split("\n### ")[1:]
    assert {entry.partition("\n")[0] for entry in entries} == {p.name for p in game.powers.values()}
    assert all("**Automatic.**" in entry for entry in entries)
