"""The GM's tab of house rules, and a table's own powers in Foundry."""

import pytest

from kyberlink_server.house_rules import example
from tests.server.game_aid_actors import jedi
from tests.server.sheet_window import Window, file, words
from tests.server.world import OTHER, TOKEN, WHO, World

RULES = """
[rulings]
declare_defenses_first = true

[[power]]
name = "Mind Trick"
summary = "<b>Not</b> the usual one."
aim = "minds"
blocks = ["resisted", "maintain"]
status = { name = "<i>Muddled", icon = "confused", defenses = -2 }
"""


@pytest.fixture
async def window(journal):
    world = World(journal, "gurps", jedi({"Mind Trick": 14}))
    world.bystander = jedi()
    await world.settle()
    return Window(world)


async def tab(window, id="house_rules"):
    return await window.html("gm_screen", form={"tab": id})


async def load(window, text=RULES):
    await window.press("load_house_rules", **file("ours.toml", text))


async def test_a_skill_of_that_name_is_the_tables_own_from_then_on_and_until_it_goes(window):
    assert window.sheet.skills == {"suggest": 14}
    await load(window)
    assert window.sheet.skills == {"mind_trick": 14}
    assert (await window.doubts(), (await window.row("skills.mind_trick"))[0]) == ([], "14")
    assert "Known by Hero" in words(await tab(window))
    assert "Remove" in (await window.world.ask("remove_house_rules"))["title"]
    assert window.sheet.skills == {"mind_trick": 14}
    await window.press("remove_house_rules", sure=True)
    assert window.sheet.skills == {"suggest": 14}


async def test_another_name_can_be_mapped_to_it(journal):
    window = Window(World(journal, "gurps", jedi({"Force Dazle": 13})))
    await window.world.settle()
    await load(window, example("gurps"))
    assert "The nearest name is Force Dazzle" in await window.text()
    await window.press(
        "map_name", {"meaning.force_dazle": "skills.force_dazzle"}, name="force_dazle"
    )
    assert window.sheet.skills == {"force_dazzle": 13}


async def test_it_has_a_dialog_with_odds_an_icon_and_a_modifier_until_it_is_removed(window):
    await load(window)
    world = window.world
    dialog = await window.html("powers", form={"power": "mind_trick"}, targets=[OTHER])
    assert "Use Mind Trick" in dialog
    assert "−2 to defend. Maintained" in words(dialog)
    assert "%" in words(dialog)
    dice = {WHO: [5], OTHER: [16]}
    await world.play("use", actor=TOKEN, power="mind_trick", targets=[OTHER], dice=dice)
    (icon,) = [effect for effect in world.others if effect.get("ours") == "mind_trick"]
    assert (icon["name"], icon["img"]) == ("<i>Muddled", "modules/kyberlink/icons/confused.svg")
    assert any(effect.get("bearing") for effect in world.others)
    await window.press("remove_house_rules", sure=True)
    assert world.others == []
    history = await tab(window, "history")
    assert "Mind Trick" in history
    assert not any(tag in page for tag in ("<b>Not", "<i>Mud") for page in (dialog, history))


async def test_a_refused_file_and_a_faulty_power_stay_on_show_beside_what_is_in_force(window):
    await load(window)
    await load(window, RULES.replace('"minds"', "minds"))
    page = await tab(window)
    assert "nothing has changed. ours.toml: it is not valid TOML" in words(page)
    assert "<b>Not" not in page
    await load(window, mended := RULES.replace("icon", "icn"))
    page = words(await tab(window))
    assert "nothing has changed" not in page
    assert 'Mind Trick, status.icn: "icn" is unknown. Did you mean "icon"? Its last version' in page
    assert "declare_defenses_first true" in page
    assert "declare_defenses_first" not in await tab(window, "table")

    window.world.restart()
    await window.world.settle()
    saved = (await window.world.ask("save_house_rules"))["file"]
    assert (saved["name"], saved["text"]) == ("ours.toml", mended)
    offered = await window.world.ask("save_house_rules", example=True)
    assert offered["file"]["text"] == example("gurps")


@pytest.mark.parametrize("do", ["load_house_rules", "remove_house_rules", "save_house_rules"])
async def test_only_the_gm_may(window, do):
    await load(window)
    reply = await window.world.ask(do, player="player", sure=True, **file("x.toml", "[rulings]"))
    assert reply["error"]["message"] == "Only the GM can do that."
    assert window.sheet.skills == {"mind_trick": 14}
