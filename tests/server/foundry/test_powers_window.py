"""Master Oru at the window, in each game of dice pools."""

import re

import pytest
from msgspec import structs

from kyberlink_rules import GAMES
from kyberlink_rules.core.events import Rolled
from kyberlink_server.foundry import cards
from kyberlink_server.practice.worlds import WORLDS
from tests.server.actors import item
from tests.server.world import OTHER, WHO, World

# What must be wrong with whom, before there is anything for the power to do.
NEEDS = {
    "accelerate_healing": (WHO, "wounded"),
    "reduce_injury": (WHO, "incapacitated"),
    "remain_conscious": (WHO, "incapacitated"),
    "return_another_to_consciousness": (OTHER, "incapacitated"),
    "accelerate_anothers_healing": (OTHER, "wounded"),
    "control_anothers_pain": (OTHER, "wounded"),
    "transfer_force": (OTHER, "mortally_wounded"),
    "first_aid": (OTHER, "mortally_wounded"),
}
# Listed only for someone with a Dark Side Point, a spent Force Point, or an attack to meet.
UNLISTED = {"atone", "defend", "settle_force_point"}


async def temple(journal, game):
    contents = WORLDS[game].contents()
    actors = {actor["name"]: actor for actor in contents["Actor"]}
    master, system = actors["Master Oru"], "starwarsffg" if game == "ffg" else "od6s"
    if game == "ffg":
        master["system"]["stats"]["forcePool"]["max"] = 5  # the system adds this from his Items
    settings = {key.partition(".")[2]: value for key, value in contents["settings"].items()}
    world = World(journal, system, master, settings, game)
    world.bystander = actors["Pupil"]
    await world.report()
    return world


@pytest.mark.parametrize("game", ["ffg", "d6", "d6_pi"])
async def test_every_power_opens_resolves_and_has_a_card(journal, game):
    world = await temple(journal, game)
    for id, power in GAMES[game].powers.items():
        if id in UNLISTED:
            continue
        if id in NEEDS:
            await world.send("harm", target=NEEDS[id][0], level=NEEDS[id][1])
        form = {"power": id, f"{id}.attitude": "willing"}
        window = (await world.ask("powers", form, targets=[OTHER]))["html"]
        assert "kl-chance" in window, window.partition("kl-refusal")[2][:200]
        assert (await world.ask("use", form, targets=[OTHER]))["ok"]
        stage, seq = world.bridge._stage, world.table.state.seq
        card = (await world.ask("card", card=cards.card_id(stage, seq)))["html"]
        assert "kl-line" in card, power.name
        for _ in range(1 + (id in NEEDS)):
            await world.send("undo")


def chosen(window, field):
    return re.search(rf'(?s)name="{field}".*?value="(\w+)" selected', window)[1]


async def test_against_a_foe_a_power_opens_on_its_first_use_that_is_allowed(journal):
    world = await temple(journal, "ffg")
    world.actor["items"].append(item("ability", "Dark Side Force User"))
    world.bystander["owners"] = ["a player"]
    await world.report()
    form = {"power": "protect_unleash"}
    window = (await world.ask("powers", form, targets=[OTHER]))["html"]
    assert chosen(window, "protect_unleash.control") == "unleash"
    form |= {"protect_unleash.control": "protect"}
    window = (await world.ask("powers", form, targets=[OTHER]))["html"]
    assert (chosen(window, "protect_unleash.control"), "kl-chance" in window) == ("protect", False)


async def test_the_window_suggests_keeping_up_and_sets_a_leftover_target_aside(journal):
    world = await temple(journal, "d6")
    await world.ask("use", {"power": "danger_sense"})
    assert (await world.hero())["sustaining"] == ["danger_sense"]
    window = (await world.ask("powers", {"power": "life_detection"}, targets=[OTHER]))["html"]
    assert 'name="untargeted.life_detection" checked' in window
    assert "kl-target" not in window


async def short_roll(journal):
    world = await temple(journal, "d6")
    world.actor["owners"] = ["a player"]
    await world.report()
    roll = {"actor": WHO, "power": "check", "options": {"skill": "strength"}, "dice": {WHO: [7]}}
    return world, await world.send("use", **roll, ask=True)


async def test_an_answers_card_has_every_roll_and_takes_the_place_of_the_questions(journal):
    world, asked = await short_roll(journal)
    await world.send("answer", question=asked["question"], choice=0)
    *_, question, answer, removal = (await world.report())["cards"]
    assert (removal["id"], removal["remove"]) == (question["id"], True)
    assert '<b class="kl-total">9</b> against 15' in answer["content"]


