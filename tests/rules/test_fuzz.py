"""Whatever is asked of a table, it answers or refuses, and stays whole."""

import os
from random import Random

import msgspec
import pytest

from kyberlink_rules.core import commands
from kyberlink_rules.core.errors import Refusal
from kyberlink_rules.core.events import Note
from kyberlink_rules.core.records import (
    AnyRecord,
    Character,
    Effect,
    Question,
    Resources,
    Sheet,
    Token,
)
from kyberlink_rules.core.state import State
from tests.rules.monkey import GURPS, featured, likely_use, new_table, play_out
from tests.rules.table import Told

SEEDS = range(int(os.environ.get("KYBERLINK_FUZZ_SEEDS", len(GURPS.powers))))
STEPS = 100


def assert_whole(state):
    for effect in state.all(Effect):
        assert state.get(Character, effect.subject)
        assert all(state.get(Effect, id) for id in (effect.parent, effect.tied_to) if id)
        assert not effect.sustained or state.owned.get((Effect, effect.id))
    characters = {character.id for character in state.all(Character)}
    assert {resources.id for resources in state.all(Resources)} == characters
    assert {token.character for token in state.all(Token)} <= characters
    assert all(set(question.participants) <= characters for question in state.all(Question))


def through_json(record):
    def game_type(marker, fields):
        return msgspec.convert(fields, GURPS.sheet_type if marker is Sheet else GURPS.settings_type)

    return msgspec.json.decode(msgspec.json.encode(record), type=AnyRecord, dec_hook=game_type)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_command_gets_a_result_or_a_refusal_and_leaves_the_table_whole(seed):
    table, used, refused = new_table(seed), set(), 0
    for command, outcome in play_out(seed, table, STEPS):
        assert_whole(table.state)
        if outcome is None:
            refused += 1
            continue
        used |= {command.power} if isinstance(command, commands.Use) else set()
        assert outcome.preview is None or 0 <= outcome.preview.chance <= 1
        assert all(through_json(record) == record for record in outcome.changes.values() if record)
        told = Told(outcome.events)
        assert len(told.notes) == len(told.of(Note))  # every sentence has its values
        assert all(who in outcome.names for event in told.events for who in event.about)
        assert b"lurker" not in msgspec.json.encode(told.to_players.events)
    assert featured(seed) in used
    assert refused


@pytest.mark.parametrize("seed", SEEDS[: len(SEEDS) // 10])
def test_a_table_restored_from_json_plays_on_exactly_as_the_original(seed):
    original, restored = new_table(seed), new_table(seed)
    both = zip(play_out(seed, original, STEPS), play_out(seed, restored, STEPS), strict=True)
    for first, second in both:
        assert first == second
        state = State()
        state.seq, state.ruleset = restored.state.seq, restored.state.ruleset
        state.apply({key: through_json(record) for key, record in restored.records().items()})
        restored.state = state


@pytest.mark.parametrize("seed", SEEDS[: len(SEEDS) // 3])
def test_undo_straight_after_any_action_restores_the_table(seed):
    table, rng, undone = new_table(seed), Random(seed), 0
    for _ in play_out(seed, table, STEPS):
        before = table.records()
        passing = [{"do": "end_day"}, {"do": "wait", "seconds": 70}] * (not table.questions)
        raw = rng.choice([*[likely_use(rng, table) | {"ask": rng.random() < 0.3}] * 8, *passing])
        try:
            table.send(commands.parse(raw))
        except Refusal:
            continue
        for question in table.questions:
            if (Question, question.id) not in before and rng.random() < 0.7:
                table.do("answer", question=question.id, choice=question.query.default)
        table.do("undo")
        undone += 1
        assert table.records() == before
    assert undone
