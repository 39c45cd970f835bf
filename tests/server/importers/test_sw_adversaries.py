"""Files of sw-adversaries. Every adversary here is constructed, in that site's layout."""

import csv
import json
from importlib.resources import files

import pytest

from kyberlink_rules.core.errors import Invalid
from kyberlink_server.importers import read_file
from kyberlink_server.systems.system import Source

SCORES = {"Brawn": 3, "Agility": 2, "Intellect": 1, "Cunning": 4, "Willpower": 5, "Presence": 2}
PIKE = {"name": "Pike", "skill": "Melee", "damage": 7, "critical": 3, "range": "Engaged"}


def adversary(**changes):
    return {
        "name": "Ash Warden",
        "type": "Nemesis",
        "characteristics": SCORES,
        "derived": {"soak": 4, "wounds": 17, "strain": 15, "defence": [2, 1]},
        "skills": {"Discipline": 3, "Ranged: Light": 1},
    } | changes


def contents(*entries):
    return read_file("swa-data.json", json.dumps(entries).encode())


def read(**changes):
    return contents(adversary(**changes)).characters[0]


def test_a_nemesis_has_the_figures_of_its_stat_block_each_with_its_place():
    found = read(
        talents=["Adversary 2", {"name": "Force Rating 3", "description": "…"}, "Nobody's Fool 1"],
        abilities=["Darkside Force User", "Force Power: Unleash", "Silhouette 2"],
    )
    assert found.ruleset == "ffg"
    assert found.sheet == {
        **{"name": "Ash Warden", "type": "nemesis", "dark_side": True, "silhouette": 2},
        **{id.lower(): score for id, score in SCORES.items()},
        **{"soak": 4, "wound_threshold": 17, "strain_threshold": 15, "force_rating": 3},
        **{"melee_defense": 2, "ranged_defense": 1, "powers": {"protect_unleash": {}}},
        "skills": {"discipline": 3, "ranged_light": 1},
        "talents": {"adversary": 2, "nobody_s_fool": 1},
    }
    assert {path.partition(".")[0] for path in found.sources} == found.sheet.keys() - {"name"}
    assert found.sources["powers.protect_unleash"] == Source(
        "Abilities", "Force Power: Unleash", of_the_force=True
    )


def test_numbers_as_text_and_any_letter_case_give_the_same_sheet():
    clean = adversary(
        talents=["Adversary 1"],
        abilities=["Force Rating 2", "Force Power: Move"],
        weapons=["Blaster pistol", PIKE | {"qualities": ["Pierce 2"]}],
        tags=["creature"],
    )
    typed = json.loads(json.dumps(clean).upper(), parse_int=lambda digits: f" {digits}")
    tidy, shouted = (found.sheet for found in contents(clean, typed).characters)
    assert shouted == tidy | {"name": "ASH WARDEN"}
    assert (tidy["kind"], tidy["force_rating"], len(tidy["weapons"])) == ("beast", 2, 2)


def test_upgrades_in_prose_are_not_guessed_and_an_unknown_power_is_kept_for_the_gm_to_map():
    move = {"name": "Force Power: Move", "description": "Spend a point to increase its range."}
    found = read(abilities=[move, "force-power-sense-rots", "Force Power: Wither", "Amphibious"])
    assert found.sheet["powers"] == {"move": {}, "sense": {}, "wither": {}}
    assert found.remarks == [
        'The file has no list of upgrades for "Move", "Sense".'
        " On the Force sheet, tick those that its stat block describes.",
        'These abilities are left to the GM: "Amphibious".',
    ]


def test_a_minion_has_group_skills_and_no_strain():
    found = read(type="Minion", skills=["Melee", "Pilot: Space"], derived={"soak": 3, "wounds": 5})
    assert found.sheet["group_skills"] == ["melee", "piloting_space"]
    assert found.sheet["wound_threshold"] == 5
    assert not found.sheet.keys() & {"skills", "strain_threshold", "group_size"}
    assert found.remarks == ["The file gives no size for its group. Check that on the Force sheet."]


def test_a_skill_may_name_another_characteristic():
    saber = PIKE | {"skill": "Lightsaber (Willpower)"}
    sheet = read(skills={"Lightsaber (Willpower)": 4}, weapons=[saber]).sheet
    assert (sheet["skills"], sheet["based_on"]) == ({"lightsaber": 4}, {"lightsaber": "willpower"})
    assert sheet["weapons"]["pike"]["skill"] == "lightsaber"


def test_improved_parry_with_a_rank_gives_the_ranks_of_parry():
    sheet = read(talents=["Parry (Improved) 4", "Improved Reflect 3", "Starship Adversary 1"]).sheet
    assert sheet["talents"] == {
        **{"parry": 4, "parry_improved": 1, "reflect": 3, "reflect_improved": 1},
        "starship_adversary": 1,
    }


def test_a_defence_that_includes_its_talent_counts_it_once():
    sheet = read(talents=["Superior Reflexes"]).sheet
    assert (sheet["melee_defense"], sheet["ranged_defense"]) == (1, 1)


