import re

import msgspec
import pytest

from kyberlink_rules import GAMES
from kyberlink_rules.core.errors import Invalid
from kyberlink_rules.gurps.sheet import GurpsSheet
from kyberlink_server.systems.gurps_game_aid import GurpsGameAid
from kyberlink_server.systems.system import Actor
from tests.server.actors import item, reading
from tests.server.game_aid_actors import knight, loaded

SCORES = {"ST": 12, "DX": 13, "IQ": 11, "HT": 10, "WILL": 14, "PER": 9}


def read(**parts):
    data = {
        "attributes": {name: {"import": n, "value": n} for name, n in SCORES.items()},
        "HP": {"value": 8, "max": 12},
        "FP": {"value": "9", "max": "10"},
        "traits": {"weight": "60 kg"},
        "hitlocations": rows({"where": "Torso", "import": "0"}),
    }
    return reading("gurps", {"system": data | parts, "items": []})


def rows(*entries):
    return {f"{n:05}": entry for n, entry in enumerate(entries)}


def test_scores_and_pools_whether_numbers_or_text():
    sheet, resources, remarks, *_ = read()
    assert {name: sheet[name.lower()] for name in SCORES} == SCORES
    assert (sheet["hp"], sheet["fp"], resources, remarks) == (12, 10, {"hp": 8, "fp": 9}, [])


def test_a_tired_characters_strength_is_not_halved_twice():
    attributes = {name: {"import": n, "value": n} for name, n in SCORES.items()}
    attributes["ST"] = {"import": 5.5, "value": 5}
    tired = {"conditions": {"exhausted": True}, "_source": {"attributes": {"ST": {"import": 11}}}}
    assert read(attributes=attributes, **tired).sheet["st"] == 11


def test_skills_are_found_in_folders_open_or_folded_and_among_spells():
    grip, shout = {"name": "Force Grip", "level": "13"}, {"name": "force  shout ", "import": 12}
    folders = rows({"name": "Dark", "contains": rows(grip)}, {"collapsed": rows(shout)})
    spells = rows({"name": "Confuse", "level": 15}, {"name": "Force Grip", "level": 11})
    found = read(skills=folders, spells=spells).sheet["skills"]
    assert found == {"force_grip": 13, "force_shout": 12, "confuse": 15}


def test_a_skill_drops_its_tech_level_and_keeps_its_attribute():
    sheet = read(
        skills=rows({"name": "Piloting/TL11^", "level": 14, "relativelevel": "DX+1"})
    ).sheet
    assert (sheet["skills"], sheet["based_on"]) == ({"piloting": 14}, {"piloting": "dx"})


@pytest.mark.parametrize(
    ("trait", "level"),
    [
        ({"name": "Force Resistance 3"}, 3),
        ({"name": "Force Resistance (2)"}, 2),
        ({"name": "Force Resistance", "level": 4}, 4),
        ({"name": "Force Resistance", "level": None}, 1),
    ],
)
def test_a_traits_level(trait, level):
    assert read(ads=rows(trait)).sheet["traits"] == {"force_resistance": level}


@pytest.mark.parametrize(
    ("trait", "kind"),
    [
        *(("Machine", "droid"), ("Meta-Trait: Machine", "droid"), ("Wild Animal", "beast")),
        *(("Object", "object"), ("Luck", "person")),
    ],
)
def test_a_trait_marks_the_kind(trait, kind):
    assert read(ads=rows({"name": trait})).sheet["kind"] == kind


@pytest.mark.parametrize(("written", "dr"), [(4, 4), ("12/5", 12), ("2*", 2), ("", 0)])
def test_torso_armour(written, dr):
    locations = rows({"where": "Skull", "dr": 9}, {"where": "Torso", "dr": written})
    assert read(hitlocations=locations).sheet["dr"] == dr


@pytest.mark.parametrize(
    ("written", "kg"),
    [("110 lb", 50), ("110", 50), ("1,100 lbs.", 500), ("68,5 kg", 68.5), ("80kg (176 lb)", 80)],
)
def test_weight_as_people_write_it(written, kg):
    sheet, _, remarks, *_ = read(traits={"weight": written})
    assert (sheet["weight_kg"], remarks) == (pytest.approx(kg, rel=0.005), [])


