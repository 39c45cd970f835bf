from random import Random

import pytest

from kyberlink_rules import GAMES
from kyberlink_rules.core import commands, engine
from kyberlink_rules.core.errors import Invalid, NotAllowed
from kyberlink_rules.core.reading import read
from kyberlink_rules.core.state import State
from tests.rules.table import Table

USE = {"do": "use", "actor": "jedi", "power": "confuse", "targets": ["guard"]}
LEVITATE = {"do": "use", "actor": "jedi", "power": "levitation"}


@pytest.mark.parametrize(
    ("raw", "named"),
    [
        (["use"], '"do"'),
        ({}, '"do"'),
        ({"do": 3}, "do:"),
        ({"do": "dance"}, "do:"),
        ({"do": "use", "power": "confuse"}, "actor"),
        (USE | {"actor": "nobody"}, "actor:"),
        (USE | {"actor": "\ud800"}, "actor:"),
        (USE | {"power": "confuze"}, 'power: "confuze" is unknown. Did you mean "confuse"?'),
        (USE | {"target": "guard"}, '"target"'),
        (USE | {"targets": "guard"}, "targets:"),
        (USE | {"targets": [7]}, "targets[0]:"),
        (USE | {"targets": ["nobody"]}, "targets:"),
        (USE | {"targets": ["guard", "guard"]}, "targets:"),
        (USE | {"options": {"tuch": True}}, 'options: "tuch"'),
        (USE | {"options": {"touch": 1}}, "options.touch:"),
        (USE | {"options": {"touch": [True]}}, "options.touch:"),
        (USE | {"dice": {"nobody": [9]}}, "dice:"),
        (USE | {"dice": {"jedi": 9}}, "dice.jedi:"),
        (USE | {"dice": {"jedi": [9.5]}}, "dice.jedi[0]:"),
        (USE | {"answers": {"riddle": "none"}}, "answers:"),
        (USE | {"answers": {"defense": "pray"}}, "answers.defense:"),
        (USE | {"distance": -1}, "distance:"),
        (LEVITATE | {"options": {"mode": "soar"}}, "options.mode:"),
        (LEVITATE | {"options": {"height": -1}}, "options.height:"),
        (LEVITATE | {"options": {"height": "high"}}, "options.height:"),
        (LEVITATE | {"options": {"height": float("nan")}}, "options.height:"),
        ({"do": "release", "actor": "jedi", "power": "flight"}, "power:"),
        ({"do": "harm", "target": "guard", "amount": -1}, "amount:"),
        ({"do": "harm", "target": "guard", "amount": True}, "amount:"),
        ({"do": "adjust", "actor": "jedi", "resource": "mana", "by": 1}, "resource:"),
        ({"do": "impose", "target": "guard", "status": "sad"}, "status:"),
        ({"do": "move", "actor": "jedi", "to": [1]}, "to:"),
        ({"do": "move", "actor": "jedi", "to": [1, float("inf")]}, "to[1]:"),
        ({"do": "wait", "seconds": -1}, "seconds:"),
        ({"do": "wait", "seconds": 10**30}, "seconds:"),
        ({"do": "turn", "combat": "c", "round": 1}, "index"),
        ({"do": "turn", "combat": "c", "round": 1, "index": 0, "actor": "nobody"}, "actor:"),
        ({"do": "configure", "table": {"force_level": 6}}, "table.force_level:"),
    ],
)
def test_a_malformed_command_names_the_field_and_changes_nothing(raw, named):
    table = Table()
    before = table.records()
    with pytest.raises(Invalid) as refused:
        table.send(commands.parse(raw))
    assert named in str(refused.value)
    assert (table.records(), table.state.seq) == (before, 1)


def on_an_empty_table(raw):
    return engine.resolve(State(), commands.parse(raw), Random(0), GAMES)


@pytest.mark.parametrize(
    ("member", "named"),
    [
        ({"sheet": {"will": "high"}}, "characters.luke.sheet.will:"),
        ({"sheet": {"wil": 12}}, '"wil"'),
        ({"sheet": {"hp": 0}}, "characters.luke.sheet.hp:"),
        ({"sheet": {"kind": "ghost"}}, "characters.luke.sheet.kind:"),
        ({"sheet": {"skills": {"a": 9, "confuse": -1}}}, "characters.luke.sheet.skills.confuse:"),
        ({"sheet": {"skills": {"Force Grip": 9, "force_grip": 9}}}, "skills"),
        ({"resources": {"mana": 3}}, "characters.luke.resources:"),
        ({"at": [1, 2, 3, 4]}, "characters.luke.at:"),
    ],
)
def test_a_malformed_character_is_named_down_to_the_field(member, named):
    with pytest.raises(Invalid) as refused:
        on_an_empty_table({"do": "setup", "ruleset": "gurps", "characters": {"luke": member}})
    assert named in str(refused.value)


def test_a_table_is_set_up_first_and_only_once():
    with pytest.raises(NotAllowed, match="setup"):
        on_an_empty_table({"do": "look"})
    with pytest.raises(Invalid, match="ruleset"):
        on_an_empty_table({"do": "setup", "ruleset": "chess"})
    with pytest.raises(NotAllowed, match="already set up"):
        Table().do("setup", ruleset="gurps")


def test_resolving_leaves_the_state_alone_until_the_outcome_is_applied():
    table = Table()
    before = table.records()
    outcome = engine.resolve(table.state, commands.parse(USE), Random(1), GAMES)
    assert table.records() == before
    outcome.apply_to(table.state)
    assert table.records() != before


def test_seq_counts_only_the_commands_that_change_the_table():
    table = Table()
    table.do("look")
    table.send(commands.parse(USE | {"do": "odds"}))
    table.wait(0)
    table.move("jedi", 0, 0)
    assert table.state.seq == 1
    table.wait(1)
    assert table.state.seq == 2


def test_a_field_of_several_kinds_is_described_in_plain_words():
    with pytest.raises(Invalid, match="seed: expected a whole number or text, got a list"):
        read([], int | str, "seed")
