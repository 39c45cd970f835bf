"""What the players' picture must not have."""

import pytest

from tests.server.battle import uuid

GRIP = {"adept": [10], "hero": [11]}


async def hide(table, name):
    await table.change(name, hidden=True)


async def wall_off(table, name):
    table.walls = [(-1, 3, 9, 3)]
    await table.change(name, x=100, y=500)


async def veil(table, name):
    await table.change(name, disposition=-2)


@pytest.mark.parametrize("conceal", [hide, wall_off, veil])
async def test_nothing_is_sent_of_someone_unseen(table, conceal):
    await table.change("guard", disposition=0)
    await table.impose("guard", "prone")
    await conceal(table, "guard")
    assert table.players.pieces == {}
    table.look_away()
    await table.impose("guard", "stunned", 30)
    await table.play("harm", target=uuid("guard"), amount=3)
    assert table.gm.numbers == {"guard": "−3 HP"}
    assert table.players.received == []


async def test_a_hidden_user_has_no_line_bolt_or_name_until_seen(table):
    await hide(table, "adept")
    await table.use("adept", "force_lightning", "guard")
    await table.use("adept", "force_grip", "hero", dice=GRIP)
    assert table.gm.lines == [("adept", "hero")]
    assert table.players.tip("hero", "Gripped")
    for secret in "adept", "Force Grip", "Lightning", "kl-link":
        assert secret not in str(table.players.received)

    await table.change("adept", hidden=False)
    assert table.players.lines == [("adept", "hero")]
    assert "Caused by adept" in table.players.tip("hero", "Gripped")
    assert "Caused by" not in table.players.tip("hero", "Shock")  # no card has said so


async def test_a_players_own_effects_blame_nobody_whom_the_map_does_not(table):
    await hide(table, "adept")
    await table.use("adept", "confuse", "hero", dice={"adept": [9], "hero": [6]})
    await table.change("adept", hidden=False)
    assert "Caused by" not in table.players.tip("hero", "Confused")
    own = (await table.ask("own_effects", player="player"))["html"]
    assert "Confused" in own
    assert "adept" not in own


async def test_holding_someone_unseen_does_not_show_on_an_npc(table):
    await hide(table, "guard")
    await table.use("adept", "apportation", "guard", dice={"adept": [5], "guard": [16]})
    assert table.gm.lines == [("adept", "guard")]
    assert table.players.pieces == {}


@pytest.mark.parametrize(
    ("game", "power", "targets"),
    [
        ("gurps", "hallucination", ["hero"]),
        ("ffg", "misdirect", ["hero"]),
        ("d6", "enhance_attribute", []),
        ("d6_pi", "control_mind", ["hero"]),
    ],
)
async def test_a_secret_power_sends_the_players_nothing(table, power, targets):
    table.roll_well()
    table.look_away()
    await table.use("adept", power, *targets)
    assert "Hidden from players" in "".join(table.gm.pieces.values())
    assert table.players.received == []


async def test_an_effect_that_the_gm_hides_goes_and_is_not_blamed(table):
    await table.use("adept", "force_grip", "hero", dice=GRIP)
    await table.play("hide_effect", effect=table.effect("gripped"))
    await table.play("dismiss", target=uuid("hero"), status="shock")
    assert table.players.pieces == {}
    table.look_away()
    await table.play("wait", seconds=1)
    assert "Force Grip" in table.gm.tip("hero", "Shock")
    for secret in "adept", "Grip", "HP<":
        assert secret not in str(table.players.received)


async def test_a_time_that_is_an_npcs_margin_is_the_gms_until_numbers_are_open(table):
    await table.use("adept", "confuse", "hero", dice={"adept": [9], "hero": [6]})
    assert table.gm.tags("hero") == ["3 min"]  # made by 7 against made by 4
    assert table.players.tags("hero") == []
    table.look_away()
    await table.play("wait", seconds=150)
    assert table.players.received == []
    await table.play("configure", table={"open_numbers": True})
    assert table.players.tags("hero") == ["30 s"]


@pytest.mark.parametrize("game", ["ffg"])
async def test_an_npcs_committed_dice_are_not_counted(table):
    await table.use("adept", "enhance", control="brawn")
    assert table.gm["adept"].count("kl-committed") == 1
    assert "kl-committed" not in table.players["adept"]
    assert "Force die" not in table.players["adept"]
