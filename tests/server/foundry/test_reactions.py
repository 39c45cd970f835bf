"""Reacting to an attack that the game system rolled."""

import pytest

from kyberlink_server.foundry import attacks
from tests.server import toy
from tests.server.toy import actor
from tests.server.world import OTHER, TOKEN, WHO

world = toy.world
SHOT = {"flags": {"shot": 15}}
OVER = "That attack is over."


async def labels(world, player=None):
    return [args["reaction"] for args in await world.buttons(player)]


async def test_the_targets_owner_is_prompted_with_the_chance_and_reacts_once(world):
    news = await world.attack(SHOT)
    assert (news["players"], news["gm"], await world.prompts()) == (["player"], False, "")
    page = await world.prompts("player")
    assert "Pupil attacks Hero." in page
    assert "<b>91%</b>" in page  # 14 or less on three dice is 196 in 216
    [args] = await world.buttons("player")
    seq = world.table.state.seq
    clicks = [await world.ask("meet_attack", player="player", **args) for _ in range(2)]
    assert (clicks, world.table.state.seq) == ([{"ok": True}] * 2, seq + 1)
    assert "Levitation" in (await world.report())["cards"][-1]["content"]
    # Nor does the same message, told again, buy a second.
    await world.attack(SHOT, id=args["message"])
    assert await world.prompts("player") == ""


async def test_an_npcs_reactions_are_the_gms_alone(world):
    news = await world.attack(SHOT, by=TOKEN, on=[OTHER], player="player")
    assert (news["players"], news["gm"], await world.prompts("player")) == ([], True, "")
    [args] = await world.buttons()
    refusal = (await world.ask("meet_attack", player="player", **args))["error"]
    assert refusal["message"] == "That character is not yours."
    await world.ask("decline_attack", player="player", **args)
    assert await labels(world) == ["Rise above 15"]


async def test_the_gm_answers_for_a_player_who_is_away(world):
    world.online = ["gm"]
    assert (await world.attack(SHOT))["gm"]
    assert await labels(world) == ["Rise above 15"]


async def test_a_private_roll_goes_to_the_gm_without_its_figures(world):
    await world.attack(SHOT)
    news = await world.attack({"flags": {"shot": 17}}, private=True)
    assert (news["players"], await labels(world)) == ([], ["Rise"])
    assert await labels(world, "player") == ["Rise above 15"]


async def test_a_player_cannot_take_the_gms_prompt_for_their_own_character(world):
    await world.attack(SHOT, private=True)
    [args] = await world.buttons()
    assert (await world.ask("meet_attack", player="player", **args))["error"]["message"] == OVER


async def test_a_hidden_attacker_prompts_no_player(world):
    world.hidden = {OTHER}
    await world.settle()
    assert ((await world.attack(SHOT))["players"], await world.prompts("player")) == ([], "")
    assert "no player was asked" in await world.prompts()


@pytest.mark.parametrize("forgery", [{"by": OTHER}, {"author": "gm"}, {"speaker": {}}])
async def test_a_player_reports_only_their_own_tokens_attacks(world, forgery):
    told = {"by": TOKEN, "on": [TOKEN, OTHER], "player": "player"} | forgery
    assert await world.attack(SHOT, **told) is None
    assert (await world.prompts(), await world.prompts("player")) == ("", "")


async def test_a_speaker_with_only_an_actor_is_found_on_the_map(world):
    await world.attack(SHOT, on=[OTHER], player="player", speaker={"actor": "hero"})
    assert "Hero attacks Pupil." in await world.prompts()


async def test_a_sheet_that_still_speaks_as_a_token_of_an_earlier_scene_is_its_actors(world):
    await world.attack(SHOT, on=[OTHER], player="player", speaker={"actor": "hero", "token": "old"})
    assert "Hero attacks Pupil." in await world.prompts()


async def test_a_deleted_trooper_is_not_taken_for_another_of_his_kind(world):
    world.bystander["base"] = "Actor.trooper"
    await world.settle()
    await world.attack(SHOT, speaker={"actor": "trooper", "token": "gone"})
    assert "Someone attacks Hero." in await world.prompts("player")


async def test_there_is_no_prompt_without_an_attack_or_a_possible_reaction(world):
    assert await world.attack({"content": "Hello there"}) is None
    world.bystander = actor()
    await world.settle()
    news = await world.attack(SHOT, by=TOKEN, on=[OTHER, TOKEN, "Scene.dock.Token.gone"])
    assert (news["players"], news["gm"], await world.prompts()) == ([], False, "")


async def test_the_same_attackers_next_attack_replaces_the_prompt(world):
    await world.attack(SHOT)
    await world.attack({"flags": {"shot": 9}}, speaker={})
    await world.attack({"flags": {"shot": 12}})
    assert await labels(world, "player") == ["Rise above 9", "Rise above 12"]


@pytest.mark.parametrize("end", ["declined", "deleted", "turn", "clock", "patience", "gone"])
async def test_a_prompt_does_not_outlive_its_attack(world, monkeypatch, end):
    await world.attack(SHOT)
    [args] = await world.buttons("player")
    match end:
        case "declined":
            await world.ask("decline_attack", player="player", **args)
        case "deleted":
            await world.ask("withdraw_attack", message=args["message"])
            assert world.news[-1]["players"] == ["player"]
        case "turn":
            world.combats = [{"combat": "Combat.c", "round": 1, "combatant": "a", "token": OTHER}]
        case "clock":
            await world.send("wait", seconds=60)
        case "patience":
            monkeypatch.setattr(attacks, "PATIENCE", 0)
        case "gone":
            world.bystander = None
    await world.settle()
    assert await world.prompts("player") == ""
    assert (await world.ask("meet_attack", player="player", **args))["error"]["message"] == OVER


async def test_a_prompt_blocks_nothing_and_outlasts_a_change_of_leader(world):
    await world.attack(SHOT)
    await world.play("use", actor=OTHER, power="levitation", dice={OTHER: [9]})
    world.bridge.leave("tab")
    await world.settle()
    assert await labels(world, "player") == ["Rise above 15"]


async def test_a_refused_click_leaves_the_prompt_standing(world):
    await world.attack(SHOT)
    [args] = await world.buttons("player")
    reply = await world.ask("meet_attack", player="player", **args | {"reaction": "Vanish"})
    assert reply["error"]["message"] == "That reaction is not possible now."
    await world.react("Rise above 15", "player")


async def test_the_powers_window_has_the_same_reactions_for_any_attack(world):
    form = {"attack.total": "11"}
    page = (await world.ask("powers", form, player="player", targets=[OTHER]))["html"]
    assert "Rise above 11" in page
    assert "The attacker is Pupil" in page
    assert ('name="attack.total"' in page, 'name="attack.damage"' in page) == (True, False)
    assert not (await world.ask("react", form, player="stranger", reaction="Rise above 11"))["ok"]
    assert (await world.ask("react", form, player="player", reaction="Rise above 11"))["ok"]
    assert (await world.hero())["sustaining"] == ["levitation"]


async def test_the_strip_names_a_bad_figure_and_no_hidden_attacker(world):
    world.hidden = {OTHER}
    await world.settle()
    page = (await world.ask("powers", player="player", targets=[OTHER]))["html"]
    assert "The attacker is" not in page
    page = (await world.ask("powers", {"attack.total": "high"}, player="player"))["html"]
    assert "Attack roll: type a whole number" in page
    await world.play("impose", target=WHO, status="unconscious")
    assert 'data-do="react"' not in (await world.ask("powers", player="player"))["html"]