@pytest.mark.parametrize(
    ("changes", "kind"),
    [
        ({"abilities": ["Droid"]}, "droid"),
        ({"tags": ["species:Droid"]}, "droid"),
        ({"tags": ["creature"]}, "beast"),
        ({"tags": ["droid hunter"], "talents": ["Droid Commander"]}, None),
    ],
)
def test_a_droid_or_a_beast_is_known_by_an_ability_or_a_tag(changes, kind):
    assert read(**changes).sheet.get("kind") == kind


@pytest.mark.parametrize(
    ("damage", "expected"),
    [({"damage": "7"}, (7, False)), ({"damage": "+2"}, (2, True)), ({"plus-damage": 0}, (0, True))],
)
def test_damage_is_whole_unless_it_is_written_as_a_plus(damage, expected):
    pike = read(weapons=[PIKE | damage]).sheet["weapons"]["pike"]
    assert (pike["damage"], pike.get("adds_brawn", False)) == expected


def test_a_stock_weapon_is_known_by_its_name_and_a_slug_is_no_energy():
    weapons = read(weapons=["Vibroknife", "SLUGTHROWER RIFLE"]).sheet["weapons"]
    assert weapons["vibroknife"] == {
        **{"skill": "melee", "damage": 1, "adds_brawn": True, "critical": 2, "range": "engaged"},
        "qualities": {"pierce": 2, "vicious": 1},
    }
    assert weapons["slugthrower_rifle"]["energy"] is False


def test_every_stock_weapon_fits_a_sheet():
    table = (files("kyberlink_server.importers") / "stock_weapons.csv").read_text("utf-8")
    names = list({row["name"]: None for row in csv.DictReader(table.splitlines())})
    assert len(read(weapons=names).sheet["weapons"]) == len(names) > 50


@pytest.mark.parametrize(
    ("weapon", "why"),
    [
        ("Moon lance", "the file gives only its name"),
        (PIKE | {"name": "Moon lance", "skill": "Mele"}, 'its skill, "mele", is unknown'),
        (PIKE | {"name": "Moon lance", "range": "Close"}, 'its range, "Close", is no range band'),
        (PIKE | {"name": "Moon lance", "damage": "2d6"}, '"2d6", not a whole number'),
        (PIKE | {"name": "Moon lance", "damage": "-"}, "it does no damage"),
    ],
)
def test_a_bad_weapon_is_named_and_the_rest_load(weapon, why):
    found = read(weapons=[weapon, PIKE])
    assert list(found.sheet["weapons"]) == ["pike"]
    (remark,) = found.remarks
    assert '"Moon lance" is left out' in remark
    assert why in remark


def test_a_power_listed_as_a_weapon_is_no_attack_without_force_points():
    bolt = PIKE | {"name": "Unleash", "skill": "Discipline"}
    assert "weapons" not in read(abilities=["Force Power: Unleash"], weapons=[bolt]).sheet


def test_a_bad_skill_is_named_and_a_misspelt_one_is_kept_for_the_gm_to_map():
    found = read(skills={"Cool": "two", "Perceptio": 2, "Charm": 1, "Brawl": 44})
    assert found.sheet["skills"] == {"perceptio": 2, "charm": 1}
    assert '"Cool" is left out' in found.remarks[0]
    assert '"brawl" was left out' in found.remarks[1]


@pytest.mark.parametrize(
    ("changes", "remark"),
    [
        ({"type": ""}, "It has no type, so it counts as a nemesis."),
        ({"derived": {"soak": 4, "wounds": 17}}, "Its strain threshold is not filled in"),
        ({"derived": {"wounds": 17, "strain": 15}}, "Its soak is not filled in"),
        ({"type": "Rival"}, "a rival takes strain as wounds"),
        ({"talents": ["Adversary"]}, '"Adversary" gives no rank, so 1 is used.'),
        ({"talents": ["Force Rating"]}, '"Force Rating" gives no number'),
        ({"talents": ["Force Rating 2", "Force Rating 3"]}, "is given as both 2 and 3"),
        ({"talents": ["Force Rating 2"], "tags": ["darkside"]}, "so it uses light pips"),
    ],
)
def test_whatever_is_assumed_gets_a_remark(changes, remark):
    (said,) = read(**changes).remarks
    assert remark in said


def test_a_bad_adversary_is_named_and_the_rest_load():
    read = contents(
        adversary(name="Wisp", characteristics=SCORES | {"Brawn": None}),
        adversary(name="Tooth &amp; Claw"),
        adversary(name="Shade", derived={"soak": 2, "wounds": 9, "defence": 1}),
    )
    assert [found.sheet["name"] for found in read.characters] == ["Tooth & Claw"]
    assert read.problems == [
        '"Wisp" (entry 1) was left out: Brawn is missing.',
        '"Shade" (entry 3) was left out: Defence is "1", not [melee, ranged].',
    ]


def test_a_quality_past_what_a_sheet_holds_does_not_lose_the_weapon():
    found = read(weapons=["Thermal detonator"])
    assert found.sheet["weapons"]["thermal_detonator"]["damage"] == 20
    assert found.remarks == ['Blast of "Thermal detonator" is 15, so 10 is used.']


def test_a_vehicle_is_refused():
    with pytest.raises(Invalid, match="it is a vehicle"):
        read(characteristics={"Silhouette": 3, "Speed": 4})
