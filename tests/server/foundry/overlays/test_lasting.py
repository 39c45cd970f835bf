"""What stays on the map: time left, tooltips, lines, marks, progress and upkeep."""

import pytest

from kyberlink_rules import GAMES
from tests.server.battle import uuid

every_game = pytest.mark.parametrize("game", GAMES)


async def test_a_tooltip_says_what_it_does_who_caused_it_and_how_it_ends(table):
    # The shout is made by 6. The guard makes Will 10 by 2, and so loses by 4.
    await table.use("hero", "force_shout", dice={"hero": [10], "guard": [8], "adept": [3]})
    assert table.gm.tip("guard", "Stunned") == (
        "Stunned Can do nothing but defend, at −4."
        " Caused by hero, with Force Shout. It ends in 4 s."
    )
    assert table.gm.tags("guard") == ["4 s", "4 min"]
    await table.play("wait", seconds=3)
    assert table.gm.tags("guard") == ["1 s", "4 min"]
    await table.play("wait", seconds=237)
    assert table.gm.pieces == table.players.pieces == {}


async def test_what_a_hold_does_later_has_the_same_cause(table):
    await table.use("adept", "force_grip", "hero", dice={"adept": [10], "hero": [11]})
    await table.play("dismiss", target=uuid("hero"), status="shock")
    await table.play("wait", seconds=1)
    assert "Caused by adept, with Force Grip." in table.players.tip("hero", "Shock")


@pytest.mark.parametrize("game", ["d6_pi"])
async def test_a_wound_names_whoever_dealt_it(table):
    await table.use("adept", "attack", "guard")
    assert "Caused by adept, with Attack: Lightsaber." in table.players.tip("guard", "Dead")
    await table.impose("hero", "wounded")
    assert table.players.tip("hero", "Wounded") == "Wounded −1D. It lasts until it is healed."


@every_game
async def test_each_status_that_the_gm_can_impose_is_explained(table):
    game = table.table.game
    for id in set(game.imposable) - {"stabilized"}:  # which needs a mortal wound
        await table.impose("hero", id)
        status = game.statuses[id]
        explained = table.players.tip("hero", f"{status.name} {status.summary}")
        assert explained, id
        assert explained.partition(status.summary)[2].startswith((" It ", " They ")), id
        await table.play("undo")
    assert table.players.pieces == {}


@pytest.mark.parametrize(
    ("seconds", "left"),
    [(1, "1 s"), (60, "1 min"), (90, "90 s"), (91, "2 min"), (7201, "3 h"), (172_800, "2 d")],
)
async def test_the_time_left_is_never_understated(table, seconds, left):
    await table.impose("hero", "stunned", seconds)
    assert table.players.tags("hero") == [left]


@pytest.mark.parametrize("game", ["d6"])
async def test_a_combat_counts_in_rounds(table):
    await table.begin()
    await table.impose("hero", "poisoned", 15)
    assert table.players.tags("hero") == ["3 rd"]


async def test_an_extension_shows_on_what_would_have_ended_with_a_turn(table):
    await table.begin()
    await table.play("harm", target=uuid("guard"), amount=1)
    assert table.gm.tags("guard") == ["1 turn"]
    await table.play("extend_effect", effect=table.effect("shock"), seconds=600)
    assert table.gm.tags("guard") == ["11 min"]  # a second and ten minutes


@pytest.mark.parametrize(
    ("game", "status", "mark"),
    [
        ("gurps", "stunned", "stars"),
        ("gurps", "confused", "swirl"),
        ("ffg", "staggered", "stars"),
        ("ffg", "disoriented", "swirl"),
        ("d6", "stunned", "stars"),
        ("d6_pi", "stunned", "stars"),
    ],
)
async def test_the_stunned_and_the_confused_have_a_mark(table, status, mark):
    await table.impose("guard", status)
    assert f"kl-{mark}" in table.players["guard"]
    await table.play("dismiss", target=uuid("guard"), status=status)
    assert table.players.pieces == {}


@pytest.mark.parametrize(
    ("game", "power"),
    [("gurps", "apportation"), ("ffg", "move"), ("d6", "telekinesis"), ("d6_pi", "telekinesis")],
)
async def test_what_is_lifted_hovers_on_a_line_from_its_user(table, game, power):
    table.add("crate", "Crate (80 kg)" if "d6" in game else "Cargo Crate", 0, 2)
    await table.settle()
    table.roll_well()
    await table.use("hero", power, "crate")
    for picture in table.gm, table.players:
        assert picture.lines == [("hero", "crate")]
        assert "kl-aloft" in picture["crate"]
    await table.play("undo")
    assert table.players.pieces == {}


async def test_upkeep_adds_up(table):
    table.add("sera", "Sera Voln", 0, 2, 1, player=True)
    await table.settle()
    await table.use("sera", "levitation")  # both skills are below 15
    assert table.players.tags("sera") == ["−1"]
    await table.use("sera", "light_walk")
    assert table.players.tags("sera") == ["−2"]


@pytest.mark.parametrize("game", ["d6"])
async def test_a_power_kept_up_shows_its_actions(table):
    await table.use("hero", "lightsaber_combat", keep_up=True)
    assert table.players.tags("hero") == ["1 action"]
    await table.use("hero", "danger_sense", keep_up=True)
    assert table.players.tags("hero") == ["2 actions"]


@pytest.mark.parametrize("game", ["ffg"])
async def test_each_committed_die_shows(table):
    for count, control in enumerate(["defense", "offense"], 1):
        await table.use("hero", "sense", control=control)
        assert table.players["hero"].count("kl-committed") == count


@pytest.mark.parametrize("game", ["d6"])
async def test_concentration_shows_its_progress(table):
    await table.begin()
    await table.use("hero", "resist_stun")
    assert table.players.tags("hero")[0] == "1/12"  # a minute, in rounds of five seconds
    for _ in table.order:
        await table.step()
    assert table.players.tags("hero")[0] == "2/12"
    assert 'data-done="0.17"' in table.players["hero"]


async def test_names_stay_text(table):
    await table.change("adept", name='<img src=x onerror="1">')
    await table.use("adept", "confuse", "hero")
    assert "<img src=x" not in table.players["hero"]
    assert 'Caused by <img src=x onerror="1">' in table.players.tip("hero", "Confused")
