"""`kyberlink play`, and the files that it reads."""

import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from kyberlink_server import Unusable, scenario
from kyberlink_server.cli import app

MANUAL = Path(__file__).parents[2] / "docs/command-line.md"
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
CONFUSE = {"do": "use", "actor": "zoë", "power": "confuse", "targets": ["guard"]}
SCENE = {
    "ruleset": "gurps",
    "seed": 1,
    "characters": {"zoë": {"sheet": {"skills": {"confuse": 15}}}, "guard": {"at": [2, 0]}},
    "steps": [CONFUSE],
}


@pytest.fixture
def play(tmp_path):
    def play(content, *flags, name="scene.json"):
        text = json.dumps(content, ensure_ascii=False) if isinstance(content, dict) else content
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        arguments = ["play", str(tmp_path / name), *flags]
        printed = CliRunner().invoke(app, arguments, catch_exceptions=False).stdout
        return [json.loads(line) for line in printed.splitlines()] if flags else printed

    return play


def test_the_manuals_example_plays(play):
    # Made by 6 against failed by 1: seven minutes.
    used, waited = play(EXAMPLE, "--json", name="scene.toml")
    assert used["characters"]["guard"]["statuses"] == {"confused": 420}
    assert waited["characters"]["guard"]["statuses"] == {}


def test_without_json_it_tells_the_story(play):
    account = " ".join(play(EXAMPLE, name="scene.toml").split())
    told = ["Sera uses Confuse", "needing 15: 9", "needing 10: 11", "for 7 min", "alert again"]
    assert re.search(".*".join(told), account), account


def test_the_story_tells_of_suggestions(play):
    guard = {"at": [2, 0], "npc": True}
    steps = [{"do": "suggest", "actor": "zoë"}]
    account = play(SCENE | {"characters": SCENE["characters"] | {"guard": guard}, "steps": steps})
    assert re.search(r"best first.*Confuse.* on guard \(\d+%, \d FP.*Wait", account, re.DOTALL), (
        account
    )


def test_a_name_is_never_read_as_markup(play):
    characters = SCENE["characters"] | {"guard": {"sheet": {"name": "[/bold]\x1b[2J"}}}
    account = play(SCENE | {"characters": characters})
    assert "[/bold]" in account
    assert "\x1b" not in account


def test_a_seed_repeats_and_a_refusal_or_a_look_never_shifts_it(play):
    plain = play(SCENE, "--json")
    steps = [{"do": "look"}, {"do": "fly"}, CONFUSE | {"do": "odds"}, CONFUSE]
    _, refused, _, used = play(SCENE | {"steps": steps}, "--json")
    assert refused["error"]["code"] == "invalid"
    assert [used] == plain


def test_other_seeds_give_other_dice(play):
    rolls = [play(SCENE | {"seed": seed}, "--json")[0]["rolls"][0]["faces"] for seed in range(8)]
    assert len({tuple(faces) for faces in rolls}) > 4


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_as_notepad_and_powershell_save_it(play, encoding):
    text = json.dumps(SCENE, ensure_ascii=False, indent=2).replace("\n", "\r\n")
    assert play(text.encode(encoding), "--json") == play(SCENE, "--json")


def test_toml_as_notepad_saves_it(play):
    saved = EXAMPLE.replace("\n", "\r\n").encode("utf-8-sig")
    assert play(saved, "--json", name="SCENE.TOML") == play(EXAMPLE, "--json", name="a.toml")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "not valid JSON"),
        (EXAMPLE, r"ends in \.toml"),
        ('{"ruleset": "gurps",\n}', "line [12]"),
        ("[]", "a scenario is an object"),
        ("[" * 100_000, "nested too deeply"),
        ('{"ruleset": "gurps", "ruleset": "d6"}', '"ruleset" is given twice'),
        (json.dumps(SCENE, ensure_ascii=False).encode("cp1252"), "not UTF-8"),
        ({"steps": []}, "ruleset"),
        (SCENE | {"step": []}, '"step"'),
        (SCENE | {"steps": {}}, "steps"),
        (SCENE | {"seed": 1.5}, "seed: expected a whole number or text"),
    ],
    ids=range(11),
)
def test_an_unusable_file_names_the_cause(play, content, cause):
    with pytest.raises(Unusable, match=rf"scene\.json: .*{cause}"):
        play(content)


def test_a_file_past_the_limit_is_refused(play):
    with pytest.raises(Unusable, match="at most 20 MB"):
        play(b" " * (scenario.MAX_BYTES + 1))


def test_seconds_under_force_grip_are_told_as_one_loss(play):
    characters = {
        "adept": {"sheet": {"skills": {"force_grip": 15}}},
        "crate": {"at": [2, 0], "sheet": {"kind": "object", "hp": 100}},
    }
    grip = {"do": "use", "actor": "adept", "power": "force_grip", "targets": ["crate"]}
    steps = [grip | {"dice": {"adept": [13]}}, {"do": "wait", "seconds": 10}]
    account = play({"ruleset": "gurps", "characters": characters, "steps": steps})
    assert re.findall(r"crate loses (\d+) HP", account) == ["2", "20"]


def test_a_sheet_check_is_replied_and_told(play):
    # Will 10, and a Hard skill at 15: 8 points for 11, and 4 for each level beyond.
    scene = SCENE | {"steps": [{"do": "check_sheet", "actor": "zoë"}]}
    (reply,) = play(scene, "--json")
    assert (reply["sheet_check"]["points"], reply["sheet_check"]["costs"]) == (24, {"Confuse": 24})
    assert "Confuse needs Send Thoughts." in reply["sheet_check"]["problems"]
    assert "Confuse needs Send Thoughts." in play(scene)
