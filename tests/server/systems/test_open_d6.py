"""Reading OpenD6's actors. They are constructed, but for those in KYBERLINK_SAMPLES."""

import copy
import json
import os
from pathlib import Path

import msgspec
import pytest

from kyberlink_rules import GAMES
from kyberlink_rules.core import roster
from kyberlink_rules.core.errors import Invalid
from kyberlink_server.practice.store import Store
from kyberlink_server.practice.worlds import WORLDS
from kyberlink_server.systems import SYSTEMS
from kyberlink_server.systems.system import Actor
from tests.server.actors import d6_actor, d6_skill, item, reading

SAMPLES = os.environ.get("KYBERLINK_SAMPLES")
DARK_SIDE = {"custom_field_1": "Dark Side Points", "custom_field_1_actor_types": 3}


def sheet_of(actor, settings=()):
    """The sheet as the rules accept it, and the remarks."""
    found = reading("od6s", actor, settings)
    character = roster.read_character(GAMES["d6"], "tavin", found.sheet, "sheet")
    return character.sheet, " ".join(found.remarks)


def read(*items, settings=(), **system):
    return sheet_of(d6_actor("character", *items, **system), settings)


def weapon(name, skill, pips, subtype="Melee", ranges=("0", "0", "0"), damage=(), **more):
    reach = dict(zip(("short", "medium", "long"), ranges, strict=True))
    harm = {"score": pips, "type": "p"} | dict(damage)
    usual = {"subtype": subtype, "stats": {"skill": skill}, "damage": harm, "range": reach}
    return item("weapon", name, **usual | more)


def test_a_skill_is_its_own_pips_and_its_attributes():
    actor = d6_actor("character", d6_skill("Dodge", "agi", "4"), d6_skill("Con", "PER", 1, mod=1))
    actor["system"]["attributes"]["agi"]["mod"] = -3  # heavy armour
    sheet, remarks = sheet_of(actor)
    assert (sheet.attributes["dexterity"], sheet.attributes["strength"]) == ("3D+1", "2D+2")
    assert (sheet.skills, remarks) == ({"dodge": "4D+2", "con": "3D+2"}, "")
    assert sheet.pip_modifiers == {"dexterity": -3}


def test_an_effect_on_one_skill_or_on_metaphysics_goes_to_those_skills():
    skills = d6_skill("Lift", "str", 3), d6_skill("Channel", "met", 6)
    actor = d6_actor("character", *skills, customeffects={"skills": {"Lift": "4", "Gone": 3}})
    actor["system"]["attributes"]["met"]["mod"] = 3
    assert sheet_of(actor)[0].pip_modifiers == {"lift": 4, "control": 3}


def test_an_export_plays_as_the_live_actor_does_but_for_its_stuns():
    stored = d6_actor("npc", d6_skill("Dodge", "agi", 4), stuns={"current": 1})
    live = copy.deepcopy(stored)
    live["system"]["attributes"]["agi"]["mod"] = -3
    found = SYSTEMS["od6s"].read_export(*msgspec.convert([stored, live], list[Actor]), {})
    assert found.sheet | {"stun_dice": 1} == reading("od6s", live).sheet
    assert found.remarks == ["Its wounds and stuns are left out."]


@pytest.mark.parametrize(
    ("written", "metres", "sourced"), [(12, 12, True), ("8", 8, True), ("fast", 10, False)]
)
def test_move_is_read_or_else_remarked_on(written, metres, sourced):
    found = reading("od6s", d6_actor(move={"value": written}))
    assert found.sheet["move"] == metres
    assert ("move" in found.sources, not found.remarks) == (sourced, sourced)


def test_every_entry_says_where_it_was_found():
    items = [
        *(d6_skill("Sense", "met", 3), item("manifestation", "Rage"), item("armor", "Vest", pr=1)),
        *(weapon("Knife", "Melee Combat", 3), item("specialability", "Affinity: Con")),
    ]
    found = reading("od6s", d6_actor("npc", *items))
    lists = ("attributes", "skills", "powers", "weapons", "armor", "affinities")
    paths = {f"{name}.{id}" for name in lists for id in found.sheet[name]}
    assert found.sources.keys() == paths | {"kind", "move", "force_sensitive"}
    assert found.sources["powers.rage"] == ("Manifestations", "Rage", True)


