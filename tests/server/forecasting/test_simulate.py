"""`kyberlink simulate`, and the worker processes behind every forecast."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from threading import Event

import pytest

from kyberlink_rules.tactics.fight import Ending, encounter_of, fight
from kyberlink_rules.tactics.forecast import Forecast
from kyberlink_server import cli, forecasting
from kyberlink_server.forecasting import crew, terminal
from kyberlink_server.forecasting.absentees import without_the_shut_away
from kyberlink_server.scenario import Scenario

GUNNER = {
    "skills": {"beam_weapons_pistol": 12},
    "weapons": {
        "pistol": {"damage": "3d burn", "skill": "beam_weapons_pistol", "range": [200, 600]}
    },
}
DUEL = {
    "kel": {"side": "rebels", "sheet": GUNNER},
    "guard": {"side": "empire", "npc": True, "at": [3, 0], "sheet": GUNNER},
}
CELL = [[-1, -1, 1, -1], [1, -1, 1, 1], [1, 1, -1, 1], [-1, 1, -1, -1]]

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="It needs signals and a pty.")


@pytest.fixture
def scenario(tmp_path):
    def scenario(characters=DUEL, **fields):
        path = tmp_path / "fight.json"
        path.write_text(json.dumps({"ruleset": "gurps", "characters": characters} | fields))
        return path

    return scenario


@pytest.fixture
def duel(scenario):
    played = Scenario(scenario())
    return encounter_of(played.state, played.game)


@pytest.fixture
def simulate(monkeypatch, capsys):
    """Returns the status or the complaint, and what was printed."""
    monkeypatch.setattr(forecasting, "usable_cores", lambda: 1)

    def simulate(*arguments):
        monkeypatch.setattr(sys, "argv", ["kyberlink", "simulate", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit:
            cli.main()
        return exit.value.code, *capsys.readouterr()

    return simulate


@pytest.fixture
def workers(monkeypatch):
    """Every process that a forecast starts."""
    started, launch = [], crew._launch
    monkeypatch.setattr(crew, "_launch", lambda **how: started.append(launch(**how)) or started[-1])
    monkeypatch.setattr(forecasting, "NEWS_SECONDS", 0)
    return started


def one_by_one(encounter, runs, seed):
    forecast = Forecast(encounter.sides)
    for number in range(runs):
        forecast.add(fight(encounter, seed, number))
    return vars(forecast)


def test_a_seed_gives_one_forecast_on_any_number_of_workers(duel, workers):
    assert vars(forecasting.run(duel, 8, 7, workers=3)) == one_by_one(duel, 8, 7)
    assert len(workers) == 3
    assert one_by_one(duel, 2, 7) != one_by_one(duel, 2, 8)


def test_a_stopped_forecast_is_that_of_fewer_runs_and_leaves_no_worker(duel, workers):
    stop = Event()
    forecast = forecasting.run(
        duel, 1000, 7, workers=1, stop=stop, progress=lambda so_far: so_far.runs > 4 and stop.set()
    )
    assert vars(forecast) == one_by_one(duel, 5, 7)
    assert workers[0].returncode is not None


def test_a_worker_that_dies_ends_the_forecast_with_no_figures(duel, workers):
    with pytest.raises(forecasting.Fault, match="one of its processes stopped"):
        forecasting.run(duel, 100_000, 7, workers=1, progress=lambda so_far: workers[0].kill())


def test_a_fault_in_a_fight_is_named_with_its_seed(duel):
    with pytest.raises(forecasting.Fault, match="fight 1 of seed 7") as caught:
        forecasting.run(duel._replace(policies={"rebels": "broken"}), 5, 7, workers=1)
    assert "KeyError: 'broken'" in caught.value.details


def test_steps_are_played_first_and_json_lists_a_side_that_never_wins(scenario, simulate):
    steps = [{"do": "fly"}, {"do": "harm", "target": "guard", "amount": 60}]  # to −5 × HP: dead
    status, out, err = simulate(scenario(steps=steps, seed=3), "--runs", 4, "--json")
    told = json.loads(out)
    assert (status, told["runs"], told["draws"], told["seed"]) == (0, 4, 0, "3")
    assert told["wins"] == {"rebels": 4, "empire": 0}
    assert told["fighters"]["guard"]["fates"]["dead"] == 4
    assert re.fullmatch(r"kyberlink: step 1 was refused: .*\n", err)


def test_a_drawn_seed_is_printed_and_repeats_the_run(scenario, simulate):
    arguments = scenario(), "--runs", 4, "--policy", "empire=random"
    _, first, _ = simulate(*arguments)
    assert re.search(r"Empire +random", first)
    assert simulate(*arguments, "--seed", re.search(r"seed (\d+)", first)[1]) == (0, first, "")


@pytest.mark.parametrize(
    ("characters", "arguments", "complaint"),
    [
        (DUEL, ["--policy", "rebel=greedy"], 'Did you mean "rebels"?'),
        (DUEL, ["--policy", "rebels=gready"], 'Did you mean "greedy"?'),
        (DUEL, ["--policy", "greedy"], "write SIDE=NAME"),
        (DUEL, ["--policy", "rebels=greedy", "--policy", "rebels=random"], "two policies"),
        (DUEL, ["--seed", "\udcff"], "a number or a word"),
        (DUEL, ["--runs", 0], "--runs"),
        (DUEL, ["--runs", 100_001], "100000"),
        ({"kel": DUEL["kel"], "cook": {"npc": True}}, [], 'two sides, and everyone is on "rebels"'),
        ({}, [], "two sides, and nobody is here"),
        ({f"n{n}": {"side": f"s{n % 2}"} for n in range(101)}, [], "at most 100 fighters, not 101"),
    ],
)
def test_what_cannot_be_forecast_gets_one_line(
    scenario, simulate, characters, arguments, complaint
):
    message, out, _ = simulate(scenario(characters), *arguments)
    assert complaint in message
    assert "\n" not in message
    assert not out


def test_the_table_averages_namesakes_and_keeps_names_as_text(scenario, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    trooper = {"side": "empire", "sheet": {"name": "[red]Trooper\x1b"}}
    played = Scenario(scenario({"kel": DUEL["kel"], "one": trooper, "two": trooper}))
    encounter = encounter_of(played.state, played.game)
    forecast = Forecast(encounter.sides)
    won = Ending("rebels", 2, {"one": "dead", "two": "fled"}, {"one": {"hp": -20}}, {})
    lost = Ending("empire", 5, {"kel": "down"}, {"kel": {"hp": -10, "fp": -2}}, {})
    for ending in [won] * 75 + [lost] * 25:
        forecast.add(ending)
    terminal.show(encounter, forecast, 1, 100, ["Cook (no side)"])
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert f"Rebels 75 75% ±10 65–83% {'█' * 12}" in lines  # from 65.7% to 82.5%
    assert "Draw 0 0% ±4 0–4%" in lines  # up to 3.7%
    assert "About 2 rounds. Most fights take 2 to 5." in lines
    assert "kel 25% 25% −2.5 HP, −0.5 FP" in lines
    assert "[red]Trooper ×2 75% 38% 38% −7.5 HP" in lines
    assert any(line.startswith("Left out: Cook (no side).") for line in lines)
    assert not any("undecided" in line for line in lines)


def test_foes_whom_a_wall_keeps_apart_draw_and_the_gm_is_told_why(scenario, capsys):
    played = Scenario(scenario(walls=CELL))
    encounter, absent = without_the_shut_away(encounter_of(played.state, played.game))
    assert not absent
    forecast = Forecast(encounter.sides)
    forecast.add(fight(encounter, 1, 0))
    terminal.show(encounter, forecast, 1, 1, [])
    out = capsys.readouterr().out
    assert re.search(r"Draw +1 +100%", out)
    assert "undecided after 40 rounds" in out


@pytest.mark.parametrize(("walls", "absent"), [(CELL, ["sentry (shut away)"]), (CELL[:3], [])])
def test_someone_with_no_way_to_a_foe_is_left_out(scenario, walls, absent):
    cast = DUEL | {"kel": DUEL["kel"] | {"at": [6, 0]}, "sentry": {"side": "empire"}}
    played = Scenario(scenario(cast, walls=walls))
    whole = encounter_of(played.state, played.game, order=list(cast))
    encounter, names = without_the_shut_away(whole)
    assert names == absent
    assert ("sentry" in encounter.sides) == ("sentry" in encounter.order) == (not absent)
    assert fight(encounter, 1, 0).winner


@pytest.fixture
def under_way(scenario):
    """A long run that has shown progress on its terminal, which is also its workers'."""
    screen, stderr = os.openpty()
    command = ["simulate", scenario(), "--runs", "100000", "--json"]
    one_core = "from kyberlink_server import cli, forecasting as f; f.usable_cores = lambda: 1"
    process = subprocess.Popen(
        [sys.executable, "-c", f"{one_core}; cli.main()", *command],
        stdout=subprocess.PIPE,
        stderr=stderr,
        process_group=0,
    )
    os.close(stderr)
    shown = b""
    while not re.search(rb"Fought [1-9]", shown):
        shown += os.read(screen, 1000)
    yield process, screen
    process.kill()
    process.communicate()
    os.close(screen)


