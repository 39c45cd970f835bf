"""An NPC's turn is offered to the GM, and one click plays it."""

import asyncio

import pytest

from tests.server.foundry.npcs.turns import FULL, LONG, break_down, shot_at_the_hero


async def test_a_suggestion_is_offered_to_the_gm_and_one_click_is_the_whole_turn(fight):
    assert (await fight.page(), fight.summons) == ("", 0)
    await fight.step()
    assert fight.summons == 1
    assert 2 <= len(await fight.buttons()) <= 3
    assert "on Hero" in (shown := await fight.text())
    assert "%" in shown
    await fight.wait(LONG)
    assert fight.actions("Ana") == 0

    await fight.choose()
    await shot_at_the_hero(fight)
    await fight.wait(LONG)
    assert fight.standing == (1, "Ana")
    assert "Waiting for Hero to answer" in await fight.text()
    await fight.answer()
    await fight.wait(LONG)
    assert (fight.standing, fight.actions("Ana"), fight.actions("Bo")) == ((1, "Bo"), 1, 0)
    assert fight.count("Hero") < FULL


async def test_a_repeated_click_plays_nothing_even_in_the_next_turn(fight):
    await fight.step()
    click, *_ = await fight.buttons()
    await fight.press("play_choice", **click)
    assert not (await fight.ask("play_choice", **click))["ok"]
    await shot_at_the_hero(fight)
    await fight.answer()
    await fight.wait(LONG)
    assert "no longer on offer" in (await fight.ask("play_choice", **click))["error"]["message"]
    assert (fight.actions("Ana"), fight.actions("Bo")) == (1, 0)


async def test_a_click_on_what_has_since_changed_plays_nothing(fight):
    await fight.step()
    click, *_ = await fight.buttons()
    fight.tokens["Hero"]["x"] = -3000
    await fight.settle()
    assert not (await fight.ask("play_choice", **click))["ok"]
    assert fight.actions("Ana") == 0


async def test_with_no_target_it_says_why_and_spends_nothing(fight):
    fight.tokens["Hero"]["hidden"] = True
    fight.restart()  # and so it has never seen them
    await fight.step()
    assert "No foe is in sight." in await fight.text()
    assert len(await fight.buttons()) == 1
    before = fight.table.state.seq
    await fight.choose()
    assert fight.table.state.seq == before
    await fight.wait(LONG)
    assert fight.standing == (1, "Bo")


async def test_a_turn_that_was_skipped_by_a_slip_is_offered_on_stepping_back(fight):
    await fight.step()
    await fight.step()
    await fight.step(-1)
    await fight.choose()
    await shot_at_the_hero(fight)
    await fight.answer()
    await fight.wait(LONG)
    assert (fight.standing, fight.actions("Ana")) == ((1, "Bo"), 1)
    await fight.step(-1)
    assert await fight.buttons() == []


async def test_a_click_that_could_not_be_saved_does_not_pass_the_turn_on(fight, monkeypatch):
    await fight.step()
    click, *_ = await fight.buttons()
    monkeypatch.setattr(fight.journal, "commit", break_down)
    with pytest.raises(ZeroDivisionError):
        await fight.ask("play_choice", **click)
    monkeypatch.undo()
    await fight.wait(LONG)
    assert (fight.standing, fight.actions("Ana")) == ((1, "Ana"), 0)
    assert click in await fight.buttons()


async def test_a_second_gm_tab_is_called_too_and_one_click_between_them_is_played(fight):
    await fight.bridge.join("second", {"system": fight.system})
    await fight.step()
    assert fight.summons == 2
    click, *_ = await fight.buttons()
    replies = await asyncio.gather(*(fight.ask("play_choice", **click) for _ in range(2)))
    assert sorted(reply["ok"] for reply in replies) == [False, True]
    fight.bridge.leave("second")
    await shot_at_the_hero(fight)
    await fight.answer()
    await fight.wait(LONG)
    assert (fight.standing, fight.actions("Ana")) == ((1, "Bo"), 1)
