"""The Force sheet on constructed actors of the three game systems."""

import html
import json
import re

import pytest

from kyberlink_rules.core.records import Character
from kyberlink_server.foundry.sheet_edits import ACTIONS
from kyberlink_server.systems import SYSTEMS
from tests.server.actors import d6_actor, d6_skill, ffg_actor, item, reported
from tests.server.sheet_window import Window, file
from tests.server.world import WHO, World

SCORES = {"ST": 12, "DX": 13, "IQ": 11, "HT": 10, "WILL": 14, "PER": 9}


def rows(*entries):
    return {f"{n:05}": entry for n, entry in enumerate(entries)}


def gurps_actor(*skills, traits=("Force Sensitive",)):
    system = {
        "attributes": {name: {"import": n, "value": n} for name, n in SCORES.items()},
        "HP": {"value": 12, "max": 12},
        "FP": {"value": 10, "max": 10},
        "traits": {"weight": "60 kg"},
        "skills": rows(*({"name": name, "level": level} for name, level in skills)),
        "ads": rows(*({"name": name} for name in traits)),
    }
    return {"name": "Sera", "type": "character", "system": system, "items": []}


@pytest.fixture
def open_sheet(journal):
    async def open_sheet(system, actor, **more):
        world = World(journal, system, actor, **more)
        await world.settle()
        return Window(world)

    return open_sheet


@pytest.fixture
async def sera(open_sheet):
    skills = ("Confuse", 15), ("Force Grpi", 13), ("Jedi Mind Trick", 12), ("Acrobatics", 14)
    return await open_sheet("gurps", gurps_actor(*skills))


async def test_a_value_says_where_it_was_read_or_that_it_was_not(sera):
    assert await sera.row("skills.confuse") == ("15", "Skills")
    value, origin = await sera.row("will")
    assert value == "14"
    assert origin != "default"
    assert await sera.row("move") == ("5", "default")  # (13 + 10) / 4


async def test_a_misspelt_skill_gets_the_nearest_name_and_an_ordinary_one_no_fuss(sera):
    assert await sera.doubts() == [
        "“Force Grpi” (Skills) is not recognised. The nearest name is Force Grip."
    ]


async def test_only_a_slip_of_one_letter_makes_an_ordinary_name_doubtful(open_sheet):
    ordinary = "Shield", "Electrician", "Sense Foes", "Innate Attack (Breath)"
    slips = "Confuze", "Levitaton", "Sugggest", "Haeling"
    skills = ((name, 12) for name in (*ordinary, *slips))
    window = await open_sheet("gurps", gurps_actor(*skills, traits=("Resistant", "Unhealing")))
    nearest = [doubt.rpartition(" is ")[2] for doubt in await window.doubts()]
    assert nearest == ["Confuse.", "Levitation.", "Suggest.", "Healing."]


async def test_an_unknown_power_is_not_likened_to_an_ordinary_skill(open_sheet):
    window = await open_sheet("od6s", d6_actor("npc", item("manifestation", "Kinetic Combat")))
    assert "Melee Combat" not in (await window.doubts())[0]


async def test_a_mapped_skill_takes_its_weapons_and_its_minions_along(open_sheet):
    window = await open_sheet("starwarsffg", ffg_actor("minion"))
    sheet = {"name": "Acolyte", "type": "minion", "group_skills": ["Sabre laser"]}
    sheet |= {"based_on": {"Sabre laser": "willpower"}}
    sheet |= {"weapons": {"blade": {"skill": "Sabre laser", "damage": 6}}}
    await window.press("drop_file", **own(sheet, ruleset="ffg"))
    await window.press("use_dropped")
    await window.press("map_name", {"name": "sabre_laser", "meaning.": "skills.lightsaber"})
    assert (window.sheet.group_skills, window.sheet.skills) == (("lightsaber",), {})
    assert window.sheet.characteristic_for("lightsaber") == "willpower"
    assert window.sheet.weapons["blade"].skill == "lightsaber"


async def test_a_report_reads_only_the_sheets_that_have_changed(sera, monkeypatch):
    reader, read = type(SYSTEMS["gurps"]), []
    really = reader.read
    monkeypatch.setattr(reader, "read", lambda *given: read.append(given) or really(*given))
    await sera.world.bridge.sync("tab", {})
    assert not read
    edited = reported("gurps", gurps_actor(("Confuse", 9)))
    await sera.world.bridge.sync("tab", {"actors": {WHO: edited}})
    assert (len(read), sera.sheet.skills) == (1, {"confuse": 9})


