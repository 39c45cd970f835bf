"""Reading Star Wars FFG's actors. Every one here is constructed."""

import msgspec
import pytest

from kyberlink_rules import GAMES
from kyberlink_rules.core import roster
from kyberlink_rules.core.errors import Invalid
from kyberlink_rules.ffg.trees import TREES
from kyberlink_server.systems import SYSTEMS
from kyberlink_server.systems.star_wars_ffg.powers import CONTROLS, PLAIN
from kyberlink_server.systems.system import Actor, Source
from tests.server.actors import ffg_actor, item, reading, reported


def read(*parts, **system):
    """The sheet as the rules accept it, and the remarks."""
    found = reading("starwarsffg", ffg_actor(*parts, **system))
    character = roster.read_character(GAMES["ffg"], "kessa", found.sheet, "sheet")
    return character.sheet, " ".join(found.remarks)


def mapped(actor, **aliases):
    seen = msgspec.convert(reported("starwarsffg", actor) | {"aliases": aliases}, Actor)
    return SYSTEMS["starwarsffg"].read(seen, {})


def talent(name, ranks=None):
    return item("talent", name, ranks={"ranked": ranks is not None, "current": ranks or 1})


def tree(*learned, unlearned=()):
    boxes = [{"name": name, "islearned": name in learned} for name in (*learned, *unlearned)]
    return item("specialization", "Exile", talents={f"talent{n}": b for n, b in enumerate(boxes)})


def power(name, **boxes):
    cells = {key: {"name": box} if isinstance(box, str) else box for key, box in boxes.items()}
    ticked = {key: {"islearned": True} | cell for key, cell in cells.items()}
    return item("forcepower", name, upgrades=ticked)


def weapon(name="Blaster", skill="Ranged: Light", reach="Medium", **system):
    usual = {"skill": {"value": skill}, "damage": {"value": 6}, "range": {"value": reach}}
    return item("weapon", name, **usual | system)


@pytest.mark.parametrize(
    ("special", "qualities"),
    [
        ("<p>Pierce&nbsp;2, Stun Setting</p><p>Breach 1</p>", "pierce 2, stun_setting 1, breach 1"),
        ("Pierce 2. In a fight, the GM may spend threat to jam it.", "pierce 2"),
        ("Vicious 3, adds a Setback to checks to find it", "vicious 3"),
    ],
)
def test_prose_among_a_weapons_qualities_is_no_quality(special, qualities):
    sheet, _ = read("character", weapon(special={"value": special}))
    found = sheet.weapons["blaster"].qualities.items()
    assert ", ".join(f"{id} {rank}" for id, rank in found) == qualities


def test_a_quality_past_the_highest_rank_is_remarked_on():
    _, remarks = read("character", weapon(special={"value": "Blast 15"}))
    assert remarks == 'Blast of "Blaster" is 15, so 10 is used.'


def test_a_characters_figures_whether_numbers_or_text():
    stats = {"soak": {"value": "5"}, "defence": {"melee": 1, "ranged": "2"}}
    sheet, remarks = read("character", stats=stats)
    assert (sheet.type, sheet.brawn, sheet.willpower, sheet.soak) == ("pc", 3, 4, 5)
    assert (sheet.wound_threshold, sheet.strain_threshold) == (13, 14)
    assert (sheet.melee_defense, sheet.ranged_defense, remarks) == (1, 2, "")


@pytest.mark.parametrize(
    ("type", "pools"),
    [
        ("character", {"wounds", "strain", "committed", "conflict"}),
        ("nemesis", {"wounds", "strain", "committed"}),
        ("rival", {"wounds", "committed"}),
        ("minion", {"wounds", "committed"}),
        ("vehicle", set()),
    ],
)
def test_only_the_pools_that_a_sheet_shows_are_written(type, pools):
    assert reading("starwarsffg", ffg_actor(type)).pools.keys() == pools


def test_an_old_sheet_without_a_force_pool_is_given_none():
    actor = ffg_actor("rival")
    del actor["system"]["stats"]["forcePool"]
    assert reading("starwarsffg", actor).pools.keys() == {"wounds"}


def test_a_skill_keeps_a_characteristic_that_is_not_its_usual_one():
    skills = {
        "Lightsaber": {"rank": "3", "characteristic": "Willpower"},
        "Ranged: Light": {"rank": 2, "characteristic": "Agility"},
        "Charm": {"rank": 0, "characteristic": "Presence"},
    }
    sheet, _ = read(skills=skills)
    assert sheet.skills == {"lightsaber": 3, "ranged_light": 2}
    assert sheet.based_on == {"lightsaber": "willpower"}


