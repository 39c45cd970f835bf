"""Each ruling that a table may switch, both ways."""

import pytest

from kyberlink_rules.core.events import Offered
from kyberlink_rules.core.game import Incoming
from tests.rules.brewing import brewed
from tests.rules.table import Table, friend, guard, jedi


def ruled(line, **cast):
    return brewed(Table(**cast), f"[rulings]\n{line}")


@pytest.mark.parametrize(
    ("scale", "kg", "penalty"),
    [
        *((1, 100, 3), (1, 101, 4), (0.1, 30, 5), (0.3, 0.3, 0)),
        *((10, 10, 0), (10, 10.1, 1), (10, 50, 1), (10, 200, 2), (10, 1000, 3), (10, 2001, 5)),
    ],
)
def test_the_scale_multiplies_every_weight_of_apportation(scale, kg, penalty):
    table = ruled(f"apportation_scale = {scale}")
    assert table.skill("jedi", "apportation", weight_kg=kg) == 14 - penalty
    assert table.skill("jedi", "apportation", "guard", mode="disarm", weight_kg=kg) == 14 - penalty


@pytest.mark.parametrize(("value", "skill"), [("true", 16), ("false", 20)])
def test_the_rule_of_16(value, skill):
    assert ruled(f"rule_of_16 = {value}", jedi=jedi(20)).skill("jedi", "confuse", "guard") == skill


@pytest.mark.parametrize(
    ("value", "roll", "skill", "costs"),
    [("true", 9, 13, {"fp": 1}), ("false", 9, 14, {}), ("false", 15, 13, {"fp": 1})],
)
def test_a_contest_after_a_win_and_after_a_loss(value, roll, skill, costs):
    table = ruled(f"contests_always_repeat = {value}")
    table.use("jedi", "confuse", "guard", dice={"jedi": [roll], "guard": [10]})
    odds = table.odds("jedi", "confuse", "guard")
    assert (odds.checks[0].target, odds.costs) == (skill, costs)


@pytest.mark.parametrize("value", [True, False])
def test_deflecting_lightning_here_and_from_the_game_systems_roll(value):
    deflector = jedi(skills={"deflect_energy": 14, "deflect_missile": 14}, at=(3, 0), side="empire")
    cast = {"jedi": jedi(skills={"force_lightning": 14}), "guard": deflector}
    table = ruled(f"deflect_lightning = {str(value).lower()}", **cast)
    play, bolt = table.play, Incoming("jedi", "force_lightning", ranged=False)
    met = {one.use.power for one in play.game.reactions(play, play.figure("guard", ""), bolt)}
    assert met == ({"deflect_energy"} if value else set())
    table.use("jedi", "force_lightning", "guard", dice={"jedi": [9]}, ask=True)
    choices = {option.choice for option in table.questions[0].query.options}
    deflections = {"deflect_energy", "deflect_energy_with_effort"} if value else set()
    assert choices == {"dodge", "none"} | deflections


@pytest.mark.parametrize(
    ("value", "reached"), [("false", ["friend", "guard"]), ("true", ["guard"])]
)
def test_whom_a_shout_reaches(value, reached):
    table = ruled(f"shout_spares_friends = {value}", friend=friend())
    told = table.use("jedi", "force_shout", dice={"jedi": [9], **{who: [12] for who in reached}})
    assert [roll.actor for roll in told.rolls()] == ["jedi", *reached]


@pytest.mark.parametrize(
    ("value", "points", "offers"), [("ask", 0, 1), ("always", 1, 0), ("never", 0, 0)]
)
def test_what_a_dark_side_skill_earns(value, points, offers):
    table = ruled(f'dark_skills_earn_a_point = "{value}"', guard=guard())
    told = table.use("jedi", "force_grip", "guard", dice={"jedi": [15], "guard": [10]})
    assert (table.resource("jedi", "dark_side_points"), len(told.of(Offered))) == (points, offers)
