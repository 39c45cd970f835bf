"""House rules for a test's table."""

import tomllib

from kyberlink_rules import GAMES
from kyberlink_rules.core.house_rules import Adopt, revised
from kyberlink_rules.core.records import Rulebook
from kyberlink_rules.core.rulebook import game_of


def load(table, toml):
    """Returns the problems."""
    table.send(Adopt(tomllib.loads(toml), "rules.toml", toml))
    return list(table.state.get(Rulebook, table.ruleset).problems)


def brewed(table, toml):
    assert load(table, toml) == []
    return table


def game_with(ruleset, toml):
    """The game with the file's powers. Its rulings need a table."""
    book = revised(GAMES[ruleset], Rulebook(ruleset), Adopt(tomllib.loads(toml)))
    assert book.problems == ()
    return game_of(GAMES[ruleset], book)
