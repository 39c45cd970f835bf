from random import Random

import pytest
from msgspec import structs

from kyberlink_rules import GAMES
from kyberlink_rules.core.records import Character, Resources, Scene, Token
from kyberlink_rules.core.trials import trial
from kyberlink_rules.tactics.fight import POLICIES, encounter_of, fight
from scripts.bench import encounters, matches
from scripts.bench.watching import Watched

each_ruleset = pytest.mark.parametrize("ruleset", GAMES)


def standing(play, who):
    """All that there is to know of someone, but for their name, their side and east or west."""
    token = play.draft.need(Token, who)
    return (
        structs.replace(play.character(who), id="", name="", side=None),
        play.draft.need(Resources, who).values,
        sorted(effect.condition for effect in play.effects_on(who)),
        (abs(token.x), token.y),
    )


@each_ruleset
def test_a_mirror_match_has_two_sides_that_are_the_same(ruleset):
    for seed in range(15):
        state = encounters.mirror(ruleset, seed)
        play = trial(state, GAMES[ruleset])
        west, east = (
            [one.id for one in state.all(Character) if one.side == side]
            for side in (encounters.WEST, encounters.EAST)
        )
        assert 2 <= len(west) <= 6
        assert [standing(play, id) for id in west] == [standing(play, id) for id in east]
        assert 5 <= -2 * max(state.get(Token, id).x for id in west) <= 40
        assert all(state.get(Token, id).x > 0 for id in east)
        walls = {wall.ends for scene in state.all(Scene) for wall in scene.walls}
        assert walls == {(-x1, y1, -x2, y2) for x1, y1, x2, y2 in walls}


@each_ruleset
def test_the_star_of_a_crowd_knows_every_power(ruleset):
    state = encounters.crowd(ruleset, 0, 20)
    star = state.get(Character, encounters.STAR)
    mundane = ("Other actions", "The dark side")
    powers = [power for power in GAMES[ruleset].powers.values() if power.group not in mundane]
    assert [power.id for power in powers if power.rating(star) is None] == []
    assert len({(token.x, token.y) for token in state.all(Token)}) == 20


def test_no_seed_is_both_tuned_on_and_held_out():
    assert encounters.TUNING.stop <= encounters.HELD_OUT.start


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ([(1, 1)] * 50, (0.5, 0.0962)),  # Wilson's, for 50 of 100
        ([(2, 0), (0, 2)] * 25, (0.5, 0.1386)),  # only 50 trials: 1.96 × √(0.25 / 50)
        ([(0, 0)], (0, 1)),
    ],
)
def test_the_margin_allows_for_fights_that_come_in_pairs(scores, expected):
    found = matches.share([matches.Score(*one) for one in scores])
    assert found == pytest.approx(expected, abs=1e-4)


@each_ruleset
@pytest.mark.parametrize(("seed", "policy"), list(enumerate(POLICIES)))
def test_every_command_of_a_generated_fight_is_accepted(ruleset, seed, policy):
    policies = {encounters.EAST: policy}
    encounter = encounter_of(encounters.mirror(ruleset, seed), GAMES[ruleset], policies)
    watched = Watched(encounter, Random(f"{seed} 0"))
    ending = watched.play_out()
    assert watched.refusals == []
    assert ending.winner
    assert ending == fight(encounter, seed, 0), "watching it, or fighting it again, changed it"
