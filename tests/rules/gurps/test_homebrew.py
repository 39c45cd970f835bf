"""A table's own skills."""

import tomllib

import pytest

from kyberlink_rules import GAMES
from kyberlink_rules.gurps.checks import dodge_check
from kyberlink_server.house_rules import example
from tests.rules.brewing import assert_alike, brewed, copy_of, game_with, mistake_in
from tests.rules.gurps.npcs import Skirmish, adept, rebel, trooper
from tests.rules.table import Table, friend, guard, jedi

EXAMPLE = example("gurps")
KNOWN = dict.fromkeys((one["name"] for one in tomllib.loads(EXAMPLE)["power"]), 14)
REBUILT = {
    "confuse": """
        aim = "minds"
        several = true
        blocks = ["touch", "gestures", "resisted", { block = "inflict", seconds_per_point = 60 }]
        status = { name = "Confused", stops_actions = true, stops_defenses = true, fragile = true }
    """,
    "force_shout": """
        aim = "area"
        radius = 20
        blocks = [
          "resisted", "hearing", "attack",
          { block = "inflict", status = "stunned" },
          { block = "inflict", status = "deafened", seconds_per_point = 60 },
        ]
    """,
    "force_grip": """
        aim = "things"
        side = "dark"
        blocks = ["gestures", { block = "resisted", living_only = true }, "attack", "crush"]
    """,
    "steal_vitality": """
        aim = "touched"
        side = "dark"
        blocks = ["living", "resisted", "attack", "drain"]
    """,
}


@pytest.mark.parametrize("id", REBUILT)
def test_a_built_in_skill_rebuilt_as_data_has_the_same_odds_outcomes_and_tactics(id):
    def seat(power, seed):
        user = jedi(resources={"hp": 6})
        user["sheet"]["skills"] = {power: 12 + seed}
        foe = guard(at=(1, 0), will=8 + seed % 4, traits={"force_susceptibility": seed % 2})
        return Table(seed=seed, jedi=user, guard=foe, friend=friend())

    assert_alike(seat, id, REBUILT[id], ["guard"] * (id != "force_shout"), tactics=True)


@pytest.fixture
def table():
    cast = {"jedi": jedi(skills=KNOWN), "friend": friend(at=(0, 1), resources={"hp": 4})}
    return brewed(Table(**cast, guard=guard(dr=2, skills={"beam_weapons": 12})), EXAMPLE)


def test_its_own_status_lasts_by_the_margin_and_lowers_what_it_says(table):
    before = table.skill("guard", "attack", "jedi", weapon="blaster")
    table.use("jedi", "force_dazzle", "guard", dice={"jedi": [9], "guard": [10]})
    assert table.statuses("guard") == {"force_dazzle": 15}
    assert table.skill("guard", "attack", "jedi", weapon="blaster") == before - 4
    assert dodge_check(table.play, table.play.character("guard")).target == 8 - 2
    assert table.play.game.statuses["force_dazzle"].summary == "−4 to hit, −2 to defend."


def test_damage_is_rolled_once_for_all_who_lose_and_meets_their_armour(table):
    dice = {"jedi": [9, 5], "guard": [12], "friend": [3]}
    told = table.use("jedi", "force_wave", dice=dice)
    assert told.rolls("guard")[0].label == "ST against Force Wave"
    assert (table.hp("guard"), table.hp("friend"), table.fp("jedi")) == (12 - (5 + 1 - 2), 4, 9)


def test_a_maintained_status_gives_its_dr_and_carries_upkeep(table):
    table.use("jedi", "force_barrier", dice={"jedi": [9]})
    assert table.skill("jedi", "confuse", "guard") == 13
    assert "+6 DR" in [one.reminder for one in table.play.game.bearings(table.play, "jedi")]


@pytest.mark.parametrize(("dice", "hp", "fp"), [([12, 3], 8, 8), ([13], 4, 11)])
def test_healing_at_a_penalty_costs_only_if_it_works(table, dice, hp, fp):
    table.use("jedi", "revitalize", "friend", dice={"jedi": dice})
    assert (table.hp("friend"), table.fp("jedi")) == (hp, fp)


