"""The switches of D6, each both ways."""

import pytest

from kyberlink_rules.core.errors import NotAllowed
from kyberlink_rules.core.events import Offered
from tests.rules.d6.table import Table, guard, jedi


@pytest.mark.parametrize(
    ("settings", "needs"),
    [({}, [15, 10]), ({"difficulties": "middle"}, [13, 8]), ({"difficulties": "lowest"}, [11, 6])],
)
def test_a_level_takes_its_number_from_the_part_of_its_band_that_the_table_chose(settings, needs):
    table = Table(settings=settings)
    assert table.needs("lightsaber_combat") == needs  # Moderate and Easy
    assert table.needs("attack", "jedi", actor="guard", answers={"defense": "none"}) == needs[1:]
    assert table.cast("enhance_attribute", rolls=[needs[0]]).worked
    assert not table.cast("enhance_attribute", rolls=[needs[0] - 1]).worked


@pytest.mark.parametrize(("within", "needed"), [("highest", 20), ("middle", 18), ("lowest", 16)])
def test_two_levels_harder_is_counted_on_the_same_ladder(within, needed):
    table = Table(settings={"difficulties": within})
    assert table.needs("call_dark_side", harmful=False) == [needed]  # Easy becomes Difficult


@pytest.mark.parametrize(("settings", "dodge"), [({}, "3D"), ({"upkeep": "each_skill"}, "2D")])
def test_a_power_of_two_skills_kept_up_is_one_action_or_two(settings, dodge):
    table = Table(settings=settings)
    table.cast("lightsaber_combat", rolls=[15, 10], keep_up=True)
    table.wait(5)
    assert table.pool("dodge") == dodge
    bearings = table.play.game.bearings(table.play, "jedi")
    (upkeep,) = (one for one in bearings if one.label == "Powers kept up")
    assert upkeep.amount == 3 * (int(dodge[0]) - 4)


def test_the_window_says_how_many_actions_the_upkeep_is():
    notes = Table(settings={"upkeep": "each_skill"}).odds("jedi", "lightsaber_combat", keep_up=True)
    assert "Kept up, it is two actions in every round, until a stun or worse." in notes.notes


def test_dark_side_points_offer_dice_unless_the_table_says_not():
    tempted = jedi(resources={"dark_side_points": 2})
    assert Table(jedi=tempted).pool("alter", dark_bonus=True) == "6D"
    table = Table(jedi=tempted, settings={"dark_dice": False})
    assert not any("dark side" in note for note in table.odds("jedi", "enhance_attribute").notes)
    with pytest.raises(NotAllowed, match="give no dice"):
        table.pool("alter", dark_bonus=True)


@pytest.mark.parametrize(
    ("settings", "failed", "worked"),
    [({}, 1, 1), ({"dark_powers": "on_success"}, 0, 1), ({"dark_powers": "offered"}, 0, 0)],
)
def test_a_dark_power_earns_its_point_as_the_table_rules(settings, failed, worked):
    for roll, points in ((4, failed), (9, worked)):
        table = Table(guard=guard(at=(1, 0)), settings=settings)
        told = table.cast(
            "injure_kill", "guard", rolls={"jedi": [roll, *[6] * points], "guard": [8]}
        )
        assert table.resource("jedi", "dark_side_points") == points
        assert bool(told.of(Offered)) == (not worked)
