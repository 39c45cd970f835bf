"""The overlays, as a GM and a player see them."""

import json
import re

import pytest
from playwright.sync_api import expect

SERA, MARUK, GUARD = "Sera Voln", "Adept Maruk", "Guard 1"
NAMED = "<img src=x onerror='throw 1'>"
# Flashes go too soon to be waited for, so each is noted as it is first painted.
NOTE_FLASHES = """window.flashed = [];
new MutationObserver((changes) => {
  const added = changes.flatMap(({ addedNodes }) => [...addedNodes]);
  for (const { firstElementChild: part } of added.filter((node) => node.matches?.(".kl-flash")))
    queueMicrotask(() => part.hidden || flashed.push(part.textContent.trim() || part.classList[1]));
}).observe(document, { childList: true, subtree: true });"""
LOSE_SIGHT = """(
  Object.defineProperty(token.object, "isVisible", { value: false, configurable: true }),
  canvas.perception.update({ refreshVision: true }))"""
# Unlinked tokens have their actor's effects, so three hundred statuses take a few writes.
CROWD = """async () => {
  const effects = ["prone", "poison", "blind"].map((id) => (
    { name: id, img: "modules/kyberlink/icons/prone.svg", statuses: [id], showIcon: 2 }));
  for (const id of new Set(canvas.scene.tokens.map((token) => token.actorId)))
    await game.actors.get(id).createEmbeddedDocuments("ActiveEffect", effects);
  const { actorId, texture } = canvas.scene.tokens.find((token) => token.name === "Guard 1");
  const count = 100 - canvas.scene.tokens.size;
  const made = Array.from({ length: count }, (_, n) => ({
    name: `Extra ${n}`, actorId, texture, x: 100 * (n % 10), y: 100 * Math.floor(n / 10),
  }));
  await canvas.scene.createEmbeddedDocuments("Token", made);
}"""
NOTE_WRITES = """window.written = [];
for (const kind of ["Actor", "ActiveEffect", "Token", "Scene", "Setting", "ChatMessage"])
  for (const verb of ["create", "update", "delete"])
    Hooks.on(verb + kind, (one) => {
      written.push(kind === "Setting" ? one.key : [verb + kind, one.parent?.token?.name]);
    });
window.redrawn = new Set();
new MutationObserver((changes) => {
  for (const { target } of changes)
    redrawn.add(target.closest(".kl-overlays > *")?.querySelector(".kl-tip > b")?.textContent);
}).observe(document.querySelector(".kl-overlays"), {
  subtree: true, childList: true, attributes: true,
});"""


@pytest.fixture
def join(sit):
    """A seat that notes its flashes, and every frame on its sockets."""

    def join(user, *, own_clock=False):
        frames = []

        def listen(socket):
            for event in "framesent", "framereceived":
                # Socket.IO's heartbeat is one digit.
                socket.on(event, lambda frame: len(frame) > 1 and frames.append(frame))

        def prepare(page):
            if own_clock:
                page.clock.install()
            page.emulate_media(reduced_motion="no-preference")
            page.add_init_script(NOTE_FLASHES)
            page.on("websocket", listen)

        seat = sit(user, prepare=prepare).shows("ready")
        seat.frames = frames
        return seat

    return join


def tooltip(seat, name):
    seat.token(name).hover()
    tip = seat.overlay(name, ".kl-tip")
    expect(tip).to_be_visible()
    return tip


def lines(seat):
    return seat.page.locator(".kl-hold:not([hidden])")


def sees_flashes(seat, *flashes):
    seat.page.wait_for_function("(count) => flashed.length >= count", arg=len(flashes))
    assert sorted(seat.page.evaluate("flashed.splice(0)")) == sorted(flashes)


def lies_on(seat, name):
    near = """([part, token]) => {
      const [a, b] = [part, token].map((one) => one.getBoundingClientRect());
      return ["left", "top", "right", "bottom"].every((side) => Math.abs(a[side] - b[side]) < 1.5);
    }"""
    parts = [seat.overlay(name).first.element_handle(), seat.token(name).element_handle()]
    seat.page.wait_for_function(near, arg=parts)


def moving(seat):
    script = "(layer) => layer.getAnimations({ subtree: true }).map((one) => one.animationName)"
    return set(seat.page.locator(".kl-overlays").evaluate(script)) - {"kl-wait"}