def test_a_wounded_minion_group_keeps_its_full_size_and_no_derived_ranks():
    skills = {"Ranged: Heavy": {"rank": 1, "groupskill": True}, "Cool": {"rank": 0}}
    group = {"quantity": {"value": 2, "max": 4}, "unit_wounds": {"value": 5}, "skills": skills}
    sheet, _ = read("minion", stats={"wounds": {"value": 11, "max": 20}}, **group)
    assert (sheet.group_size, sheet.wound_threshold, sheet.strain_threshold) == (4, 5, None)
    assert (sheet.group_skills, sheet.skills) == (("ranged_heavy",), {})


def test_talents_add_up_across_trees_and_items():
    trees = tree("Parry", "Uncanny Senses", "Uncanny Senses", unlearned=["Reflect"])
    sheet, _ = read("nemesis", trees, talent("Parry", 2), talent("Adversary 3"), talent("Balance"))
    assert sheet.talents == {"parry": 3, "uncanny_senses": 2, "adversary": 3, "balance": 1}


def test_talents_that_the_totals_include_are_not_counted_twice():
    stats = {"forcePool": {"value": 0, "max": 2}, "defence": {"melee": 1, "ranged": 2}}
    learned = tree("Force Rating", "Sixth Sense", "Superior Reflexes")
    sheet, remarks = read("character", learned, tree("Sixth Sense"), stats=stats)
    assert sheet.talents == {"force_rating": 1, "sixth_sense": 1, "superior_reflexes": 1}
    assert (sheet.force_rating, sheet.melee_defense, sheet.ranged_defense) == (1, 0, 1)
    assert not remarks


@pytest.mark.parametrize("pool", [0, 3])
@pytest.mark.parametrize("said", [talent("Force Rating", 3), item("ability", "Force Rating 3")])
def test_a_published_adversarys_force_rating_is_its_whole_rating(pool, said):
    sheet, remarks = read("nemesis", said, stats={"forcePool": {"value": 0, "max": pool}})
    assert (sheet.force_rating, sheet.talents) == (3, {})
    assert ("Force pool is 0" in remarks) is (pool == 0)


def test_only_learned_and_visible_boxes_are_upgrades():
    move = power(
        "Move",
        upgrade0="Magnitude",
        upgrade1={"name": "Strength", "islearned": False},
        upgrade2="Range",
        upgrade3="Range Upgrade",
        upgrade6="Control: Hurl",
        upgrade7={"name": "Control: Hurl", "visible": False},
    )
    sheet, remarks = read("character", move, power("Heal/Harm"))
    assert sheet.powers == {"move": {"magnitude": 1, "range": 2, "hurl": 1}, "heal_harm": {}}
    assert not remarks


@pytest.mark.parametrize(
    ("name", "control", "upgrade"),
    [
        ("Sense", "Upgrade Difficulty", "defense"),
        ("Sense", "Upgrade Ability", "offense"),
        ("Sense", "Sense Thoughts", "thoughts"),
        ("Influence", "Emotion/Belief", "mind"),
        ("Move", "Manipulate", "fine"),
        ("Bind", "Move", "shift"),
        ("Enhance", "Force Leap (Horizontal)", "leap"),
        ("Enhance", "Force Leap (Vertical)", "vertical"),
        ("Enhance", "Force Leap (Maneuver)", "maneuver"),
        ("Enhance", "Piloting - Space", "piloting_space"),
        ("Foresee", "Initiative (Success)", "initiative"),
        ("Foresee", "Initiative (Maneuver)", "maneuver"),
        ("Misdirect", "Combat", "threat"),
        ("Protect/Unleash", "Defense/Strain", "advantage"),
        ("Protect/Unleash", "Incidental/Maneuver", "destiny"),
    ],
)
def test_a_control_is_known_by_its_name_wherever_it_stands(name, control, upgrade):
    sheet, remarks = read("character", power(name, upgrade15=f"Control: {control}"))
    assert (list(sheet.powers.values()), remarks) == ([{upgrade: 1}], "")


def test_a_bare_control_is_known_by_its_description_or_else_by_its_place():
    described = {"name": "Control", "description": "<p>Throws things at people.</p>"}
    sheet, remarks = read("character", power("Move", upgrade10=described, upgrade14="Control"))
    assert sheet.powers == {"move": {"hurl": 1, "fine": 1}}
    assert remarks == """By their places in Move's tree, Kyberlink takes "Control" for fine."""


def test_a_control_that_nothing_explains_is_left_out_and_named():
    sheet, remarks = read("character", power("Move", upgrade0="Control"))
    assert sheet.powers == {"move": {}}
    assert 'of Move are not recognised: "Control". Tick them on the Force sheet.' in remarks


