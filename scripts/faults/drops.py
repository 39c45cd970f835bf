"""Drop the GM's connection and close their tab, while they and a player use the Force.

The real module runs in Chromium at the practice table. In each round a player and the GM act at
once, and the connection is cut at random messages. After each round the map must come to match the
server by itself, with one card and one cost for each action, and on each sheet just the changes
that the cards tell of. For the second half, another GM is there to take the lead at every drop.
"""

import asyncio
import os
import re
import shutil
import time
from collections import Counter
from pathlib import Path
from random import Random

from playwright.async_api import Browser, BrowserContext, Error, Page, async_playwright

from . import Violation, require
from .process import PATIENCE, Client, Json, Server, running

SABOTAGE = Path(__file__).with_suffix(".js")
SOCKET_IO = Path(__file__).parents[2] / "node_modules/socket.io-client/dist/socket.io.js"
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
SERA, MARUK, CONFUSED, GRIPPED = CAST = "Sera Voln", "Adept Maruk", "Guard 1", "Guard 2"
POINTS = 2000  # of HP and FP, the most that a sheet may have, so that nobody runs out
WHENS = ("unsent", "unanswered", "reply lost", "answered")
EVENTS = ("request", "sync", "sync", "join")
DROPS_A_ROUND = 12  # at most
CLOSING_ROUNDS = 0.4  # the share in which the GM's tab closes
CONVERGING = 20  # seconds

FIND = "const find = (name) => canvas.scene.tokens.find((token) => token.name === name);"
ACT = f"""async ([call, name, power, targets, options]) => {{ {FIND}
  const aim = call === "use" ? {{ targets: targets.map(find), options }} : {{}};
  const named = {{ token: find(name), power, quiet: true, ...aim }};
  const {{ api }} = game.modules.get("kyberlink");
  return api[call](named).then(() => "done", (error) => error.code);
}}"""
FILL_UP = f"""async ([names, points]) => {{ {FIND}
  const pool = {{ value: points, max: points }};
  for (const name of names) await find(name).actor.update({{ system: {{ HP: pool, FP: pool }} }});
}}"""
LOOK = f"""(names) => {{ {FIND}
  const figure = ({{ actor, actorLink, uuid, _source: {{ elevation }} }}) => ({{
    id: actorLink ? actor.uuid : uuid,
    pools: {{ hp: actor.system.HP.value, fp: actor.system.FP.value }},
    icons: actor.effects.map((effect) => effect.getFlag("kyberlink", "status")).filter(Boolean),
    elevation,
  }});
  const card = ({{ id, content, flags }}) => ({{
    id,
    text: new DOMParser().parseFromString(content, "text/html").body.textContent,
    actors: flags.kyberlink.actions.map((action) => action.actor),
  }});
  const figures = Object.fromEntries(names.map((name) => [name, figure(find(name))]));
  return {{ figures, cards: game.messages.map(card) }};
}}"""
CLEAR_CHAT = "async (ids) => { for (const id of ids) await game.messages.get(id).delete(); }"
SYNC = "import('/modules/kyberlink/scripts/leader.js').then((leader) => leader.sync())"
NEXT_DAY = f"game.time.advance(24 * 3600).then(() => {SYNC})"
ARM = "([fates, writesLeft]) => Object.assign(sabotage, { fates, writesLeft }).closed"
NEVER = 10**9


