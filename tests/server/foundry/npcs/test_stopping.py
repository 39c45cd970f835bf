"""What stops automatic play, and what starts it again."""

import pytest

from kyberlink_rules.tactics.tactician import Tactician
from kyberlink_server.foundry.npcs.brakes import MOST_ROUNDS
from tests.server.battle import uuid
from tests.server.foundry.npcs.turns import FULL, LONG, break_down, shot_at_the_hero


async def pause(fight):
    await fight.press("pause_npcs")


async def pause_foundry_for_a_while(fight):
    fight.paused = True
    await fight.wait(2)
    assert not (await fight.ask("resume_npcs"))["ok"]
    fight.paused = False


async def restart(fight):
    fight.restart()


async def reload(fight):
    fight.bridge.leave("tab")


STOPS = pytest.mark.parametrize("stop", [pause, pause_foundry_for_a_while, restart, reload])


@STOPS
async def test_it_stays_stopped_until_resumed_and_missed_turns_are_never_played(automatic, stop):
    await stop(automatic)
    await automatic.wait(LONG)
    assert "Stopped." in await automatic.text()
    await automatic.step()
    await automatic.wait(2)
    await automatic.press("resume_npcs")
    await shot_at_the_hero(automatic)
    assert (automatic.actions("Ana"), automatic.actions("Bo")) == (0, 1)


@STOPS
async def test_a_turn_that_was_stopped_halfway_is_not_played_again(automatic, stop):
    await shot_at_the_hero(automatic)
    await stop(automatic)
    await automatic.settle()
    await automatic.answer()
    await automatic.wait(LONG)
    assert automatic.standing == (1, "Ana")
    await automatic.press("resume_npcs")
    await shot_at_the_hero(automatic)
    assert (automatic.standing, automatic.actions("Ana")) == ((1, "Bo"), 1)


async def test_ending_one_combat_does_not_wake_another_that_was_left_standing(automatic):
    await automatic.begin_another()
    await automatic.end_the_other()
    await automatic.wait(LONG)
    assert automatic.actions("Ana") == 0
    assert "left standing" in await automatic.text()
    await automatic.press("resume_npcs")
    await shot_at_the_hero(automatic)


async def test_what_stopped_one_combat_does_not_stop_the_next(automatic):
    await automatic.press("pause_npcs")
    await automatic.begin_another()
    await automatic.step()
    await shot_at_the_hero(automatic)


async def test_with_nobody_automatic_a_stop_is_forgotten_with_its_turn(fight):
    await fight.step()
    await fight.press("pause_npcs")
    assert "Stopped" in await fight.text()
    await fight.step()
    assert "Stopped" not in await fight.text()


async def test_a_token_that_foundry_stops_on_its_way_stops_the_turn(chase):
    chase.moving = False
    await chase.wait(2)
    chase.tokens["Ana"] |= {"x": 900, "applied": 1}
    await chase.wait(LONG)
    assert "Ana could not go on. The token was stopped" in await chase.text()
    assert chase.standing == (1, "Ana")


async def test_acting_by_hand_in_a_paused_turn_ends_the_rest_of_it(chase):
    await chase.wait(1)
    await chase.press("pause_npcs")
    chase.walls = []
    await chase.settle()
    await chase.shoot("Ana", "Hero")
    await chase.answer()
    await chase.press("resume_npcs")
    await chase.wait(LONG)
    assert (chase.standing, len(chase.moves), chase.actions("Ana")) == ((2, "Hero"), 1, 1)


async def duel(muster, hp, walls=()):
    fight = muster()
    fight.add("Ana", "Guard", 0, 0, 1, hp=hp)
    fight.add("Bo", "Guard", 2, 0, hp=hp)
    fight.walls = walls
    await fight.set("mode", "automatic")
    await fight.begin()
    await fight.wait(200, lambda: fight.bridge._pilot.halt)
    return fight


