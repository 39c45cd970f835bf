"""The GM ends, extends and hides one effect."""

from contextlib import suppress
from itertools import product
from random import Random

import msgspec
import pytest

from kyberlink_rules import GAMES
from kyberlink_rules.core import commands, effects, engine
from kyberlink_rules.core.errors import NotAllowed, Refusal
from kyberlink_rules.core.events import Rolled, heard_by_players
from kyberlink_rules.core.gm import steering
from kyberlink_rules.core.records import Effect
from tests.rules.d6.table import Table as D6
from tests.rules.ffg import table as ffg
from tests.rules.monkey import MONKEYS
from tests.rules.table import Table, guard, jedi


def effect(table, who, status):
    return effects.with_status(table.play, who, status)[0].id


@pytest.fixture
def gripping():
    table = Table()
    table.use("jedi", "force_grip", "guard", dice={"jedi": [10], "guard": [9]})
    return table


def test_one_effect_ends_and_its_like_stays():
    table = Table()
    for seconds in (60, 30):
        table.do("impose", target="guard", status="stunned", seconds=seconds)
    first = effect(table, "guard", "stunned")
    table.do("end_effect", effect=first)
    assert table.statuses("guard") == {"stunned": 30}
    with pytest.raises(NotAllowed, match="ended already"):
        table.do("end_effect", effect=first)
    table.do("undo")
    assert table.statuses("guard") == {"stunned": 60}


def test_ending_a_hold_ends_the_power(gripping):
    gripping.do("end_effect", effect=effect(gripping, "guard", "gripped"))
    assert gripping.sustaining("jedi") == []


def test_releasing_one_commitment_leaves_another_to_the_same_power():
    table = ffg.Table(jedi=ffg.jedi(sense={"defense": 1, "offense": 1}))
    for control in ("defense", "offense"):
        table.use("jedi", "sense", control=control)
    first, second = effects.sustained_by(table.play, "jedi")
    told = table.do("end_effect", effect=first.id)
    assert "jedi releases Sense." in told.to_players.notes
    assert (effects.sustained_by(table.play, "jedi"), table.committed("jedi")) == ([second], 1)


def test_an_extension_adds_to_the_time_left():
    table = Table()
    table.do("impose", target="guard", status="blinded", seconds=60)
    table.do("extend_effect", effect=effect(table, "guard", "blinded"), seconds=600)
    table.wait(659)
    assert table.statuses("guard") == {"blinded": 1}
    table.wait(1)
    assert table.statuses("guard") == {}


@pytest.mark.parametrize("rounds", [1, 2])
def test_what_lasts_through_the_next_turn_gains_a_turn_for_each_round(rounds):
    table = Table()
    table.turn(1, 0, "jedi")
    table.harm("guard", 2)
    table.do("extend_effect", effect=effect(table, "guard", "shock"), seconds=rounds)
    for round in range(1, rounds + 2):
        table.turn(round, 1, "guard")
        assert "shock" in table.statuses("guard")
        table.turn(round + 1, 0, "jedi")
    assert table.statuses("guard") == {}


def test_what_has_no_end_is_not_extended(gripping):
    with pytest.raises(NotAllowed, match="no set end"):
        gripping.do("extend_effect", effect=effect(gripping, "guard", "gripped"), seconds=5)


def test_a_hidden_power_works_on_and_players_hear_nothing_of_it_until_it_is_revealed(gripping):
    hold = effect(gripping, "guard", "gripped")
    assert gripping.do("hide_effect", effect=hold).to_players.events == []
    assert "gripped" not in effects.statuses(gripping.play, "guard", public=True)
    assert list(gripping.play.game.bearings(gripping.play, "jedi")) == []
    heard = gripping.wait(1).to_players.events
    assert gripping.hp("guard") == 6
    assert b"grip" not in msgspec.json.encode(heard).lower()
    assert (gripping.skill("jedi", "levitation"), gripping.sustaining("jedi")) == (
        13,
        ["force_grip"],
    )
    assert gripping.skill("jedi", "levitation", by_player=True) == 14

    gripping.do("hide_effect", effect=hold, hidden=False)
    assert gripping.skill("jedi", "levitation", by_player=True) == 13
    assert b"Force Grip" in msgspec.json.encode(gripping.wait(1).to_players.events)


