"""Whatever is asked of a table, it answers or refuses, and stays whole."""

import os
from random import Random

import msgspec
import pytest

from kyberlink_rules.core import commands
from kyberlink_rules.core.errors import Refusal
from kyberlink_rules.core.records import (
    AnyRecord,
    Character,
    Commons,
    Effect,
    Memo,
    Question,
    Resources,
    Sheet,
    Token,
)
from kyberlink_rules.core.state import State
from kyberlink_server import stories
from kyberlink_server.narration import narrate
from tests.rules.monkey import MONKEYS
from tests.rules.table import Told

STEPS = int(os.environ.get("KYBERLINK_FUZZ_STEPS", 60))


def seeds(one_in=1):
    """For each game, as many as it has powers, and for the lesser tests a share of that."""
    tables = []
    for id, monkey in MONKEYS.items():
        count = int(os.environ.get("KYBERLINK_FUZZ_SEEDS", len(monkey.game.powers)))
        tables += [pytest.param(monkey, n, id=f"{id}-{n}") for n in range(0, count, one_in)]
    return pytest.mark.parametrize(("monkey", "seed"), tables)


def assert_whole(state):
    for effect in state.all(Effect):
        assert state.get(Character, effect.subject)
        assert all(state.get(Effect, id) for id in (effect.parent, effect.tied_to) if id)
        assert not effect.sustained or state.owned.get((Effect, effect.id))
    characters = {character.id for character in state.all(Character)}
    assert {resources.id for resources in state.all(Resources)} == characters
    assert {token.character for token in state.all(Token)} <= characters
    assert all(set(question.participants) <= characters for question in state.all(Question))
    assert all(set(memo.about) <= characters for memo in state.all(Memo))
    assert all(count >= 0 for commons in state.all(Commons) for count in commons.values.values())


def through_json(record, game):
    def game_type(marker, fields):
        return msgspec.convert(fields, game.sheet_type if marker is Sheet else game.settings_type)

    return msgspec.json.decode(msgspec.json.encode(record), type=AnyRecord, dec_hook=game_type)


@seeds()
def test_a_random_command_gets_a_result_or_a_refusal_and_leaves_the_table_whole(monkey, seed):
    table, used, refused = monkey.new_table(seed), set(), 0
    for command, outcome in monkey.play_out(seed, table, STEPS):
        assert_whole(table.state)
        if outcome is None:
            refused += 1
            continue
        used |= {command.power} if isinstance(command, commands.Use) else set()
        assert outcome.preview is None or 0 <= outcome.preview.chance <= 1
        changed = filter(None, outcome.changes.values())
        assert all(through_json(record, monkey.game) == record for record in changed)
        told = Told(outcome.events)
        # Every sentence has its values, every status its words, and the journal can hold them.
        story = stories.encode(1, outcome.events, outcome.names, monkey.game.id)
        stored = stories.decode(story, undone=False)
        assert all(line.text for line in narrate(stored.events, stored.names, monkey.game))
        assert all(who in outcome.names for event in told.events for who in event.about)
        assert b"lurker" not in msgspec.json.encode(told.to_players.events)
    assert monkey.featured(seed) in used
    assert refused


@seeds(one_in=16)
def test_a_table_restored_from_json_plays_on_exactly_as_the_original(monkey, seed):
    original, restored = monkey.new_table(seed), monkey.new_table(seed)
    plays = (monkey.play_out(seed, table, STEPS) for table in (original, restored))
    for first, second in zip(*plays, strict=True):
        assert first == second
        state = State()
        state.seq, state.ruleset = restored.state.seq, restored.state.ruleset
        records = restored.records(undone=True).items()
        state.apply({key: through_json(record, monkey.game) for key, record in records})
        restored.state = state


@seeds(one_in=5)
def test_undo_straight_after_any_action_restores_the_table(monkey, seed):
    table, rng, undone = monkey.new_table(seed), Random(seed), 0
    for _ in monkey.play_out(seed, table, STEPS):
        before = table.records()
        passing = [{"do": rng.choice(list(monkey.game.milestones))}, {"do": "wait", "seconds": 70}]
        use = monkey.likely_use(rng, table) | {"ask": rng.random() < 0.3}
        raw = rng.choice([use] * 8 + passing * (not table.questions))
        try:
            table.send(commands.parse(raw))
        except Refusal:
            continue
        for question in table.questions:
            if (Question, question.id) not in before and rng.random() < 0.7:
                table.do(
                    "answer", question=question.id, choice=rng.choice(question.query.options).choice
                )
        table.do("undo")
        undone += 1
        assert table.records() == before
    assert undone
