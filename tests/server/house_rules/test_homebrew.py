"""In each game, a power of the example goes from a Foundry actor to the map and the forecast."""

import json
from typing import NamedTuple

import pytest

from kyberlink_rules import GAMES
from kyberlink_rules.core.records import Character
from kyberlink_rules.tactics.fight import encounter_of
from kyberlink_server import forecasting
from kyberlink_server.house_rules import example
from kyberlink_server.scenario import Scenario
from tests.server.actors import d6_actor, d6_skill, ffg_actor, item
from tests.server.game_aid_actors import jedi
from tests.server.sheet_window import Window, file, words
from tests.server.world import OTHER, TOKEN, WHO, World


def force_power(name, *learned):
    boxes = {f"upgrade{n}": {"name": box, "islearned": True} for n, box in enumerate(learned)}
    return item("forcepower", name, upgrades=boxes)


FFG_USER = ffg_actor(
    "nemesis",
    force_power("Force Power: Dread"),
    force_power("Force Wave", "Strength Upgrade", "Strength", "Control: Daze"),
    stats={"forcePool": {"value": 0, "max": 2}},
)
D6_USER = d6_actor(
    "character",
    *(d6_skill(name, "met", 15) for name in ("Sense", "Alter")),
    item("manifestation", "Dread (Sense, Alter)"),
)


class Case(NamedTuple):
    system: str
    user: dict
    foe: dict
    power: str
    status: str
    icon: str
    use: dict


KEPT = {"options": {"keep_up": True}}
CASES = {
    "gurps": Case(
        *("gurps", jedi({"Force Dazzle": 14}), jedi(), "Force Dazzle", "Dazzled", "blinded"),
        {"dice": {WHO: [5], OTHER: [16]}},
    ),
    "ffg": Case(
        *("starwarsffg", FFG_USER, ffg_actor("nemesis"), "Dread", "Terrified", "disoriented"),
        {"dice": {WHO: [{"success": 1, "dark": 2}]}, "answers": {"opposite_pips": 1}},
    ),
    "d6": Case(
        *("od6s", D6_USER, d6_actor("npc"), "Dread", "Terrified", "agony"),
        KEPT | {"dice": {WHO: [20, 20], OTHER: [4]}},
    ),
    "d6_pi": Case(
        *("od6s", D6_USER, d6_actor("npc"), "Dread", "Terrified", "letter-t"),
        KEPT | {"dice": {WHO: [20], OTHER: [4]}},
    ),
}


def rules_of(ruleset):
    """The example, less Dread's strain, since the bystander's sheet takes no orders."""
    return example(ruleset).replace('{ block = "strain", amount = "1 + activations" },', "")


@pytest.fixture(params=GAMES)
def ruleset(request):
    return request.param


@pytest.fixture
async def window(journal, ruleset):
    case, destiny = CASES[ruleset], {"dPoolLight": 2, "dPoolDark": 2}
    world = World(journal, case.system, case.user, destiny, ruleset)
    world.bystander = case.foe
    await world.settle()
    await load(window := Window(world), rules_of(ruleset))
    return window


async def load(window, text):
    await window.press("load_house_rules", **file("ours.toml", text))
    return await window.text("gm_screen", form={"tab": "house_rules"})


def id_of(name):
    return name.lower().replace(" ", "_")


async def dialog(window, name):
    return await window.html("powers", form={"power": id_of(name)}, targets=[OTHER])


async def use(window, case):
    reply = await window.world.play(
        "use", actor=TOKEN, power=id_of(case.power), targets=[OTHER], **case.use
    )
    assert reply["worked"]


def icons(world):
    return [(one["name"], one["img"]) for one in world.others if one.get("img") and one.get("ours")]