def test_a_fight_can_be_read_from_the_map(join, dice):
    gm, player = join("gm"), join("player")

    # The shout carries 20 yards and through walls, but a player is shown only those in view.
    player.open_powers(SERA, "Force Shout")
    ring = player.page.locator(".kl-reach > i")
    expect(player.page.locator(".kl-legend")).to_have_text("Reach: 20 yd")
    cell = player.token(SERA).bounding_box()["width"]
    assert ring.bounding_box()["width"] == pytest.approx(40 * cell, abs=2)
    expect(player.overlay(GUARD).and_(player.page.locator(".kl-caught"))).to_be_visible()
    expect(player.overlay("Guard 3")).to_have_count(0)
    expect(gm.page.locator(".kl-reach")).to_have_count(0)
    dice.will_roll(10, 3, 10, 3, 3, 3)  # only Guard 1 loses, by 3
    player.go()
    expect(ring).to_have_count(0)
    player.photograph("shout")
    for seat in gm, player:
        sees_flashes(seat, "kl-spreading")
        expect(seat.overlay(GUARD, ".kl-stars")).to_be_attached()
    expect(gm.overlay(GUARD, ".kl-tag")).to_have_text(["3 s", "3 min"])
    expect(tooltip(gm, GUARD).locator("section").first).to_have_text(
        "Stunned Can do nothing but defend, at −4."
        " Caused by Sera Voln, with Force Shout. It ends in 3 s."
    )
    # The time is the margin of an NPC's roll.
    expect(tooltip(player, GUARD)).to_contain_text("The GM knows when.")
    assert "3 min" not in "".join(player.frames)

    dice.will_roll(10)
    player.use(SERA, "Levitation")
    expect(gm.overlay(SERA, ".kl-aloft")).to_be_visible()
    expect(player.overlay(SERA, ".kl-upkeep")).to_have_text("−1")
    dice.will_roll(10, 6)  # made by 5 against made by 4
    gm.use(MARUK, "Force Grip", "Guard 2")
    for seat in gm, player:
        sees_flashes(seat, "−1 HP")
        expect(lines(seat)).to_have_count(1)
    expect(tooltip(player, "Guard 2")).to_contain_text("Caused by Adept Maruk, with Force Grip.")
    tooltip(gm, GUARD)
    gm.photograph("overlays")
    gm.edit("Guard 2", f"token.update({{ name: {json.dumps(NAMED)} }})")
    expect(tooltip(player, NAMED)).to_contain_text(NAMED)

    # Overlays take no clicks, and follow.
    lies_on(player, SERA)
    player.drag(SERA, down=1)
    expect(player.token(SERA)).to_have_attribute("style", re.compile("--y: 8"))
    for seat in gm, player:
        lies_on(seat, SERA)

    # They come back after a reload, a change of scene and a change of leader. Flashes do not.
    player.reload()
    expect(lines(player)).to_have_count(1)
    player.press("Landing Platform")
    expect(lines(player)).to_have_count(0)
    lies_on(player, SERA)
    player.press("Hangar Bay")
    expect(lines(player)).to_have_count(1)
    heir = join("cogm")
    expect(heir.overlay(GUARD, ".kl-tag")).to_have_text(["3 s", "3 min"])
    gm.page.close()
    heir.settle()
    heir.edit(MARUK, "token.delete()")
    for seat in heir, player:
        expect(seat.page.locator(".kl-hold")).to_have_count(0)
        expect(seat.overlay(GUARD, ".kl-stars")).to_be_attached()
        sees_flashes(seat)

    assert moving(player) == {"kl-circle", "kl-breathe"}
    player.page.emulate_media(reduced_motion="reduce")
    assert moving(player) == set()
    heir.press("Settings")
    heir.page.get_by_label("Animate it").uncheck()
    assert moving(heir) == set()
    heir.page.get_by_label("Show the Force on the map").uncheck()
    expect(heir.page.locator(".kl-overlays")).to_have_count(0)
    expect(player.overlay(SERA, ".kl-aloft")).to_be_visible()


