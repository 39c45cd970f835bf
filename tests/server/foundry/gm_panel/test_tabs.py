"""The panel's tabs, and a player's own effects."""

import html
import json
import re

import pytest

from kyberlink_rules.core.records import Award
from tests.server.actors import d6_actor, d6_skill, ffg_actor, item
from tests.server.sheet_window import words
from tests.server.world import OTHER, SCENE, WHO, World

HOUR = 3600


@pytest.fixture
async def world(journal):
    """The hero is the player's, and has 3 wounds and 4 strain. The bystander is the GM's."""
    stats = {"wounds": {"value": 3, "max": 13}, "strain": {"value": 4, "max": 12}}
    actor = ffg_actor(stats=stats) | {"owners": ["player"]}
    world = World(journal, "starwarsffg", actor, {"dPoolLight": 3, "dPoolDark": 0})
    world.bystander = ffg_actor("rival")
    await world.settle()
    return world


async def tab(world, id, form=()):
    return (await world.ask("gm_screen", {"tab": id, **dict(form)}))["html"]


def args_of(page, label):
    button = re.search(rf'data-do="(\w+)" data-args="([^"]*)"[^>]*>{label}<', page)
    return button[1], json.loads(html.unescape(button[2]))


async def press(world, page, label, form=None, player=None):
    do, args = args_of(page, label)
    reply = await world.ask(do, form, player=player, **args)
    await world.settle()
    return reply


async def choose(world, moment, **form):
    name = re.search(r'name="(moment\.[^"]*)"', await tab(world, "clock"))[1]
    form = {name: moment} | {f"rest.{id}": value for id, value in form.items()}
    return await tab(world, "clock", form), form


def open_tab(page):
    return re.search(r'name="tab" value="(\w+)" checked', page)[1]


def counts(page):
    found = re.findall(r'<span>([^<]*)</span> <b class="kl-count"[^>]*>(\d+)', page)
    return {label: int(count) for label, count in found}


async def test_a_new_window_opens_on_what_needs_attention_and_an_open_one_stays(world):
    assert open_tab((await world.ask("gm_screen"))["html"]) == "effects"
    assert open_tab(await tab(world, "no such tab")) == "effects"
    del world.bystander["system"]["characteristics"]["Brawn"]
    await world.settle()
    page = (await world.ask("gm_screen"))["html"]
    assert (open_tab(page), counts(page)) == ("table", {"Table": 1})
    page = await tab(world, "clock")
    assert (open_tab(page), counts(page)) == ("clock", {"Table": 1})
    assert "Brawn" not in page


async def test_secrets_are_counted_until_their_tab_has_been_opened(world):
    def seen(page):
        return {"seen": re.search(r'name="seen" value="(\d+)"', page)[1]}

    world.hidden.add(OTHER)
    await world.settle()
    before = await tab(world, "effects")
    await world.play("impose", target=OTHER, status="staggered")
    assert counts(await tab(world, "effects", seen(before))) == {"Secrets": 1}
    read = await tab(world, "secrets", seen(before))
    assert counts(await tab(world, "effects", seen(read))) == {}


async def test_the_gm_extends_hides_reveals_and_ends_an_effect_and_its_player_follows(world):
    async def own():
        return words((await world.ask("own_effects", player="player"))["html"])

    await world.play("impose", target=WHO, status="disoriented", seconds=120)
    await world.play("impose", target=OTHER, status="staggered")
    icons = world.icons
    await press(world, await tab(world, "effects"), "Extend", {"extension": "600"})
    assert "12 min left" in await own()
    assert "Staggered" not in await own()

    await press(world, await tab(world, "effects"), "Hide")
    assert (world.icons, world.modifiers) == ([], {})
    assert await own() == "Nothing is affecting your characters."
    assert "Disoriented hidden" in words(await tab(world, "effects"))
    await press(world, await tab(world, "effects"), "Reveal")
    assert world.icons == icons != []
    await press(world, await tab(world, "effects"), "End")
    assert await world.statuses() == set()


