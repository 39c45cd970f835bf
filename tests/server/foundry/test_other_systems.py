"""In a game system with no reader, and for a token with no actor, Kyberlink keeps the sheet."""

import json

import pytest

from kyberlink_rules import GAMES
from kyberlink_rules.core.fields import Number
from kyberlink_rules.core.records import Character, Resources
from kyberlink_server.sheets import ready_made
from kyberlink_server.sheets.layout import bounded
from kyberlink_server.sheets.layouts import LAYOUTS
from tests.server.sheet_window import Window, file
from tests.server.world import OTHER, WHO, World


def plain(**more):
    return {"name": "Guard", "type": "npc", "system": {}, "items": []} | more


@pytest.fixture
async def window(journal):
    world = World(journal, "worldbuilding", plain(base="Actor.guard"))
    world.bystander = plain(base="Actor.guard")
    await world.settle()
    return Window(world)


def bystander(window):
    return window.world.table.state.get(Character, OTHER).sheet


async def test_the_gm_is_asked_once_which_rules_the_world_plays(window):
    for view in ("powers", "force_sheet", "gm_screen"):
        assert "which rules you play" in await window.text(view)
    await window.press("switch", ruleset="ffg")
    assert (await window.world.report())["ruleset"] == "ffg"
    assert set((await window.world.hero())["resources"]) >= {"wounds", "strain"}
    assert "which rules you play" not in await window.text()


async def test_a_later_switch_warns_first_and_each_games_sheets_wait(window):
    await window.press("switch", ruleset="gurps")
    await window.type("will", "15")
    await window.world.play("impose", target=WHO, status="prone")
    warning = await window.world.ask("switch", ruleset="d6")
    assert "are forgotten" in warning["html"]
    assert window.world.table.game.id == "gurps"

    await window.press("switch", ruleset="d6", sure=True)
    window.world.restart()
    await window.world.settle()
    assert (window.world.table.game.id, window.world.icons) == ("d6", [])
    await window.press("switch", ruleset="gurps", sure=True)
    assert window.sheet.will == 15


async def test_a_token_with_no_sheet_is_an_ordinary_target_and_is_marked_for_the_gm(window):
    await window.press("add_entry", {"add": "skills.confuse"})
    window.world.actor["owners"] = ["p1"]
    await window.world.settle()
    asking = {"form": {"power": "confuse"}, "targets": [OTHER]}
    assert "Pupil ordinary default sheet" in await window.text("powers", **asking)
    assert "Pupil ordinary" not in await window.text("powers", player="p1", **asking)
    screen = await window.text("gm_screen", form={"tab": "table"})
    assert "With an ordinary default sheet 2" in screen
    dice = {WHO: [5], OTHER: [12]}
    reply = await window.world.send("use", actor=WHO, power="confuse", targets=[OTHER], dice=dice)
    assert reply["rolls"][1]["target"] == 10


async def test_a_token_with_no_actor_is_a_target_that_gets_no_orders(journal):
    world = World(journal, "gurps", plain(bare=True))
    await world.settle()
    await world.play("harm", target=WHO, amount=2)
    await world.play("impose", target=WHO, status="prone")
    assert ((await world.hero())["resources"]["hp"], world.icons) == (8, [])
    assert "This token has no actor" in await Window(world).text()


async def test_a_higher_maximum_keeps_the_injury_and_adds_none(window):
    await window.world.play("harm", target=WHO, amount=3)
    await window.type("st", "14")
    assert (await window.world.hero())["resources"]["hp"] == 11
    await window.type("hp", "9")
    assert (await window.world.hero())["resources"]["hp"] == 6


async def test_a_files_counts_are_taken_only_where_play_has_not_touched_them(window):
    await window.press("switch", ruleset="d6")
    await window.world.play("adjust", actor=WHO, resource="character_points", by=3)
    jedi = {"sheet": {"force_sensitive": True}, "resources": {"character_points": 9}}
    scenario = {"ruleset": "d6", "characters": {"jedi": jedi}}
    await window.press("drop_file", **file("jedi.json", json.dumps(scenario)))
    await window.press("use_dropped")
    resources = (await window.world.hero())["resources"]
    assert (resources["force_points"], resources["character_points"]) == (2, 3)


async def test_changes_are_for_one_token_until_they_are_shared(window):
    await window.type("will", "15")
    assert bystander(window).will is None
    await window.press("share")
    await window.press("share")
    assert bystander(window).will == 15
    await window.type("st", "13")
    assert (window.sheet.will, window.sheet.st, bystander(window).st) == (15, 13, 10)


async def give(window, name, sheet, **resources):
    scenario = {"ruleset": "d6", "characters": {name: {"sheet": sheet, "resources": resources}}}
    await window.press("drop_file", **file(f"{name}.json", json.dumps(scenario)))
    await window.press("use_dropped")


async def test_the_wrong_file_leaves_nothing_behind(window):
    await window.press("switch", ruleset="d6")
    await give(window, "sith", {"consumed": True}, dark_side_points=7, character_points=20)
    assert await window.world.statuses() == {"consumed"}
    await give(window, "guard", {}, character_points=3)
    hero = await window.world.hero()
    assert (hero["resources"]["dark_side_points"], hero["resources"]["character_points"]) == (0, 3)
    assert not hero["statuses"]
    await window.press("use_own_sheet")
    assert (await window.world.hero())["resources"]["character_points"] == 0


async def test_a_shared_file_brings_its_points_to_every_token(window):
    await window.press("switch", ruleset="d6")
    await give(window, "adept", {}, character_points=9)
    await window.press("share")
    assert window.world.table.state.get(Resources, OTHER).values["character_points"] == 9


async def test_a_dark_side_penalty_added_by_the_gm_is_counted(window):
    await window.press("add_entry", {"add": "traits.dark_side_penalty"})
    await window.type("traits.dark_side_penalty", "4")
    assert (await window.world.hero())["resources"]["dark_side_penalty"] == 4


async def test_a_token_whose_own_changes_are_reset_follows_its_actors_again(window):
    await window.type("will", "15")
    await window.press("share")
    await window.type("st", "13")
    await window.press("reset_value", path="st")
    assert "It has its actor's changes" in await window.text()


@pytest.mark.parametrize("ruleset", GAMES)
def test_every_number_on_the_sheet_has_the_rules_own_limits(ruleset):
    layout = LAYOUTS[ruleset]
    fields = [(one, one.id) for one in layout.figures]
    fields += [(one.value, f"{one.id}.x.{one.value.id}") for one in layout.listings if one.value]
    for one, path in fields:
        if isinstance(one := bounded(one, GAMES[ruleset].sheet_type, path.rstrip(".")), Number):
            assert one.low < one.high


@pytest.mark.parametrize("ruleset", GAMES)
async def test_every_template_can_be_given_shown_and_played(window, ruleset):
    await window.press("switch", ruleset=ruleset)
    assert len(ready_made.templates(ruleset)) >= 3
    for name in ready_made.templates(ruleset):
        await window.press("use_template", {"template": name})
        assert f"from the template {name}" in await window.text()
        assert not await window.doubts()
        assert "Nothing is amiss on the sheet" in await window.text("powers")
    weapon = next(iter(ready_made.weapons(ruleset).keys() - window.sheet.weapons.keys()))
    await window.press("add_entry", {"add": f"weapons.{weapon}"})
    assert weapon in window.sheet.weapons
