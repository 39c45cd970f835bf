"""The macro API with every example on its page, the hooks, and the hotbar."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

SERA, MARUK, GUARD = "Sera Voln", "Adept Maruk", "Guard 1"
PAGE = (Path(__file__).parents[2] / "docs/macros.md").read_text("utf-8")
RUN = """async (command) =>
  (await Macro.create({ name: "Example", type: "script", command })).execute()"""
COUNT_READY = """() => {
  globalThis.ready = [];
  Hooks.on("kyberlink.ready", (api) => ready.push(Object.keys(api)));
}"""
NOTE_ACTORS = """() => {
  [globalThis.targeted, globalThis.affected] = [[], []];
  Hooks.on("kyberlink.actionResolved", ({ targets }) => targeted.push(targets));
  Hooks.on("kyberlink.statusBegan", ({ actor }) => affected.push(actor));
}"""


def examples():
    found = dict(re.findall(r"(?s)### ([^\n]+)\n\n```js\n(.*?)```", PAGE))
    assert len(found) == PAGE.count("```") / 2
    return found


def log_of(seat):
    said = []
    seat.page.on("console", lambda line: line.type == "log" and said.append(line.text))
    return said


def refusal(seat, call):
    api = "game.modules.get('kyberlink').api"
    return seat.page.evaluate(f"{api}.{call}.then(() => 'accepted', (error) => error.message)")


def test_every_example_works_for_a_player_and_each_hook_fires_once_everywhere(gm, player, dice):
    unrun = examples()

    def run(heading):
        return player.page.evaluate(RUN, unrun.pop(heading))

    logs = log_of(gm), log_of(player)
    gm.page.evaluate(RUN, unrun["Hear of actions and statuses"])
    run("Hear of actions and statuses")
    player.page.evaluate(NOTE_ACTORS)
    assert refusal(player, "powers()") == "Select one token first."
    player.select(SERA)
    player.target(GUARD)

    run("Look before you roll")
    expect(player.powers.locator(".kl-go button")).to_have_text("Use Confuse")
    player.close(player.powers)
    assert "Confuse 15" in run("List a token's powers")
    # 15 − 2 without gestures, and 181 of the 216 throws of three dice are 13 or less.
    assert run("Weigh the odds") == "84%, as far as you know"
    assert run("Handle a refusal") == (
        'invalid: A mistake in the macro: power: "confuze" is unknown. Did you mean "confuse"?'
    )
    expect(player.notices).not_to_contain_text("confuze")

    dice.will_roll(10, 8)
    lines = run("Use a power")
    assert (lines[0], lines[-1]) == ("Sera Voln uses Confuse on Guard 1.", "Guard 1 is confused.")
    assert "Will" not in "".join(lines)
    player.sees_icons(GUARD, "Confused")
    dice.will_roll(10)
    player.use(SERA, "Levitation")
    player.sees_icons(SERA, "Levitating")
    run("Let go of everything")
    for seat, log in zip((gm, player), logs, strict=True):
        seat.sees_icons(SERA)
        assert log == [
            *("Sera Voln used Confuse", "confused began"),
            *("Sera Voln used Levitation", "levitating began", "levitating ended"),
        ]
    assert not unrun
    # An unlinked token's actor goes by one uuid in both hooks.
    uuid = gm.edit(GUARD, "token.actor.uuid")
    assert player.page.evaluate("[targeted[0], affected[0]]") == [[uuid], uuid]

    guard = f"canvas.scene.tokens.getName('{GUARD}')"
    for token in guard, f"{guard}.object", f"{guard}.uuid":
        assert refusal(gm, f"effects({{ token: {token} }})") == "accepted"
        assert refusal(player, f"effects({{ token: {token} }})") == "That character is not yours."
    # None of these may fall back on the selected token.
    for slip in "{ token: undefined }", f"{{ token: {guard}.actor }}", f"{guard}.object":
        assert "mistake in the macro" in refusal(player, f"effects({slip})")
    expect(player.notices).to_contain_text("expected named arguments")


def test_ready_fires_once_when_the_gm_arrives(sit):
    player = sit("player").shows("away")
    player.page.evaluate(COUNT_READY)
    assert "not connected" in refusal(player, "powers()")
    gm = sit("gm").shows("ready")
    player.shows("ready")
    gm.reload()
    player.shows("ready")
    calls = ["open", "powers", "odds", "use", "release", "effects"]
    assert player.page.evaluate("ready") == [calls]


@pytest.mark.parametrize("foundry", [13])
def test_a_dragged_power_is_one_macro_that_serves_the_selected_token(gm, player, dice):
    def slot(n):
        return player.page.locator(f'#hotbar [data-slot="{n}"]')

    def drag(power, n):
        player.powers.locator(".kl-powers label", has_text=power).drag_to(slot(n))

    player.open_powers(SERA, "Confuse")
    player.powers.get_by_label("Hand gestures").uncheck()
    drag("Confuse", 2)
    expect(slot(2)).to_have_accessible_name("Slot 2: Confuse (Hand gestures: no)")
    expect(slot(2).locator("img")).to_have_attribute("src", re.compile("confused.svg"))
    drag("Levitation", 3)
    expect(slot(3)).to_have_accessible_name("Slot 3: Levitation")
    drag("Confuse", 4)
    expect(slot(4).locator("img")).to_be_visible()
    slot(4).click(button="right")
    player.powers.get_by_role("radio", name="Force Grip").check()
    for _ in range(2):
        player.powers.get_by_role("button", name="Add to hotbar").press("Enter")
        player.notices.get_by_text("Force Grip is in slot 1").click()
    expect(player.page.locator("#hotbar img")).to_have_count(3)
    assert gm.page.evaluate("game.macros.size") == 3
    player.photograph("hotbar")

    lock = player.page.get_by_role("button", name="Lock")
    lock.press("Enter")
    drag("Apportation", 3)
    expect(player.notices).to_contain_text("Your hotbar is locked")
    lock.press("Enter")
    player.close(player.powers)

    # An NPC's card is not the player's first step.
    dice.will_roll(18)
    gm.use(GUARD, "Attack", SERA)
    expect(player.cards).to_have_count(1)
    step = player.page.locator("#guide li", has_text="Use the Force")
    expect(step).not_to_have_class(re.compile("done"))

    player.reload().select(SERA)
    slot(2).click()
    expect(player.notices).to_contain_text("target")
    player.target("Guard 2")
    dice.will_roll(10, 9)
    player.page.keyboard.press("2")
    expect(player.cards.last).to_contain_text("10 against 13")
    expect(step).to_have_class(re.compile("done"))

    gm.page.evaluate("game.settings.set('core', 'permissions', { MACRO_SCRIPT: [3, 4] })")
    player.open_powers(SERA)
    drag("Apportation", 5)
    expect(player.notices).to_contain_text("The GM can allow it")
    assert gm.page.evaluate("game.macros.size") == 3