class Table:
    def __init__(self, server: Server, rng: Random) -> None:
        self.server, self.rng, self.counts = server, rng, Counter[str]()
        self.errors: list[str] = []
        self.seen: set[str] = set()  # the cards of earlier rounds
        self.told = {name: {"hp": POINTS, "fp": POINTS} for name in CAST}  # by those cards
        self.closing = asyncio.Event()
        self.cogm: Page | None = None

    async def open(self, browser: Browser) -> None:
        self.gms = await self._context(browser, SABOTAGE, SOCKET_IO)
        self.players = await self._context(browser, SOCKET_IO)
        await self.gms.expose_function("closeThisTab", lambda: self.closing.set())
        self.gm = await self._sit(self.gms, "gm")
        self.player = await self._sit(self.players, "player")
        await self.gm.evaluate(FILL_UP, [CAST, POINTS])
        table = await self.gm.evaluate("game.settings.get('kyberlink', 'table')")
        self.judge: Client = await self.server.connect(table)
        await self.gm.evaluate(NEXT_DAY)
        await self.judge.send("configure", table={"open_numbers": True})  # so cards tell all
        await self._converge({})

    async def _context(self, browser: Browser, *scripts: Path) -> BrowserContext:
        context = await browser.new_context(reduced_motion="reduce")
        context.set_default_timeout(PATIENCE * 1000)
        context.on("weberror", lambda error: self.errors.append(str(error.error.stack)))
        await context.add_init_script("\n".join(path.read_text("utf-8") for path in scripts))
        return context

    async def _sit(self, context: BrowserContext, user: str) -> Page:
        page = await context.new_page()
        await page.goto(f"{self.server.origin}/?game=gurps&user={user}#key={self.server.key}")
        await page.wait_for_selector('.kl-indicator[data-state="ready"]')
        return page

    async def play_a_round(self, drops: int, *, close: bool) -> None:
        rng, share = self.rng, drops // 2 if self.cogm else 0
        writes = rng.randint(1, 6) if close else NEVER
        await self.gm.evaluate(ARM, [self._fates(drops - share), writes])
        if self.cogm:
            await self.cogm.evaluate(ARM, [self._fates(share), NEVER])
        effort = {"extra_effort": True}
        hers = rng.choice([("confuse", [CONFUSED], effort), ("levitation", [], effort)])
        acting = asyncio.gather(
            self._act(self.player, SERA, *hers),
            self._act(self.gm, MARUK, "force_grip", [GRIPPED], effort),
        )
        reopening = asyncio.create_task(self._reopen())
        outcomes = dict(zip((SERA, MARUK), await acting, strict=True))
        await self._stop_sabotage(reopening)
        await self._converge(outcomes)
        await self._sleep_on_it()

    def _fates(self, drops: int) -> dict[str, list[str | None]]:
        fates: dict[str, list[str | None]] = {event: [] for event in EVENTS}
        for _ in range(drops):
            spared = [None] * self.rng.randint(0, 1)
            fates[self.rng.choice(EVENTS)] += [*spared, self.rng.choice(WHENS)]
        return fates

    async def _sleep_on_it(self) -> None:
        """What lasts runs out, and a power that has failed may be tried again."""
        for id, truth in (await self.judge.send("look"))["characters"].items():
            for power in truth["sustaining"]:
                await self.judge.send("release", actor=id, power=power)
        await self.gm.evaluate(NEXT_DAY)
        if self.cogm:
            await self.cogm.evaluate(SYNC)

    async def seat_a_second_gm(self) -> None:
        """From now on, a drop hands the lead to the other tab."""
        self.cogm = await self._sit(self.gms, "cogm")

    async def _act(self, page: Page, name: str, power: str, *how: object) -> str:
        """Uses a power, and lets it go. Returns what came of the use."""
        outcome = "unknown"
        try:
            outcome = await page.evaluate(ACT, ["use", name, power, *how])
            await page.evaluate(ACT, ["release", name, power, *how])
        except Error:
            if not page.is_closed():
                raise
        return outcome

    async def _reopen(self) -> None:
        await self.closing.wait()
        await self._count_drops()
        await self.gm.close()
        self.gm = await self._sit(self.gms, "gm")
        self.counts["closed"] += 1

    async def _stop_sabotage(self, reopening: asyncio.Task[None]) -> None:
        if self.cogm:
            await self.cogm.evaluate(ARM, [{}, NEVER])
        try:
            closed = self.closing.is_set() or await self.gm.evaluate(ARM, [{}, NEVER])
        except Error:  # it closed just then
            closed = True
        if not closed:
            reopening.cancel()
            return
        await reopening
        self.closing.clear()

    async def _count_drops(self) -> None:
        for page in filter(None, (self.gm, self.cogm)):
            self.counts.update(await page.evaluate("sabotage.dropped.splice(0)"))

    async def _converge(self, outcomes: dict[str, str]) -> None:
        """Nothing prods the module. The player's browser is the one that is believed."""
        deadline = time.monotonic() + CONVERGING
        while True:
            seen = await self.player.evaluate(LOOK, CAST)
            state = (await self.judge.send("look"))["characters"]
            if not (problem := self._problem(seen, state, outcomes)):
                break
            if time.monotonic() > deadline:
                raise Violation(f"{problem} The cards: {[c['text'] for c in seen['cards']]}")
            await asyncio.sleep(0.03)
        self.told = self._after(seen["cards"])
        self.seen.update(ids := [card["id"] for card in seen["cards"]])
        self.counts["actions"] += sum(len(card["actors"]) for card in seen["cards"])
        await self.gm.evaluate(CLEAR_CHAT, ids)
        await self._count_drops()
        require(not self.errors, f"A page threw an error: {self.errors}")

    def _problem(self, seen: Json, state: Json, outcomes: dict[str, str]) -> str:
        cards, told = seen["cards"], self._after(seen["cards"])
        if again := [card["id"] for card in cards if card["id"] in self.seen]:
            return f"The cards {again} were posted again."
        for name, figure in seen["figures"].items():
            if not (truth := state.get(figure["id"])):
                return f"The server does not know {name}."
            pools = {pool: truth["resources"][pool] for pool in figure["pools"]}
            if not figure["pools"] == pools == told[name]:
                return (
                    f"{name} has {figure['pools']}, {pools} on the server, {told[name]} by cards."
                )
            statuses = sorted({one["status"] for one in truth["effects"] if one["status"]})
            if sorted(figure["icons"]) != statuses:
                return f"{name} shows {figure['icons']}, and is {statuses}."
            if abs(figure["elevation"] - truth["elevation"]) > 0.05:  # GURPS has a yard for a metre
                return f"{name} is {figure['elevation']} yd up, and {truth['elevation']} m up."
            count = sum(card["actors"].count(figure["id"]) for card in cards)
            if count not in _cards_due(outcome := outcomes.get(name, "none")):
                return f"{name}'s action was {outcome}, and has {count} cards."
            paid = sum(card["text"].count(f"{name} loses 1 FP (Extra Effort)") for card in cards)
            if paid != count:
                return f"{name} has paid {paid} times for {count} actions."
        return ""

    def _after(self, cards: list[Json]) -> dict[str, dict[str, int]]:
        told = {name: dict(pools) for name, pools in self.told.items()}
        changes = rf"({'|'.join(CAST)}) (gains|loses) (\d+) ([HF]P)"
        for card in cards:
            for name, verb, points, pool in re.findall(changes, card["text"]):
                told[name][pool.lower()] += int(points) * (1 if verb == "gains" else -1)
        return told