def test_an_advanced_skill_stands_alone_and_an_unusual_one_keeps_its_attribute():
    medicine = d6_skill("(A) Medicine", "tec", 3, isAdvancedSkill=True)
    sheet, _ = read(medicine, d6_skill("Acrobatics", "agi", 2))
    assert sheet.skills == {"medicine": "1D", "acrobatics": "4D"}
    assert sheet.based_on == {"acrobatics": "dexterity"}


@pytest.mark.parametrize(
    ("settings", "code"), [({"pip_per_dice": 4}, "3D+2"), ({"flat_skills": True}, "3D+5")]
)
def test_the_worlds_own_way_of_counting_pips(settings, code):
    assert read(d6_skill("Dodge", "agi", 4), settings=settings)[0].skills == {"dodge": code}


@pytest.mark.parametrize(
    ("names", "settings"),
    [
        (("Channel", "Sense", "Transform"), {}),
        (("Control", "sense", "ALTER"), {}),
        (("Kontrolle", "Sense", "Alter"), {"customize_metaphysics_skill_channel": "Kontrolle"}),
    ],
)
def test_force_skills_under_any_of_their_names(names, settings):
    skills = [d6_skill(name, "met", pips) for name, pips in zip(names, (9, 7, 5), strict=True)]
    sheet, remarks = read(*skills, settings=settings)
    assert (sheet.skills, remarks) == ({"control": "3D", "sense": "2D+1", "alter": "1D+2"}, "")


def test_a_misplaced_force_skill_is_remarked_on_and_a_misspelt_one_is_kept_for_the_gm():
    skills = d6_skill("Alter", "agi", 3), d6_skill("Contrl", "met", 6)
    found = reading("od6s", d6_actor("character", *skills))
    assert found.sheet["skills"] == {"alter": "4D+1", "contrl": "2D"}
    assert found.remarks == ['"Alter" is under Dexterity, whose dice it includes.']
    assert found.sources["skills.contrl"] == ("Metaphysics skills", "Contrl", True)


@pytest.mark.parametrize("name", ["Heavy Pistol", "Blaster: Heavy Pistol"])
def test_a_specialisation_already_includes_its_skill_and_serves_its_weapon(name):
    special = d6_skill(name, "agi", 7, "specialization", skill="Blaster")
    gun = weapon("Old Faithful", "Blaster", 15, "Ranged", ("3-7", "25", "50"), {"type": "e"})
    gun["system"]["stats"]["specialization"] = "Heavy Pistol"
    sheet, _ = read(d6_skill("Blaster", "agi", 4), special, gun)
    assert sheet.specializations == {"blaster": {"heavy_pistol": "5D+2"}}
    held = sheet.weapons["old_faithful"]
    assert (held.damage, held.range, held.energy) == ("5D", (7, 25, 50), True)
    assert held.specialization == "heavy_pistol"


def test_a_blade_adds_strength_unless_it_is_a_lightsaber_or_says_not():
    sheet, remarks = read(
        weapon("Vibroblade", "Melee Combat", 9, difficulty="OD6S.DIFFICULTY_MODERATE"),
        weapon("Baton", "Melee Combat", 12, damage={"str": False}, stun={"stun_only": True}),
        weapon("Lightsaber", "Lightsaber", 15, damage={"str": True}),
    )
    blade, baton, saber = sheet.weapons.values()
    assert (blade.damage, blade.difficulty, blade.range) == ("STR+3D", "moderate", None)
    assert (baton.damage, baton.stun, saber.damage) == ("4D", True, "5D")
    assert remarks == '"Lightsaber" is set to add Strength, which a lightsaber does not.'


