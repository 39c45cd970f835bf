"""GCS files. These are constructed, in the layouts of its formats 2 to 5."""

import json

import pytest

from tests.server.imported import only, refusal, remarked

SCORES = {"st": 11, "dx": 12, "iq": 13, "ht": 10, "will": 15, "per": 12, "basic_move": 6}


def character(version=5, **parts):
    attributes = [{"attr_id": id, "calc": {"value": n}} for id, n in SCORES.items()]
    attributes += [
        {"attr_id": "hp", "damage": 5, "calc": {"value": 12, "current": 7}},
        {"attr_id": "fp", "calc": {"value": 14, "current": 14}},
        {"attr_id": "senses"},
    ]
    torso = {"id": "torso", "calc": {"dr": 4 if version == 2 else {"all": 4}}}
    body = {"locations": [{"id": "skull", "calc": {"dr": {"all": 2}}}, torso]}
    return {
        **({} if version == 5 else {"type": "character"}),
        "version": version,
        "profile": {"name": "Sera Voss", "weight": "132 lb"},
        "settings": {"hit_locations" if version == 2 else "body_type": body},
        "attributes": attributes,
        "calc": {"basic_lift": "24 lb", "dodge": [9, 8, 7, 6, 5]},
    } | parts


def skill(name, level, **more):
    return {"name": name, "points": 2, "calc": {"level": level, "rsl": "DX+1"}} | more


def gear(name, *weapons, pounds=1, **more):
    usual = {"equipped": True, "quantity": 1, "calc": {"extended_weight": f"{pounds} lb"}}
    return {"description": name, "weapons": list(weapons)} | usual | more


def as_text(value):
    if isinstance(value, dict):
        return {key: as_text(one) for key, one in value.items()}
    if isinstance(value, list):
        return list(map(as_text, value))
    return value if isinstance(value, str) else json.dumps(value)


@pytest.mark.parametrize("version", [2, 3, 4, 5])
def test_every_format_gives_its_figures(version):
    traits = {"advantages" if version == 2 else "traits": [{"name": "Force Talent", "levels": "2"}]}
    found = only(character(version, **traits))
    figures = {"st": 11, "will": 15, "per": 12, "hp": 12, "fp": 14, "move": 6, "dodge": 9, "dr": 4}
    assert figures.items() <= found.sheet.items()
    assert (found.sheet["name"], found.sheet["traits"]) == ("Sera Voss", {"force_talent": 2})
    assert found.sheet["weight_kg"] == pytest.approx(59.9, abs=0.1)
    assert (found.resources, found.remarks) == ({"hp": 7, "fp": 14}, [])
    assert found.sources.keys() >= figures.keys()


def test_skills_techniques_and_spells_are_found_in_their_folders():
    guns = skill("Guns", 13, specialization="@kind@", replacements={"kind": "Pistol"})
    found = only(
        character(
            skills=[{"id": "S1", "name": "Combat", "children": [guns, skill("Blind Shot", 9)]}],
            spells=[skill("Move Object", 16, power_source="Force"), skill("Light", 11)],
        )
    )
    assert found.sheet["skills"] == {"guns_pistol": 13, "apportation": 16, "light": 11}
    assert found.sheet["techniques"] == {"blind_shot": 2}
    sources = found.sources
    assert sources["skills.apportation"] == ("Spells", "Move Object", True)
    assert not sources["skills.light"].of_the_force


def test_disabled_traits_and_all_in_a_disabled_container_are_left_out():
    traits = [
        {"name": "Advantages", "children": [{"name": "Fit"}, {"name": "Luck", "disabled": True}]},
        {"name": "Beast form", "disabled": True, "children": [{"name": "Claws"}]},
        {"name": "Machine", "container_type": "meta_trait", "children": [{"name": "Electrical"}]},
        {"name": "Charisma", "levels": 1, "calc": {"current_level": 3}},
        {"name": "Enhanced Move", "levels": 2.5},
        {"name": "Force Talent", "can_level": True},
    ]
    sheet = only(character(traits=traits)).sheet
    had = {"fit": 1, "machine": 1, "electrical": 1, "charisma": 3, "enhanced_move": 2}
    assert (sheet["traits"], sheet["kind"]) == (had, "droid")


@pytest.mark.parametrize(("pounds", "dodge"), [(24, 9), (25, 8), (72, 7), (144, 6), (145, 5)])
def test_dodge_is_that_of_the_load_carried(pounds, dodge):
    assert only(character(equipment=[gear("Pack", pounds=pounds)])).sheet["dodge"] == dodge


