"""Zones, hidden effects, house rules, rests, the GM's word and undo, all at one table."""

import os
from contextlib import suppress
from random import Random

import pytest

from kyberlink_rules.core import commands
from kyberlink_rules.core.errors import Refusal
from kyberlink_rules.core.gm import steering
from kyberlink_rules.core.house.house_rules import Adopt
from kyberlink_rules.core.places import voids
from kyberlink_rules.core.records import Deed, Effect
from kyberlink_server.narration import narrate
from tests.rules.monkey import MONKEYS
from tests.rules.test_fuzz import assert_whole
from tests.rules.test_fuzz_homebrew import any_recipe, any_use
from tests.rules.test_fuzz_redo import fork
from tests.rules.test_fuzz_word import AMOUNTS

SEEDS = range(int(os.environ.get("KYBERLINK_FUZZ_SEEDS", 3)))
REASON = "Hush-hush"


def the_gms_hand(rng, monkey, table):
    place = {"at": rng.choice(list(monkey.cast)), "radius": 3, "top": rng.choice([None, 0.5])}
    listed = [one for one in table.state.all(Effect) if steering.is_listed(table.play, one)]
    choices = [
        {"do": "add_zone", "level": rng.choice([3, -3, "none"]), "secret": True} | place,
        {"do": "rest", "seconds": rng.choice([60, 30_000])},
        {"do": "redo"},
    ]
    for effect in rng.sample(listed, min(2, len(listed))):
        choices += [
            {"do": "hide_effect", "effect": effect.id, "hidden": not effect.hidden},
            {"do": "extend_effect", "effect": effect.id, "seconds": 7},
            {"do": "end_effect", "effect": effect.id},
        ]
    return rng.choice(choices)


def any_command(rng, monkey, table, step, recipes):
    if rng.random() < 0.05:
        return rng.choice([Adopt(), *(Adopt({"power": [recipe]}) for recipe in recipes)])
    if rng.random() < 0.25:
        return commands.parse(the_gms_hand(rng, monkey, table))
    if "copy" in table.play.game.powers and rng.random() < 0.25:
        use = any_use(rng, monkey, table) | {"ask": rng.random() < 0.5}
        return commands.parse(use | {"word": {"overrule": True}})  # as nobody has learnt it
    raw = monkey.random_command(rng, table, step, rng.choice(list(monkey.game.powers)))
    if raw["do"] == "use" and rng.random() < 0.25:
        modifier = {"amount": AMOUNTS[monkey.game.id][0], "reason": REASON, "secret": True}
        raw["word"] = {"modifiers": [modifier], "overrule": rng.random() < 0.3}
    return commands.parse(raw)


def without_deeds(table):
    return {key: record for key, record in table.records().items() if key[0] is not Deed}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("monkey", MONKEYS.values(), ids=MONKEYS)
def test_the_table_stays_whole_its_secrets_are_kept_and_one_undo_takes_one_action(monkey, seed):
    rng, table, undone = Random(seed), monkey.new_table(seed), 0
    recipes = [any_recipe(rng, monkey.game) for _ in range(2)]
    table.send(Adopt({"power": recipes[:1]}))
    for step in range(80):
        before, seq, waiting, told = without_deeds(table), table.state.seq, table.questions, None
        with suppress(Refusal):
            told = table.send(command := any_command(rng, monkey, table, step, recipes))
        if told is None:
            continue
        assert_whole(table.state)
        names = {id: id for event in told.events for id in event.about}
        assert all(line.text for line in narrate(told.events, names, table.play.game))
        heard = repr(told.to_players.events)
        assert not any(secret in heard for secret in (REASON, "Secretly", "lurker"))
        voids.enforce(settled := table.play)
        assert not settled.events

        acted = any(deed.action and deed.seq > seq for deed in table.state.all(Deed))
        # An answer is one deed with its question, and the tracker's turn is not Kyberlink's.
        if acted and not (waiting or isinstance(command, commands.Turn | commands.EndCombat)):
            (trial := fork(table)).do("undo")
            assert without_deeds(trial) == before
            undone += 1
    assert undone