async def test_a_box_ticked_and_cleared_again_is_no_change(sera):
    await sera.type("metal_armor", True)
    await sera.type("metal_armor", False)
    assert "by the GM" not in await sera.text()


async def test_a_name_is_mapped_once_for_the_whole_world(sera):
    await sera.press("map_name", {"meaning.force_grpi": "skills.force_grip"}, name="force_grpi")
    await sera.press("map_name", {"name": "jedi_mind_trick", "meaning.": "skills.suggest"})
    assert sera.sheet.skills == {"confuse": 15, "force_grip": 13, "suggest": 12, "acrobatics": 14}
    assert await sera.row("skills.suggest") == ("12", "Skills: “Jedi Mind Trick”")
    assert not await sera.doubts()

    sera.world.bystander = gurps_actor(("JEDI mind-trick", 9))
    sera.world.restart()
    await sera.world.settle()
    pupil = next(one for one in sera.world.table.state.all(Character) if one.id != WHO)
    assert pupil.sheet.skills == {"suggest": 9}

    await sera.press("forget_name", name="jedi_mind_trick")
    assert "suggest" not in sera.sheet.skills


async def test_a_mapped_name_gives_way_to_the_right_one(open_sheet):
    window = await open_sheet("gurps", gurps_actor(("Confuse", 15), ("Befuddle", 9)))
    await window.press("map_name", {"name": "befuddle", "meaning.": "skills.confuse"})
    assert window.sheet.skills == {"confuse": 15}


async def test_an_ignored_name_stays_on_the_sheet_and_is_not_raised_again(sera):
    await sera.press("map_name", name="force_grpi", nothing=True)
    assert not await sera.doubts()
    assert sera.sheet.skills["force_grpi"] == 13


async def test_an_override_outlasts_an_edit_and_a_restart_until_it_is_reset(sera):
    await sera.type("will", " 16 ")
    await sera.world.edit("system.attributes.WILL", {"import": 15, "value": 15})
    sera.world.restart()
    await sera.world.settle()
    assert sera.sheet.will == 16
    assert await sera.row("will") == ("16", "set by the GM, in place of 15")
    await sera.press("reset_value", path="will")
    assert sera.sheet.will == 15


@pytest.mark.parametrize("typed", ["14", ""])
async def test_typing_the_sheets_own_value_or_nothing_follows_the_sheet_again(sera, typed):
    await sera.type("will", "16")
    await sera.type("will", typed)
    await sera.world.edit("system.attributes.WILL", {"import": 9, "value": 9})
    assert sera.sheet.will == 9


@pytest.mark.parametrize(
    ("path", "typed", "reason"),
    [
        ("will", "high", "Will: type a whole number"),
        ("skills.confuse", "900", "Confuse: type a whole number from 0 to 200."),
        ("hp", "0", "HP: type a whole number from 1 to 2,000."),
        ("skills", "3", "no such value"),
        ("skills.confuse.x", "3", "no such value"),
        ("name", "Vader", "no such value"),
    ],
)
async def test_a_bad_value_is_refused_and_the_old_one_stands(sera, path, typed, reason):
    assert reason in await sera.refusal("set_value", {f"value.{path}": typed}, path=path)


async def test_an_added_skill_starts_at_its_attribute_and_can_be_used(sera):
    await sera.press("add_entry", {"add": "skills.levitation"})
    assert await sera.row("skills.levitation") == ("14", "added by the GM")
    await sera.type("skills.levitation", "16")
    reply = await sera.world.send("use", actor=WHO, power="levitation", dice={WHO: [10]})
    assert reply["rolls"][0]["target"] == 16


async def test_a_removed_skill_comes_back_as_the_sheet_has_it(sera):
    await sera.press("remove_entry", path="skills.confuse")
    assert "confuse" not in sera.sheet.skills
    assert await sera.row("skills.confuse") == (None, "removed by the GM")
    await sera.press("add_entry", {"add": "skills.confuse"})
    assert await sera.row("skills.confuse") == ("15", "Skills")


async def test_a_player_reads_their_own_sheet_and_changes_nothing(sera):
    assert not (await sera.world.ask("force_sheet", player="p1"))["ok"]
    sera.world.actor["owners"] = ["p1"]
    await sera.world.settle()
    page = await sera.html(player="p1")
    assert 'data-path="skills.confuse"' in page
    assert "data-do" not in page
    for do in (*ACTIONS, "switch"):
        assert await sera.refusal(do, player="p1", path="will") == "Only the GM can do that."