def test_a_default_and_a_prerequisite_count_as_for_any_skill():
    table = brewed(Table(jedi=jedi(skills={"Force Dazzle": 14})), EXAMPLE)
    assert table.skill("jedi", "force_wave") == 14 - 4
    problems = table.play.game.check_sheet(table.play, "jedi").problems
    assert "Force Dazzle needs Sense Force." in problems


def test_braces_in_the_gms_own_words_stay_as_they_are():
    ask = 'aim = "seen"\nblocks = { block = "ask_the_gm", question = "{subject}, {user}: {0} {x" }'
    table = brewed(Table(jedi=jedi(skills={"copy": 14})), copy_of(ask))
    told = table.use("jedi", "copy", "guard", dice={"jedi": [9]})
    assert told.notes == ["It works, by 5. guard, jedi: {0} {x"]


def test_attributes_reach_their_skills_and_an_affliction_runs_its_own_course():
    body = """
        aim = "seen"
        blocks = ["grant", { block = "grant", status = "agony", seconds = 60 }]
        status = { name = "Dull", attributes = { IQ = -2 }, skills = { Confuse = 3 } }
    """
    table = brewed(Table(guard=jedi(at=(1, 0), skills={"copy": 14})), copy_of(body))
    table.use("guard", "copy", "jedi", dice={"guard": [9]})
    assert table.statuses("jedi") == {"copy": None, "agony": 60, "prone": None}
    table.do("dismiss", target="jedi", status="agony")
    assert table.skill("jedi", "levitation") == 14 - 2
    assert table.skill("jedi", "confuse", "guard") == 14 - 2 + 3


@pytest.mark.parametrize(
    ("skill", "cast", "targets"),
    [
        ("force_dazzle", {}, ["rebel"]),
        ("force_dread", {}, ["rebel"]),
        ("force_wave", {"rebel": rebel(at=(2, 0))}, []),
        ("force_barrier", {}, []),
        ("revitalize", {"rebel": None, "trooper": trooper(resources={"hp": 2})}, ["trooper"]),
    ],
)
def test_an_npc_thinks_of_each_skill_of_the_example(skill, cast, targets):
    games = {**GAMES, "gurps": game_with("gurps", EXAMPLE)}
    offered = Skirmish(adept=adept({skill: 16}), games=games, **cast).offered()
    assert (skill, targets) in [(one.power, list(one.targets)) for one in offered]


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ('aim = "self"\nblocks = ["drain"]', "blocks.drain: it does not work on the user alone."),
        ('aim = "area"\nblocks = ["heal"]', 'radius: an aim of "area" needs one'),
        ('aim = "seen"\nradius = 3\nblocks = ["heal"]', "no other aim takes one"),
        ('aim = "self"\nseveral = true\nblocks = ["heal"]', "several: only an aim with targets"),
        ('aim = "seen"\nblocks = ["gestures"]', "blocks: none says what a win does."),
        ('aim = "seen"\nblocks = ["heal", "heal"]', "blocks.heal: it is there twice."),
        ('aim = "seen"\nblocks = ["inflict"]', "blocks.inflict.status: name one"),
        ('aim = "seen"\nblocks = ["heal"]\nstatus.name = "X"', "status: no block gives it."),
        ('aim = "seen"\nblocks = ["crush", "maintain"]\nstatus.name = "X"', "only one of them"),
        ('aim = "seen"\nblocks = ["hearing", "heal"]', "it needs the block resisted"),
        ('aim = "seen"\nblocks = { block = "heal", dice = "31d" }', "at most 30"),
        ('aim = "seen"\nblocks = { block = "damage", dice = "31d cr" }', "at most 30"),
        ('aim = "seen"\nblocks = { block = "damage", dice = "2d" }', "damage is written like"),
        ('aim = "seen"\nblocks = "heal"\nneeds = "Attack"', "needs: Attack is no Force skill."),
        ('aim = "seen"\nblocks = "heal"\ndefaults_to = "Heeling"', 'Did you mean "healing"?'),
    ],
)
def test_blocks_that_make_no_sense_together_are_named(body, said):
    assert said in mistake_in(Table(), body)
