"""Taking back an NPC's whole turn."""

from tests.server.battle import uuid
from tests.server.foundry.npcs.turns import FULL, LONG, shot_at_the_hero


async def test_one_click_undoes_a_turn_after_the_tracker_has_moved_and_pauses(automatic):
    await shot_at_the_hero(automatic)
    await automatic.answer()
    await automatic.wait(LONG, lambda: automatic.standing == (1, "Bo"))
    assert automatic.count("Hero") < FULL
    [click] = await automatic.buttons("undo_turn")
    assert "html" not in await automatic.press("undo_turn", **click)
    await automatic.wait(LONG)
    assert (automatic.count("Hero"), automatic.actions("Bo")) == (FULL, 0)
    assert all("Taken back" in card for card in automatic.cards.values() if "Ana" in card)
    assert not (await automatic.ask("undo_turn", **click))["ok"]

    # The tracker is back on it, and it does not play that turn again by itself.
    assert (automatic.standing, automatic.actions("Ana")) == ((1, "Ana"), 1)
    await automatic.press("resume_npcs")
    await shot_at_the_hero(automatic)
    assert (automatic.standing, automatic.actions("Ana")) == ((1, "Bo"), 1)


async def test_a_suggestion_that_is_undone_is_chosen_afresh_and_nothing_is_left_stopped(fight):
    await fight.step()
    for n in (1, 2):
        await fight.choose()
        await shot_at_the_hero(fight)
        await fight.answer()
        await fight.wait(LONG)
        assert (fight.standing, fight.actions("Ana")) == ((1, "Bo"), n)
        await fight.press("undo_turn", **(await fight.buttons("undo_turn"))[0])
        assert (fight.standing, fight.count("Hero")) == ((1, "Ana"), FULL)
        assert "Stopped" not in await fight.text()


async def test_undoing_an_older_turn_leaves_the_later_one_and_the_tracker(automatic):
    left = [FULL]
    for _ in range(2):
        await shot_at_the_hero(automatic)
        await automatic.answer()
        left.append(automatic.count("Hero"))
    await automatic.wait(LONG)
    _, anas = await automatic.buttons("undo_turn", "npcs")
    await automatic.press("undo_turn", **anas)
    assert left[0] > left[1] > left[2]
    assert FULL - automatic.count("Hero") == left[1] - left[2]
    assert automatic.standing == (2, "Hero")


async def test_undoing_a_turn_that_waits_for_an_answer_withdraws_the_question(automatic):
    await shot_at_the_hero(automatic)
    await automatic.press("undo_turn", **(await automatic.buttons("undo_turn"))[0])
    assert automatic.asked == []
    await automatic.press("resume_npcs")
    await shot_at_the_hero(automatic)
    assert (automatic.standing, automatic.actions("Ana")) == ((1, "Bo"), 1)


async def test_undoing_a_turn_that_something_builds_on_asks_first(chase):
    await chase.wait(3 * LONG)
    x, y = chase.at("Ana")
    await chase.play("move", actor=uuid("Ana"), to=[x + 0.5, y + 1.5], walk=True)
    [click] = await chase.buttons("undo_turn")
    assert "Ana&#39;s move" in (await chase.press("undo_turn", **click))["html"]
    assert chase.at("Ana") == (x, y + 1)
    await chase.press("undo_turn", **click, sure=True)
    assert chase.at("Ana") == (2, 0)


async def test_one_click_redoes_a_whole_turn_and_the_tracker_goes_on_again(automatic):
    await shot_at_the_hero(automatic)
    await automatic.answer()
    await automatic.wait(LONG, lambda: automatic.standing == (1, "Bo"))
    hurt = automatic.count("Hero")
    await automatic.press("undo_turn", **(await automatic.buttons("undo_turn"))[0])
    automatic.restart()
    await automatic.settle()
    [click] = await automatic.buttons("redo")
    assert "html" not in await automatic.press("redo", **click)
    assert (automatic.count("Hero"), automatic.standing) == (hurt, (1, "Bo"))
    assert not any("Taken back" in card for card in automatic.cards.values())
    assert (await automatic.buttons("redo"), automatic.actions("Ana")) == ([], 1)
    await automatic.press("undo_turn", **(await automatic.buttons("undo_turn"))[0])
    assert automatic.count("Hero") == FULL


async def test_redo_on_one_step_of_an_undone_turn_brings_back_the_rest_of_it(chase):
    await chase.wait(LONG, lambda: chase.at("Ana") != (2, 0))
    first_leg = chase.table.state.seq
    await chase.wait(LONG)
    arrived = chase.at("Ana")
    await chase.press("undo_turn", **(await chase.buttons("undo_turn"))[0])
    assert "Ana&#39;s move" in (await chase.press("redo", seq=first_leg))["html"]
    assert chase.at("Ana") == (2, 0) != arrived
    await chase.press("redo", seq=first_leg, sure=True)
    assert chase.at("Ana") == arrived


async def test_going_automatic_on_an_undone_turn_says_that_it_stands_still(fight):
    await fight.step()
    await fight.choose()
    await fight.answer()
    await fight.wait(LONG)
    await fight.press("undo_turn", **(await fight.buttons("undo_turn"))[0])
    await fight.set("mode", "automatic")
    assert "Stopped. You undid a turn." in await fight.text()
    await fight.press("resume_npcs")
    await shot_at_the_hero(fight)
    assert (fight.standing, fight.actions("Ana")) == ((1, "Bo"), 1)


async def test_a_later_turn_that_goes_with_an_undone_one_is_undone_and_redone_too(chase):
    chase.walls = [(2, -20, 2, 14)]
    await chase.wait(3 * LONG)
    await chase.step()
    await chase.wait(3 * LONG)
    arrived, (_, first) = chase.at("Ana"), await chase.buttons("undo_turn", "npcs")
    await chase.press("undo_turn", **first, sure=True)
    assert chase.at("Ana") == (2, 0) != arrived
    assert (await chase.text("npcs")).count(": undone") == 2
    await chase.press("redo", **(await chase.buttons("redo", "npcs"))[-1])
    assert chase.at("Ana") == arrived
    assert len(await chase.buttons("undo_turn", "npcs")) == 2