def test_only_equipped_weapons_are_read():
    defaults = [{"type": "dx"}, {"type": "skill", "name": {"qualifier": "Force Sword"}}]
    results = {"level": 15, "damage": "8d(5) burn", "parry": "11"}
    sword = {"id": "w1", "reach": "1,2", "defaults": defaults, "calc": results}
    shot = {"id": "W2", "range": "300/900", "calc": {"level": 13, "damage": "3d(5) burn"}}
    bash = {"id": "w3", "block": "0", "calc": {"level": 12, "damage": "1d-1 cr", "block": "10"}}
    equipment = [
        gear("Lightsaber", sword, sword | {"usage": "Hidden", "hide": True}),
        gear("Belt", children=[gear("Blaster", shot)]),
        gear("Shield", bash),
        gear("Sold", shot, quantity=0),
        gear("Pack", equipped=False, children=[gear("Spare", shot)]),
    ]
    file = character(equipment=equipment, other_equipment=[gear("At home", shot)])
    sheet = only(file).sheet
    assert (list(sheet["weapons"]), sheet["block"]) == (["lightsaber", "blaster", "shield"], 10)
    blade = {"damage": "8d (5) burn", "skill": "force_sword", "level": 15, "reach": 2, "parry": 11}
    assert sheet["weapons"]["lightsaber"] == blade
    assert sheet["weapons"]["blaster"]["range"] == [300, 900]
    assert only(as_text(file)).sheet == sheet


@pytest.mark.parametrize(("put_away", "weapons"), [(0, ["force_sword", "fist"]), (1, ["fist"])])
def test_a_swordsman_who_lists_no_gear_has_a_force_sword(put_away, weapons):
    punch = {"id": "w1", "usage": "Punch", "calc": {"level": 12, "damage": "1d-2 cr"}}
    file = character(
        skills=[skill("Force Sword", 17)],
        traits=[{"name": "Natural Attacks", "weapons": [punch]}],
        equipment=[gear("Force Sword", {"id": "w2"}, equipped=False)] * put_away,
    )
    assert list(only(file).sheet["weapons"]) == weapons


def test_a_skill_with_no_level_is_named_and_the_rest_load():
    skills = [skill("Confuse", 14), skill("Suggest", "high"), {"name": "Stealth", "points": 4}]
    found = only(character(skills=skills))
    assert found.sheet["skills"] == {"confuse": 14}
    assert remarked(found, '"Suggest"', '"Stealth"')


def test_what_a_sheet_lacks_is_remarked_on_and_has_no_source():
    file = character(profile={"name": "Probe"}, settings={}, calc={})
    file["attributes"] = [row for row in file["attributes"] if row["attr_id"] != "fp"]
    found = only(file)
    for field, word in {"fp": "FP", "weight_kg": "weight", "dr": "DR", "dodge": "Dodge"}.items():
        assert remarked(found, word)
        assert field not in found.sources


def test_half_of_an_emoji_in_a_name_never_reaches_the_journal():
    found = only(json.dumps(character(skills=[skill("Confuse \ud83d", 14)])))
    assert found.sources["skills.confuse"].written == "Confuse ?"


def test_a_repeated_key_is_told():
    found = only(json.dumps(character()).replace('"name":', '"name": "Old", "name":'))
    assert found.sheet["name"] == "Sera Voss"
    assert remarked(found, "twice", '"name"')


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ({"type": "character", "version": 1, "profile": {}, "ST": 12}, "current GCS, save it"),
        ('<character version="4"><profile/></character>', "current GCS, save it"),
        (character(attributes=[{"attr_id": "st", "adj": 2}]), "no figure for ST"),
        (character(6), "format 6"),
        ({"version": 5, "rows": []}, "library"),
        ({"type": "skill_list", "version": 2}, "library"),
        ({"version": 5, "id": "B1", "traits": []}, "template"),
        ({"type": "template", "version": 4}, "template"),
    ],
    ids=range(8),
)
def test_what_holds_no_figures_is_refused_with_advice(content, reason):
    assert reason in refusal(content)


def test_a_dodge_that_gcs_halved_for_reeling_is_read_whole():
    scores = {"st": 12, "dx": 12, "iq": 10, "ht": 13, "basic_speed": 6.25}
    listed = [{"attr_id": id, "calc": {"value": score}} for id, score in scores.items()]
    listed.append({"attr_id": "hp", "calc": {"value": 12, "current": 2}})
    calc = {"dodge": [5, 4, 3, 2, 1], "dodge_bonus": 1, "basic_lift": "29 lb"}
    found = only({"version": 5, "profile": {"name": "Hurt"}, "attributes": listed, "calc": calc})
    assert found.sheet["dodge"] == 10


@pytest.mark.parametrize(
    ("key", "row", "what"),
    [
        ("skills", skill("Confuse", 12), "skills"),
        ("traits", {"name": "Fit"}, "traits"),
        ("equipment", gear("Knife", {}), "attacks"),
    ],
)
def test_folders_do_not_get_a_list_past_its_limit(key, row, what):
    folder = {"name": "Folder", "children": [row] * 2501}
    assert f"too many {what}" in refusal(character(**{key: [folder, folder]}))