@pytest.mark.parametrize(
    ("odd", "reason"),
    [
        (weapon("Odd", "Grenade", 0, "Explosive", ("7", "20", "40")), "explosive"),
        (weapon("Odd", "Thrown Weapons", 3, "Thrown", ("STR", "STR+1", "9")), "rising distances"),
        (weapon("Odd", "Blaster", 12, "Ranged", ("1", "2", "3"), scale={"score": 6}), "scale"),
    ],
)
def test_a_weapon_that_cannot_be_played_is_named_and_the_rest_are_read(odd, reason):
    sheet, remarks = read(odd, weapon("Knife", "Melee Combat", 3))
    assert list(sheet.weapons) == ["knife"]
    assert '"Odd" is left out' in remarks
    assert reason in remarks


def test_armour_counts_while_it_is_worn_and_less_once_damaged():
    def suit(worn, damaged):
        return item("armor", "Plates", pr=6, er=3, equipped={"value": worn}, damaged=damaged)

    armor = read(suit(True, 1), suit(False, 0), suit(True, 3), er={"mod": 1})[0].armor
    assert (armor.physical, armor.energy) == ("1D+2", "1D")


def test_powers_go_by_name():
    names = ("Absorb/Dissipate Energy", "Control Another’s Pain", "Farseeing (C+S)", "Rage")
    sheet, _ = read(*(item("manifestation", name) for name in names))
    assert sheet.powers == ("absorb_dissipate_energy", "control_anothers_pain", "farseeing", "rage")


@pytest.mark.parametrize(
    ("ability", "field", "value"),
    [
        ("Force-Sensitive", "force_sensitive", True),
        ("Unbeliever", "unbeliever", True),
        ("Consumed", "consumed", True),
        ("Droid", "kind", "droid"),
        ("Droid Hater", "kind", "person"),
        ("Affinity: Dodge", "affinities", ["dodge"]),
        ("Affinities: Con, Climbing/Jumping", "affinities", ["con", "climbing_jumping"]),
        ("Weight: 1.5 t", "weight_kg", 1500),
    ],
)
def test_a_special_ability_says_what_the_sheet_has_no_field_for(ability, field, value):
    found = reading("od6s", d6_actor("npc", item("specialability", ability)))
    assert (found.sheet[field], found.remarks) == (value, [])


def test_a_characters_own_fields():
    sheet, _ = read(
        metaphysicsextranormal={"value": True},
        species={"content": "Usually Human"},
        weight={"content": "82"},
    )
    assert (sheet.force_sensitive, sheet.species, sheet.weight_kg) == (True, "Human", 82)


def test_an_npc_has_no_box_to_tick_so_a_force_skill_makes_it_sensitive():
    assert sheet_of(d6_actor("npc", d6_skill("Sense", "met", 3)))[0].force_sensitive
    assert not sheet_of(d6_actor("npc"))[0].force_sensitive


def test_a_container_is_an_object_with_its_weight_in_its_name():
    crate = {"name": "Crate (250 kg)", "type": "container", "system": {}, "items": []}
    found = reading("od6s", crate)
    assert (found.sheet["kind"], found.sheet["weight_kg"]) == ("object", 250)
    assert (found.pools, found.track) == ({}, None)


def test_an_old_npc_has_no_points_to_write():
    actor = d6_actor("npc")
    del actor["system"]["fatepoints"], actor["system"]["characterpoints"]
    found = reading("od6s", actor)
    assert (found.resources, found.pools) == ({"force_points": 0, "character_points": 0}, {})


@pytest.mark.parametrize(
    ("system", "type", "stored", "settings", "points", "remarked"),
    [
        ("od6s", "character", {"value": "3"}, DARK_SIDE, 3, False),
        ("od6s", "npc", "", DARK_SIDE, 0, False),
        ("od6s", "creature", {"value": "3"}, DARK_SIDE, None, False),
        ("od6s", "character", {"value": "3"}, {"custom_field_1": "Debt"}, None, False),
        ("od6s", "character", {"value": "a few"}, DARK_SIDE, None, True),
        ("nonex-ist-od6s", "npc", {"value": "3"}, DARK_SIDE, 3, False),
        ("nonex-ist-od6s", "character", "", DARK_SIDE, None, True),
    ],
)
def test_dark_side_points_are_on_the_sheet_only_where_it_can_hold_them(
    system, type, stored, settings, points, remarked
):
    found = reading(system, d6_actor(type, custom1=stored), settings)
    assert found.resources.get("dark_side_points") == points
    assert ("dark_side_points" in found.pools) is (points is not None)
    assert any("Dark Side Points" in remark for remark in found.remarks) is remarked