@pytest.mark.parametrize("written", ["11 stone", "150-170 lb", "heavy", ""])
def test_an_unclear_weight_is_remarked_on(written):
    sheet, _, remarks, *_ = read(traits={"weight": written})
    assert sheet["weight_kg"] == 70
    assert "70 kg is used" in remarks[0]


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"attributes": {}}, r"attributes\.ST\.value is missing"),
        ({"HP": {"value": "lots", "max": 9}}, 'HP.value is "lots"'),
        ({"HP": {"damage": "some", "max": 9}}, 'HP.damage is "some"'),
    ],
)
def test_an_unreadable_sheet_names_the_cause(parts, cause):
    with pytest.raises(Invalid, match=cause):
        read(**parts)


@pytest.mark.parametrize(("written", "move"), [(7, 7), ("6", 6), (0, 0), ("", None), (-1, None)])
def test_basic_move(written, move):
    assert read(basicmove={"value": written}).sheet.get("move") == move


def test_a_technique_buys_off_its_points_and_is_no_skill():
    sheet = read(
        skills=rows(
            {"name": "Malacia", "level": 14, "points": 4},
            {"name": "Malacia (Agony)", "level": 11, "points": "2"},
            {"name": "Blind Shot (Blind Fighting)", "level": 9, "points": 3},
            {"name": "Lethal Force Strike", "level": 8, "points": 0},
        )
    ).sheet
    assert sheet["techniques"] == {"malacia_agony": 2, "blind_shot": 3}
    assert sheet["skills"] == {"malacia": 14}


@pytest.mark.parametrize(
    ("trait", "metal"),
    [("Metal Armor", True), ("Metal Armour (durasteel)", True), ("Armor Familiarity", False)],
)
def test_metal_armour(trait, metal):
    assert read(ads=rows({"name": trait})).sheet["metal_armor"] is metal


def test_the_rules_can_impose_every_status_of_the_game_system():
    assert set(GurpsGameAid.statuses.values()) <= set(GAMES["gurps"].imposable)


def test_every_status_that_is_shown_as_the_systems_own_is_one_of_the_rules():
    assert set(GurpsGameAid.shows) <= set(GAMES["gurps"].statuses)


@pytest.mark.parametrize(
    ("written", "id"),
    [
        ("Move Object", "apportation"),
        ("MIND TRICK", "suggest"),
        ("Choke", "force_grip"),
        ("Force Power: Confuse", "confuse"),
        ("Force Healing (Self Only)", "healing"),
        ("Force Deflection", "force_deflection"),
        ("Force Sword", "force_sword"),
    ],
)
def test_a_spell_that_is_plainly_a_force_skill_is_known_and_any_other_keeps_its_name(written, id):
    found = read(spells=rows({"name": written, "level": 13}))
    assert found.sheet["skills"] == {id: 13}
    assert found.sources[f"skills.{id}"] == ("Spells", written, True)


def test_a_skill_under_its_own_name_outranks_one_that_resembles_it():
    spells = rows({"name": "Choke", "level": 15}, {"name": "Force Grip", "level": 12})
    assert read(spells=spells).sheet["skills"] == {"choke": 15, "force_grip": 12}


def test_what_a_force_folder_holds_is_of_the_force_and_a_force_sword_is_not():
    folder = {"name": "Force Powers", "contains": rows({"name": "Shove", "level": 12})}
    sources = read(skills=rows(folder, {"name": "Force Sword", "level": 14})).sources
    assert [sources[f"skills.{id}"].of_the_force for id in ("shove", "force_sword")] == [
        True,
        False,
    ]


def test_an_advantage_that_names_a_force_skill_rolls_its_attribute_with_force_talent():
    powers = rows({"name": "Force Grip 3"}, {"name": "Deflect Energy"}, {"name": "Confuse"})
    ads = rows({"name": "Force Talent 2"}, {"name": "Powers", "collapsed": powers})
    found = read(ads=ads, skills=rows({"name": "Confuse", "level": 11}))
    assert found.sheet["skills"] == {"confuse": 11, "force_grip": 16, "deflect_energy": 15}
    assert found.sheet["traits"] == {"force_talent": 2, "powers": 1}
    assert "rolled against Will plus Force Talent, 16" in found.remarks[0]
    assert len(found.remarks) == 2
    assert "skills.force_grip" not in found.sources


