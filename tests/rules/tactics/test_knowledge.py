"""An NPC's choice must not change with what it could not know, in any ruleset."""

from random import Random

import pytest
from msgspec import structs

from kyberlink_rules import GAMES
from kyberlink_rules.core.commands import Configure
from kyberlink_rules.core.records import Character, Resources, Scene, Token, Wall
from kyberlink_rules.tactics.fray import Fray, Memory
from kyberlink_rules.tactics.suggestions import suggest
from scripts.bench.encounters import ambush, carry_out

every_ruleset = pytest.mark.parametrize("ruleset", GAMES)
HEROES = ("master", "adept", "soldier")


def change(state, kind, id, **fields):
    state.apply({(kind, id): structs.replace(state.get(kind, id), **fields)})


def standoff(ruleset, seed=0):
    """The heroes stand 6 m west of the inquisitor, in the open."""
    state = ambush(ruleset, seed)
    for n, token in enumerate(state.all(Token)):
        x, y = (0, 2 * n) if token.id in HEROES else (6, 2 * (n - len(HEROES)))
        change(state, Token, token.id, x=x, y=y)
    build(state)
    return state


def build(state, *walls):
    scene = state.get(Token, "inquisitor").scene
    state.apply({(Scene, scene): Scene(scene, tuple(Wall(ends) for ends in walls))})


def advice(state, actor="inquisitor", memory=None):
    return suggest(state, GAMES[state.ruleset], actor, memory=memory)


def targets(state):
    return {target for one in advice(state) for target in one.targets}


@every_ruleset
def test_a_hidden_foe_is_as_good_as_absent(ruleset):
    hidden, absent = standoff(ruleset), standoff(ruleset)
    victim = next(t for one in advice(hidden) for t in one.targets if t in HEROES)
    change(hidden, Token, victim, hidden=True)
    absent.apply({(Token, victim): None})
    assert advice(hidden) == advice(absent)
    assert victim not in targets(hidden)
    assert targets(hidden) & set(HEROES)


@every_ruleset
def test_foes_behind_a_wall_are_not_sought_by_those_who_never_saw_them(ruleset):
    state = standoff(ruleset)
    build(state, (3, -4, 3, 30))
    assert not targets(state) & set(HEROES)
    assert "search" not in [one.course.kind for one in advice(state)]


@every_ruleset
def test_a_lost_foe_is_sought_where_it_was_seen_and_not_where_it_is(ruleset):
    seen, routes = standoff(ruleset).get(Token, "master"), []
    for y in (0, 25):
        state = standoff(ruleset)
        build(state, (3, -2, 3, 30))
        change(state, Token, "master", y=y)
        found = advice(state, "trooper1", Memory({"master": seen}))
        routes += [one.course.route for one in found if one.course.kind == "search"]
    assert len(routes) == 2
    assert routes[0] == routes[1]


@every_ruleset
def test_a_friend_who_sees_a_foe_calls_out(ruleset):
    state = standoff(ruleset)
    build(state, (3, -4, 3, 30))
    change(state, Token, "trooper5", x=1, y=-2)
    fray = Fray(state, GAMES[ruleset], "inquisitor")
    assert not fray.foes
    assert {place.character for place in fray.rumours()} == set(HEROES)


@every_ruleset
def test_secret_numbers_make_no_difference(ruleset):
    """The same faces and gear, with the wills and skills of three others."""
    usual, altered = standoff(ruleset), standoff(ruleset)
    for who in HEROES:
        sheet = altered.get(Character, who).sheet
        change(altered, Character, who, sheet=structs.replace(sheet, **STRONGER[ruleset](sheet)))
    assert advice(usual) != advice(altered)
    for state in (usual, altered):
        carry_out(state, Configure({"secret_sheets": True}), Random(0))
    assert advice(usual) == advice(altered)


def _d6_stronger(sheet):
    return {"skills": dict.fromkeys(sheet.skills, "12D")}


STRONGER = {
    "gurps": lambda sheet: {"will": 18, "dodge": 13},
    "ffg": lambda sheet: {"willpower": 6, "soak": sheet.soak + 3},
    "d6": _d6_stronger,
    "d6_pi": _d6_stronger,
}


@every_ruleset
@pytest.mark.parametrize("secret", [False, True])
def test_thinking_changes_nothing(ruleset, secret):
    state = standoff(ruleset)
    carry_out(state, Configure({"secret_sheets": secret}), Random(0))
    before = {kind: dict(records) for kind, records in state.records.items()}
    counts = {one.id: dict(one.values) for one in state.all(Resources)}
    assert len(advice(state)) > 1
    assert state.records == before
    assert {one.id: one.values for one in state.all(Resources)} == counts


def test_the_rules_find_no_token_for_someone_unperceived():
    state = standoff("gurps")
    change(state, Token, "master", hidden=True)
    assert Fray(state, GAMES["gurps"], "inquisitor").play.figure("master", "").token is None
