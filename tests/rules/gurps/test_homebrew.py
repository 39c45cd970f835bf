"""A table's own skills."""

import os
import tomllib
from contextlib import suppress
from copy import deepcopy
from random import Random
from typing import get_args

import pytest

from kyberlink_rules import GAMES
from kyberlink_rules.core import commands
from kyberlink_rules.core.errors import Refusal
from kyberlink_rules.core.house_rules import Adopt
from kyberlink_rules.gurps.checks import dodge_check
from kyberlink_rules.gurps.homebrew.bricks import AnyBrick, Holdable, Timed
from kyberlink_rules.gurps.homebrew.recipe import GurpsRecipe
from kyberlink_rules.tactics.suggestions import suggest
from kyberlink_server.house_rules import example
from kyberlink_server.narration import narrate
from tests.rules.brewing import brewed, game_with, load
from tests.rules.gurps.monkey import CAST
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


def copy_of(body):
    return f'[[power]]\nname = "Copy"\n{body}'


def standing(table):
    names = table.play.game.statuses
    return {
        who: (
            *(table.hp(who), table.fp(who), len(table.sustaining(who))),
            {names[id].name: left for id, left in table.statuses(who).items()},
        )
        for who in ("jedi", "guard", "friend")
    }


@pytest.mark.parametrize("id", REBUILT)
def test_a_built_in_skill_rebuilt_as_data_has_the_same_odds_outcomes_and_tactics(id):
    def play_out(power, seed):
        user = jedi(resources={"hp": 6})
        user["sheet"]["skills"] = {power: 12 + seed}
        foe = guard(at=(1, 0), will=8 + seed % 4, traits={"force_susceptibility": seed % 2})
        table = brewed(Table(seed=seed, jedi=user, guard=foe, friend=friend()), toml)
        table.rng, targets = Random(seed), ["guard"] * (id != "force_shout")
        advice = suggest(table.state, table.play.game, "jedi")
        seen = [[(one.power == power, one.targets, one.chance) for one in advice]]
        for _ in range(2):
            with suppress(Refusal):
                odds = table.odds("jedi", power, *targets)
                seen += [odds.chance, odds.costs, [(c.base, c.modifiers) for c in odds.checks]]
                told = table.use("jedi", power, *targets)
                seen += [told.worked, [roll.total for roll in told.rolls()], standing(table)]
            table.wait(2)
        table.harm("guard", 1)
        return [*seen, standing(table)]

    toml = copy_of(REBUILT[id])
    games = [(play_out(id, seed), play_out("copy", seed)) for seed in range(8)]
    assert all(built_in == copy for built_in, copy in games)
    assert any(built_in[4] is True for built_in, _ in games)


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
    (problem,) = load(Table(), copy_of(body))
    assert problem.startswith("Copy, ")
    assert said in problem


def any_recipe(rng):
    needed = {
        "modifier": {"value": rng.randint(-3, 3)},
        "damage": {"dice": rng.choice(["1d-3 cr", "6d (2) imp"])},
        "ask_the_gm": {"question": "{subject}?"},
        "inflict": {"status": rng.choice(["own", *get_args(Timed)])},
        "grant": {
            "status": rng.choice(["own", *get_args(Timed)]),
            "seconds": rng.choice([None, 3]),
        },
        "maintain": {"status": rng.choice(["own", *get_args(Holdable)]), "needs_sight": True},
        "resisted": {"by_choice": rng.random() < 0.5},
    }
    tags = [brick.__struct_config__.tag for brick in get_args(AnyBrick)]
    aim = rng.choice(get_args(get_args(GurpsRecipe.__annotations__["aim"])[0]))
    flags = ("stops_actions", "stops_defenses", "fragile")
    status = {"name": "Odd", "dr": 2, "attacks": -3} | {id: rng.random() < 0.3 for id in flags}
    return {
        **{"name": "Copy", "aim": aim, "several": rng.random() < 0.3, "covert": rng.random() < 0.2},
        **{"radius": 5 if aim == "area" else None, "status": rng.choice([status, None])},
        "blocks": [{"block": t} | needed.get(t, {}) for t in rng.sample(tags, rng.randint(1, 4))],
    }


@pytest.mark.parametrize("seed", range(int(os.environ.get("KYBERLINK_FUZZ_SEEDS", 30))))
def test_whatever_recipe_is_accepted_can_be_weighed_played_told_and_removed(seed):
    rng, cast = Random(seed), deepcopy(CAST)
    users = ["jedi", "adept", "lurker"]
    for who in users:
        cast[who]["sheet"]["skills"] = {"copy": 15}
    table = Table(seed=seed, **cast)
    while "copy" not in table.play.game.powers:
        table.send(Adopt({"power": [any_recipe(rng)]}))
    for _ in range(12):
        who, names = rng.choice(users), {id: id for id in cast}
        use = {"actor": who, "power": "copy", "targets": rng.sample(list(cast), rng.randint(0, 2))}
        passing = rng.choice([{"do": "wait", "seconds": 61}, {"do": "undo"}, {"do": "look"}])
        for raw in (use | {"do": "odds"}, use | {"do": "use"}, passing):
            with suppress(Refusal):
                told = table.send(commands.parse(raw))
                assert all(line.text for line in narrate(told.events, names, table.play.game))
                assert "lurker" not in repr(told.to_players.events)
    for suggestion in suggest(table.state, table.play.game, "adept")[:1]:
        for command in suggestion.course.commands:
            table.send(command)
    table.send(Adopt())
    table.wait(3600)
    assert all("copy" not in [*table.statuses(who), *table.sustaining(who)] for who in cast)
