"""House rules for a test's table."""

import tomllib
from contextlib import suppress
from math import sqrt
from random import Random

import pytest

from kyberlink_rules import GAMES
from kyberlink_rules.core import commands, engine
from kyberlink_rules.core.errors import Refusal
from kyberlink_rules.core.house.house_rules import Adopt, revised
from kyberlink_rules.core.house.rulebook import game_of
from kyberlink_rules.core.records import Character, Rulebook
from kyberlink_rules.tactics.suggestions import suggest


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


def copy_of(body):
    return f'[[power]]\nname = "Copy"\n{body}'


def taught(ruleset, member, power, upgrades=()):
    """The member of a cast, with that power and no other."""
    known = {
        "gurps": {"skills": {power: 15}},
        "ffg": {"powers": {power: dict(upgrades)}},
    }.get(ruleset, {"powers": [power]})
    return member | {"sheet": member["sheet"] | known}


def assert_odds_hold(table, use, runs=200):
    command, rng = commands.parse(use), Random(1)
    chance = float(engine.preview(table.play, command).chance)
    worked = sum(bool(engine.resolve(table.state, command, rng, GAMES).worked) for _ in range(runs))
    leeway = 4 * sqrt(chance * (1 - chance) / runs) + (0 < chance < 1) / runs
    assert worked / runs == pytest.approx(chance, abs=leeway)
    return chance


def _standing(table):
    game = table.play.game
    return {
        one.id: (
            [table.resource(one.id, id) for id in game.resources],
            {game.statuses[id].name: left for id, left in table.statuses(one.id).items()},
            len(table.sustaining(one.id)),
        )
        for one in table.state.all(Character)
    }


def assert_alike(seat, id, body, targets, options=None, *, use=None, tactics=False):
    """On the same dice, the recipe does all that the built-in power does.

    `seat(power, seed)` makes a table where "jedi" knows only that power. `use` has the options that
    pick one of the built-in power's uses.
    """

    def play_out(power, options, seed):
        table = brewed(seat(power, seed), copy_of(body))
        table.rng, game, worked = Random(seed), table.play.game, False
        advice = suggest(table.state, game, "jedi") if tactics else ()
        seen = [(one.power == power, one.targets, one.chance) for one in advice]
        for _ in range(2):
            with suppress(Refusal):
                odds = table.odds("jedi", power, *targets, **options)
                told = table.use("jedi", power, *targets, **options)
                rolls = [(roll.actor, roll.pool, roll.total) for roll in told.rolls()]
                seen += [odds.chance, odds.costs, odds.price, told.worked, rolls, _standing(table)]
                worked = worked or told.worked
            table.wait(2)
        for who in ("guard", "jedi"):
            injury = {"level": "wounded"} if game.injuries else {"amount": 1}
            table.do("harm", target=who, **injury)
            seen += [_standing(table)]
            table.wait(130)
        return worked, [*seen, _standing(table)]

    options = options or {}
    games = [
        (play_out(id, options | (use or {}), n), play_out("copy", options, n)) for n in range(8)
    ]
    for built_in, copy in games:
        assert copy == built_in
    assert any(worked for (worked, _), _ in games)


def mistake_in(table, body):
    """What is said of the one power of a file, after its name."""
    (problem,) = load(table, copy_of(body))
    assert problem.startswith("Copy, ")
    assert "copy" not in table.play.game.powers
    return problem.removeprefix("Copy, ")
