"""In every game, redo puts back exactly what undo took, or refuses and leaves the table whole."""

from contextlib import suppress
from copy import deepcopy
from random import Random

from kyberlink_rules.core import commands
from kyberlink_rules.core.errors import NotAllowed, Refusal
from kyberlink_rules.core.events import Redone, Rolled, Undone
from kyberlink_rules.core.records import Character, Commons, Deed, Resources
from tests.rules.table import NoDice
from tests.rules.test_fuzz import STEPS, assert_whole, seeds


def fork(table):
    """A copy, in which any die that the test does not expect fails it."""
    copy = object.__new__(type(table))
    copy.games, copy.rng, copy.state = table.games, NoDice(), deepcopy(table.state, shared(table))
    return copy


def shared(table):
    return {id(record): record for record in table.records(undone=True).values()}


def standing(table):
    """A deed that is put back counts as the latest, so deeds are compared without their ids."""
    records = table.records(undone=True)
    deeds = sorted((deed.seq, deed.label, deed.action) for deed in table.state.all(Deed))
    return {key: record for key, record in records.items() if key[0] is not Deed}, deeds


def counts(table):
    held = [*table.state.all(Resources), *table.state.all(Commons)]
    return {(one.id, name): value for one in held for name, value in one.values.items()}


@seeds(one_in=5)
def test_undo_then_redo_gives_the_same_table_and_throws_no_dice(monkey, seed):
    table, rng, redone = monkey.new_table(seed), Random(seed), 0
    for _ in monkey.play_out(seed, table, STEPS):
        trial, undos = fork(table), []
        before = standing(trial)
        for _ in range(rng.randint(1, 3)):
            seqs = [deed.seq for deed in trial.state.all(Deed)][-8:]
            with suppress(NotAllowed):
                seq = rng.choice([None, *seqs])
                undos.append(trial.send(commands.Undo(seq, cascade=True)).of(Undone))
        for undone in reversed(undos):
            told = trial.do("redo")
            assert [e.seq for e in told.of(Redone)] == [e.seq for e in reversed(undone)]
            assert not told.of(Rolled)
            assert not told.to_players.events
            redone += 1
        assert standing(trial) == before
    assert redone


@seeds(one_in=5)
def test_an_action_and_a_hit_or_an_edit_between_its_undo_and_its_redo_count_once_each(monkey, seed):
    table, rng, held, refused = monkey.new_table(seed), Random(seed), 0, 0
    for _ in monkey.play_out(seed, table, STEPS // 2):
        trial = fork(table)
        trial.rng, start = Random(rng.random()), counts(trial)
        try:
            trial.send(commands.parse(use := monkey.likely_use(rng, trial)))
        except Refusal:
            continue
        acted, seq = counts(trial), trial.state.seq
        trial.do("undo")
        who = rng.choice([use["actor"], *(t for t in use["targets"] if isinstance(t, str))])
        injury = {"level": "stunned"} if monkey.game.injuries else {"amount": 1}
        resource = rng.choice(list(monkey.game.resources))
        later = rng.choice(
            [
                {"do": "harm", "target": who, **injury, "by_hand": rng.random() < 0.5},
                {"do": "adjust", "actor": who, "resource": resource, "by": 1},
            ]
        )
        with suppress(Refusal):
            trial.send(commands.parse(later))
        edited, trial.rng = counts(trial), NoDice()
        try:
            trial.do("redo", seq=seq)
        except NotAllowed:
            refused += 1
            continue
        held += 1
        assert_whole(trial.state)
        for key, was in start.items():
            both = edited[key] + acted[key] - was
            assert counts(trial)[key] == within(trial, *key, both, acted[key] - was)
    assert held > refused


def within(table, who, resource, value, by):
    """A cure stops at full health, and at no wounds."""
    character, game = table.state.get(Character, who), table.play.game
    limit = game.limits(character).get(resource) if character else None
    if limit is None:
        return value
    if game.fresh(character)[resource]:
        return max(min(value, limit), value - by) if by > 0 else value
    return max(0, value)