@pytest.mark.parametrize(
    ("type", "settings", "status"),
    [
        ("character", {}, "wounded_twice"),
        ("npc", {}, "incapacitated"),
        ("character", {"deadliness": "1"}, "wounded"),
        ("npc", {"deadliness": 1, "npc-deadliness": 2}, "wounded"),
        ("creature", {"creature-deadliness": 5}, "mortally_wounded"),
    ],
)
def test_wound_level_3_depends_on_the_deadliness_table(type, settings, status):
    track = reading("od6s", d6_actor(type, wounds={"value": "3"}), settings).track
    assert track.rungs[track.at] == status


@pytest.mark.parametrize(("value", "settings"), [(7, {}), (1, {"bodypoints": 2})])
def test_a_wound_level_that_means_nothing_is_remarked_on_and_left_alone(value, settings):
    found = reading("od6s", d6_actor(wounds={"value": value}), settings)
    assert found.track is None
    assert len(found.remarks) == 1


def test_an_unreadable_sheet_names_the_field():
    with pytest.raises(Invalid, match='"Dodge" base is "4D", not a whole number'):
        read(d6_skill("Dodge", "agi", "4D"))


@pytest.mark.parametrize("ruleset", SYSTEMS["od6s"].rulesets)
def test_the_rules_can_impose_every_status_of_the_game_system(ruleset):
    system = SYSTEMS["od6s"]
    assert {*system.statuses.values(), *system.wounds} <= set(GAMES[ruleset].imposable)


def test_a_practice_file_from_before_the_fork_keeps_its_wounds_and_points(tmp_path):
    world, draul = WORLDS["d6_pi"], d6_actor("npc", custom1={"value": "7"}, wounds={"value": 2})
    old = {f"od6s.{key}": value for key, value in (DARK_SIDE | {"npc-deadliness": 3}).items()}
    stored = Store(tmp_path / "old.json", world.contents)
    with stored.changing() as draft:
        draft["settings"], draft["Actor"][1]["system"] = (
            old,
            draft["Actor"][1]["system"] | draul["system"],
        )
        del draft["Actor"][1]["system"]["custom2"]
    opened = Store(tmp_path / "old.json", world.contents, world.upgrade).world
    settings = {key.removeprefix(f"{world.system.id}."): n for key, n in opened["settings"].items()}
    found = reading(world.system.id, opened["Actor"][1], settings)
    assert (found.resources["dark_side_points"], found.track.rungs[found.track.at]) == (
        7,
        "wounded",
    )
    assert found.pools["dark_side_points"] == "system.custom2.value"


@pytest.mark.skipif(not SAMPLES, reason="KYBERLINK_SAMPLES names no folder of real exports")
@pytest.mark.parametrize(
    ("name", "skills", "gun", "armor"),
    [
        ("smuggler", {"blaster": "4D", "astrogation": "4D+2"}, "heavy_blaster_pistol", "0D"),
        ("legacy-stormtrooper", {"blaster": "4D", "brawling": "3D"}, "blaster_rifle", "2D"),
    ],
)
def test_real_actors(name, skills, gun, armor):
    actor = json.loads(Path(SAMPLES, f"foundry-od6s-{name}.json").read_bytes())
    for document in (actor, *actor["items"]):  # as Foundry renames it on loading
        document["system"] = document.get("system") or document["data"]
    sheet, _ = sheet_of(actor)
    assert skills.items() <= sheet.skills.items()
    assert (sheet.weapons[gun].damage, sheet.armor.physical) == ("5D", armor)