def _cards_due(outcome: str) -> tuple[int, ...]:
    """An action whose tab closed before it heard back may or may not have got through."""
    return {"done": (1,), "unknown": (0, 1), "no_reply": (0, 1)}.get(outcome, (0,))


async def run(seed: int, size: int) -> Counter[str]:
    chromium = os.environ.get("KYBERLINK_CHROMIUM") or shutil.which("chromium")
    async with running() as server, async_playwright() as playwright:
        table = Table(server, Random(seed))
        await table.open(await playwright.chromium.launch(executable_path=chromium, args=OFFLINE))
        counts = table.counts
        while (left := size - sum(counts[when] for when in WHENS)) > 0 or not counts["closed"]:
            if counts["closed"] and left <= size / 2 and not table.cogm:
                await table.seat_a_second_gm()
            close = not counts["closed"] or table.rng.random() < CLOSING_ROUNDS
            await table.play_a_round(min(left, DROPS_A_ROUND), close=close)
            counts["rounds"] += 1
            require(counts["rounds"] < 10 + size, "The harness is not dropping any connections.")
        require(not server.errors, f"The server complained:\n{server.errors}")
        return counts


def main(seed: int = 1, size: int = 1000) -> None:
    """SIZE dropped connections. It needs Chromium, and what scripts/test.py installs."""
    began = time.monotonic()
    counts = asyncio.run(run(seed, size))
    print(
        f"{sum(counts[when] for when in WHENS):,} dropped connections and {counts['closed']} tabs"
        f" closed in mid-outcome, over {counts['actions']} actions,"
        f" in {time.monotonic() - began:.0f} s.\n"
        f"Dropped: {counts['unsent']} before a message left, {counts['unanswered']} just after,"
        f" {counts['reply lost']} with its reply on the way,"
        f" {counts['answered']} after the reply.\n"
        f"The map converged after each of {counts['rounds']} rounds,"
        " with one card and one cost for each action."
    )