def test_the_basic_sets_healing_is_a_force_skill_only_for_the_force_sensitive():
    assert read(ads=rows({"name": "Healing"})).sheet["skills"] == {}
    jedi = read(ads=rows({"name": "Healing"}, {"name": "Force Sensitive"}))
    assert jedi.sheet["skills"] == {"healing": 14}


def test_a_levelled_trait_at_level_0_is_absent_but_a_quirk_is_not():
    ads = rows({"name": "Force Resistance", "level": 0}, {"name": "Proud", "level": 0})
    assert read(ads=ads).sheet["traits"] == {"proud": 1}


def test_a_skill_with_no_clear_level_is_named_and_the_rest_are_read():
    skills = rows(
        {"name": "Confuse"}, {"name": "Judo", "level": "12?"}, {"name": "Law", "level": 9}
    )
    found = read(skills=skills)
    assert found.sheet["skills"] == {"law": 9}
    assert found.remarks == ['Left out for want of a level: "Confuse", "Judo".']


def test_what_was_assumed_has_no_source():
    found = read(traits={}, hitlocations={})
    assert set(found.sources) == {"st", "dx", "iq", "ht", "will", "per", "hp", "fp"}
    assert "no hit location named Torso" in found.remarks[0]


def swung(name="Force Sword", **fields):
    return {
        "name": name,
        "level": 15,
        "damage": "8d(5) burn",
        "reach": "1,2",
        "parry": "11F",
    } | fields


def shot(name="Blaster Pistol", **fields):
    return {"name": name, "level": "12", "damage": "3d(5) burn sur", "range": "300/900"} | fields


def test_weapons_keep_their_own_levels_and_the_best_block_counts():
    melee = rows(
        swung(),
        swung("Natural Attacks", mode="Punch", damage="1d-1 cr", reach="C", level=13, parry="9"),
        swung("Natural Attacks", mode="Kick", damage="1d cr", reach="C,1", level=11, parry="No"),
        swung("Shield", damage="1d cr", parry="", block="10"),
    )
    found = read(melee=melee, ranged=rows(shot()))
    sheet = msgspec.convert({id: found.sheet[id] for id in ("weapons", "block")}, GurpsSheet)
    assert {id: (w.level, w.parry, w.reach, w.natural) for id, w in sheet.weapons.items()} == {
        "force_sword": (15, 11, 2, False),
        "fist": (13, 9, 0, True),
        "kick": (11, 0, 1, True),
        "shield": (15, 0, 2, False),
        "blaster_pistol": (12, None, 1, False),
    }
    assert (sheet.block, found.remarks) == (10, [])
    assert found.sources["weapons.kick"][:2] == ("Melee attacks", "Natural Attacks (Kick)")


@pytest.mark.parametrize(
    ("written", "damage"),
    [
        ("3d(5) burn sur", "3d (5) burn"),
        ("2D6 + 1 Cut", "2d+1 cut"),
        ("2d−1 pi+", "2d-1 pi+"),
        ("sw+1 cut", "1d+3 cut"),
        ("thr imp", "1d-1 imp"),
        ("1d+2-1(0.5) crushing", "1d+1 (0.5) cr"),
        ("6dx2 cr ex", "12d cr"),
        (["4d(∞) tbb", "1d tox"], "4d (999) burn"),
    ],
)
def test_damage_as_sheets_write_it(written, damage):
    found = read(melee=rows(swung(damage=written)))
    assert found.sheet["weapons"]["force_sword"]["damage"] == damage
    assert bool(found.remarks) is ("x2" in written)


@pytest.mark.parametrize(
    ("written", "metres"),
    [
        ("1,200/3,600", (1200, 3600)),
        ("x10/x15", (120, 180)),
        ("×0.5/×1", (6, 12)),
        ("8", (8, 8)),
        ("50/10-100", (50, 100)),
        ("1/2 mi", (1760, 3520)),
    ],
)
def test_range_as_sheets_write_it(written, metres):
    assert (
        read(ranged=rows(shot(range=written))).sheet["weapons"]["blaster_pistol"]["range"] == metres
    )


