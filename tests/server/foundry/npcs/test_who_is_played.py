"""Whose turns and questions Kyberlink takes, and who may know why."""

import pytest

from tests.server.battle import uuid
from tests.server.foundry.npcs.turns import FULL, LONG, shot_at_the_hero

PLAYERS_BUTTONS = (
    *("npc_turn", "npcs", "temperaments", "forecast", "start_forecast", "cancel_forecast"),
    *("set_conduct", "play_choice", "pause_npcs", "resume_npcs", "undo_turn"),
    *("edit_temperament", "add_temperament", "remove_temperament"),
)


@pytest.mark.parametrize(
    ("mode", "asked"), [("suggest", []), ("automatic", []), ("manual", ["Ana"])]
)
async def test_an_npc_defends_itself_on_a_players_turn_unless_it_is_manual(fight, mode, asked):
    await fight.set("mode", mode, "Ana")
    await fight.shoot("Hero", "Ana")
    assert fight.asked == asked
    assert (fight.count("Ana") < FULL) == (not asked)


async def test_outside_a_combat_the_gm_is_asked(fight):
    fight.round = 0
    await fight.settle()
    await fight.shoot("Hero", "Ana")
    assert fight.asked == ["Ana"]


async def test_a_token_that_a_player_owns_is_never_played_or_answered_for(automatic):
    automatic.actors["Ana"]["owners"] = ["player"]
    await automatic.wait(LONG)
    assert (automatic.standing, automatic.actions("Ana")) == ((1, "Ana"), 0)
    assert await automatic.buttons() == []
    await automatic.shoot("Hero", "Ana")
    assert automatic.asked == ["Ana"]
    form = {f"mode {uuid('Hero')}": "automatic"}
    assert not (await automatic.ask("set_conduct", form, field="mode", who=uuid("Hero")))["ok"]


async def test_a_bystander_or_a_default_sheet_does_not_nag_even_when_all_suggest(muster):
    fight = muster()
    fight.add("Hero", "Guard", 0, 0, 1, player=True)
    fight.add("Porter", "Guard", 2, 0, 0)
    fight.add("Nobody", "Guard", 3, 0)
    fight.actors["Nobody"] = {"name": "Nobody", "system": {}, "bare": True}
    await fight.begin()
    await fight.set("mode", "suggest")
    for _ in range(2):
        await fight.step()
        assert (await fight.page(), fight.summons) == ("", 0)
    await fight.set("mode", "suggest", "Nobody")
    assert await fight.buttons()


async def test_the_gm_can_read_why_and_no_player_can(automatic):
    await shot_at_the_hero(automatic)
    await automatic.answer()
    reason = (await automatic.page("npcs")).partition('"kl-reason">')[2]
    reason = reason.partition("<")[0]
    assert "Hero" in reason
    assert any("Ana" in card for card in automatic.cards.values())
    assert not any(reason in card for card in automatic.cards.values())
    for do in PLAYERS_BUTTONS:
        reply = await automatic.ask(do, player="player")
        assert reply["error"]["message"] == "Only the GM can do that.", do


async def test_a_combatant_marked_as_defeated_is_passed_over(automatic):
    automatic.defeated.add("Ana")
    await automatic.settle()
    await shot_at_the_hero(automatic)
    assert (automatic.standing, automatic.actions("Ana")) == ((1, "Bo"), 0)


async def test_a_hidden_npc_never_gives_itself_away_unless_the_gm_clicks(automatic):
    automatic.tokens["Ana"]["hidden"] = True
    await shot_at_the_hero(automatic)
    await automatic.answer()
    assert (automatic.standing, automatic.actions("Ana")) == ((1, "Bo"), 0)
    assert "keeps still until you reveal" in await automatic.text("npcs")
    await automatic.wait(LONG)
    await automatic.set("mode", "suggest")
    await automatic.step()
    assert "Acting may give it away" in await automatic.text()
    await automatic.choose()
    await automatic.wait(LONG)
    assert automatic.actions("Ana") == 1
    assert not any("Ana" in card for card in automatic.cards.values())
