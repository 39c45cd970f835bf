"""Whole turns and fights, on generated tables of every ruleset."""

from random import Random

import pytest

from kyberlink_rules import GAMES
from kyberlink_rules.core import engine
from kyberlink_rules.core.commands import AddZone, Impose, Turn
from kyberlink_rules.core.records import Token
from kyberlink_rules.core.trials import trial
from kyberlink_rules.tactics.fight import MOST_ROUNDS, Fight, encounter_of, fight
from kyberlink_rules.tactics.fray import Fray, Memory
from kyberlink_rules.tactics.knowledge import Musing
from kyberlink_rules.tactics.suggestions import suggest, tactician_for
from scripts.bench.encounters import STAR, WEST, ambush, carry_out, crowd, mirror
from tests.rules.table import Table, friend, guard

every_ruleset = pytest.mark.parametrize("ruleset", GAMES)
GUN = {"gun": {"damage": "3d burn", "skill": "guns", "range": [100, 300]}}


def gunman(seat, skill=14, **changes):
    return seat(weapons=GUN, skills={"guns": skill}, **changes)


def encounter(**cast):
    return encounter_of(Table(**{"jedi": None, "guard": None} | cast).state, GAMES["gurps"])


@every_ruleset
def test_every_suggestion_is_legal_and_has_the_chance_that_a_player_would_be_shown(ruleset):
    def ready():
        state = crowd(ruleset, 1, 8)
        carry_out(state, Turn("combat", 1, 0, STAR), Random(0))
        return state

    *actions, wait = suggest(ready(), GAMES[ruleset], STAR)
    assert wait.power == "wait"
    assert len(actions) >= 2
    for one in actions:
        state = ready()
        *steps, last = one.course.commands
        for step in steps:
            carry_out(state, step, Random(0))
        if one.chance is not None:
            shown = engine.preview(trial(state, GAMES[ruleset]), last)
            chances = [float(chance) for chance in (shown.chance, *shown.other_chances.values())]
            assert pytest.approx(one.chance) in chances, one.title
        carry_out(state, last, Random(0))
        assert one.reason.endswith(".")
        assert len(one.reason) < 160


@every_ruleset
def test_a_turn_ends_even_if_none_of_its_commands_has_any_effect(ruleset):
    state = crowd(ruleset, 2, 8)

    def look():
        return Fray(state, GAMES[ruleset], STAR)

    steps = zip(range(100), tactician_for(look()).turn(look), strict=False)
    assert 0 < len(list(steps)) < 100


@every_ruleset
def test_a_fight_follows_from_its_seed_and_leaves_the_table_alone(ruleset):
    state = ambush(ruleset, 0)
    before = {kind: dict(records) for kind, records in state.records.items()}
    match = encounter_of(state, GAMES[ruleset])
    first = fight(match, "seed", 0)
    assert fight(match, "seed", 0) == first
    assert any(fight(match, "seed", number) != first for number in range(1, 20))
    assert state.records == before


class Audited(Fight):
    """What a fight remembers of its fighters must be what it would work out afresh."""

    looks = 0

    def look(self, token):
        fray, play = super().look(token), Musing(self.state, self.game)
        for who, mettle in (fray.memory.mettles or {}).items():
            if self.state.get(Token, self.tokens[who]):
                fresh = self.game.fighting.mettle(play, play.figure(who, ""))
                assert (who, mettle) == (who, fresh)
                self.looks += 1
        return fray

    def _take_turn(self, turn, token):
        if turn.index % 3 == turn.round % 3:
            memories = self._memory, Memory(self._memory.sightings)
            remembered, fresh = (suggest(self.state, self.game, token, None, m) for m in memories)
            assert remembered == fresh
        super()._take_turn(turn, token)


@every_ruleset
@pytest.mark.parametrize("seed", range(3))
def test_a_fight_remembers_nothing_stale(ruleset, seed):
    match = encounter_of(mirror(ruleset, seed), GAMES[ruleset], {WEST: "random"})
    audited = Audited(match, Random(seed))
    audited.play_out()
    assert audited.looks


@every_ruleset
def test_nor_where_the_force_differs_from_place_to_place(ruleset):
    state = mirror(ruleset, 4)
    for token, level in zip(state.all(Token), ("none", 3, -3), strict=False):
        carry_out(state, AddZone(level, at=(token.x, token.y), radius=4), Random(0))
    audited = Audited(encounter_of(state, GAMES[ruleset]), Random(0))
    audited.play_out()
    assert audited.looks


def test_a_guess_at_a_friends_sheet_does_not_give_a_blind_fighter_eyes():
    match = encounter(
        settings={"secret_sheets": True},
        walls=[(5, 3, 5, 60), (-30, 3, 5, 3)],
        blind=gunman(friend, at=(0, 0), traits={"blindness": 1}),
        ally=gunman(friend, at=(0, 20)),
        foe=gunman(guard, at=(20, 0)),
    )
    bout = Fight(match, Random(0))
    assert bout._run(Impose("blind", "deafened"))
    bout.look("ally").rumours()
    assert not bout.look("blind").foes


def test_the_unarmed_lose_to_the_armed():
    match = encounter(trooper=gunman(guard, 18, at=(30, 0), dr=20), victim=friend(dodge=3))
    ending = fight(match, 0, 0)
    assert ending.winner == "empire"
    assert set(ending.fates) == {"victim"}
    assert ending.changes["victim"]["hp"] <= -10


def test_a_fight_that_nobody_can_win_is_a_draw():
    ending = fight(encounter(one=gunman(guard, dr=100), other=gunman(friend, dr=100)), 0, 0)
    assert (ending.winner, ending.rounds, ending.fates) == (None, MOST_ROUNDS, {})


def test_a_foe_on_a_height_is_brought_into_view():
    cast = {"trooper": gunman(guard, 18, at=(10, 0), dr=20), "lookout": friend(at=(0, 0, 8))}
    table = Table(jedi=None, guard=None, walls=[(5, -3, 5, 3)], **cast)
    assert fight(encounter_of(table.state, GAMES["gurps"]), 0, 0).winner == "empire"


def test_a_hurt_survivor_gets_away():
    runner = guard(at=(20, 0), dr=100, resources={"hp": 5}) | {"temperament": "survivor"}
    ending = fight(encounter(runner=runner, hunter=gunman(friend)), 0, 0)
    assert (ending.winner, ending.fates) == ("rebels", {"runner": "fled"})
