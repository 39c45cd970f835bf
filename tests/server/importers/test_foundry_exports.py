"""Files from Foundry's "Export Data". These are constructed."""

import json

import pytest

from kyberlink_server.importers import effects, exports
from kyberlink_server.practice import exports as practice
from kyberlink_server.practice.worlds import WORLDS
from tests.server.actors import d6_actor, d6_skill, ffg_actor, item
from tests.server.imported import contents, only, refusal, remarked

RATING = "system.stats.forcePool.max"


def effect(*changes, **more):
    return {"name": "Gift", "changes": list(changes)} | more


def add(value, key=RATING):
    return {"key": key, "mode": 2, "value": value}


def rating(*own, given=()):
    talent = item("talent", "Insight") | {"effects": list(given)}
    return only(ffg_actor("character", talent) | {"effects": list(own)}).sheet["force_rating"]


def old_trooper(origin="Actor.a.Item.armour", **copy):
    penalty = {"label": "Bulky", "changes": [add("-3", "data.attributes.agi.mod")]}
    armour = item("armor", "Plate") | {"_id": "armour", "effects": [penalty]}
    actor = d6_actor("npc", armour, d6_skill("Blaster", "agi", 3))
    actor["effects"] = [penalty | {"origin": origin, "transfer": False} | copy]
    return json.loads(json.dumps(actor).replace('"system"', '"data"'))


@pytest.mark.parametrize("game", ["gurps", "ffg", "d6"])
def test_a_record_with_no_system_id_is_known_by_its_shape(game):
    world = WORLDS[game]
    (hero,) = (actor for actor in world.contents()["Actor"] if actor["name"] == world.hero)
    found = only(hero)
    assert (found.ruleset, found.sheet["name"]) == (game, world.hero)
    assert only(hero | {"_stats": {"systemId": world.exports.ids[-1]}}).sheet == found.sheet


def test_enabled_effects_count_whether_the_actors_or_an_items():
    assert rating(effect(add("1")), given=[effect(add(2))]) == 3


@pytest.mark.parametrize(
    "more",
    [
        {"disabled": True},
        {"transfer": False},
        {"duration": {"expired": True}},
        {"statuses": ["starwarsffg-heavy-cover"]},
        {"flags": {"kyberlink": {"status": "enhanced"}}},
    ],
)
def test_an_effect_that_is_off_or_passing_does_not_count(more):
    assert rating(given=[effect(add("1")), effect(add("2"), **more)]) == 1


@pytest.mark.parametrize(
    ("mode", "type", "result"),
    [
        (1, "multiply", 12),
        (2, "add", 7),
        (3, "downgrade", 3),
        (4, "upgrade", 4),
        (5, "override", 3),
        (None, "subtract", 1),
    ],
)
def test_each_mode_of_foundry_13_and_14(mode, type, result):
    change = {"key": "system.n", "value": "3"}
    layouts = [{"system": {"changes": [change | {"type": type, "value": 3}]}}]
    layouts += [effect(change | {"mode": mode})] if mode else []
    for layout in layouts:
        actor = exports.normalised({"system": {"n": "4"}, "effects": [layout]})
        assert effects.applied(actor, []) == {"n": result}
        assert actor["system"] == {"n": "4"}


def test_changes_go_in_order_of_priority_which_follows_the_mode_unless_given():
    override = add("2") | {"mode": 5}
    assert rating(effect(override, add("1"))) == 2
    assert rating(effect(add("1"), override | {"priority": 0})) == 3


@pytest.mark.parametrize("change", [add("@characteristics.Brawn.value"), add("1") | {"mode": 0}])
def test_a_change_that_only_foundry_can_work_out_is_named(change):
    found = only(ffg_actor() | {"effects": [effect(change)]})
    assert found.sheet["force_rating"] == 0
    assert remarked(found, '"Gift"', "only Foundry")


@pytest.mark.parametrize("origin", ["Actor.a.Item.armour", "Actor.a.OwnedItem.earlier"])
def test_an_old_exports_copy_of_an_items_effect_counts_once(origin):
    sheet = only(old_trooper(origin)).sheet
    assert (sheet["attributes"]["dexterity"], sheet["skills"]["blaster"]) == ("3D+1", "4D+1")
    assert sheet["pip_modifiers"] == {"dexterity": -3}
    assert not only(old_trooper(origin, disabled=True)).sheet.get("pip_modifiers")


def test_a_renamed_copy_counts_once_too():
    assert only(old_trooper(label="Heavy plate")).sheet["pip_modifiers"] == {"dexterity": -3}


def retyped(value, key=""):
    """With every box and number as text, and every choice in capitals."""
    if isinstance(value, dict):
        return {key: retyped(one, key) for key, one in value.items()}
    if isinstance(value, list):
        return [retyped(one) for one in value]
    if isinstance(value, int | float):
        return json.dumps(value)
    is_choice = key in ("type", "subtype", "attribute", "characteristic", "where")
    return f"{value.upper()} " if is_choice and value else value


