"""NPCs that suggest their turns, or play them, with a stopwatch in place of real time."""

import asyncio
from random import Random

import pytest

from kyberlink_rules.core.records import Scene
from kyberlink_rules.tactics.tactician import Tactician
from kyberlink_server.foundry.npcs import lookout
from kyberlink_server.foundry.npcs.brakes import MOST_ROUNDS
from kyberlink_server.practice.worlds import WORLDS
from tests.server.battle import Battle, uuid
from tests.server.world import SCENE

FULL = 400  # hit points, so that nobody falls unless a test wants it
LONG = 6  # seconds, in which any one turn here would be over
PLAYERS_BUTTONS = (
    *("npc_turn", "npcs", "temperaments", "forecast", "start_forecast", "cancel_forecast"),
    *("set_conduct", "play_choice", "pause_npcs", "resume_npcs", "undo_turn"),
    *("edit_temperament", "add_temperament", "remove_temperament"),
)


@pytest.fixture
async def muster(journal):
    battles = []

    def muster(*args, **more):
        battles.append(Battle(journal, *args, **more))
        return battles[-1]

    yield muster
    battles[-1].bridge.close()


@pytest.fixture
async def fight(muster):
    """It is the player's turn, and then two guards'."""
    fight = muster()
    fight.add("Hero", "Guard", 0, 0, 1, player=True, hp=FULL)
    fight.add("Ana", "Guard", 2, 0, hp=FULL)
    fight.add("Bo", "Guard", 0, 2, hp=FULL)
    await fight.begin()
    return fight


@pytest.fixture
async def automatic(fight):
    """Ana's turn has just begun."""
    await fight.set("mode", "automatic")
    await fight.step()
    return fight


async def shot_at_the_hero(fight):
    await fight.wait(LONG, lambda: fight.asked)
    assert fight.asked == ["Hero"]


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


async def test_automatic_plays_at_its_pace_waits_for_answers_and_stops_at_the_player(automatic):
    assert automatic.actions("Ana") == 0
    for name in ("Ana", "Bo"):
        await shot_at_the_hero(automatic)
        await automatic.wait(LONG)
        assert automatic.standing == (1, name)
        await automatic.answer()
    await automatic.wait(LONG)
    assert automatic.standing == (2, "Hero")
    assert [automatic.actions(name) for name in automatic.order] == [0, 1, 1]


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


async def test_the_order_to_pass_the_turn_is_repeated_until_the_tracker_moves(automatic):
    automatic.passing = False
    await shot_at_the_hero(automatic)
    await automatic.answer()
    await automatic.wait(LONG)
    order = (await automatic.report())["tracker"]
    assert (order["round"], order["slot"]) == (1, "Ana")
    assert (await automatic.report())["tracker"] == order
    await automatic.step()
    await automatic.step(-1)
    assert (await automatic.report())["tracker"] is None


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


async def test_a_move_is_watched_only_by_and_for_whoever_moved(fight, monkeypatch):
    fight.walls = [(1, -20, 1, 20)]
    for n in range(5):
        fight.add(f"Foe{n}", "Guard", 3, n)
        fight.add(f"Friend{n}", "Guard", -3, n, 1)
    await fight.settle()
    pairs = []
    monkeypatch.setattr(lookout, "perceives", lambda _, *pair: pairs.append({f.id for f in pair}))
    fight.tokens["Foe0"]["x"] += 100
    await fight.settle()
    assert pairs
    assert all(uuid("Foe0") in pair for pair in pairs)


async def test_it_remembers_a_foe_who_was_seen_only_while_a_door_stood_open(muster):
    fight = muster()
    fight.add("Ana", "Guard", 3, 0)
    fight.add("Hero", "Guard", 0, 0, 1, player=True)
    fight.walls = shut = [(2, -20, 2, 2)]
    await fight.begin()
    assert "No foe is in sight" in await fight.text()
    for walls in [], shut:
        fight.walls = walls
        await fight.settle()
    assert "Hero was last seen" in await fight.text()