def test_an_unknown_power_stays_on_the_sheet_and_has_its_upgrades_once_it_is_mapped():
    moving = power("Bewegen", upgrade0="Umfang", upgrade2="Reichweite", upgrade6="Kontrolle")
    actor = ffg_actor("character", moving)
    found = reading("starwarsffg", actor)
    assert (found.sheet["powers"], found.remarks) == ({"bewegen": {}}, [])
    assert found.sources["powers.bewegen"] == Source("Force Powers", "Bewegen", of_the_force=True)
    found = mapped(actor, bewegen="move")
    assert found.sheet["powers"] == {"bewegen": {"magnitude": 1, "range": 1, "hurl": 1}}
    (remark,) = found.remarks
    assert '"Reichweite" for range' in remark


def test_a_mapped_force_rating_talent_is_not_added_to_the_pool_that_includes_it():
    stats = {"forcePool": {"value": 0, "max": 2}}
    actor = ffg_actor("character", talent("Machtwert", 1), stats=stats)
    sheet = mapped(actor, machtwert="force_rating").sheet
    assert (sheet["force_rating"], sheet["talents"]) == (1, {"force_rating": 1})


def test_every_value_that_was_read_has_a_source_and_none_that_was_assumed():
    skills = {"Cool": {"rank": 1, "boost": 1, "characteristic": "Cunning"}}
    stats = {"wounds": {"value": 0, "max": 0}}
    marks = [item("ability", name) for name in ("Droid", "Force Immune", "Silhouette 2")]
    things = tree("Parry"), power("Move"), weapon(), *marks
    found = reading("starwarsffg", ffg_actor("nemesis", *things, skills=skills, stats=stats))
    paths = set()
    for field, value in found.sheet.items():
        paths |= {f"{field}.{id}" for id in value} if isinstance(value, dict | list) else {field}
    assert found.sources.keys() == paths
    assert "wound_threshold" not in paths
    assert found.sources["talents.parry"] == Source("Exile", "Parry")


def test_every_upgrade_in_the_rules_can_be_named_on_a_sheet():
    for id, printed in TREES.items():
        assert CONTROLS[id].keys() == printed.upgrades.keys() - set(PLAIN)
        for upgrade in printed.upgrades:
            named = power(printed.name, upgrade99=upgrade.replace("_", " "))
            assert read("character", named)[0].powers == {id: {upgrade: 1}}


def test_an_ability_gives_the_basic_power_and_says_so():
    abilities = [item("ability", f"Force Power: {name}") for name in ("Unleash", "Move")]
    sheet, remarks = read("nemesis", *abilities, power("Move", upgrade1="Strength"))
    assert sheet.powers == {"move": {"strength": 1}, "protect_unleash": {}}
    assert 'basic power: "Force Power: Unleash". Tick its upgrades on the Force sheet.' in remarks


@pytest.mark.parametrize("type", ["ability", "talent"])
def test_a_powers_prose_is_kept_for_the_gm_to_tick_from(type):
    said = item(type, "Force Power: Move", description="<p>May <b>hurl</b> crates &amp; kegs.</p>")
    found = reading("starwarsffg", ffg_actor("nemesis", said))
    assert (found.sheet["powers"], found.sheet["talents"]) == ({"move": {}}, {})
    assert found.sources["powers.move"].written == "Force Power: Move: May hurl crates & kegs."


def test_a_small_species_gives_its_silhouette_in_prose():
    small = item("ability", "Reduced Silouette", description="They have a Silhouette of 0.")
    assert read("character", small)[0].silhouette == 0


def test_dice_from_gear_count_and_those_that_the_rules_add_themselves_do_not():
    keen = talent("Uncanny Senses", 1)
    adds = {"mod": "Perception", "modtype": "Skill Boost", "value": 1}
    keen["system"]["attributes"] = {"attr1": adds}
    skills = {
        "Perception": {"boost": 2, "setback": 1, "remsetback": "2"},
        "Vigilance": {"boost": 1, "setback": 1},
        "Cool": {"setback": 2, "upgrades": 1, "success": 1},
    }
    # Uncanny Reactions was typed in by name, so the Boost die on Vigilance is from something else.
    actor = ffg_actor("character", keen, talent("Uncanny Reactions", 1), skills=skills)
    actor |= {"statuses": ["starwarsffg-disoriented"], "lent": {"system.skills.Cool.success": 1}}
    assert reading("starwarsffg", actor).sheet["modifiers"] == {
        "perception": {"boost": 1, "setback": -2},
        "vigilance": {"boost": 1},
        "cool": {"setback": 1, "upgrades": 1},
    }