def test_a_patients_hidden_sleep_hinders_healing_without_being_named():
    table = Table(jedi=jedi(skills={"healing": 14}), guard=guard(at=(1, 0), resources={"hp": 9}))
    table.do("impose", target="guard", status="asleep")
    use = {"actor": "jedi", "power": "healing", "targets": ["guard"]}
    assert "Subject unconscious" in named_to_players(table, [use])
    table.do("hide_effect", effect=effect(table, "guard", "asleep"))
    assert "Subject unconscious" not in named_to_players(table, [use])
    assert table.skill("jedi", "healing", "guard") == 14 - 2


def test_a_hidden_death_is_not_given_away_by_a_refusal():
    table = Table(jedi=jedi(skills={"suggest": 14}))
    alive = table.odds("jedi", "suggest", "guard", by_player=True)
    table.do("impose", target="guard", status="dead")
    table.do("hide_effect", effect=effect(table, "guard", "dead"))
    assert table.odds("jedi", "suggest", "guard", by_player=True) == alive
    with pytest.raises(NotAllowed, match=r"^Something prevents that"):
        table.use("jedi", "suggest", "guard", by_player=True)


def test_a_wound_that_stands_on_the_sheet_cannot_be_hidden():
    table = D6()
    table.hurt("jedi", "wounded")
    with pytest.raises(NotAllowed, match="sheet"):
        table.do("hide_effect", effect=effect(table, "jedi", "wounded"))


def labels(checks):
    """Of every modifier and every share of a pool."""
    for check in filter(None, checks):
        yield from (part.label for part in getattr(check, "modifiers", None) or [])
        yield from (part.label for part in getattr(check, "shares", []))
        yield from labels([getattr(check, "difficulty", None)])


def named_to_players(table, uses):
    """Everything that the odds and the first rolls of these uses name to players."""
    found = set()
    for use, do in product(uses, ("odds", "use")):
        with suppress(Refusal):
            command = commands.parse(use | {"do": do})
            outcome = engine.resolve(table.state, command, Random(1), GAMES, by_player=True)
            rolls = [e for e in heard_by_players(outcome.events) if isinstance(e, Rolled)][:1]
            found |= {*labels(outcome.preview.checks if outcome.preview else ())}
            found |= {*labels(check for roll in rolls for check in (roll.check, roll.pooled))}
    return found


@pytest.mark.parametrize("monkey", MONKEYS.values(), ids=MONKEYS)
def test_a_hidden_effect_adds_no_named_modifier_to_what_players_see(monkey):
    table, rng, game, named = monkey.new_table(0), Random(0), monkey.game, 0
    trials = [monkey.uses[0], *(use for use in monkey.uses if use[0] in ("attack", "check"))]
    uses = []
    for use in trials:
        tries = (monkey.random_use(rng, table, use, "jedi") for _ in range(200))
        uses.append(next(one for one in tries if named_to_players(table, [one])))
    causes = [
        *({"do": "impose", "target": "jedi", "status": status} for status in game.imposable),
        {"do": "harm", "target": "jedi", "amount": 2},
        *(monkey.likely_use(rng, table, use, "jedi") for use in monkey.uses),
    ]
    leaks = {}
    for n, cause in enumerate(causes):
        table = monkey.new_table(0)
        table.rng, before = Random(n), table.state.all(Effect)
        with suppress(Refusal):
            table.send(commands.parse(cause))
        play, begun = table.play, [one for one in table.state.all(Effect) if one not in before]
        if not begun or not all(steering.can_hide(play, one) for one in begun):
            continue
        shown = named_to_players(table, uses)
        for one in begun:
            if steering.is_listed(play, one) and not table.state.get(Effect, one.id).hidden:
                table.do("hide_effect", effect=one.id)
        hidden = named_to_players(table, uses)
        table.state.apply({(Effect, e.id): None for e in table.state.all(Effect) if e.hidden})
        without = named_to_players(table, uses)
        named += bool(shown - without)
        if leaked := hidden & shown - without - {"2 actions"}:  # which they saw being taken
            leaks[cause.get("power") or cause.get("status") or "harm"] = leaked
    assert not leaks, str(leaks)
    assert named