async def test_a_player_ends_only_what_is_theirs_to_end_and_in_the_open(journal):
    skills = d6_skill("Control", "met", 60), d6_skill("Sense", "met", 9)
    world = World(journal, "od6s", d6_actor("character", *skills) | {"owners": ["player"]})
    await world.settle()
    await world.play("adjust", actor=WHO, resource="dark_side_points", by=1)
    await world.play("use", actor=WHO, power="atone")
    await world.play("impose", target=WHO, status="poisoned")
    page = (await world.ask("own_effects", player="player"))["html"]
    assert page.count('data-do="let_go"') == 1
    atoning = args_of(page, "End")[1]["effect"]
    ids = re.findall(r"effect&#34;: &#34;([\d.]+)", await tab(world, "effects"))
    (poison,) = set(ids) - {atoning}

    await world.play("hide_effect", effect=atoning)
    refusals = [
        await world.ask("let_go", player="player", effect=id) for id in (atoning, poison, 7)
    ]
    await world.play("hide_effect", effect=atoning, hidden=False)
    refusals.append(await world.ask("let_go", player="other", effect=atoning))
    assert {reply["error"]["message"] for reply in refusals} == {"You have no such effect to end."}
    await press(world, page, "End", player="player")
    assert await world.statuses() == {"poisoned"}


async def test_a_power_and_its_one_effect_on_its_user_share_a_row_and_a_button(journal):
    skills = d6_skill("Control", "met", 60), d6_skill("Sense", "met", 60)
    power = item("manifestation", "Life Detection")
    actor = d6_actor("character", *skills, power) | {"owners": ["player"]}
    world = World(journal, "od6s", actor)
    await world.settle()
    await world.play(
        "use", actor=WHO, power="life_detection", options={"keep_up": True}, dice={WHO: [60]}
    )
    page = (await world.ask("own_effects", player="player"))["html"]
    assert page.count('class="kl-effect"') == 1
    assert words(page).count("Life Detection") == 1
    rest, _ = await choose(world, "rest")
    assert "Resting does not release Hero's Life Detection." in words(rest)
    await press(world, page, "Release", player="player")
    assert ((await world.hero())["sustaining"], world.icons) == ([], [])


async def test_an_injury_names_the_attack_that_caused_it(journal):
    world = World(journal, "od6s", d6_actor("character", d6_skill("Blaster", "agi", 6)))
    world.bystander = d6_actor("npc")
    await world.settle()
    dice = {WHO: [30, 12], OTHER: [7]}
    await world.play(
        "use", actor=WHO, power="attack", targets=[OTHER], answers={"defense": "none"}, dice=dice
    )
    assert "Stunned 10 s left · From Hero's Attack: Blaster" in words(await tab(world, "effects"))


async def test_the_gm_finds_effects_by_any_words_and_sees_who_is_on_another_scene(world):
    async def found(sought):
        return re.findall(
            r'aria-label="End: ([^"]*)"', await tab(world, "effects", {"find": sought})
        )

    for who, status in ((WHO, "disoriented"), (WHO, "staggered"), (OTHER, "staggered")):
        await world.play("impose", target=who, status=status)
    await press(world, await tab(world, "effects"), "Hide")
    assert await found("STAG") == ["Staggered, Hero", "Staggered, Pupil"]
    assert await found("stag pup") == ["Staggered, Pupil"]
    assert await found("hidden") == ["Disoriented, Hero"]
    assert "No effect fits" in await tab(world, "effects", {"find": "<b>"})
    for scene, heading in ((SCENE, "Pupil Staggered"), ("Scene.other", "Pupil Dock Staggered")):
        reply = await world.bridge.request({"do": "gm_screen", "id": scene, "scene": scene})
        assert heading in words(reply["html"])


