import re

import pytest

from kyberlink_rules import GAMES
from scripts.house_reference import MARKED, PAGES, reference, rewritten
from tests.rules.brewing import game_with


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_blocks_in_the_manual_are_those_of_the_rules(page):
    written = page.read_text("utf-8")
    assert written == rewritten(written), "Run: .venv/bin/python -m scripts.house_reference"


def test_each_game_has_one_reference():
    found = [game for page in PAGES for _, game, _ in MARKED.findall(page.read_text("utf-8"))]
    assert sorted(found) == sorted(GAMES)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_field_and_block_is_explained(game):
    rows = [row.split("|") for row in reference(game).splitlines() if row.startswith("| `")]
    assert rows
    assert [row[1] for row in rows if not row[2].strip()] == []
    assert [row[1] for row in rows if not (row[3].strip() or row[2].strip().endswith("."))] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_power_that_a_page_writes_out_loads(page):
    text = page.read_text("utf-8")
    (toml,) = re.findall(r"(?s)```toml\n(.*?)```", text)
    ruleset = found[2] if (found := MARKED.search(text)) else "gurps"
    assert game_with(ruleset, toml).powers.keys() > GAMES[ruleset].powers.keys()