async def test_a_roll_stays_in_the_chat_when_its_action_lapses(journal):
    world, asked = await short_roll(journal)
    await world.send("impose", target=WHO, status="unconscious")
    await world.send("answer", question=asked["question"], choice=0)
    orders = (await world.report())["cards"]
    assert "against 15" in orders[-1]["content"]
    assert not any(card.get("remove") for card in orders)


async def test_a_roll_stays_in_the_chat_if_the_players_are_not_told_it_again(journal):
    world, asked = await short_roll(journal)
    await world.send("answer", question=asked["question"], choice=0)
    question, answer = world.table.stories(asked["seq"], asked["seq"] + 1, 2)
    unrolled = [event for event in answer.public if not isinstance(event, Rolled)]
    assert cards.retells(answer, question)
    assert not cards.retells(structs.replace(answer, public=unrolled), question)


async def test_two_questions_that_the_clock_answers_leave_one_card(journal):
    world, _ = await short_roll(journal)
    world.bystander["owners"] = ["another player"]
    world.bystander["system"]["characterpoints"] = {"value": 5}
    await world.report()
    roll = {"power": "check", "options": {"skill": "strength"}, "dice": {OTHER: [7]}}
    assert "question" in await world.send("use", actor=OTHER, **roll, ask=True)
    await world.send("wait", seconds=5)
    first, second, answers, *removals = (await world.report())["cards"][-5:]
    assert answers["content"].count("against 15") == 2
    assert [card["id"] for card in removals if card["remove"]] == [first["id"], second["id"]]


async def test_the_gm_screen_drops_a_secret_question_once_a_card_has_its_roll(journal):
    world = await temple(journal, "d6")
    roll = {"actor": WHO, "power": "check", "options": {"skill": "strength"}, "dice": {WHO: [7]}}
    asked = await world.send("use", **roll, ask=True)
    assert "against 15" in (await world.ask("gm_screen", {"tab": "secrets"}))["html"]
    world.actor["owners"] = ["a player"]
    await world.report()
    await world.send("answer", question=asked["question"], choice=0)
    assert "against 15" in (await world.report())["cards"][-1]["content"]
    assert "against 15" not in (await world.ask("gm_screen", {"tab": "secrets"}))["html"]


async def chips(world):
    window = (await world.ask("powers"))["html"]
    found = re.findall(r'(?s)<span class="kl-chip.*?alt=""> (.*?)\s*<button.*?>(\w+)<', window)
    return dict(found)


async def test_a_power_that_only_holds_its_users_status_has_one_chip(journal):
    world = await temple(journal, "d6")
    world.actor["owners"] = ["a player"]
    await world.report()
    await world.ask("use", {"power": "danger_sense"})
    assert len(await world.statuses()) == 1
    assert await chips(world) == {"Keeping up Danger Sense": "Release"}


async def test_a_chip_counts_rounds_in_a_combat_as_the_token_does(journal):
    world = await temple(journal, "ffg")
    await world.send("impose", target=WHO, status="immobilized", seconds=120)
    assert await chips(world) == {"Immobilized, 2 min": "End"}
    await world.send("turn", combat="fight", round=1, index=0, actor=WHO)
    assert await chips(world) == {"Immobilized, 2 rd": "End"}


async def last_card(world):
    card = cards.card_id(world.bridge._stage, world.table.state.seq)
    theirs = (await world.report())["cards"][-1]["content"]
    return theirs, (await world.ask("card", card=card))["html"]


async def test_the_gms_card_marks_a_length_that_the_players_are_not_told(journal):
    world = await temple(journal, "ffg")
    world.actor["owners"] = ["a player"]
    await world.report()
    await world.send("impose", target=OTHER, status="immobilized", seconds=120)
    theirs, gms = await last_card(world)
    assert "is immobilized." in theirs
    assert "kl-partly" not in theirs
    assert re.search(r'kl-partly">\s*<img[^>]*> <span>Pupil is immobilized for 2 min', gms)
    assert "Players see less of the dotted lines." in gms


async def test_a_roll_that_the_players_see_in_part_is_not_called_unseen(journal):
    world = await temple(journal, "ffg")
    trick = {"power": "influence", "influence.control": "mind"}
    world.actor["owners"] = ["a player"]
    await world.report()
    await world.ask("use", trick, targets=[OTHER])
    theirs, gms = await last_card(world)
    assert "and the GM's dice" in theirs
    assert re.search(r"kl-rolled kl-\w+ kl-partly", gms)
    assert "do not see" not in gms