async def test_a_name_with_html_in_it_stays_text(open_sheet):
    window = await open_sheet("gurps", gurps_actor(("Force <img src=x>", 9)))
    assert "<img" not in await window.html()
    assert "Force <img src=x>" in (await window.doubts())[0]


async def test_upgrades_in_prose_are_ticked(open_sheet):
    jedi = ffg_actor("nemesis", item("ability", "Force Power: Move"))
    window = await open_sheet("starwarsffg", jedi)
    await window.press("tick", path="powers.move.strength", owned=2)
    await window.press("tick", path="powers.move.hurl", owned=1)
    assert window.sheet.powers == {"move": {"strength": 2, "hurl": 1}}
    assert "no such upgrade" in await window.refusal("tick", path="powers.move.hurl", owned=2)
    await window.press("tick", path="powers.move.hurl", owned=0)
    assert window.sheet.powers == {"move": {"strength": 2}}

    # The ticks wait while the power is off the actor, and do not bring it back.
    lost = jedi["items"].pop()
    await window.world.settle()
    assert window.sheet.powers == {}
    jedi["items"].append(lost)
    await window.world.settle()
    assert window.sheet.powers == {"move": {"strength": 2}}


async def test_the_prose_stays_by_the_boxes_and_its_remark_goes_when_the_gm_is_done(open_sheet):
    prose = "Spend a pip to lift anything up to silhouette 2, and hurl it at a foe."
    jedi = ffg_actor("nemesis", item("ability", "Force Power: Move", description=prose))
    window = await open_sheet("starwarsffg", jedi)
    await window.press("tick", path="powers.move.strength", owned=2)
    assert f'kl-prose">Force Power: Move: {prose}<' in await window.html()
    asking = re.findall(r'data-do="heed" data-args="(.*?)"', await window.html())
    [args] = [json.loads(html.unescape(one)) for one in asking if "Tick" in one]
    await window.press("heed", **args)
    window.world.restart()
    await window.world.settle()
    assert (await window.html()).count('data-do="heed"') == len(asking) - 1
    assert f"Marked as done: {args['remark']}" in await window.text()


async def test_a_files_prose_is_shown_by_the_boxes_too(open_sheet):
    move = {"name": "Force Power: Move", "description": "Spend :forcepip: to hurl a crate. " * 3}
    scores = ffg_actor()["system"]["characteristics"]
    adept = {"name": "Adept", "type": "Rival", "derived": {"soak": 3}, "abilities": [move]}
    adept |= {"characteristics": dict.fromkeys(scores, 2)}
    window = await open_sheet("starwarsffg", ffg_actor("rival"))
    await window.press("drop_file", **file("adept.json", json.dumps(adept)))
    await window.press("use_dropped")
    assert (await window.text()).count("Spend [forcepip] to hurl a crate.") == 3


async def test_an_added_power_takes_the_actors_upgrades_once_the_actor_has_it(open_sheet):
    window = await open_sheet("starwarsffg", jedi := ffg_actor("nemesis"))
    await window.press("add_entry", {"add": "powers.move"})
    boxes = {"upgrade2": {"name": "Range", "islearned": True}}
    jedi["items"].append(item("forcepower", "Move", upgrades=boxes))
    await window.world.settle()
    assert window.sheet.powers == {"move": {"range": 1}}


async def test_a_translated_power_keeps_its_upgrades_when_mapped(open_sheet):
    boxes = {"upgrade2": {"name": "Portée", "islearned": True}}  # third in Move's first row
    jedi = ffg_actor("character", item("forcepower", "Déplacement", upgrades=boxes))
    window = await open_sheet("starwarsffg", jedi)
    await window.press("map_name", {"meaning.déplacement": "powers.move"}, name="déplacement")
    assert window.sheet.powers == {"move": {"range": 1}}


async def test_a_weapons_quality_is_mapped_like_any_other_name(open_sheet):
    figures = {"skill": "Melee", "damage": 4, "range": "Engaged", "special": "Perforant 2, Vicous"}
    knife = item("weapon", "Knife", **{key: {"value": one} for key, one in figures.items()})
    window = await open_sheet("starwarsffg", ffg_actor("character", knife))
    assert await window.doubts() == [
        "“Vicous” (Weapon qualities) is not recognised. The nearest name is Vicious."
    ]
    assert '<option value="perforant">' in await window.html()
    await window.press("map_name", {"meaning.vicous": "qualities.vicious"}, name="vicous")
    await window.press("map_name", {"name": "perforant", "meaning.": "qualities.pierce"})
    assert window.sheet.weapons["knife"].qualities == {"pierce": 2, "vicious": 1}
    await window.press("forget_name", name="perforant")
    assert window.sheet.weapons["knife"].qualities == {"perforant": 2, "vicious": 1}