async def test_it_is_read_from_the_actor_and_has_a_dialog_and_an_icon_across_a_restart(
    window, ruleset
):
    case, world = CASES[ruleset], window.world
    assert await window.doubts() == []
    before = await dialog(window, case.power)
    odds = await world.send("odds", actor=TOKEN, power=id_of(case.power), targets=[OTHER])
    assert f"Use {case.power}" in before
    assert f"{odds['odds']['success']:.0%}" in words(before)

    world.restart()
    await world.settle()
    assert await dialog(window, case.power) == before
    await use(window, case)
    world.restart()
    await world.settle()
    assert icons(world) == [(case.status, f"modules/kyberlink/icons/{case.icon}.svg")]
    await window.press("remove_house_rules", sure=True)
    assert world.others == []


async def test_a_mistake_leaves_its_power_as_it_was_and_lets_the_rest_of_the_file_in(
    window, ruleset
):
    case = CASES[ruleset]
    await use(window, case)
    shown, before = icons(window.world), await dialog(window, case.power)
    named = f'name = "{case.power}"'
    faulty = rules_of(ruleset).replace(named, f"{named}\nsecrte = true")
    page = await load(window, faulty.replace("Force Wave", "Gust").replace("Force Speed", "Gust"))
    assert f'{case.power}, secrte: "secrte" is unknown. Did you mean "secret"? Its last' in page
    assert "gust" in window.world.table.game.powers
    assert icons(window.world) == shown
    assert words(await dialog(window, case.power)).endswith(words(before)[-100:])


async def test_what_looks_like_code_in_a_file_is_only_text(window, ruleset):
    case, code = CASES[ruleset], "{{ 7*7 }} {0.__class__} <img src=x>"
    await load(window, rules_of(ruleset).replace(case.status, code))
    await use(window, case)
    history = await window.html("gm_screen", form={"tab": "history"})
    assert f"is now {code}" in words(history)
    assert "<img src=x" not in history


@pytest.mark.parametrize("ruleset", ["ffg"])
async def test_a_ticked_box_is_the_upgrade_whose_name_it_holds(window):
    sheet = window.world.table.state.get(Character, WHO).sheet
    assert sheet.powers["force_wave"] == {"strength": 2, "daze": 1}


D6_SMITE = 'range = "any"\nblocks = { block = "injure", level = "dead" }'
SMITES = {
    "gurps": (
        'aim = "seen"\nblocks = [{ block = "damage", dice = "20d burn" }]',
        {"skills": {"Smite": 18}},
    ),
    "ffg": (
        'aim = "foes"\nrange = "long"\nblocks = { block = "wounds", amount = 99 }',
        {"force_rating": 6, "powers": {"Smite": {}}},
    ),
    "d6": (
        f'aim = "foes"\nsense = 1\n{D6_SMITE}',
        {"skills": {"sense": "5D"}, "powers": ["Smite"]},
    ),
    "d6_pi": (
        f'aim = "foes"\nforce = "sense"\ndifficulty = 1\n{D6_SMITE}',
        {"skills": {"sense": "5D"}},
    ),
}


def test_a_forecasts_workers_fight_with_the_tables_own_powers(ruleset, tmp_path):
    body, sheet = SMITES[ruleset]
    (tmp_path / "ours.toml").write_text(f'[[power]]\nname = "Smite"\n{body}')
    cast = {
        "sera": {"side": "rebels", "sheet": sheet},
        "guard": {"side": "empire", "at": [60, 0], "npc": True},
    }
    scene = {"ruleset": ruleset, "characters": cast, "house_rules": "ours.toml"}
    (tmp_path / "scene.json").write_text(json.dumps(scene))
    played = Scenario(tmp_path / "scene.json")
    forecast = forecasting.run(encounter_of(played.state, played.game), 2, 1)
    # The two have nothing else but their fists, and nobody crosses 60 m in a round.
    assert (forecast.wins["rebels"], forecast.lengths) == (2, {1: 2})


async def test_a_sheets_attack_line_for_it_is_no_weapon(journal):
    line = {"level": 14, "damage": "2d burn", "range": "10/20"}
    ranged = {"0": line | {"name": "Force Dazzle"}, "1": line | {"name": "Blaster"}}
    world = World(journal, "gurps", jedi({"Force Dazzle": 14}, ranged=ranged))
    await world.settle()
    await load(window := Window(world), rules_of("gurps"))
    assert list(window.sheet.weapons) == ["blaster"]
