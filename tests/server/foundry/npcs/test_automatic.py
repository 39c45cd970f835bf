"""NPCs that play their own turns, each turn once."""

import re
from random import Random

import pytest

from kyberlink_rules.core.records import Scene
from kyberlink_server.foundry.npcs import lookout
from kyberlink_server.practice.worlds import WORLDS
from tests.server.battle import uuid
from tests.server.foundry.npcs.turns import FULL, LONG, shot_at_the_hero
from tests.server.world import SCENE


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


async def test_the_log_counts_the_attacks_of_one_action(muster):
    fight = muster("d6", Random(1))
    fight.add("Dunn", "Captain Dunn", 0, 0, 1, player=True)
    fight.add("Veshka", "Adept Veshka", 1, 0)
    for n in range(3):
        fight.add(f"Friend{n}", "Captain Dunn", n, 1, 1, player=True)
    await fight.set("mode", "automatic")
    await fight.begin()
    await fight.step()
    for _ in range(3 * LONG):
        await fight.answer()
        await fight.wait(1)
    assert re.search(", (twice|three times|four times) .* The second: ", await fight.text("npcs"))


async def test_the_notice_of_a_secret_action_tells_what_came_of_it(muster):
    fight = muster("d6_pi")
    fight.add("Ilo", "Ilo Marrec", 0, 0, 1, player=True)
    fight.add("Draul", "Lord Draul", 2, 0)
    await fight.begin()
    trick = {"power": "control_mind", "word": {"outcome": "success"}}
    await fight.play("use", actor=uuid("Draul"), targets=[uuid("Ilo")], **trick)
    await fight.settle()
    [notice] = fight.notices
    assert notice.startswith("Draul uses Mind Trick on Ilo.")
    assert "How far do they obey?" in notice
