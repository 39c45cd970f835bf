"""Under the GM's word, any use in any state is carried out whole or refused, and can be undone."""

import os
from random import Random

import msgspec
import pytest

from kyberlink_rules.core import commands, engine
from kyberlink_rules.core.errors import Forbidden, Refusal
from kyberlink_rules.core.events import Ruled
from kyberlink_rules.core.records import Question, Resources
from kyberlink_server import stories
from kyberlink_server.narration import narrate
from tests.rules.monkey import MONKEYS
from tests.rules.test_fuzz import assert_whole, through_json

ROUNDS = int(os.environ.get("KYBERLINK_FUZZ_SEEDS", 3))
AMOUNTS = {
    "gurps": ["+3", "-12"],
    "ffg": ["1 force", "-1 force", "2 boost, -3 difficulty"],
    "d6": ["+2D+1", "-9D", "-1"],
    "d6_pi": ["+2D+1", "-9D", "-1"],
}
# Armour or distance can stop these after their rolls have succeeded.
MAY_FALL_SHORT = ("force_strike", "flying_leap", "apportation")


def random_word(rng, game):
    word = {"overrule": True}
    if rng.random() < 0.6:
        word |= {"outcome": rng.choice(["success", *game.parlance.outcomes])}
        word |= {"margin": rng.choice([1, 1, 30])}
    if rng.random() < 0.2:
        on = rng.choice(["user", "user", "resistance"])
        word["modifiers"] = [{"amount": rng.choice(AMOUNTS[game.id]), "on": on}]
    return word


def try_out(monkey, table, rng, use):
    """Returns how many refusals were overruled."""
    before, word = table.records(), random_word(rng, monkey.game)
    raw = monkey.random_use(rng, table, use, rng.choice(["jedi", *monkey.cast]))
    command = commands.parse(raw | {"word": word, "ask": rng.random() < 0.5})
    try:
        outcome = engine.resolve(table.state, command, table.rng, table.games)
    except Forbidden as forbidden:
        pytest.fail(f"{raw} was not overruled: {forbidden}")
    except Refusal:
        return 0
    outcome.apply_to(table.state)
    assert_whole(table.state)
    changed = list(filter(None, outcome.changes.values()))
    assert all(through_json(record, monkey.game) == record for record in changed)
    for record in (one for one in changed if isinstance(one, Resources)):
        assert all(n >= 0 for id, n in record.values.items() if id not in ("hp", "fp"))
    if "outcome" in word and outcome.worked is not None and raw["power"] not in MAY_FALL_SHORT:
        assert outcome.worked == word["outcome"].endswith("success")
    story = stories.decode(stories.encode(1, outcome.events, outcome.names, ""), undone=False)
    assert all(line.text for line in narrate(story.events, story.names, monkey.game))
    assert b"lurker" not in msgspec.json.encode([e for e in story.public if isinstance(e, Ruled)])
    for question in table.questions:
        if (Question, question.id) not in before:
            table.do("answer", question=question.id, choice=question.query.options[0].choice)
    if rng.random() < 0.85:  # or else the game goes on from what the GM allowed
        table.do("undo")
        assert table.records() == before
    return sum(isinstance(e, Ruled) and e.word == "overrule" for e in outcome.events)


@pytest.mark.parametrize("seed", range(ROUNDS))
@pytest.mark.parametrize("monkey", MONKEYS.values(), ids=MONKEYS)
def test_an_overruled_use_of_any_power_leaves_the_table_whole_and_can_be_undone(monkey, seed):
    rng, overruled = Random(seed), 0
    uses = rng.sample(monkey.uses, len(monkey.uses))
    table = monkey.new_table(seed)
    for step, _ in enumerate(monkey.play_out(seed, table, 40)):
        for question in table.questions:
            table.do("answer", question=question.id, choice=question.query.default)
        for n in range(4):
            overruled += try_out(monkey, table, rng, uses[(4 * step + n) % len(uses)])
    assert overruled


def played(table, raw, seed):
    try:
        return engine.resolve(table.state, commands.parse(raw), Random(seed), table.games).events
    except Refusal as refusal:
        return str(refusal)


@pytest.mark.parametrize("monkey", MONKEYS.values(), ids=MONKEYS)
def test_a_word_that_says_nothing_changes_no_roll_and_no_question(monkey):
    rng, table = Random(0), monkey.new_table(0)
    for step, _ in enumerate(monkey.play_out(0, table, 2)):
        for question in table.questions:
            table.do("answer", question=question.id, choice=question.query.default)
        for use in monkey.uses:
            raw = monkey.random_use(rng, table, use, "jedi") | {"ask": True}
            assert played(table, raw | {"word": {}}, step) == played(table, raw, step), raw