async def test_it_stops_when_no_foe_is_left(muster):
    fight = await duel(muster, 1)
    assert "Only one side is still fighting." in await fight.text()
    assert (fight.actions("Ana"), fight.actions("Bo")) == (1, 0)


async def grip_and_fell(muster, *order):
    """The adept has the hero in a grip when the hero falls. Whoever is second has the next turn."""
    fight = muster()
    models = {"Hero": ("Guard", 0, 0, 1), "Adept": ("Adept Maruk", 2, 0), "Ana": ("Guard", 0, 2)}
    for name in order:
        fight.add(name, *models[name], player=name == "Hero", hp=FULL)
    await fight.begin()
    await fight.play("use", actor=uuid("Adept"), power="force_grip", targets=[uuid("Hero")])
    await fight.play("impose", target=uuid("Hero"), status="unconscious")
    await fight.set("mode", "automatic")
    await fight.step()
    await fight.wait(LONG)
    return fight


async def test_at_the_end_the_gm_hears_of_a_grip_that_is_still_on_the_fallen(muster):
    fight = await grip_and_fell(muster, "Hero", "Ana", "Adept")
    assert "Adept still has Force Grip on Hero, who is down." in await fight.text()


async def test_an_npc_whose_turn_it_is_lets_go_of_the_fallen_before_play_stops(muster):
    fight = await grip_and_fell(muster, "Hero", "Adept", "Ana")
    said = await fight.text()
    assert "Release Force Grip" in said
    assert "Only one side is still fighting." in said
    assert "still has" not in said
    assert fight.standing == (1, "Adept")


async def test_at_the_end_the_gm_hears_why_someone_unhurt_counts_as_out(automatic):
    await automatic.play("impose", target=uuid("Hero"), status="paralyzed")
    await automatic.wait(LONG)
    assert "Hero counts as out of it: paralyzed." in await automatic.text()


async def test_at_the_end_the_gm_hears_who_has_been_turned(muster):
    fight = muster()
    fight.add("Hero", "Guard", 0, 0, 1, player=True)
    fight.add("Oru", "Master Oru", 2, 0)
    await fight.begin()
    control = {"power": "control_other", "options": {"mode": "control"}}
    await fight.play("use", actor=uuid("Oru"), targets=[uuid("Hero")], **control)
    await fight.set("mode", "automatic")
    await fight.step()
    await fight.wait(LONG)
    assert "Hero is under Oru's control." in await fight.text()


async def test_it_stops_after_a_round_in_which_nothing_is_done(muster):
    fight = await duel(muster, FULL, [(2, -50, 2, 50)])
    assert "A whole round has passed" in await fight.text()
    assert fight.standing == (2, "Ana")


async def test_it_stops_after_so_many_rounds_with_no_player_and_can_be_resumed(muster):
    fight = await duel(muster, FULL)
    assert f"{MOST_ROUNDS} rounds by themselves" in await fight.text()
    assert (fight.standing, fight.actions("Ana")) == ((MOST_ROUNDS + 1, "Ana"), MOST_ROUNDS)
    await fight.press("resume_npcs")
    await fight.wait(1)
    assert fight.actions("Ana") == MOST_ROUNDS + 1


async def test_a_fault_stops_it_with_a_message(automatic, monkeypatch):
    monkeypatch.setattr(Tactician, "rank", break_down)
    await automatic.wait(LONG)
    monkeypatch.undo()
    assert "Stopped. Kyberlink hit a fault" in await automatic.text()
    assert (automatic.standing, automatic.actions("Ana")) == ((1, "Ana"), 0)


async def test_a_fault_in_answering_keeps_the_players_roll_and_asks_the_gm(fight, monkeypatch):
    monkeypatch.setattr(Tactician, "answer", break_down)
    await fight.shoot("Hero", "Ana")
    assert fight.asked == ["Ana"]
    assert "Stopped. Kyberlink hit a fault" in await fight.text()
