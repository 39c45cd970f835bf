"""Any recipe is refused by its field, or gives a power that is as sound as a built-in one."""

import os
import re
from contextlib import suppress
from random import Random

import pytest
from msgspec import inspect

from kyberlink_rules import GAMES
from kyberlink_rules.core import commands, engine
from kyberlink_rules.core.errors import Invalid, Refusal
from kyberlink_rules.core.house.house_rules import Adopt
from kyberlink_rules.core.house.rulebook import sound_recipe
from kyberlink_rules.core.house.understanding import bare
from kyberlink_rules.core.records import Character
from kyberlink_rules.tactics.suggestions import suggest
from kyberlink_server.narration import narrate
from tests.rules.brewing import assert_odds_hold, taught
from tests.rules.monkey import JUNK, MONKEYS
from tests.rules.test_fuzz import assert_whole

SEEDS = range(int(os.environ.get("KYBERLINK_FUZZ_SEEDS", 15)))
USERS = ["jedi", "adept", "lurker"]
SUMS = ["willpower + 1", "2 x activations", "points + daze", "force_rating x discipline"]
DIFFICULTIES = ["easy", "opposed", "easy or opposed", "moderate + proximity + relationship"]
# What a field of text may sensibly hold.
_WORDS = {
    "amount damage bonus rounds": [*SUMS, "+1D"],
    "control sense alter": [*DIFFICULTIES, "5 + 3 per extra target"],
    "rolls fighting": ["+1D", "-2D+1", "-10D"],
    "check opposed_by": ["discipline", "coercion", "ranged_heavy"],
    "skill against resisted_with": ["willpower", "strength", "dodge"],
    "upgrade commit_upgrade": ["daze"],
    "upgrades": ["daze", "range", "magnitude"],
    "dice": ["1d-3 cr", "6d (2) imp", "2d", "half alter", "sense", "-1D", "dexterity", "alter"],
    "skills": ["combat", "stealth"],
    "defaults_to": ["confuse"],
    "needs": ["sense force", "sense"],
    "icon": ["dead"],
}
WORDS = {field: words for fields, words in _WORDS.items() for field in fields.split()}


def anything(rng, shape, field=""):
    """A value of that shape, with most of what is optional left out."""
    match bare(shape):
        case inspect.UnionType(types=types):
            return anything(rng, rng.choice(types), field)
        case inspect.StructType(fields=fields, tag=tag):
            often = 0.4 if tag else 0.2
            given = [f for f in fields if f.required or rng.random() < often + (f.name == "status")]
            tagged = {"block": tag} if tag else {}
            return tagged | {f.name: anything(rng, f.type, f.name) for f in given}
        case inspect.VarTupleType(item_type=item):
            return [anything(rng, item, field) for _ in range(rng.randint(1, 4))]
        case inspect.DictType(key_type=key, value_type=value):
            return {anything(rng, key, field): anything(rng, value, field)}
        case inspect.LiteralType(values=values):
            return "own" if "own" in values and rng.random() < 0.6 else rng.choice(values)
        case inspect.IntType(ge=low, le=high) | inspect.FloatType(ge=low, le=high):
            return rng.choice([low, high, *(min(high, max(low, n)) for n in (1, 1, 2, 2, 3, 5))])
        case inspect.BoolType():
            return rng.random() < 0.7
        case inspect.StrType():
            return rng.choice(WORDS.get(field, ["{subject} <b> {0} {} {x"]))
    return None


def any_recipe(rng, game):
    """With no fewer blocks than it draws first, since a short one is likelier to be sound."""
    shape, least = inspect.type_info(game.recipe_type), rng.randint(1, 3)
    while True:
        recipe = anything(rng, shape) | {"name": "Copy"}
        if len(recipe["blocks"]) < least:
            continue
        if rng.random() < 0.1:
            spoilt = rng.choice([recipe, recipe["blocks"][0]])
            spoilt[rng.choice([key for key in spoilt if key != "name"])] = rng.choice(JUNK)
        try:
            sound_recipe(game, recipe, {})
        except Invalid as problem:
            said = str(problem)
        else:
            return recipe
        assert re.match(r"[a-z_]+", said)[0] in game.recipe_type.__struct_fields__, said


def any_use(rng, monkey, table):
    who = rng.choice(USERS)
    fields = table.play.game.powers["copy"].fields(table.state.get(Character, who), {})
    options = {f.id: monkey.random_value(rng, f) for f in fields if rng.random() < 0.15}
    targets = rng.sample(list(monkey.cast), rng.choice([0, 1, 1, 2]))
    return {"do": "use", "actor": who, "power": "copy", "targets": targets, "options": options}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("ruleset", GAMES)
def test_whatever_recipe_is_accepted_can_be_weighed_played_told_and_removed(ruleset, seed):
    rng, monkey = Random(seed), MONKEYS[ruleset]
    cast = dict(monkey.cast)
    recipe = any_recipe(rng, monkey.game)
    for who in USERS:
        cast[who] = taught(
            ruleset, cast[who], "copy", dict.fromkeys(recipe.get("upgrades") or (), 1)
        )
    table = monkey.table_type(seed=seed, settings=monkey.own.SETTINGS, **cast)
    table.send(Adopt({"power": [recipe]}))
    weighed = ruleset == "gurps"  # whose odds are enumerated in its own tests

    for step in range(14):
        if step in (0, 7):
            for suggestion in suggest(table.state, table.play.game, "adept")[:1]:
                for command in suggestion.course.commands:
                    table.send(command)
        use = any_use(rng, monkey, table)
        with suppress(Refusal):
            doubtful = 0 < engine.preview(table.play, commands.parse(use)).chance < 1
            # In a combat, the rolls may wait for later turns.
            if doubtful and not (weighed or table.play.clock.combat):
                weighed = True
                assert_odds_hold(table, use, runs=40)
        for raw in (use, rng.choice(monkey.anything_but_a_use(rng, table, step))):
            with suppress(Refusal):
                told = table.send(commands.parse(raw))
                names = {id: id for event in told.events for id in event.about}
                assert all(line.text for line in narrate(told.events, names, table.play.game))
                assert "lurker" not in repr(told.to_players.events)
            assert_whole(table.state)
        assert all(
            one.reminder for who in cast for one in table.play.game.bearings(table.play, who)
        )

    table.send(Adopt())
    table.wait(3600)
    assert all("copy" not in [*table.statuses(who), *table.sustaining(who)] for who in cast)