@pytest.mark.parametrize(
    "do", ["gm_screen", "end_effect", "extend_effect", "hide_effect", "award", "rest", "end_scene"]
)
async def test_the_panel_is_the_gms_alone(world, do):
    reply = await world.ask(do, player="player")
    assert reply["error"]["message"] == "Only the GM can do that."


async def test_an_award_needs_a_reason_which_stays_text_and_outlasts_a_restart(world):
    page = await tab(world, "dark_side")
    prefix = args_of(page, "Give")[1]["prefix"]
    form = {f"{prefix}who": WHO, f"{prefix}by": "3"}
    assert "reason" in (await press(world, page, "Give", form))["error"]["message"]
    form[f"{prefix}reason"] = "<i>Tortured</i> a spy"
    assert "below 0" in (await press(world, page, "Take away", form))["error"]["message"]
    await press(world, page, "Give", form)
    assert world["system.conflict.value"] == 3
    assert "Tortured" not in json.dumps((await world.report())["cards"])

    world.restart()
    await world.settle()
    page = await tab(world, "dark_side")
    assert "Conflicted 3 Conflict" in words(page)
    assert "+3 Conflict <i>Tortured</i> a spy by the GM" in words(page)
    assert "<i>" not in page
    await world.edit("system.conflict.value", 1)
    assert sorted(award.by for award in world.table.state.all(Award)) == [-2, 3]


async def test_a_rest_is_previewed_and_happens_once_on_confirming(world):
    seq, dice = world.table.state.seq, world.table.rng.getstate()
    page, form = await choose(world, "rest", length="1,5", unit="days")
    assert "Wounds 3 → 1 Strain 4 → 0" in words(page)
    assert (world.table.state.seq, world.table.rng.getstate()) == (seq, dice)
    await press(world, page, "Confirm: Rest", form)
    assert (world["system.stats.wounds.value"], world["system.stats.strain.value"]) == (1, 0)
    assert "Confirm" not in await tab(world, "clock", form)
    assert (
        "since that preview"
        in (await press(world, page, "Confirm: Rest", form))["error"]["message"]
    )


@pytest.mark.parametrize("length", ["soon", "0", "-1", "1441", "1e9"])
async def test_a_bad_length_of_rest_is_explained_and_cannot_be_confirmed(world, length):
    page, _ = await choose(world, "rest", length=length)
    assert "Rest for: type a number from 0.1 to 1,440." in page
    assert "Confirm" not in page


async def test_a_rest_is_for_those_who_are_ticked_and_a_night_does_not_end_the_day(world):
    nobody = {f"who.{WHO}": False}
    page, _ = await choose(world, "rest", **nobody)
    assert "Tick who rests." in page
    assert "Confirm" not in page
    page, form = await choose(world, "rest", npcs=True, **nobody)
    assert "The scene ends, but not the day. Nothing will expire" in words(page)
    await press(world, page, "Confirm: Rest", form)
    assert (world["system.stats.wounds.value"], world.table.browse().clock.now) == (3, 8 * HOUR)


async def test_a_rest_moves_the_worlds_time_and_no_time_is_counted_twice(world):
    async def times():
        order = (await world.report())["time"]
        return world.table.browse().clock.now, order and (order["from"], order["to"])

    await world.send("rest", seconds=8 * HOUR)
    assert await times() == (8 * HOUR, (0, 8 * HOUR))
    world.restart()  # with the order lost
    world.time = 5  # a calendar has ticked first
    assert await times() == (8 * HOUR, (5, 8 * HOUR))
    world.time = 8 * HOUR
    assert await times() == (8 * HOUR, None)

    await world.send("undo")
    assert await times() == (0, (8 * HOUR, 0))
    world.time = 0
    assert await times() == (0, None)
    await world.send("redo")
    world.time = 8 * HOUR + 60
    assert await times() == (8 * HOUR + 60, None)
    await world.send("rest", seconds=HOUR, passed=True)
    assert await times() == (8 * HOUR + 60, None)