@pytest.mark.parametrize(
    ("fields", "want"),
    [({"damage": "HT-3 aff"}, "dice of"), ({"range": ""}, "a range"), ({"level": ""}, "a skill")],
)
def test_a_weapon_that_cannot_be_rolled_is_named_and_the_rest_are_read(fields, want):
    found = read(ranged=rows(shot("Stunner", **fields), shot()))
    assert list(found.sheet["weapons"]) == ["blaster_pistol"]
    assert re.fullmatch(f'Left out for want of {want}.*: "Stunner".', found.remarks[0])


def test_an_attack_that_is_a_force_skill_is_no_weapon():
    assert read(ranged=rows(shot("Force Lightning"))).sheet["weapons"] == {}


@pytest.mark.parametrize(
    ("where", "fields", "weapons"),
    [
        ("carried", {"equipped": True}, ["force_sword"]),
        ("carried", {"equipped": False}, ["fist"]),
        ("carried", {"equipped": True, "count": "0"}, ["fist"]),
        ("other", {"equipped": True}, ["fist"]),
    ],
)
def test_a_weapon_that_is_put_away_leaves_bare_hands(where, fields, weapons):
    pack = {"name": "Pack", "collapsed": rows({"name": "Force Sword"} | fields)}
    assert (
        list(read(melee=rows(swung()), equipment={where: rows(pack)}).sheet["weapons"]) == weapons
    )


PUNCH = swung("Natural Attacks", mode="Punch", damage="1d-1 cr", reach="C", parry="10")


@pytest.mark.parametrize(
    ("skill", "melee", "gear", "weapons"),
    [
        ("Force Sword", [PUNCH], [], ["force_sword", "fist"]),
        ("Lightsaber (Fencing)", [PUNCH], [], ["force_sword", "fist"]),
        ("Beam Weapons/TL11 (Pistol)", [PUNCH], [], ["blaster", "fist"]),
        ("Fast-Draw (Force Sword)", [PUNCH], [], ["fist"]),
        ("Force Sword", [PUNCH, swung("Knife")], [], ["knife", "fist"]),
        ("Force Sword", [PUNCH, swung()], [{"name": "Force Sword", "equipped": False}], ["fist"]),
    ],
)
def test_natural_attacks_alone_are_no_list_of_gear(skill, melee, gear, weapons):
    skills = rows({"name": skill, "level": 17})
    found = read(skills=skills, melee=rows(*melee), equipment={"carried": rows(*gear)})
    assumed = weapons[0] in ("force_sword", "blaster")
    assert list(found.sheet["weapons"]) == weapons
    source = found.sources.get(f"weapons.{weapons[0]}")
    assert bool(source and "Assumed" in source.place) is assumed
    assert ["is taken to carry" in remark for remark in found.remarks] == [True] * assumed


@pytest.mark.parametrize(
    ("name", "natural"),
    [
        *((name, True) for name in ("Teeth, Sharp", "Sharp Beak", "Hooves", "Striker, Crushing")),
        *((name, True) for name in ("Cutting Striker (Horns)", "Innate Attack (Burn)")),
        *((name, False) for name in ("Claw Hammer", "Power Fist", "Sword, Dragon Tail")),
    ],
)
def test_a_part_of_the_body_is_known_however_the_library_words_it(name, natural):
    [weapon] = read(melee=rows(swung(name))).sheet["weapons"].values()
    assert weapon.get("natural", False) is natural


def test_a_swing_and_a_thrust_are_one_weapon_and_f_marks_a_fencing_one():
    melee = rows(swung("Saber", mode="Swung"), swung("Saber", mode="Thrust"), swung(parry="11U"))
    weapons = read(melee=melee).sheet["weapons"].values()
    assert [(w.get("mode_of"), w.get("fencing")) for w in weapons] == [
        *[("saber", True)] * 2,
        (None, None),
    ]