async def test_stepping_back_and_forward_plays_nothing_twice(automatic):
    await shot_at_the_hero(automatic)
    await automatic.answer()
    await automatic.wait(LONG, lambda: automatic.standing == (1, "Bo"))
    await automatic.step(-1)
    await automatic.wait(LONG)
    assert (automatic.standing, await automatic.buttons()) == ((1, "Ana"), [])
    await automatic.step()
    await shot_at_the_hero(automatic)
    await automatic.answer()
    await automatic.step(-1)
    await automatic.step()
    await automatic.wait(LONG)
    assert (automatic.standing, automatic.actions("Ana"), automatic.actions("Bo")) == (
        (2, "Hero"),
        1,
        1,
    )


async def test_a_turn_that_the_gm_played_by_hand_is_only_passed_on(automatic):
    await automatic.shoot("Ana", "Hero")
    await automatic.answer()
    automatic.restart()
    await automatic.settle()
    await automatic.press("resume_npcs")
    await shot_at_the_hero(automatic)
    assert (automatic.standing, automatic.actions("Ana")) == ((1, "Bo"), 1)


async def test_a_combatant_marked_as_defeated_is_passed_over(automatic):
    automatic.defeated.add("Ana")
    await automatic.settle()
    await shot_at_the_hero(automatic)
    assert (automatic.standing, automatic.actions("Ana")) == ((1, "Bo"), 0)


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


@pytest.mark.parametrize("status", ["confused", "stunned"])
async def test_someone_who_cannot_act_says_why_and_is_passed_over(fight, status):
    fight.dice.face = 4  # 12 fails the roll to recover
    await fight.play("impose", target=uuid("Ana"), status=status)
    await fight.set("mode", "automatic", "Ana")
    await fight.step()
    await fight.wait(1)
    assert (fight.standing, fight.actions("Ana")) == ((1, "Bo"), 0)
    assert f"Cannot act: {status}" in await fight.text()


async def test_a_controlled_npc_fights_for_its_master(muster):
    fight = muster()
    fight.add("Hero", "Master Oru", 0, 0, 1, player=True)
    fight.add("Ana", "Guard", 2, 0)
    fight.add("Bo", "Guard", 2, 2, hp=FULL)
    await fight.begin()
    await fight.play("use", actor=uuid("Hero"), power="control_other", targets=[uuid("Ana")])
    await fight.set("mode", "automatic", "Ana")
    await fight.step()
    await fight.wait(LONG)
    assert (fight.standing, fight.asked) == ((1, "Bo"), [])
    assert fight.count("Bo") < FULL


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


async def test_undoing_a_turn_that_waits_for_an_answer_withdraws_the_question(automatic):
    await shot_at_the_hero(automatic)
    await automatic.press("undo_turn", **(await automatic.buttons("undo_turn"))[0])
    assert automatic.asked == []
    await automatic.press("resume_npcs")
    await shot_at_the_hero(automatic)
    assert (automatic.standing, automatic.actions("Ana")) == ((1, "Bo"), 1)


@pytest.fixture
async def chase(fight):
    """Ana saw the hero, and a wall has since come between them. The way round is by its end."""
    fight.order.remove("Bo")
    del fight.tokens["Bo"], fight.actors["Bo"]
    fight.walls = [(2, -20, 2, 2)]
    fight.tokens["Ana"]["x"] = 200
    await fight.set("mode", "automatic")
    await fight.step()
    return fight


async def test_it_follows_round_a_wall_a_leg_at_a_time_and_undo_brings_it_back(chase):
    assert chase.table.state.get(Scene, SCENE).cell == 1
    chase.moving = False
    await chase.wait(LONG)
    [leg] = (await chase.report())["tokens"]
    assert (leg["number"], chase.standing) == (1, (1, "Ana"))
    chase.moving = True
    await chase.wait(2 * LONG)
    assert chase.standing == (2, "Hero")
    assert len(chase.moves) > 1
    assert not any(through for _, through in chase.moves)
    assert chase.at("Ana")[0] < 2
    await chase.press("undo_turn", **(await chase.buttons("undo_turn"))[0])
    assert chase.moves[-1] == ((2, 0), True)


