"""The self-check, pressed in the settings of a table that is in mid-fight."""

import json
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.host import KEY

NEVER_TRIED = {"drawn"}
NEED_THE_SERVER = {"secret", "server", "paths", "systemSettings", "statusIds", "pools", "stance"}
NEED_SETTING_UP = {"hud", "overlays", "targets", "relay", "rolls", "live"}
# Foundry keeps the combat waiting until the test calls `release`.
HOLD_UP = """() => {
  const { create } = Combat;
  Combat.create = (data) =>
    new Promise((done) => (window.release = () => done(create.call(Combat, data))));
}"""
PLAY_A_LITTLE = """async () => {
  const { tokenId, sceneId } = game.combat.turns[0];
  const [late] = await game.combat.createEmbeddedDocuments("Combatant", [{ tokenId, sceneId }]);
  await late.delete();
  for (const paused of [true, false]) await game.togglePause(paused, { broadcast: true });
}"""
SABOTAGE = """(key) => {
  const Token = canvas.scene.tokens.contents[0].constructor;
  const { update } = Token.prototype;
  Token.prototype.update = function ({ elevation, ...rest }) { return update.call(this, rest); };
  Actor.prototype.toggleStatusEffect = async () => {
    throw new Error(`Refused ${key} at ${location.origin}/join`);
  };
  const { call, callAll } = Hooks;
  Hooks.call = (hook, ...args) => call(hook, ...(hook === "hotbarDrop" ? args.slice(0, 2) : args));
  KeyboardEvent.prototype.preventDefault = () => {};  // which says that a key was taken
  Hooks.callAll = (hook, ...args) => hook === "updateWall" || callAll(hook, ...args);
  game.settings.settings.delete("starwarsffg.dPoolDark");
  Object.defineProperty(navigator, "clipboard", { value: undefined });  // as on plain http
}"""
UNPAIR_AND_HANG = """async () => {
  await game.settings.set("kyberlink", "link", "");
  await (await import("/modules/kyberlink/scripts/connection.js")).connect();
  await game.scenes.active.update({ active: false });
  Actor.prototype.delete = () => new Promise(() => {});
}"""


def start(gm):
    gm.press("Settings")
    gm.press("Run the self-check")
    return gm.page.locator("#kyberlink-selfcheck")


def line(window, check):
    return window.locator(f"[data-check={check}]")


def verdicts(window):
    for check in ("owners", "scene", "combat", "server"):
        expect(line(window, check)).to_be_attached()
    expect(window.get_by_role("button", name="Copy")).to_be_enabled()
    lines = window.locator("[data-check]").evaluate_all(
        "(all) => all.map((li) => ({...li.dataset}))"
    )
    return {
        verdict: {one["check"] for one in lines if one["verdict"] == verdict}
        for verdict in ("passed", "failed", "untried")
    }


def world(host):
    (file,) = host.data.glob("practice*.json")
    stored = json.loads(file.read_bytes())
    # A clock that has never been set stands at 0.
    return stored | {"revision": None, "settings": {"core.time": 0} | stored["settings"]}


def journal(host):
    file = host.data / "journal.sqlite3"
    with closing(sqlite3.connect(file)) as database:
        return list(database.iterdump())


@pytest.mark.parametrize("foundry", [14])
def test_everything_passes_and_a_fight_in_progress_is_left_as_it_was(sit, host, dice):
    """The leading tab is not the one that checks, so it sees only Foundry's own hooks."""
    leader, gm = sit("cogm").shows("ready"), sit("gm").shows("ready")
    dice.will_roll(15)  # Sera's Combat Sense
    gm.begin_combat()
    gm.page.evaluate("async () => void (await ChatMessage.create({ rolls: ['{\"total\": 9}'] }))")
    gm.page.evaluate(PLAY_A_LITTLE)
    sit("player").shows("ready")
    gm.target("Guard 1")
    gm.select("Sera Voln")
    leader.settle()
    before = world(host), journal(host)
    leader.page.evaluate(
        """() => {
          window.shown = [];
          Hooks.on("renderChatMessageHTML", (message) => shown.push(message.content));
        }"""
    )

    window = start(gm)
    found = verdicts(window)
    gm.photograph("self-check")
    assert (found["failed"], found["untried"]) == (set(), NEVER_TRIED), window.inner_text()
    assert found["passed"] > NEED_THE_SERVER
    leader.settle()
    assert (world(host), journal(host)) == before
    assert leader.page.evaluate("shown") == []


@pytest.mark.parametrize(("game", "foundry"), [("ffg", 13)])
def test_broken_calls_fail_their_own_lines_and_nothing_is_ever_left(gm, host):
    gm.settle()
    before = world(host), journal(host)

    # Unpaired, and with no active scene. The tab is closed before the check has cleared up.
    gm.page.evaluate(UNPAIR_AND_HANG)
    window = start(gm)
    expect(line(window, "scene")).to_contain_text("No scene is active")
    for check in NEED_THE_SERVER:
        expect(line(window, check)).to_contain_text("needs the Kyberlink program")
    assert len(world(host)["Actor"]) > len(before[0]["Actor"])
    gm.page.evaluate("async () => void (await game.scenes.contents[0].activate())")

    window = start(gm.reload())
    found = verdicts(window)
    assert found["failed"] == set(), window.inner_text()
    assert found["untried"] == NEVER_TRIED | NEED_SETTING_UP | {"stance"}
    expect(line(window, "live")).to_contain_text("loaded: targetToken, hoverToken, userConnected")
    assert world(host) == before[0]

    gm.page.clock.install()
    gm.page.evaluate(HOLD_UP)
    gm.page.evaluate(SABOTAGE, KEY)
    gm.press("Run again")
    gm.page.wait_for_function("!!window.release")
    gm.page.clock.fast_forward(8000)
    broken = {"key", "hotbar", "move", "status", "scene", "combat", "systemSettings"}
    assert verdicts(window)["failed"] == broken
    gm.photograph("self-check-broken")
    gm.page.evaluate("new Promise((done) => (Hooks.once('deleteCombat', () => done()), release()))")
    gm.settle()
    assert (world(host), journal(host)) == before

    gm.press("Copy")
    expect(gm.notices).to_contain_text("on the clipboard")
    gm.page.evaluate("document.body.append(document.createElement('textarea'))")
    gm.page.locator("textarea").press("Control+V")
    copied = gm.page.locator("textarea").input_value()
    assert "Foundry 13.346 · starwarsffg 2.0.3 · Kyberlink 0." in copied
    assert "[Fail] A scene's grid and walls are read: Nothing came of updateWall.\n" in copied
    assert "turn are followed: Foundry did not answer in time.\n" in copied
    assert "switched on and off: Refused … at …\n" in copied
    assert "Missing: starwarsffg.dPoolDark.\n" in copied
    assert KEY not in copied