@pytest.mark.parametrize(
    ("shown", "conditions", "dodge"),
    [(None, {}, 9), (11, {}, 11), (4, {"reeling": True}, 9)],
    ids=["by the first level", "with an Item's bonus", "before it is halved"],
)
def test_dodge_under_a_light_load(shown, conditions, dodge):
    levels = rows({"dodge": "10"}, {"dodge": 7, "current": True, "currentdodge": shown})
    assert read(encumbrance=levels, conditions=conditions).sheet["dodge"] == dodge
    reordered = dict(reversed(levels.items()))
    assert read(encumbrance=reordered, conditions=conditions).sheet["dodge"] == dodge


@pytest.mark.parametrize(
    ("parts", "figure"),
    [
        ({"basicmove": {"value": "fast"}}, "Basic Move"),
        ({"encumbrance": rows({"dodge": "fast"})}, "Dodge"),
        ({"melee": rows(swung(parry="fast"))}, "Parry"),
        ({"melee": rows(swung(block="fast"))}, "Block"),
    ],
)
def test_a_figure_that_is_no_number_is_named(parts, figure):
    [remark] = read(**parts).remarks
    assert re.search(f'{figure}.*"fast"', remark)


@pytest.mark.parametrize("written", ["No", "", "–", None, 0])
def test_a_weapon_that_cannot_parry_needs_no_remark(written):
    assert read(melee=rows(swung(parry=written, block=written))).remarks == []


def exported(actor):
    stored = msgspec.convert(actor, Actor)
    return GurpsGameAid().read_export(stored, stored, {})


def test_a_file_has_its_scores_in_import_and_stale_values():
    system = {
        "attributes": {name: {"import": str(n), "value": 10} for name, n in SCORES.items()},
        **{pool: {"value": 8, "max": 12} for pool in ("HP", "FP")},
        "skills": rows({"name": "Confuse", "import": "15", "level": 9}),
    }
    found = exported({"system": system, "items": [item("equipment", "Belt", bonuses="ST+2")]})
    assert {name: found.sheet[name.lower()] for name in SCORES} == SCORES
    assert found.sheet["skills"] == {"confuse": 15}
    assert 'bonuses that the game system adds for "Belt"' in found.remarks[-1]


@pytest.mark.parametrize("live", [True, False])
def test_the_layout_of_1_0_reads_as_that_of_0_18_does(live):
    found = reading("gurps", loaded(knight())) if live else exported(knight())
    assert found.sheet == {
        **{"st": 11, "dx": 13, "iq": 12, "ht": 12, "will": 14, "per": 13, "hp": 11, "fp": 12},
        **{"move": 6, "dodge": 8, "dr": 3, "weight_kg": 60, "metal_armor": False, "kind": "person"},
        "skills": {"guns_pistol": 13, "force_grip": 15},
        "based_on": {"guns_pistol": "dx", "force_grip": "will"},
        "techniques": {},
        "traits": {"force_sensitive": 1, "force_talent": 2},
        "weapons": {
            "force_sword": {
                **{"damage": "8d (5) burn", "skill": "force_sword"},
                **{"level": 15, "reach": 2, "parry": 11},
            },
            "sling": {"damage": "1d+1 pi", "skill": "sling", "level": 9, "range": (66, 110)},
        },
    }
    assert (found.resources, found.remarks) == ({"hp": 9, "fp": 12}, [])


def test_a_live_actor_of_1_0_has_the_bonuses_of_its_items():
    actor = loaded(knight())
    actor["system"]["hitlocations"] = rows({"where": "Torso", "dr": 5, "import": 2})
    sword = next(one for one in actor["items"] if one["name"] == "Force Sword")
    sword["system"]["melee"] = [{"_id": "swing00000000000", "level": 16}]
    sheet = reading("gurps", actor).sheet
    assert (sheet["dr"], sheet["weapons"]["force_sword"]["parry"]) == (5, 12)


def test_in_1_0_a_fencing_parry_is_a_flag():
    actor = knight()
    sword = next(one for one in actor["items"] if one["name"] == "Force Sword")
    sword["system"]["actions"]["swing00000000000"]["parry"]["fencing"] = True
    assert reading("gurps", loaded(actor)).sheet["weapons"]["force_sword"]["fencing"]