def test_nobody_unseen_is_given_away(join, dice):
    gm, player = join("gm"), join("player")
    gm.edit(MARUK, "token.update({ hidden: true })")
    maruk = gm.edit(MARUK, "token.uuid")
    dice.will_roll(10, 6)
    gm.use(MARUK, "Force Grip", GUARD)
    expect(lines(gm)).to_have_count(1)
    expect(tooltip(player, GUARD)).to_contain_text("Crushed by the Force")
    drawn = "".join(frame for frame in player.frames if '"overlays"' in frame)
    assert "Crushed" in drawn
    for secret in maruk, "Maruk", "Force Grip", "kl-hold":
        assert secret not in drawn

    # A secret change sends the player nothing at all.
    gm.edit(MARUK, "token.update({ hidden: false })")
    expect(lines(player)).to_have_count(1)
    gm.target(SERA)
    gm.open_powers(MARUK, "Hallucination")
    gm.powers.get_by_label("What they perceive").fill("A rancor")
    dice.will_roll(6, 15)
    player.frames.clear()
    gm.go()
    expect(gm.overlay(SERA, ".kl-tag.kl-unseen")).to_be_visible()
    expect(gm.page.locator(".kl-hold.kl-unseen")).to_be_attached()
    gm.close(gm.screen)
    expect(tooltip(gm, SERA)).to_contain_text("Hallucinating Hidden from players")
    gm.photograph("overlays-hidden")
    gm.settle()
    gm.page.evaluate("ChatMessage.create({ content: 'Anyone there?' }).then(() => {})")
    expect(player.page.locator("#chat-log")).to_contain_text("Anyone there?")
    assert [frame for frame in player.frames if '"overlays"' in frame] == []

    # The party may see someone whom this player's own token does not.
    player.edit(MARUK, LOSE_SIGHT)
    expect(lines(player)).to_have_count(0)
    expect(player.overlay(MARUK, ".kl-upkeep")).to_be_hidden()
    expect(tooltip(player, GUARD).get_by_text("Caused by Adept Maruk").first).to_be_hidden()
    player.edit(GUARD, LOSE_SIGHT)
    for seat in gm, player:
        seat.page.evaluate("flashed.length = 0")
    gm.skip("+1 s")
    sees_flashes(gm, "−1 HP")
    expect(player.cards.last).to_contain_text("Time passes")
    sees_flashes(player)


def test_they_show_and_expire_on_a_scene_that_the_gm_is_not_viewing(gm, player, dice):
    player.press("Landing Platform")
    dice.will_roll(10, 8)
    player.use(SERA, "Confuse", "Sentry")
    swirl = player.overlay("Sentry", ".kl-swirl i").first
    expect(swirl).to_be_visible()
    lies_on(player, "Sentry")
    expect(gm.page.locator(".kl-swirl i").first).to_be_hidden()
    gm.skip("+5 min")
    expect(swirl).to_have_count(0)


def test_a_crowded_map_is_silent_until_a_change_and_that_touches_one_token(join):
    gm = join("gm", own_clock=True)
    gm.page.evaluate(CROWD)
    expect(gm.page.locator(".token .effects img")).to_have_count(300)
    expect(gm.page.locator(".kl-tip section")).to_have_count(300)
    gm.settle()
    player = join("player", own_clock=True)
    expect(player.page.locator(".kl-tip").first).to_be_attached()
    assert player.ask(do="own_effects")["ok"]  # its reply comes after all that a newcomer is sent
    gm.settle()

    for seat in gm, player:
        seat.frames.clear()
    for seat in gm, player:
        tooltip(seat, "Extra 65")
        seat.page.mouse.move(0, 0)
        seat.page.clock.fast_forward(15_000)  # less than Socket.IO waits for a heartbeat
        seat.page.evaluate(NOTE_WRITES)
    assert gm.frames == player.frames == []

    impose = "{ id: 'one', do: 'impose', target: token.uuid, status: 'confused', seconds: 60 }"
    module = "(await import('/modules/kyberlink/scripts/connection.js'))"
    assert gm.edit("Extra 65", f"{module}.emit('command', {impose})")["ok"]
    for seat in gm, player:
        expect(seat.overlay("Extra 65", ".kl-swirl")).to_be_attached()
        expect(seat.token("Extra 65").get_by_alt_text("Confused")).to_be_attached()
        expect(seat.cards.last).to_contain_text("Extra 65")
    gm.settle()
    for seat in gm, player:
        written, redrawn = seat.page.evaluate("[written, [...redrawn]]")
        card, icon = ["createChatMessage", None], ["createActiveEffect", "Extra 65"]
        assert written == ["kyberlink.mark", card, icon]
        assert redrawn == ["Extra 65"]
    # The practice table's own echo of a write has the whole scene in it.
    ours = [frame for frame in gm.frames + player.frames if not frame.startswith('{"action"')]
    assert set(re.findall(r"Extra \d+", "".join(ours))) == {"Extra 65"}