async def test_dice_are_typed_as_people_write_them(open_sheet):
    window = await open_sheet("od6s", d6_actor("character", d6_skill("Contrôle", "met", 7)))
    await window.type("attributes.dexterity", "4d + 2")
    await window.press("map_name", {"meaning.contrôle": "skills.control"}, name="contrôle")
    await window.press("add_entry", {"add": "powers.control_pain"})
    assert (await window.row("attributes.dexterity"))[0] == "4D+2"
    assert (window.sheet.skills, window.sheet.powers) == ({"control": "2D+1"}, ("control_pain",))
    typed = {"value.attributes.dexterity": "lots"}
    refusal = await window.refusal("set_value", typed, path="attributes.dexterity")
    assert refusal.startswith("That was not saved. Dexterity is written like")

    await window.press("switch", ruleset="d6_pi")
    assert (window.sheet.code("dexterity").dice, window.sheet.powers) == (4, ("control_pain",))


def own(*sheets, ruleset="gurps"):
    return file("jedi.json", json.dumps([{"ruleset": ruleset, "sheet": one} for one in sheets]))


async def test_a_dropped_file_changes_nothing_until_a_character_is_chosen(sera):
    sheets = {"name": "Ash", "will": 9}, {"name": "Bad", "will": "x"}, {"name": "Cai", "will": 17}
    await sera.press("drop_file", **own(*sheets))
    assert sera.sheet.will == 14
    assert "Found 2 characters in jedi.json" in await sera.text()
    assert '"Bad" (entry 2) was left out' in await sera.text()
    await sera.press("use_dropped", {"dropped": "1"})
    sera.world.restart()
    await sera.world.settle()
    assert (sera.sheet.will, sera.sheet.skills) == (17, {})
    assert "from Cai in jedi.json" in await sera.text()
    await sera.press("use_own_sheet")
    assert sera.sheet.will == 14


async def test_the_actor_still_keeps_the_hit_points_under_a_file(sera):
    await sera.press("drop_file", **own({"name": "Cai", "hp": 20}))
    await sera.press("use_dropped")
    assert sera.sheet.hp == 12
    assert "HP: this sheet says 20" in await sera.text()
    await sera.world.play("harm", target=WHO, amount=3)
    assert sera.world["system.HP.value"] == 9


@pytest.mark.parametrize(
    ("dropped", "reason"),
    [
        (file("notes.json", '{"todo": []}'), "notes.json: it holds no character"),
        (own({"name": "Kessa"}, ruleset="ffg"), "is for Edge of the Empire, and this table plays"),
        ({"name": "x.gcs", "base64": "?"}, "did not arrive whole"),
    ],
)
async def test_a_file_that_cannot_be_used_is_refused_with_the_reason(sera, dropped, reason):
    assert reason in await sera.refusal("drop_file", **dropped)
    assert await sera.refusal("use_dropped") == "Drop the file again."


async def test_a_sheet_that_cannot_be_read_is_never_guessed_but_can_be_replaced(open_sheet):
    broken = gurps_actor()
    broken["system"]["attributes"]["WILL"] = {"value": "??", "import": "??"}
    window = await open_sheet("gurps", broken)
    assert "WILL" in await window.text()
    assert not (await window.world.ask("powers"))["ok"]
    await window.press("use_template", {"template": "Ordinary person"})
    assert window.sheet.score("will") == 10


async def test_the_systems_stun_counts_under_a_template_too(open_sheet):
    window = await open_sheet("od6s", d6_actor("npc"))
    await window.press("use_template", {"template": "Ordinary person"})
    await window.world.edit("system.stuns.current", 2)
    assert window.sheet.stun_dice == 2


async def test_a_new_skill_starts_at_its_own_attribute_though_the_file_leaves_that_out(sera):
    await sera.press("drop_file", **own({"name": "Sage", "iq": 15}))
    await sera.press("use_dropped")
    for skill in ("brawling", "confuse"):
        await sera.press("add_entry", {"add": f"skills.{skill}"})
    assert sera.sheet.skills == {"brawling": 10, "confuse": 15}  # DX is 10, and Will is IQ