@pytest.mark.parametrize("game", ["gurps", "ffg", "d6"])
def test_boxes_numbers_and_choices_read_the_same_however_they_are_typed(game):
    world = WORLDS[game]
    for actor in world.contents()["Actor"]:
        stamped = actor | {"_stats": {"systemId": world.exports.ids[-1]}}
        clean, typed = only(stamped), only(retyped(stamped))
        assert (typed.sheet, typed.resources) == (clean.sheet, clean.resources)


@pytest.mark.parametrize(("written", "told"), [("low", True), ("-", False), (None, False)])
def test_a_critical_rating_that_is_no_number_is_named(written, told):
    figures = {"skill": "Melee", "damage": 4, "range": "Engaged", "crit": written}
    club = item("weapon", "Club", **{key: {"value": one} for key, one in figures.items()})
    assert remarked(only(ffg_actor("character", club)), "critical rating", "Club") is told


def test_the_practice_table_takes_an_old_export_too():
    made, _ = practice.operations(WORLDS["d6"], "a.json", json.dumps(old_trooper()), "s", 0, 0)
    (actor,) = made.data
    assert (actor["system"]["attributes"]["agi"]["base"], actor["effects"]) == (10, [])
    assert actor["items"][0]["effects"][0]["changes"] == [add("-3", "system.attributes.agi.mod")]


def test_an_item_that_a_compendium_only_points_to_is_named():
    assert remarked(only(d6_actor("npc", "Xb3kq9TzL0aa11Qp")), "Xb3kq9TzL0aa11Qp", "left out")


def test_an_items_type_may_be_in_any_letter_case_and_a_damaged_one_is_named():
    skills = d6_skill("Dodge", "agi", 2, "Skill "), d6_skill("Blaster", "agi", 2, "sk?ll")
    found = only(d6_actor("NPC", *skills))
    assert found.sheet["skills"] == {"dodge": "4D"}
    assert remarked(found, '"Blaster"', '"sk?ll"')


def test_a_list_of_actors_loads_all_but_the_bad_one():
    read = contents([d6_actor(), ffg_actor(characteristics={"Brawn": {"value": "big"}})])
    assert [found.sheet["name"] for found in read.characters] == ["Tavin"]
    (problem,) = read.problems
    assert '"Kessa"' in problem
    assert "Brawn" in problem


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (item("forcepower", "Move") | {"_stats": {"systemId": "starwarsffg"}}, "an Item"),
        (item("character-template", "Scout", attributes={"agi": 9}), "an Item"),
        ({"name": "Notes", "pages": [], "_stats": {"systemId": "gurps"}}, "a journal"),
        (d6_actor() | {"flags": {"exportSource": {"system": "dnd5e"}}}, '"dnd5e"'),
        ({"name": "Elf", "type": "npc", "system": {}, "items": []}, "unknown game system"),
    ],
    ids=range(5),
)
def test_what_is_no_actor_of_ours_is_refused(content, reason):
    assert reason in refusal(content)


def test_a_change_that_names_no_mode_adds():
    assert rating(effect(add("1")), given=[effect({"key": RATING, "value": "2"})]) == 3


@pytest.mark.parametrize(
    ("version", "equipped", "soak"), [("2.0.3", False, 5), ("2.0.4", False, 3), ("2.0.4", True, 5)]
)
def test_armour_that_is_not_worn_counts_as_that_version_counts_it(version, equipped, soak):
    armour = item("armour", "Padded", equippable={"equipped": equipped})
    armour["effects"] = [effect(add("2", "system.stats.soak.value"))]
    hero = ffg_actor("character", armour, stats={"soak": {"value": 3}})
    assert only(hero | {"_stats": {"systemVersion": version}}).sheet["soak"] == soak


def test_a_translated_power_is_known_by_the_key_that_it_was_imported_with():
    moving = {"flags": {"starwarsffg": {"ffgimportid": "MOVE"}}}
    boxes = {"upgrade1": {"name": "Stärke", "islearned": True}}
    found = only(ffg_actor("character", item("forcepower", "Bewegen", upgrades=boxes) | moving))
    assert found.sheet["powers"] == {"move": {"strength": 1}}
    assert remarked(found, "Bewegen", "read as Move")
    renamed = only(ffg_actor("character", item("forcepower", "Sense") | moving))
    assert renamed.sheet["powers"] == {"sense": {}}


def test_an_item_with_only_a_name_is_kept_and_not_said_to_be_left_out():
    found = only(ffg_actor("character") | {"items": [{"name": "Move", "type": "forcepower"}]})
    assert found.sheet["powers"] == {"move": {}}
    assert remarked(found, "Move", "figures are missing")


@pytest.mark.parametrize(("equipped", "dice"), [(True, 1), (False, 0)])
def test_an_items_type_may_have_any_letter_case(equipped, dice):
    robe = item(" Armour", "Robe", equippable={"equipped": equipped})
    actor = ffg_actor("character", robe | {"effects": [effect(add("1"))]})
    found = only(actor | {"_stats": {"systemId": "starwarsffg", "systemVersion": "2.0.4"}})
    assert (found.sheet.get("force_rating", 0), found.remarks) == (dice, [])