def test_a_weapon_has_what_its_attachments_add():
    rifle = weapon(
        damage={"value": 9, "adjusted": 10},
        crit={"value": 3, "adjusted": 2},
        itemmodifier=[{"name": "Pierce Quality", "system": {"rank": 1}}],
        adjusteditemmodifier=[{"name": "Pierce Quality", "system": {"rank": 1, "rank_current": 2}}],
        special={"value": "<p>Auto-fire, Accurate 1</p>"},
    )
    blaster = read("character", rifle)[0].weapons["blaster"]
    assert (blaster.skill, blaster.damage, blaster.critical) == ("ranged_light", 10, 2)
    assert blaster.qualities == {"pierce": 2, "auto_fire": 1, "accurate": 1}


@pytest.mark.parametrize(
    "written",
    [
        {"damage": {"value": 2, "adjusted": 5}, "characteristic": {"value": "Brawn"}},
        {"damage": {"value": 2, "adjusted": 0}, "characteristic": {"value": "Brawn"}},
        {"damage": {"value": 2, "adjusted": 4}, "skill": {"value": "Melee", "useBrawn": True}},
    ],
)
def test_brawn_is_added_to_a_club_once(written):
    club = weapon("Club", "Melee", "Engaged")
    club["system"] |= written
    held = read("character", club)[0].weapons["club"]
    assert (held.damage, held.adds_brawn) == (2, True)


def test_a_bad_weapon_is_named_and_the_rest_are_read():
    heavier, odd = weapon(damage={"value": 7}), weapon("Wand", "Arcana")
    sheet, remarks = read("character", weapon(), weapon(), heavier, odd)
    assert {id: held.damage for id, held in sheet.weapons.items()} == {"blaster": 6, "blaster_2": 7}
    assert remarks == 'The weapon "Wand" is left out: its skill, "Arcana", is unknown.'


@pytest.mark.parametrize(
    ("ability", "field", "value"),
    [
        ("Darkside Force User", "dark_side", True),
        ("Dark Side Force User", "dark_side", True),
        ("Dark Side Hunter", "dark_side", None),
        ("Silhouette 2", "silhouette", 2),
        ("Force Immune", "force_immune", True),
        ("Droid", "kind", "droid"),
        ("Object", "kind", "object"),
        ("Beast", "kind", "beast"),
        ("Opposite pips: never", "opposite_pips", {"allowed": False}),
        ("Opposite pips: free", "opposite_pips", {"flip": False, "strain": 0}),
        ("Opposite Pips: 2 strain, no flip", "opposite_pips", {"flip": False, "strain": 2}),
        ("Opposite pips: no strain", "opposite_pips", {"flip": True, "strain": 0}),
    ],
)
def test_an_ability_says_what_the_sheet_has_no_field_for(ability, field, value):
    found = reading("starwarsffg", ffg_actor("nemesis", item("ability", ability)))
    assert (found.sheet.get(field), found.remarks) == (value, [])


def test_a_droid_is_known_by_its_species():
    droid = ffg_actor("character", item("species", "Droid"))
    assert reading("starwarsffg", droid).sheet["kind"] == "droid"


@pytest.mark.parametrize(("morality", "fallen"), [(0, False), (29, True), (30, False)])
def test_a_low_morality_is_the_dark_side_unless_it_is_unused(morality, fallen):
    sheet, remarks = read(morality={"value": morality})
    assert (sheet.dark_side, "Morality" in remarks) == (fallen, fallen)


def test_a_vehicle_is_an_object_of_its_silhouette():
    speeder = {"name": "Speeder", "type": "vehicle", "items": []}
    found = reading("starwarsffg", speeder | {"system": {"stats": {"silhouette": {"value": "2"}}}})
    assert found.sheet == {"kind": "object", "silhouette": 2}


def test_a_vehicles_armour_and_hull_are_ten_times_as_much_at_personal_scale():
    stats = {"silhouette": {"value": 3}, "armour": {"value": 2}, "hullTrauma": {"max": 9}}
    sheet, _ = read("vehicle", stats=stats)
    assert (sheet.soak, sheet.wound_threshold) == (20, 90)


def test_figures_that_are_missing_or_too_large_are_remarked_on():
    stats = {"wounds": {"value": 0, "max": 0}, "defence": {"melee": 99, "ranged": 0}}
    sheet, remarks = read("rival", stats=stats)
    assert (sheet.wound_threshold, sheet.melee_defense) == (None, 10)
    assert "wound threshold is not filled in" in remarks
    assert "melee defence is 99, so 10 is used" in remarks


def test_an_unreadable_sheet_names_the_field():
    with pytest.raises(Invalid, match=r'stats\.soak\.value is "4 or 6", not a whole number'):
        read(stats={"soak": {"value": "4 or 6"}})


def test_the_rules_have_what_the_game_system_is_mapped_to():
    system, game = SYSTEMS["starwarsffg"], GAMES["ffg"]
    assert set(system.statuses.values()) <= set(game.imposable)
    assert system.commons.keys() == game.commons.keys()