def until_nobody_has(screen):
    """A terminal ends only when every process that could write to it has."""
    shown = b""
    try:
        while more := os.read(screen, 1000):
            shown += more
    except OSError:
        pass
    return shown.decode()


@posix_only
def test_ctrl_c_shows_what_is_done(under_way):
    process, screen = under_way
    os.killpg(process.pid, signal.SIGINT)
    told = json.loads(process.stdout.read())
    assert (process.wait(), told["cancelled"]) == (130, True)
    assert 0 < told["runs"] == sum(told["wins"].values()) + told["draws"] < 100_000
    assert "Traceback" not in until_nobody_has(screen)


@posix_only
def test_workers_die_quietly_with_a_killed_parent(under_way):
    process, screen = under_way
    process.kill()
    assert "Traceback" not in until_nobody_has(screen)


def test_a_mistyped_power_is_pointed_out_and_an_ordinary_skill_is_not(simulate, scenario):
    skills = GUNNER["skills"] | {"force_grp": 14, "cooking": 12}
    file = scenario(DUEL | {"kel": {"side": "rebels", "sheet": GUNNER | {"skills": skills}}})
    *_, remarks = simulate(file, "--runs", 1)
    assert remarks == (
        'kyberlink: kel: the rules make no use of "force_grp". Did you mean "skills.force_grip"?\n'
    )


def test_the_example_has_no_mistyped_power(simulate):
    *_, remarks = simulate(Path(__file__).parents[3] / "examples/ambush.toml", "--runs", 1)
    assert not remarks


def test_the_example_is_a_fight():
    played = Scenario(Path(__file__).parents[3] / "examples/ambush.toml")
    assert fight(encounter_of(played.state, played.game), played.seed, 0).fates
