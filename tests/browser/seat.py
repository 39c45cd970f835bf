"""One person's tab at the practice table, worked with the mouse and the keyboard."""

import os
from base64 import b64encode
from pathlib import Path

from playwright.sync_api import Page, expect

SCREENSHOTS = os.environ.get("KYBERLINK_SCREENSHOTS")


def hearing(frames):
    """Prepares a page to add all that its sockets receive to that list."""
    return lambda page: page.on(
        "websocket", lambda socket: socket.on("framereceived", frames.append)
    )


def flat(data, path=""):
    """A document or an update, by the path of each value."""
    if not isinstance(data, dict):
        return {path: data}
    parts = (flat(value, f"{path}.{key}".lstrip(".")) for key, value in data.items())
    return {leaf: value for part in parts for leaf, value in part.items()}


class Seat:
    def __init__(self, page: Page):
        self.page = page
        self.indicator = page.locator(".kl-indicator")
        self.powers = page.locator("#kyberlink-powers")
        self.sheet = page.locator("#kyberlink-force_sheet")
        self.screen = page.locator("#kyberlink-gm_screen")
        self.question = page.locator("#kyberlink-questions")
        self.turn = page.locator("#kyberlink-npc_turn")
        self.pairing = page.locator("#kyberlink-pairing")
        self.cards = page.locator("#chat-log .kl-card")
        self.notices = page.locator("#notifications")
        self.points = page.locator("#points")

    def shows(self, state):
        expect(self.indicator).to_have_attribute("data-state", state)
        return self

    def reload(self):
        self.page.reload()
        return self.shows("ready")

    def token(self, name):
        return self.page.locator(f'[data-token-name="{name}"]')

    def overlay(self, name, part=""):
        return self.page.locator(f'.kl-on[data-at="{self.edit(name, "token.uuid")}"] {part}')

    def select(self, name):
        self.token(name).click()

    def target(self, *names):
        for n, name in enumerate(names):
            self.token(name).hover()
            self.page.keyboard.press("Shift+T" if n else "t")

    def drag(self, name, right=0, down=0):
        box = self.token(name).bounding_box()
        x, y, cell = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, box["width"]
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + right * cell, y + down * cell, steps=3)
        self.page.mouse.up()

    def drop(self, file_name, content: bytes, *, on):
        """Drop a file on a window, or on the map where a token is."""
        files = self.page.evaluate_handle(
            """([name, base64]) => {
              const transfer = new DataTransfer();
              const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
              transfer.items.add(new File([bytes], name));
              return transfer;
            }""",
            [file_name, b64encode(content).decode()],
        )
        place = self.token(on) if isinstance(on, str) else on
        box = place.bounding_box()
        event = {"dataTransfer": files, "clientX": box["x"], "clientY": box["y"]}
        place.dispatch_event("drop", event)

    def open_powers(self, name, power=None):
        self.token(name).click(button="right")
        self.page.get_by_label("Use the Force").click()
        expect(self.powers).to_be_visible()
        if power:
            self.powers.get_by_role("radio", name=power).check()
            expect(self.powers.locator(".kl-go")).to_contain_text(f"Use {power}")

    def open_sheet(self, name):
        self.token(name).click(button="right")
        self.page.get_by_label("Force sheet", exact=True).click()
        expect(self.sheet).to_contain_text(f"{name}: Force sheet")

    def open_tab(self, label):
        """Of the GM's panel."""
        self.indicator.click()
        self.screen.get_by_role("radio", name=label).check()
        expect(self.screen.locator(".kl-tab")).to_have_attribute("aria-label", label)

    def go(self):
        self.powers.locator(".kl-go button").click()
        expect(self.powers).to_be_hidden()

    def use(self, name, power, *targets):
        self.target(*targets)
        self.open_powers(name, power)
        self.go()

    def close(self, window):
        window.locator('[data-action="close"]').click()

    def ask(self, **request):
        """Send a request as a window would."""
        module = "(await import('/modules/kyberlink/scripts/requests.js'))"
        return self.page.evaluate(f"async (ask) => {module}.request(ask)", request)

    def press(self, label):
        self.page.get_by_role("button", name=label, exact=True).click()

    def pool(self, name, pool):
        """The box on a token's sheet."""
        self.select(name)
        return self.page.locator("#sheet").get_by_label(pool, exact=True)

    def type_in(self, name, pool, value):
        box = self.pool(name, pool)
        box.fill(str(value))
        box.press("Enter")

    def sees_icons(self, name, *statuses):
        icons = self.token(name).locator(".effects img")
        for status in statuses:
            expect(icons.and_(self.page.get_by_alt_text(status, exact=True))).to_be_visible()
        expect(icons).to_have_count(len(statuses))

    def sees_points(self, *, light, dark):
        expect(self.points.locator("b")).to_have_text([str(light), str(dark)])

    def sees_height(self, name, height):
        expect(self.token(name).locator(".elevation")).to_have_text(height)

    def edit(self, name, script):
        """Change a token of the viewed scene as a macro or another module would."""
        find = "canvas.scene.tokens.find((token) => token.name === name)"
        # Documents cannot be copied out of the page, so only plain values come back.
        plain = "(value) => value?.documentName || value?.[0]?.documentName ? null : value"
        run = f"async (name) => {{ const token = {find}; return ({plain})(await {script}); }}"
        return self.page.evaluate(run, name)

    def open_the_door(self):
        door = "canvas.scene.walls.find((wall) => wall.door)"
        self.page.evaluate(f"async () => void (await {door}.update({{ ds: 1 }}))")

    def begin_combat(self):
        self.press("Begin combat")
        expect(self.page.locator("#tracker .status")).to_contain_text("Round 1")

    def end_combat(self):
        self.press("End combat")
        expect(self.page.locator("#tracker .status")).to_contain_text("No combat")
        self.settle()

    def skip(self, time):
        """A button adds to the time that this tab has, so the next press must wait for it."""
        face = self.page.get_by_title("World time")
        before = face.inner_text()
        self.press(time)
        expect(face).not_to_have_text(before)

    def turns(self, steps):
        """Step the tracker forward, or back."""
        for _ in range(abs(steps)):
            step = "nextTurn" if steps > 0 else "previousTurn"
            self.page.evaluate(f"async () => void (await game.combat.{step}())")
        self.settle()

    def settle(self):
        """Wait until the leading tab has nothing left to report or apply."""
        self.page.evaluate("import('/modules/kyberlink/scripts/leader.js').then((m) => m.sync())")

    def photograph(self, name):
        if SCREENSHOTS:
            who = self.page.evaluate("`${game.release.generation}-${game.user.name}`")
            self.page.screenshot(path=Path(SCREENSHOTS, f"{name}-{who}.png"), animations="disabled")