async def test_undoing_a_turn_that_something_builds_on_asks_first(chase):
    await chase.wait(3 * LONG)
    x, y = chase.at("Ana")
    await chase.play("move", actor=uuid("Ana"), to=[x + 0.5, y + 1.5], walk=True)
    [click] = await chase.buttons("undo_turn")
    assert "Ana&#39;s move" in (await chase.press("undo_turn", **click))["html"]
    assert chase.at("Ana") == (x, y + 1)
    await chase.press("undo_turn", **click, sure=True)
    assert chase.at("Ana") == (2, 0)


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


def break_down(*args):
    raise ZeroDivisionError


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


@pytest.fixture
async def slot(fight):
    """The tracker stands on the open slot that Ana rolled."""
    fight.claims = {(1, "Hero"): "Hero"}
    await fight.step()
    return fight


async def test_open_slots_are_claimed_for_automatic_npcs_and_never_for_a_player(slot):
    slot.defeated.add("Ana")
    await slot.set("mode", "automatic")
    await shot_at_the_hero(slot)
    assert slot.claims[1, "Ana"] == "Bo"
    await slot.answer()
    await slot.wait(LONG)
    assert (slot.standing, slot.actions("Ana"), slot.actions("Bo")) == ((2, "Hero"), 0, 1)
    assert (2, "Hero") not in slot.claims
    assert "Waiting for someone to claim" in await slot.text()


async def test_one_click_claims_a_slot_and_plays_it_and_an_automatic_friend_waits(slot):
    await slot.set("mode", "automatic", "Bo")
    await slot.wait(LONG)
    assert (1, "Ana") not in slot.claims
    await slot.choose()
    assert await slot.buttons() == []
    await shot_at_the_hero(slot)
    assert (slot.claims[1, "Ana"], slot.actions("Ana")) == ("Ana", 1)


async def test_the_gm_gives_a_slot_to_another_whose_choices_then_show(slot):
    assert "Or give this slot to Bo" in await slot.text()
    await slot.choose(-1)
    await slot.wait(LONG)
    assert (slot.claims[1, "Ana"], slot.actions("Bo")) == ("Bo", 0)
    assert (await slot.press("npc_turn"))["title"] == "Bo, round 1"
    assert await slot.buttons()


@pytest.mark.parametrize("change", ["pause", "vanish"])
async def test_a_claimed_slot_is_chosen_for_again_if_something_came_between(slot, change):
    await slot.choose()
    if change == "pause":
        await slot.press("pause_npcs")
    else:
        slot.tokens["Hero"]["hidden"] = True
    await slot.wait(LONG)
    assert (slot.standing, slot.actions("Ana")) == ((1, "Ana"), 0)
    assert await slot.buttons()


@pytest.mark.parametrize("game", WORLDS)
async def test_each_practice_worlds_foes_play_a_round_by_themselves(muster, game):
    fight = muster(game, Random(1))
    names = {actor["_id"]: actor["name"] for actor in fight.contents["Actor"]}
    for n, token in enumerate(fight.contents["Scene"][0]["tokens"]):
        if side := token["disposition"]:
            at = token["x"] / 100, token["y"] / 100
            fight.add(f"T{n}", names[token["actorId"]], *at, side, player=n == 0)
    await fight.set("mode", "automatic")
    await fight.begin()
    await fight.step()
    for _ in range(60):
        await fight.answer()
        await fight.wait(1)
        if fight.round == 2 or "Only one side" in (said := await fight.text()):
            break
        assert "Stopped" not in said
    else:
        raise AssertionError(said)
    assert sum(map(fight.actions, fight.order[1:])) > 0
