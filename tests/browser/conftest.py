import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from kyberlink_server.practice.schema import new_id
from kyberlink_server.practice.worlds import WORLDS
from tests.browser.seat import Seat
from tests.host import KEY

REAL_IO = Path(__file__).parents[2] / "node_modules/socket.io-client/dist/socket.io.js"
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

expect.set_options(timeout=15_000)


# Not for the whole session: Playwright holds the thread's event loop, which async tests need.
@pytest.fixture(scope="module")
def browser():
    chromium = os.environ.get("KYBERLINK_CHROMIUM") or shutil.which("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture(autouse=True)
def ids_that_spell_nothing(monkeypatch):
    """Tests search what a player receives for secret words, and a random id may hold one."""
    for module in "store", "operations", "exports":
        monkeypatch.setattr(
            f"kyberlink_server.practice.{module}.new_id", lambda: "x" + "x".join(new_id()[:8])
        )


@pytest.fixture
def game():
    return "gurps"


@pytest.fixture
def foundry(game):
    return WORLDS[game].system.generation


@pytest.fixture
def real_io():
    return True


@pytest.fixture
def sit(browser, host, game, foundry, real_io):
    """Opens the table in a browser of its own. An error on any page fails the test."""
    contexts, errors = [], []

    def sit(user, query="", *, origin=None, prepare=None):
        # Marks in motion would keep a core busy for as long as the page is open.
        context = browser.new_context(
            viewport={"width": 1440, "height": 900}, reduced_motion="reduce"
        )
        context.set_default_timeout(15_000)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", lambda line: is_fault(line) and errors.append(line.text))
        if prepare:
            prepare(page)
        if real_io:
            page.add_init_script(path=REAL_IO)
        address = f"{origin or host.origin}/?game={game}&user={user}&foundry={foundry}"
        page.goto(f"{address}{query}#key={KEY}")
        page.wait_for_selector("body[data-ready]")
        return Seat(page)

    yield sit
    for context in contexts:
        context.close()
    assert not errors


def is_fault(line):
    return line.type == "error" and not line.text.startswith("WebSocket ")


@pytest.fixture
def gm(sit):
    return sit("gm").shows("ready")


@pytest.fixture
def player(sit, gm):
    return sit("player").shows("ready")
