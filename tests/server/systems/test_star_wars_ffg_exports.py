"""Star Wars FFG's exports, which lack what the system works out. Every one here is constructed."""

from copy import deepcopy

import msgspec
import pytest

from kyberlink_server.systems import SYSTEMS
from kyberlink_server.systems.system import Actor
from tests.server.actors import ffg_actor, item
from tests.server.systems.test_star_wars_ffg import power, talent, weapon


def exported(actor, version=None, effective=None):
    stored = msgspec.convert(actor, Actor)
    before = deepcopy(stored)
    live = msgspec.convert(effective or actor, Actor)
    found = SYSTEMS["starwarsffg"].read_export(stored, live, {"version": version})
    assert stored == before
    return found


def adding(modtype, **amounts):
    return {
        f"{modtype} {mod}": {"modtype": modtype, "mod": mod.replace("_", "-"), "value": value}
        for mod, value in amounts.items()
    }


def old_hero():
    """Its plain values are stale: the system before 1.907 went by `attributes` alone."""
    human = adding("Characteristic", Brawn=2, Willpower=2) | adding("Stat", Wounds=10, Strain=10)
    boxes = {
        "talent0": {"name": "Force Rating", "attributes": adding("Stat", ForcePool=1)},
        "talent1": {"name": "Dedication", "attributes": adding("Characteristic", Brawn=1)},
    }
    boxes = {key: box | {"islearned": True} for key, box in boxes.items()}
    boxes["talent2"] = {"name": "Grit", "islearned": False, "attributes": adding("Stat", Strain=1)}
    tough, keen = talent("Toughened", 2), talent("Uncanny Senses", 2)
    tough["system"]["attributes"] = adding("Stat", Wounds=2)
    keen["system"]["attributes"] = adding("Skill Boost", Perception=1)
    armour = {"soak": {"value": "2"}, "defence": {"value": 1}}
    bought = {"Brawn": 1, "Willpower": 0, "Wounds": 0, "Strain": 0, "ForcePool": 0, "Cool": "2"}
    return ffg_actor(
        "character",
        item("species", "Human", attributes=human | adding("Skill Rank", Cool=1)),
        item("specialization", "Exile", talents=boxes, attributes=adding("Stat", ForcePool=1)),
        item("armour", "Worn", equippable={"equipped": True}, **armour),
        item("armour", "Packed", equippable={"equipped": False}, **armour),
        item("gear", "Goggles", attributes=adding("Skill Boost", Perception=1)),
        *(tough, keen, power("Move", upgrade1="Strength")),
        attributes={key: {"value": value} for key, value in bought.items()},
        skills={"Cool": {"rank": 0}, "Perception": {"rank": 1}},
        stats={"soak": {"value": 0}},
    )


@pytest.mark.parametrize("version", [None, "1.71", "1.906"])
def test_an_export_from_before_effects_is_added_up_from_its_attributes(version):
    found = exported(old_hero(), version)
    sheet = found.sheet
    assert (sheet["brawn"], sheet["willpower"], sheet["agility"]) == (4, 2, 2)
    # Dedication raises soak, but not the wound threshold.
    assert (sheet["soak"], sheet["wound_threshold"], sheet["strain_threshold"]) == (6, 17, 12)
    assert (sheet["melee_defense"], sheet["ranged_defense"], sheet["force_rating"]) == (1, 1, 2)
    assert sheet["skills"] == {"cool": 3, "perception": 1}
    assert sheet["talents"] == {"toughened": 2, "uncanny_senses": 2, "dedication": 1}
    assert sheet["modifiers"] == {"perception": {"boost": 1}}
    assert (sheet["powers"], found.remarks) == ({"move": {"strength": 1}}, [])


@pytest.mark.parametrize("version", ["1.907", "1.910", "2.0.3"])
def test_a_later_export_ignores_the_attributes_that_were_left_behind(version):
    assert exported(old_hero(), version).sheet["brawn"] == 3


def test_an_old_soak_that_does_not_add_up_is_remarked_on():
    rival = ffg_actor("rival", stats={"soak": {"value": 5}}, attributes={"Soak": {"value": 0}})
    found = exported(rival, "1.809")
    assert found.sheet["soak"] == 3
    assert "adds up to 3, though the file also has 5" in found.remarks[0]


def test_a_files_force_rating_is_whole_and_comes_from_its_effects():
    stored = ffg_actor("character", talent("Force Rating", 1))
    live = ffg_actor("character", talent("Force Rating", 1), stats={"forcePool": {"max": 2}})
    sheet = exported(stored, effective=live).sheet
    assert (sheet["force_rating"], sheet["talents"]) == (2, {})


def test_a_minion_groups_stale_threshold_and_ranks_are_not_used():
    group = {"quantity": {"value": 1, "max": 3}, "unit_wounds": {"value": 5}}
    skills = {"Melee": {"rank": 4, "groupskill": True}}
    sheet = exported(ffg_actor("minion", skills=skills, **group), "2.0.3").sheet
    assert (sheet["wound_threshold"], sheet["group_size"]) == (5, 3)
    assert (sheet["skills"], sheet["group_skills"]) == ({}, ["melee"])


@pytest.mark.parametrize("layout", ["system", "data"])
def test_a_weapon_is_worked_out_from_what_is_fitted_to_it(layout):
    def fitting(name, **data):
        return {"name": name, layout: data}

    mods = [
        fitting("Pierce", active=True),
        fitting("Keen", active=False, attributes=adding("Weapon Stat", damage=5)),
    ]
    axe = weapon(
        *("Axe", "Melee", "Engaged"),
        damage={"value": "3", "adjusted": 99},
        crit={"value": 2, "adjusted": 9},
        characteristic={"value": "Brawn"},
        itemmodifier=[
            fitting("Pierce", rank=2),
            fitting("Heavy", rank=2, attributes=adding("Weapon Stat", damage=1)),
        ],
        itemattachment=[
            fitting("Edge", itemmodifier=mods, attributes=adding("Weapon Stat", critical=-3))
        ],
    )
    found = exported(ffg_actor("rival", axe), "2.0.3").sheet["weapons"]["axe"]
    assert (found["damage"], found["adds_brawn"], found["critical"]) == (5, True, 1)
    assert found["qualities"] == {"pierce": 3, "heavy": 2}


@pytest.mark.parametrize("version", [None, "1.809"])
def test_a_soak_with_nothing_to_add_up_is_as_typed(version):
    hero = ffg_actor("character", item("species", "Human"), stats={"soak": {"value": 5}})
    found = exported(hero, version)
    assert (found.sheet["soak"], found.remarks) == (5, [])
