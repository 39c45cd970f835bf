"""`suggest`, temperaments and walking, as a program meets them."""

import json

import pytest
from typer.testing import CliRunner

from kyberlink_server.cli import app

KNIFE = {"knife": {"damage": "2d cut", "skill": "knife"}}
CAST = {
    "thug": {"npc": True, "side": "hutts", "sheet": {"weapons": KNIFE, "skills": {"knife": 15}}},
    "kel": {"at": [2.4, 0], "side": "rebels", "sheet": {"name": "Kel"}},
}
SUGGEST = {"do": "suggest", "actor": "thug"}


@pytest.fixture
def play(tmp_path):
    def play(*steps, thug=None, **setup):
        cast = CAST | {"thug": CAST["thug"] | (thug or {})}
        scene = {"ruleset": "gurps", "seed": 1, "characters": cast, "steps": steps} | setup
        (path := tmp_path / "scene.json").write_text(json.dumps(scene))
        ran = CliRunner().invoke(app, ["play", str(path), "--json"], catch_exceptions=False)
        return [json.loads(line) for line in ran.stdout.splitlines()]

    return play


def best(reply):
    return reply["suggestions"][0]


def test_a_suggestion_changes_nothing_and_its_commands_can_be_sent_back(play):
    before, reply = play({"do": "look"}, SUGGEST)
    assert (reply["seq"], reply["characters"]) == (before["seq"], before["characters"])
    assert (best(reply)["power"], best(reply)["targets"]) == ("attack", ["kel"])
    assert "Kel" in best(reply)["reason"]
    assert reply["suggestions"][-1]["power"] == "wait"
    walk, blow = best(reply)["commands"]
    _, odds, struck = play(walk, blow | {"do": "odds"}, blow)
    assert struck["ok"]
    assert odds["odds"]["success"] == pytest.approx(best(reply)["chance"])
    assert 0 < struck["characters"]["thug"]["at"][0] <= 1  # a step


def test_a_temperament_comes_from_the_command_or_else_the_character(play):
    hurt = {"resources": {"hp": 4}, "temperament": "survivor"}
    own, told = play(SUGGEST, SUGGEST | {"temperament": "aggressor"}, thug=hurt)
    assert (best(own)["title"], best(own)["power"]) == ("Flee", "move")
    assert best(own)["options"]["x"] < 0
    assert best(told)["power"] == "attack"


def test_a_table_may_have_temperaments_of_its_own(play):
    table = {"temperaments": {"coward": {"name": "Coward", "flees_below": 1}}}
    thug = {"resources": {"hp": 9}, "temperament": "coward"}
    dropped = {"do": "configure", "table": {"temperaments": {}}}
    cowed, _, usual = play(SUGGEST, dropped, SUGGEST, thug=thug, table=table)
    assert best(cowed)["title"] == "Flee"
    assert best(usual)["power"] == "attack"


@pytest.mark.parametrize(
    ("step", "named"),
    [
        (SUGGEST | {"actor": "thud"}, "thug"),
        (SUGGEST | {"temperament": "gaurdian"}, "guardian"),
        ({"do": "configure", "table": {"temperaments": {"odd": {"harm": -1}}}}, "harm"),
        ({"do": "configure", "table": {"temperaments": {"odd": {"rage": 2}}}}, "rage"),
    ],
)
def test_a_mistake_is_named(play, step, named):
    (reply,) = play(step)
    assert reply["error"]["code"] == "invalid"
    assert named in reply["error"]["message"]


def test_a_walk_is_stopped_by_a_wall_and_taken_back_by_undo(play):
    walk = {"do": "move", "actor": "thug", "walk": True}
    steps = walk | {"to": [3, 0]}, walk | {"to": [0, 3]}, {"do": "undo"}
    barred, walked, undone = play(*steps, walls=[[2, -1, 2, 1]])
    assert barred["error"]["code"] == "not_allowed"
    assert walked["characters"]["thug"]["at"] == [0, 3]
    assert undone["characters"]["thug"]["at"] == [0, 0]
