"""The forecast at a live table."""

import asyncio
import copy
import os
import re
import sys

import pytest

from kyberlink_rules.core.errors import Refusal
from kyberlink_rules.core.records import Character
from kyberlink_rules.tactics.fight import Ending
from kyberlink_rules.tactics.forecast import Forecast
from kyberlink_server import forecasting
from kyberlink_server.forecasting import crew
from kyberlink_server.foundry.forecasts import MOST_AT_ONCE, Forecasts
from kyberlink_server.foundry.requests import Request
from tests.server.actors import ffg_actor
from tests.server.world import OTHER, SCENE, TOKEN, WHO, World


class Skirmish(World):
    """The bystander has a disposition, and a name that is also markup."""

    disposition = -1
    tracker = {"combat": "Combat.brawl", "places": [{"id": t, "token": t} for t in (TOKEN, OTHER)]}

    def restart(self):
        super().restart()
        sync = self.bridge.sync

        def with_a_foe(sid, report):
            report["tokens"][OTHER] |= {"disposition": self.disposition, "name": "<u>Thug"}
            report["world"]["tracker"] = self.tracker
            return sync(sid, report)

        self.bridge.sync = with_a_foe


class Window:
    def __init__(self, world):
        self.world, self.news = world, asyncio.Event()
        self.forecasts = Forecasts(self.news.set)

    @property
    def stage(self):
        return self.world.bridge._stage

    @property
    def html(self):
        return self.forecasts.show(self.stage, Request("forecast"))["html"]

    @property
    def text(self):
        return " ".join(re.sub(r"<.*?>", " ", self.html).split())

    def start(self, id="", **form):
        self.forecasts.start(self.stage, Request("start_forecast", id, scene=SCENE, form=form))

    async def shows(self, words):
        async with asyncio.timeout(60):
            while words not in self.text:
                await self.news.wait()
                self.news.clear()


@pytest.fixture
async def world(journal, monkeypatch):
    monkeypatch.setattr(forecasting, "usable_cores", lambda: 1)
    hero = ffg_actor() | {"owners": ["player"]}
    world = Skirmish(journal, "starwarsffg", hero, {"dPoolLight": 1, "dPoolDark": 1})
    world.bystander = ffg_actor("rival")
    await world.settle()
    return world


@pytest.fixture
def window(world):
    window = Window(world)
    yield window
    window.forecasts.close()


@pytest.fixture
def asked(monkeypatch):
    """In place of the workers: the hero wins a first fight, and the second never ends."""
    asked = []

    def run(encounter, runs, seed, *, gently, stop, progress):
        asked.append(encounter)
        forecast = Forecast(encounter.sides)
        forecast.add(Ending("friendly", 3, {OTHER: "down"}, {}, {"destiny.light": -1}))
        progress(forecast)
        stop.wait()
        return forecast

    monkeypatch.setattr(forecasting, "run", run)
    return asked


async def test_a_whole_forecast_changes_nothing_at_the_table(world, window):
    before = copy.deepcopy(world.table.state.records), world.table.rng.getstate()
    window.start(runs="3", seed="tatooine")
    await window.shows("The combat : 3 fights, seed tatooine")
    assert "Who wins" in window.text
    assert "has changed" not in window.text
    assert (world.table.state.records, world.table.rng.getstate()) == before


async def test_the_table_plays_on_and_the_gm_can_cancel(world, window, monkeypatch):
    workers, launch = [], crew._launch
    monkeypatch.setattr(crew, "_launch", lambda **how: workers.append(launch(**how)) or workers[-1])
    window.start(runs="100000")
    await window.shows("Who wins")
    await world.play("harm", target=WHO, amount=2)
    assert (await world.hero())["resources"]["wounds"] == 2
    assert 'role="progressbar"' in window.html
    assert "The table has changed since" in window.text
    if sys.platform != "win32":
        assert os.getpriority(os.PRIO_PROCESS, workers[0].pid) == 19
    window.forecasts.cancel(window.stage, Request("cancel_forecast"))
    assert re.search(r"cancelled after [\d,]+ of 100,000 fights", window.text)
    await asyncio.to_thread(workers[0].wait, 60)


@pytest.mark.parametrize("begun", [True, False])
async def test_it_takes_the_trackers_order_once_the_combat_has_begun(world, window, asked, begun):
    order = [OTHER, f"{SCENE}.Token.gone", TOKEN]
    world.tracker = world.tracker | {"places": [{"id": token, "token": token} for token in order]}
    world.combats = [{"combat": "Combat.brawl", "round": 1, "combatant": OTHER}] * begun
    await world.settle()
    window.start()
    await window.shows("The combat : 1 of 200 fights")
    assert asked[0].order == [OTHER, TOKEN] * begun


@pytest.mark.parametrize("tracked", [True, False])
async def test_an_npc_has_its_temperament_in_or_out_of_a_combat(world, window, asked, tracked):
    await world.ask("set_conduct", {"temperament all": "survivor"}, field="temperament")
    world.tracker = world.tracker if tracked else None
    await world.settle()
    window.start()
    await window.shows("Who wins")
    assert asked[0].state.get(Character, OTHER).temperament == "survivor"
    assert world.table.state.get(Character, OTHER).temperament is None


async def test_with_no_combat_it_is_everyone_on_the_scene(world, window, asked):
    world.tracker = None
    await world.settle()
    window.start()
    await window.shows("Who wins")
    assert (asked[0].sides, asked[0].order) == ({TOKEN: "friendly", OTHER: "hostile"}, [])
    assert "Everyone on “Dock”" in window.text
    assert "Friendly 100% ±80 Hostile 0% ±80" in window.text  # one fight says next to nothing
    assert "&lt;u&gt;Thug 100%" in window.text
    assert "The table, on average: −1.0 light" in window.text


async def test_a_table_has_one_at_a_time_and_the_server_a_few(world, window, asked):
    window.start(id="first")
    window.start(id="first")  # the module's retry
    with pytest.raises(Refusal, match="running already"):
        window.start(id="second")
    *others, last = (Window(world) for _ in range(MOST_AT_ONCE))
    for other in others:
        other.start()
    with pytest.raises(Refusal, match="Other tables"):
        last.start()
    window.forecasts.close()
    last.start()
    for other in (*others, last):
        other.forecasts.close()


async def test_a_fault_takes_the_figures_away(window, monkeypatch, caplog):
    def run(encounter, runs, seed, *, gently, stop, progress):
        forecast = Forecast(encounter.sides)
        forecast.add(Ending("friendly", 3, {}, {}, {}))
        progress(forecast)
        raise forecasting.Fault("There is no forecast.", "Traceback")

    monkeypatch.setattr(forecasting, "run", run)
    window.start()
    await window.shows("There is no forecast.")
    assert "Who wins" not in window.text
    assert "Traceback" in caplog.text


@pytest.mark.parametrize("form", [{"runs": "0"}, {"runs": "100001"}, {"seed": "x" * 41}])
async def test_a_bad_form_starts_nothing(window, form):
    with pytest.raises(Refusal, match=r"from 1 to 100,000|at most 40"):
        window.start(**form)
    assert "progressbar" not in window.html


async def test_a_neutral_token_is_no_side(world, window):
    world.disposition = 0
    await world.settle()
    with pytest.raises(Refusal, match=r"needs two sides.*disposition"):
        window.start()


@pytest.mark.parametrize("do", ["forecast", "start_forecast", "cancel_forecast"])
async def test_a_player_is_refused(world, do):
    reply = await world.ask(do, player="player")
    assert reply["error"]["message"] == "Only the GM can do that."
